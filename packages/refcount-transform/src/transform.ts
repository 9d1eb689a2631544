// Each folder imports only from those that are listed above it:
//
//   syntax/     questions that the syntax tree answers by itself
//   project/    the TypeScript program for a file, and what its output depends on
//   types/      which values are references and views, and how a call passes them
//   analysis/   how long a reference lives, and where a retain is needless
//   checks/     what is refused, with the error codes
//   output/     edits to the text, and the `try` statements that release
//   rewriting/  the walk over a file that runs the checks and adds the counting
//   plugins/    the adapter for bundlers, which calls this file

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import MagicString from "magic-string";
import type ts from "typescript";
import { Errors } from "./checks/errors.js";
import { Edits } from "./output/edits.js";
import { type LoadedFile, load } from "./project/project.js";
import type { Watch } from "./project/watch.js";
import { rewrite } from "./rewriting/rewrite.js";
import { MARKER } from "./types/markers.js";

export interface TransformResult {
  /** Still TypeScript, with every line where it was. */
  code: string;
  map: { version: number; sources: string[]; sourcesContent?: string[]; names: string[]; mappings: string };
  /** The places that retain a borrowed value, and those where that was proved needless. */
  retains: { written: number; leftOut: number };
}

/**
 * Writes the `retain` and `release` calls into a file that has an `autoRefcount` marker. Any other file comes back
 * as it is. What it cannot prove right is an error that lists each place as `file(line,column)`.
 */
export function transformFile(path: string): TransformResult {
  const file = resolve(path);
  return transformSource(file, readFileSync(file, "utf8"));
}

/** The last result for each file. On a rebuild, esbuild asks for every file again, changed or not. */
const results = new Map<string, Transformed>();

interface Transformed {
  readonly inputs: unknown[];
  readonly bodiesRead: readonly ts.SourceFile[];
  readonly result: TransformResult;
}

function isCurrent(last: Transformed, { inputs, program }: LoadedFile): boolean {
  return (
    last.inputs.length === inputs.length &&
    last.inputs.every((input, index) => input === inputs[index]) &&
    last.bodiesRead.every(({ fileName, text }) => program.getSourceFile(fileName)?.text === text)
  );
}

/** `watch` is called with each file that the result depends on, even if the transform then fails. */
export function transformSource(file: string, code: string, watch: Watch = () => {}, build?: object): TransformResult {
  if (!code.includes(MARKER)) return resultOf(file, new MagicString(code));
  // TypeScript reads files without their byte-order mark, and so do some bundlers.
  const text = code.replace(/^\uFEFF/, "");
  if (text !== code) {
    const result = transformSource(file, text, watch, build);
    return result.code === text ? resultOf(file, new MagicString(code)) : result;
  }

  const loaded = load(file, text, watch, build);
  const transformAgain = (): Transformed => transform(file, load(file, text, watch, build)) as Transformed;
  let last = results.get(file);
  if (last === undefined || !isCurrent(last, loaded)) {
    last = transform(file, loaded) ?? transformAgain();
    results.set(file, last);
  }
  return structuredClone(last.result);
}

/** Undefined if the file may need types that its program has only now been told to load. */
function transform(file: string, { source, program, inputs, loadAllTypes }: LoadedFile): Transformed | undefined {
  const errors = new Errors(source);
  const edits = new Edits(source);
  const { retains, bodiesRead, hasUnknownName } = rewrite(source, program.getTypeChecker(), edits, errors);
  if ((hasUnknownName || !errors.isEmpty) && loadAllTypes()) return undefined;
  errors.throwIfAny();
  const output = new MagicString(source.text);
  edits.applyTo(output);
  return { inputs, bodiesRead, result: resultOf(file, output, retains) };
}

function resultOf(file: string, output: MagicString, retains = { written: 0, leftOut: 0 }): TransformResult {
  const map = output.generateMap({ source: file, includeContent: true, hires: "boundary" });
  return { code: output.toString(), map: map as TransformResult["map"], retains };
}
