import ts from "typescript";
import { isAccess, isInvocation, leavesOf, termsOf, unwrap } from "../syntax/expressions.js";
import { memberName } from "../types/calls.js";
import { RETURNS_BYTES, SHARES_BYTES } from "../types/library.js";
import type { Types } from "../types/types.js";
import type { Variable } from "./variable.js";

/** The part of the analysis that is ready while the variables are still being collected. */
interface PartialAnalysis {
  readonly types: Types;
  readonly variables: { of(node: ts.Node): Variable | undefined };
}

/**
 * Whether `leaf` is a typed array over the bytes of a counted block. Its type is that of any other typed array, so the
 * answer comes from how it was made.
 */
export function isBlockBytes(analysis: PartialAnalysis, leaf: ts.Expression): boolean {
  const { types, variables } = analysis;
  if (ts.isIdentifier(leaf)) {
    const variable = variables.of(leaf);
    // `Variables` records only references, views and such typed arrays.
    return variable !== undefined && !variable.policy && !types.isView(types.at(variable.declaration.name));
  }
  if (!isInvocation(leaf)) return isBlockBuffer(analysis, leaf);
  // An object that is made from the buffer, such as a DataView, uses the same bytes.
  if (leaf.arguments?.some((argument) => isBlockBuffer(analysis, argument)))
    return (types.at(leaf).flags & ts.TypeFlags.Object) !== 0;
  if (!ts.isCallExpression(leaf)) return false;
  const callee = unwrap(leaf.expression);
  if (isAccess(callee) && SHARES_BYTES.test(ts.isPropertyAccessExpression(callee) ? callee.name.text : "")) {
    return leavesOf(callee.expression).some((inner) => isBlockBytes(analysis, inner));
  }
  return (
    RETURNS_BYTES.test(memberName(types, leaf)) &&
    leaf.arguments.flatMap(termsOf).some((term) => types.policyOf(types.at(term)))
  );
}

/** Whether `node` is the `buffer` of such a typed array. */
export function isBlockBuffer(analysis: PartialAnalysis, node: ts.Expression): boolean {
  return (
    ts.isPropertyAccessExpression(node) &&
    node.name.text === "buffer" &&
    leavesOf(node.expression).some((inner) => isBlockBytes(analysis, inner))
  );
}
