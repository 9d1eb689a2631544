import type ts from "typescript";
import type { Edits } from "./edits.js";
import type { Errors } from "./errors.js";
import type { Policy } from "./marker.js";
import type { Quiet } from "./quiet.js";
import type { Regions } from "./regions.js";
import type { Types } from "./types.js";
import type { Variables } from "./variables.js";

/** One file to transform. */
export interface Job {
  readonly source: ts.SourceFile;
  readonly checker: ts.TypeChecker;
  readonly policies: readonly Policy[];
  readonly edits: Edits;
  readonly errors: Errors;
  readonly retains: { written: number; leftOut: number };
}

export interface Context extends Job {
  readonly types: Types;
  readonly variables: Variables;
  readonly quiet: Quiet;
  readonly regions: Regions;
  /** The expressions whose use a declaration, assignment or `return` has already dealt with. */
  readonly settled: Set<ts.Node>;
}
