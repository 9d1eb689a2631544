import type ts from "typescript";
import type { Policy } from "../types/policy.js";
import { Types } from "../types/types.js";
import { Quiet } from "./quiet.js";
import { Variables } from "./variables.js";

/** What is known about one file. */
export interface Analysis {
  readonly types: Types;
  readonly variables: Variables;
  readonly quiet: Quiet;
}

export function analyse(source: ts.SourceFile, checker: ts.TypeChecker, policies: readonly Policy[]): Analysis {
  const types = new Types(checker, policies);
  const variables = new Variables(source, types);
  return { types, variables, quiet: new Quiet(source, types, variables) };
}
