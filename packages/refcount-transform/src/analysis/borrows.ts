import ts from "typescript";
import { isAssignment } from "../syntax/operators.js";
import { outermostLiteral } from "../syntax/positions.js";
import { temporaryScopeOf } from "../syntax/scopes.js";
import { contains } from "../syntax/tree.js";
import { entersBlock } from "../types/calls.js";
import type { Analysis } from "./analysis.js";

/** Whether the reference that `leaf` reads is sure to be alive until `during` is done. */
export function survives(analysis: Analysis, leaf: ts.Expression, during: ts.Node): boolean {
  const variable = analysis.variables.of(leaf);
  // A call can reassign a variable only through a closure. Otherwise only a store in this statement can, and a store
  // whose right side contains `during` happens after it.
  if (variable && !variable.isAssignedInClosure && !(variable.isModule && variable.isCaptured(leaf))) {
    const comesAfter = (write: ts.Node): boolean => isAssignment(write.parent) && contains(write.parent.right, during);
    if (variable.writes.every((write) => !contains(temporaryScopeOf(leaf), write) || comesAfter(write))) return true;
  }
  // The left side of a comparison is outside `during`, and is used after it.
  return contains(during, leaf) ? analysis.quiet.untilLastUse(during) : analysis.quiet.throughout(during);
}

/** Whether the references in `copy`, which nothing retains, are stored in a block before any can be freed. */
export function entersBlockBeforeAnyFree({ types, quiet }: Analysis, copy: ts.Expression): boolean {
  const literal = outermostLiteral(copy);
  const mayFreeAfter = (node: ts.Node): boolean =>
    contains(node, copy)
      ? node !== copy && !!ts.forEachChild(node, mayFreeAfter)
      : node.pos >= copy.end && !quiet.throughout(node);
  return entersBlock(types, literal) && !mayFreeAfter(literal.parent);
}
