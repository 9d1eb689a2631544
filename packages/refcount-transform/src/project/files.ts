import { statSync } from "node:fs";
import { dirname } from "node:path";
import ts from "typescript";

/** A string that changes when the file does. */
export function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.mtimeMs} ${stats?.ctimeMs} ${stats?.size}`;
}

/** The start of the path of each of TypeScript's own declaration files. */
export const LIB_PREFIX = `${dirname(ts.getDefaultLibFilePath({})).replaceAll("\\", "/")}/lib.`;

/** TypeScript's own declarations never change, so all projects share them. */
const libs = new Map<string, ts.SourceFile>();

export const isInstalled = ({ fileName }: ts.SourceFile): boolean =>
  fileName.includes("/node_modules/") || libs.has(fileName);

export function parseLib(name: string, options: ts.CreateSourceFileOptions): ts.SourceFile | undefined {
  const text = libs.has(name) ? undefined : ts.sys.readFile(name);
  if (text !== undefined) {
    libs.set(name, ts.createSourceFile(name, text, { ...options, jsDocParsingMode: ts.JSDocParsingMode.ParseNone }));
  }
  return libs.get(name);
}
