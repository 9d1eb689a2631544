import type ts from "typescript";
import { escapes } from "../analysis/escapes.js";
import { contains } from "../syntax/tree.js";
import type { CheckContext } from "./context.js";

/**
 * Checks a manual function's use of an outer variable. An assignment would not update the variable's shadow, and a
 * closure may run after the variable's reference is released.
 */
export function checkInManualFunction(
  { types, variables, errors }: CheckContext,
  callable: ts.Node,
  node: ts.Node,
): void {
  const variable = variables.of(node);
  if (variable === undefined || contains(callable, variable.declaration)) return;
  if (variable.writes.includes(node as ts.Identifier)) errors.add(node, "manual");
  else if (!variable.isModule && escapes(types, node, variable.extent)) errors.add(node, "closure");
}
