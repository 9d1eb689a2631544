import ts from "typescript";
import { isAccess, isInvocation, leavesOf, termsOf, unwrap } from "../syntax/expressions.js";
import { memberName } from "../types/calls.js";
import { RETURNS_BYTES, SHARES_BYTES } from "../types/library.js";
import type { Types } from "../types/types.js";
import type { Variable } from "./variable.js";

/** The part of the analysis that is ready while the variables are still being collected. */
interface Known {
  readonly types: Types;
  readonly variables: { of(node: ts.Node): Variable | undefined };
}

/** Whether `leaf` is a typed array that lies on a counted block. No type says so: it is known by its making. */
export function isBlockBytes(known: Known, leaf: ts.Expression): boolean {
  const { types, variables } = known;
  if (ts.isIdentifier(leaf)) {
    const variable = variables.of(leaf);
    return variable !== undefined && !variable.policy && !types.isView(types.at(variable.declaration.name));
  }
  if (!isInvocation(leaf)) return isBlockBuffer(known, leaf);
  // What is made from the buffer, such as a DataView, lies on the block too.
  if (leaf.arguments?.some((argument) => isBlockBuffer(known, argument)))
    return (types.at(leaf).flags & ts.TypeFlags.Object) !== 0;
  if (!ts.isCallExpression(leaf)) return false;
  const callee = unwrap(leaf.expression);
  if (isAccess(callee) && SHARES_BYTES.test(ts.isPropertyAccessExpression(callee) ? callee.name.text : "")) {
    return leavesOf(callee.expression).some((inner) => isBlockBytes(known, inner));
  }
  return (
    RETURNS_BYTES.test(memberName(types, leaf)) &&
    leaf.arguments.flatMap(termsOf).some((term) => types.policyOf(types.at(term)))
  );
}

/** Whether `node` is the `buffer` of such a typed array. */
export function isBlockBuffer(known: Known, node: ts.Expression): boolean {
  return (
    ts.isPropertyAccessExpression(node) &&
    node.name.text === "buffer" &&
    leavesOf(node.expression).some((inner) => isBlockBytes(known, inner))
  );
}
