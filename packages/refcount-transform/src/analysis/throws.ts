import ts from "typescript";
import { isAccess, isInvocation } from "../syntax/expressions.js";
import { isCallable } from "../syntax/functions.js";
import { isAssignment } from "../syntax/operators.js";
import { isIncremented } from "../syntax/positions.js";
import { someNode } from "../syntax/tree.js";
import { isNewContainer } from "../types/calls.js";
import { libraryName } from "../types/queries.js";
import type { Types } from "../types/types.js";
import { isHeldByUsing } from "./references.js";

/** Whether evaluating `node` may throw: it runs the user's code, a destructor included, or makes a checked access. */
export function mayThrow(types: Types, node: ts.Node): boolean {
  const runsCode = (part: ts.Node): boolean => isInvocation(part) || ts.isAwaitExpression(part) || isAssignment(part);
  return !isCallable(node) && someNode(node, (part) => runsCode(part) || mayFailCheck(types, part), true);
}

/** Whether a field's initializer may throw. An empty container is made without running any other code. */
export function mayFail(types: Types, { initializer }: ts.PropertyDeclaration): boolean {
  if (initializer === undefined) return false;
  return !(isNewContainer(types, initializer) && initializer.arguments.length === 0) && mayThrow(types, initializer);
}

/** A `Held` throws once it is disposed of. A view throws once its block is freed, or if a store does not fit. */
function mayFailCheck(types: Types, node: ts.Node): boolean {
  if (!isAccess(node)) return false;
  const object = types.at(node.expression);
  if (types.variantsOf(object).some((member) => libraryName(member) === "Held")) return !isHeldByUsing(types, node);
  // The transform keeps the block of a counted view alive.
  return types.isView(object) && (!types.isCountedView(object) || isIncremented(node));
}
