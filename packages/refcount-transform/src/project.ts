import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import ts from "typescript";

export interface Loaded {
  source: ts.SourceFile;
  checker: ts.TypeChecker;
  /** The user's files that its types may come from. */
  dependencies: string[];
}

const DEFAULTS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.mtimeMs} ${stats?.ctimeMs} ${stats?.size}`;
}

/** The program of one tsconfig.json. It parses a file again only when that file has changed. */
class Project {
  readonly stamp: string;
  private readonly config: string | undefined;
  private readonly options: ts.CompilerOptions;
  private readonly roots: Set<string>;
  private readonly host: ts.CompilerHost;
  private readonly files = new Map<string, { stamp: string; source: ts.SourceFile }>();
  /** What a bundler passed for a file, which may not be what is on disk. */
  private readonly given = new Map<string, { stamp: string; text: string }>();
  private imports = new Map<ts.SourceFile, ts.SourceFile[] | undefined>();
  private program: ts.Program | undefined;

  constructor(config: string | undefined) {
    const parsed = config === undefined ? undefined : parseConfig(config);
    this.config = config;
    this.stamp = config === undefined ? "" : stampOf(config);
    // Without strict null checks, `NULL` and `undefined` would vanish from types.
    this.options = { ...(parsed?.options ?? DEFAULTS), strictNullChecks: true };
    this.roots = new Set(parsed?.fileNames);
    this.host = ts.createCompilerHost(this.options);
    this.host.getSourceFile = (name, version) => this.parse(name, version);
  }

  load(file: string, text: string): Loaded {
    const name = file.replaceAll("\\", "/");
    this.given.set(name, { stamp: stampOf(name), text });
    if (!this.isCurrent(name, text)) {
      this.roots.add(name);
      this.files.delete(name);
      this.imports = new Map();
      this.program = ts.createProgram([...this.roots], this.options, this.host);
    }
    const program = this.program as ts.Program;
    const source = program.getSourceFile(name) as ts.SourceFile;
    const dependencies = [...this.reach(source).files].slice(1).map(({ fileName }) => resolve(fileName));
    return { source, checker: program.getTypeChecker(), dependencies: dependencies.concat(this.config ?? []) };
  }

  private isCurrent(name: string, text: string): boolean {
    const source = this.program?.getSourceFile(name);
    if (source?.text !== text) return false;
    const { files, resolved } = this.reach(source);
    return (
      resolved && [...files].slice(1).every(({ fileName }) => this.files.get(fileName)?.stamp === stampOf(fileName))
    );
  }

  /** The file, what it imports outside node_modules at any depth, and the project's own declaration files. */
  private reach(source: ts.SourceFile): { files: Set<ts.SourceFile>; resolved: boolean } {
    const program = this.program as ts.Program;
    const files = new Set([source]);
    for (const root of this.roots) {
      const declarations = root.endsWith(".d.ts") ? program.getSourceFile(root) : undefined;
      if (declarations) files.add(declarations);
    }
    let resolved = true;
    for (const file of files) {
      if (!this.imports.has(file)) this.imports.set(file, importsOf(file, program.getTypeChecker()));
      const imported = this.imports.get(file);
      resolved &&= imported !== undefined || file !== source;
      for (const next of imported ?? []) if (!next.fileName.includes("/node_modules/")) files.add(next);
    }
    return { files, resolved };
  }

  private parse(name: string, version: ts.ScriptTarget | ts.CreateSourceFileOptions): ts.SourceFile | undefined {
    const stamp = stampOf(name);
    const known = this.files.get(name);
    if (known?.stamp === stamp) return known.source;
    const given = this.given.get(name);
    if (given?.stamp !== stamp && !ts.sys.fileExists(name)) return undefined;
    const text = given?.stamp === stamp ? given.text : readFileSync(name, "utf8");
    const source = ts.createSourceFile(name, text, version, true);
    this.files.set(name, { stamp, source });
    return source;
  }
}

/** The files that `source` takes names from, or undefined if one cannot be found. */
function importsOf(source: ts.SourceFile, checker: ts.TypeChecker): ts.SourceFile[] | undefined {
  const files: ts.SourceFile[] = [];
  let missing = false;
  for (const statement of source.statements) {
    if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) continue;
    const specifier = statement.moduleSpecifier;
    if (specifier === undefined || (ts.isImportDeclaration(statement) && !statement.importClause)) continue;
    const declarations = checker.getSymbolAtLocation(specifier)?.declarations;
    missing ||= declarations === undefined && /^["']\./.test(specifier.getText());
    for (const declaration of declarations ?? []) files.push(declaration.getSourceFile());
  }
  return missing && files.length === 0 ? undefined : files;
}

function parseConfig(config: string): ts.ParsedCommandLine | undefined {
  return ts.getParsedCommandLineOfConfigFile(config, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic({ messageText }) {
      throw new Error(`${config}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
    },
  });
}

const projects = new Map<string | undefined, Project>();

/** `text` as the content of `file`, in the program of the nearest tsconfig.json. */
export function load(file: string, text: string): Loaded {
  const config = ts.findConfigFile(dirname(file), ts.sys.fileExists);
  let project = projects.get(config);
  if (project === undefined || (config !== undefined && project.stamp !== stampOf(config))) {
    project = new Project(config);
    projects.set(config, project);
  }
  return project.load(file, text);
}
