import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import MagicString from "magic-string";
import { Edits } from "./edits.js";
import { Errors } from "./errors.js";
import { findMarkers, MARKER } from "./marker.js";
import { load } from "./project.js";
import { rewrite } from "./rewrite.js";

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

/** `watch` is told each file whose types the result depends on, even if the transform then fails. */
export function transformSource(file: string, code: string, watch?: (file: string) => void): TransformResult {
  const output = new MagicString(code);
  const retains = { written: 0, leftOut: 0 };
  if (code.includes(MARKER)) {
    const { source, checker, dependencies } = load(file, code);
    for (const dependency of dependencies) watch?.(dependency);
    const errors = new Errors(source);
    const edits = new Edits(source);
    const policies = findMarkers(source, checker, edits, errors);
    if (policies.length > 0) rewrite({ source, checker, policies, edits, errors, retains });
    errors.throwIfAny();
    edits.applyTo(output);
  }
  const map = output.generateMap({ source: file, includeContent: true, hires: "boundary" });
  return { code: output.toString(), map: map as TransformResult["map"], retains };
}
