import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { transformFile } from "@offheap/refcount-transform";
import { transformSync } from "esbuild";
import ts from "typescript";

const OPTIONS = {
  strict: true,
  target: "es2022",
  lib: ["es2023", "esnext.disposable"],
  module: "preserve",
  types: [],
  skipLibCheck: true,
};

/** A folder of TypeScript files inside the workspace, where the packages resolve. */
export class Folder {
  readonly path: string;

  constructor() {
    const parent = fileURLToPath(new URL("../../../../.tmp/", import.meta.url));
    mkdirSync(parent, { recursive: true });
    this.path = mkdtempSync(join(parent, "counting-"));
    this.write("tsconfig.json", JSON.stringify({ compilerOptions: OPTIONS, files: [], include: ["world.ts"] }));
  }

  write(name: string, text: string): string {
    const file = join(this.path, name);
    writeFileSync(file, text);
    return file;
  }

  transform(name: string, text: string) {
    return transformFile(this.write(name, text));
  }

  typeErrors(name: string): string[] {
    const { options } = ts.convertCompilerOptionsFromJson(OPTIONS, this.path);
    const program = ts.createProgram([join(this.path, name)], options);
    return ts.getPreEmitDiagnostics(program).map(({ file, start = 0, messageText }) => {
      return `${ts.flattenDiagnosticMessageText(messageText, " ")} ${file?.text.slice(start, start + 80)}`;
    });
  }

  remove(): void {
    rmSync(this.path, { recursive: true });
  }
}

/** Compiles a module, to a function that runs it with the given imports and returns its exports. */
export function compile(code: string) {
  const script = transformSync(code, { loader: "ts", format: "cjs", target: "es2022" }).code;
  const run = new Function("module", "require", `"use strict";${script}`);
  return (imports) => {
    const module = { exports: {} };
    run(module, (name) => imports[name]);
    return module.exports;
  };
}
