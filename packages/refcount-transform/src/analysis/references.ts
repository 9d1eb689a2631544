import ts from "typescript";
import { isInvocation, leavesOf, unwrap } from "../syntax/expressions.js";
import { memberName } from "../types/calls.js";
import { HOLDS } from "../types/library.js";
import type { Policy } from "../types/policy.js";
import type { Types } from "../types/types.js";
import type { Analysis } from "./analysis.js";

/** The policy of the reference that `leaf` gives, whatever it is narrowed to. */
export function policyAt({ types, variables }: Analysis, leaf: ts.Expression): Policy | undefined {
  return variables.of(leaf)?.policy ?? types.policyOfValue(leaf);
}

/** Whether `leaf` is sure to be empty. */
export function isEmpty(analysis: Analysis, leaf: ts.Expression): boolean {
  return analysis.types.isEmpty(analysis.types.at(leaf)) && policyAt(analysis, leaf) === undefined;
}

/** Whether `leaf` is `this` or a name that is never reassigned. Its reference is then alive wherever it is in scope. */
export function isStable({ variables }: Analysis, leaf: ts.Expression): boolean {
  if (leaf.kind === ts.SyntaxKind.ThisKeyword) return true;
  const variable = variables.of(leaf);
  return variable ? variable.writes.length === 0 : variables.isConstant(leaf);
}

/** Whether every value that `node` may have is stable or empty. */
export function isStableOrEmpty(analysis: Analysis, node: ts.Expression): boolean {
  return leavesOf(node).every((leaf) => isStable(analysis, leaf) || isEmpty(analysis, leaf));
}

/** Records that another name depends on the variables that `node` may read, so their references cannot move. */
export function pin({ variables }: Analysis, node: ts.Expression): void {
  for (const leaf of leavesOf(node)) {
    const source = variables.of(leaf);
    if (source) source.isPinned = true;
  }
}

/** Whether `node` is `held.value`, for a `using held` that nothing can dispose of early. */
export function isHeldByUsing(types: Types, node: ts.Expression): boolean {
  const held = ts.isPropertyAccessExpression(node)
    ? types.symbols.originOf(node.expression)?.valueDeclaration
    : undefined;
  if (!held || !ts.isVariableDeclaration(held) || !ts.isIdentifier(held.name) || !held.initializer) return false;
  const call = unwrap(held.initializer);
  return (
    isInvocation(call) &&
    HOLDS.test(memberName(types, call)) &&
    (held.parent.flags & ts.NodeFlags.BlockScoped) === ts.NodeFlags.Using &&
    types.symbols
      .usesOf(held.name)
      .every(({ parent }) => ts.isPropertyAccessExpression(parent) && parent.name.text === "value")
  );
}
