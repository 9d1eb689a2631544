import { resolve } from "node:path";
import ts from "typescript";
import { type Config, configOf } from "./config.js";
import { isInstalled, LIB_PREFIX, parseLib, stampOf } from "./files.js";
import { declaresGlobals, outlineOf } from "./outline.js";
import type { Watch } from "./watch.js";

export interface LoadedFile {
  source: ts.SourceFile;
  program: ts.Program;
  /** The file's text, and the signatures that its output depends on. */
  inputs: unknown[];
  /**
   * A project of TypeScript 5 that lists no `types` sees all that are installed. They are slow to load, so that waits
   * until a file seems to need them. Returns false if it changes nothing.
   */
  loadAllTypes(): boolean;
}

interface Imports {
  readonly found: ts.SourceFile[];
  readonly missing: ts.StringLiteralLike[];
}

/** The program of one tsconfig.json. It parses a file again only when that file has changed. */
class Project {
  readonly stamp: string;
  private options: ts.CompilerOptions;
  private readonly roots: Set<string>;
  /** For each build, the files that were already compared with the disk. */
  private readonly checkedByBuild = new WeakMap<object, Set<string>>();
  private readonly host: ts.CompilerHost;
  private readonly files = new Map<string, { stamp: string; source: ts.SourceFile }>();
  private readonly imports = new Map<ts.SourceFile, Imports>();
  /** The file that is being transformed, with the text that the bundler passed. That may differ from the disk. */
  private current = { name: "", text: "" };
  private ambient: ts.SourceFile[] = [];
  private program: ts.Program | undefined;

  constructor(config: Config) {
    this.stamp = config.stamp;
    // Without strict null checks, `NULL` and `undefined` would vanish from types.
    this.options = { ...config.options, strictNullChecks: true };
    this.roots = new Set(config.files);
    this.host = ts.createCompilerHost(this.options);
    this.host.getSourceFile = (name, options) => this.parse(name, options as ts.CreateSourceFileOptions);
  }

  load(name: string, text: string, watch: Watch, build: object): LoadedFile {
    const checked = this.checkedByBuild.get(build) ?? new Set();
    this.checkedByBuild.set(build, checked);
    this.current = { name, text };
    if (this.program?.getSourceFile(name)?.text !== text) this.update(this.program);
    let reached = this.findDependencies();
    if (
      reached.hasNewFile ||
      reached.files.slice(1).some((file) => !checked.has(file.fileName) && this.isStale(file))
    ) {
      // An old program would keep its failure to resolve an import.
      this.update(reached.hasNewFile ? undefined : this.program);
      reached = this.findDependencies();
    }
    const [source, ...dependencies] = reached.files;
    for (const { fileName } of dependencies) {
      checked.add(fileName);
      watch(resolve(fileName));
    }
    return {
      source,
      program: this.program as ts.Program,
      loadAllTypes: () => this.loadAllTypes(),
      inputs: [this.options, text, ...dependencies.flatMap((file) => [file.fileName, outlineOf(file).text])],
    };
  }

  private loadAllTypes(): boolean {
    if (this.options.types !== undefined) return false;
    this.options = { ...this.options, types: ["*"] };
    this.program = undefined;
    return true;
  }

  private update(old: ts.Program | undefined): void {
    this.roots.add(this.current.name);
    this.program = ts.createProgram([...this.roots], this.options, this.host, old);
    // Making the checker also gives each node its parent.
    this.program.getTypeChecker();
    this.ambient = this.program.getSourceFiles().filter((file) => !isInstalled(file) && declaresGlobals(file));
    this.imports.clear();
  }

  private isStale({ fileName }: ts.SourceFile): boolean {
    return this.files.get(fileName)?.stamp !== stampOf(fileName);
  }

  /**
   * Lists the current file, then the user's files that its types may come from. `hasNewFile` says that an import which
   * did not resolve when the program was made now does.
   */
  private findDependencies(): { files: ts.SourceFile[]; hasNewFile: boolean } {
    const program = this.program as ts.Program;
    const source = program.getSourceFile(this.current.name);
    if (source === undefined) throw new Error(`${this.current.name}: only a TypeScript file can be transformed.`);
    const files = new Set([source, ...this.ambient]);
    let hasNewFile = false;
    for (const file of files) {
      const { found, missing } = this.importsOf(file, program.getTypeChecker());
      for (const next of found) files.add(next);
      for (const specifier of missing) {
        const mode = program.getModeForUsageLocation(file, specifier);
        const { resolvedModule } = ts.resolveModuleName(
          specifier.text,
          file.fileName,
          this.options,
          ts.sys,
          undefined,
          undefined,
          mode,
        );
        // The import of a file that is not a module has no symbol either, but that file is already in the program.
        const name = resolvedModule?.resolvedFileName ?? "";
        hasNewFile ||= /\.[cm]?tsx?$/.test(name) && program.getSourceFile(name) === undefined;
      }
    }
    return { files: [...files], hasNewFile };
  }

  private importsOf(source: ts.SourceFile, checker: ts.TypeChecker): Imports {
    let imports = this.imports.get(source);
    if (imports === undefined) {
      imports = { found: [], missing: [] };
      for (const specifier of outlineOf(source).specifiers) {
        const files = checker.getSymbolAtLocation(specifier)?.declarations?.map((node) => node.getSourceFile());
        if (files === undefined) imports.missing.push(specifier);
        else imports.found.push(...files.filter((file) => !isInstalled(file)));
      }
      this.imports.set(source, imports);
    }
    return imports;
  }

  private parse(name: string, options: ts.CreateSourceFileOptions): ts.SourceFile | undefined {
    if (name.startsWith(LIB_PREFIX)) return parseLib(name, options);
    const stamp = stampOf(name);
    const known = this.files.get(name);
    const given = name === this.current.name ? this.current.text : undefined;
    if (known?.stamp === stamp && (given === undefined || given === known.source.text)) return known.source;
    const text = given ?? ts.sys.readFile(name);
    if (text === undefined) return undefined;
    const { ParseAll, ParseForTypeInfo } = ts.JSDocParsingMode;
    const jsDocParsingMode = text.includes("@refcount") ? ParseAll : ParseForTypeInfo;
    const source = ts.createSourceFile(name, text, { ...options, jsDocParsingMode });
    this.files.set(name, { stamp, source });
    return source;
  }
}

const projects = new Map<string, Project>();

/**
 * Loads `file`, with `text` as its content, into the program of its tsconfig.json. Calls that pass the same `build`
 * compare each dependency with the disk only once.
 */
export function load(file: string, text: string, watch: Watch, build: object = {}): LoadedFile {
  const name = file.replaceAll("\\", "/");
  const config = configOf(name, watch);
  let project = projects.get(config.path);
  if (project?.stamp !== config.stamp) {
    project = new Project(config);
    projects.set(config.path, project);
  }
  return project.load(name, text, watch, build);
}
