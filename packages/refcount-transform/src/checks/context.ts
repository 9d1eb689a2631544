import type { Analysis } from "../analysis/analysis.js";
import type { Errors } from "./errors.js";

/** A check reads the analysis and adds errors. It never edits the code. */
export interface CheckContext extends Analysis {
  readonly errors: Errors;
}
