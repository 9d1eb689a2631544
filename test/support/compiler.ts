import { join, relative } from "node:path";
import ts from "typescript";
import { read, root } from "./workspace.js";

const base = ts.convertCompilerOptionsFromJson(
  JSON.parse(read(join(root, "tsconfig.base.json"))).compilerOptions,
  root,
);

/** One program, with the workspace's settings. An unused name is no error, so it never meets an expected one. */
export function compile(files: string[], overrides: ts.CompilerOptions = {}): ts.Program {
  const lenient = { noUnusedLocals: false, noUnusedParameters: false };
  return ts.createProgram(files, { ...base.options, ...lenient, noEmit: true, ...overrides });
}

export function lineOf(source: ts.SourceFile, position: number): number {
  return source.getLineAndCharacterOfPosition(position).line + 1;
}

/** The errors in one file of a program, as `label:line: message`. */
export function typeErrors(program: ts.Program, file: string, label = relative(root, file)): string[] {
  const source = program.getSourceFile(file);
  if (!source) throw new Error(`${file} is missing. Run \`npm run build\`.`);
  return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
    ({ start = 0, messageText }) =>
      `${label}:${lineOf(source, start)}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`,
  );
}

/** `node` and all that is in it, in source order. */
export function nodesIn(node: ts.Node, found: ts.Node[] = []): ts.Node[] {
  found.push(node);
  node.forEachChild((child) => void nodesIn(child, found));
  return found;
}
