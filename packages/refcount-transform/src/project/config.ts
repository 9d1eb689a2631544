import { dirname, resolve } from "node:path";
import ts from "typescript";
import { stampOf } from "./files.js";
import type { Watch } from "./watch.js";

export interface Config {
  /** Empty when there is no tsconfig.json. */
  readonly path: string;
  /** Changes when the config does, or one that it extends. */
  readonly stamp: string;
  /** The config's own file and those that it extends. */
  readonly sources: readonly string[];
  readonly options: ts.CompilerOptions;
  readonly files: ReadonlySet<string>;
  readonly projectReferences: readonly string[];
}

const DEFAULT_CONFIG: Config = {
  path: "",
  stamp: "",
  sources: [],
  options: {
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  },
  files: new Set(),
  projectReferences: [],
};

/** A config may list no files, or have options and values that only another version of TypeScript knows. */
const IGNORED_DIAGNOSTICS = new Set([18002, 18003, 5023, 5025, 6046]);

function fail(diagnostics: readonly ts.Diagnostic[], path: string): never {
  const lines = diagnostics.map(({ file, start = 0, code, messageText }) => {
    const place = file?.getLineAndCharacterOfPosition(start);
    const where = file && place ? `${file.fileName}(${place.line + 1},${place.character + 1})` : path;
    return `${where}: error TS${code}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
  throw new Error(lines.join("\n"));
}

function parse(path: string, watch: Watch): Config {
  const stamps = new Map<string, string>();
  const parsed = ts.getParsedCommandLineOfConfigFile(path, undefined, {
    ...ts.sys,
    readFile(file) {
      stamps.set(resolve(file), stampOf(file));
      watch(resolve(file));
      return ts.sys.readFile(file);
    },
    onUnRecoverableConfigFileDiagnostic: (diagnostic) => fail([diagnostic], path),
  }) as ts.ParsedCommandLine;
  const problems = ts.getConfigFileParsingDiagnostics(parsed).filter(({ code }) => !IGNORED_DIAGNOSTICS.has(code));
  if (problems.length > 0) fail(problems, path);
  return {
    path,
    stamp: [...stamps.values()].join(),
    sources: [...stamps.keys()],
    options: parsed.options,
    files: new Set(parsed.fileNames),
    projectReferences: (parsed.projectReferences ?? []).map(ts.resolveProjectReferencePath),
  };
}

const configs = new Map<string, Config>();

function read(path: string, watch: Watch, reload = false): Config {
  let config = configs.get(path);
  if (reload || config === undefined || config.stamp !== config.sources.map(stampOf).join()) {
    config = parse(path, watch);
    configs.set(path, config);
  }
  for (const source of config.sources) watch(source);
  return config;
}

/** The nearest tsconfig.json or, if that does not include the file, the one among its references that does. */
export function configOf(file: string, watch: Watch): Config {
  const path = ts.findConfigFile(dirname(file), ts.sys.fileExists);
  if (path === undefined) return DEFAULT_CONFIG;
  const nearest = read(path, watch);
  if (nearest.projectReferences.length === 0) return nearest;

  // A file that was created after the configs were read is in no cached list, so the second round reads them again.
  for (const reload of [false, true]) {
    const paths = new Set([path]);
    for (const candidate of paths) {
      const config = read(candidate, watch, reload);
      if (config.files.has(file)) return config;
      for (const reference of config.projectReferences) paths.add(reference);
    }
  }
  return nearest;
}
