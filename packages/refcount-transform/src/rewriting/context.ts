import type ts from "typescript";
import type { CheckContext } from "../checks/context.js";
import type { Edits } from "../output/edits.js";
import type { Regions } from "../output/regions.js";
import type { Releaser } from "../types/policy.js";

/** The places that retain a borrowed value, and those where that was proved needless. */
export interface Retains {
  written: number;
  leftOut: number;
}

/** The state of one file's rewriting. */
export interface Context extends CheckContext {
  readonly edits: Edits;
  readonly regions: Regions;
  readonly retains: Retains;
  /** The functions that release each kind of group, by `describeGroup`. */
  readonly groupReleasers: Map<string, Releaser>;
  /** The expressions that a declaration, an assignment or a `return` has already counted. */
  readonly handled: Set<ts.Node>;
}
