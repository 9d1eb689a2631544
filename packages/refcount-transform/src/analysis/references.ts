import ts from "typescript";
import { isAccess, isInvocation, leavesOf, unwrap } from "../syntax/expressions.js";
import { isAssignment } from "../syntax/operators.js";
import { memberName } from "../types/calls.js";
import type { Policy } from "../types/policy.js";
import type { Types } from "../types/types.js";
import type { Analysis } from "./analysis.js";

/** The policy of the reference that `leaf` gives, whatever it is narrowed to. */
export function policyAt(analysis: Analysis, leaf: ts.Expression): Policy | undefined {
  const { types, variables } = analysis;
  const policy = variables.of(leaf)?.policy ?? types.policyOf(types.at(leaf));
  if (policy || !types.isEmpty(types.at(leaf))) return policy;
  // A narrowing to `NULL` proves nothing, since TypeScript keeps it across a call that assigns the variable or field.
  if (isAssignment(leaf))
    return sourcesOf(leaf)
      .map((source) => policyAt(analysis, source))
      .find(Boolean);
  const name = ts.isElementAccessExpression(leaf) ? leaf.argumentExpression : leaf;
  const symbol = ts.isIdentifier(leaf) ? types.symbols.symbolOf(leaf) : types.checker.getSymbolAtLocation(name);
  return symbol && (isAccess(leaf) || ts.isIdentifier(leaf))
    ? types.policyOf(types.checker.getTypeOfSymbol(symbol))
    : undefined;
}

/** The expressions whose value an assignment may have. */
function sourcesOf({ left, operatorToken, right }: ts.BinaryExpression): ts.Expression[] {
  return operatorToken.kind === ts.SyntaxKind.EqualsToken ? leavesOf(right) : [unwrap(left)];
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
    memberName(types, call) === "RefCounter.hold" &&
    (held.parent.flags & ts.NodeFlags.BlockScoped) === ts.NodeFlags.Using &&
    types.symbols
      .usesOf(held.name)
      .every(({ parent }) => ts.isPropertyAccessExpression(parent) && parent.name.text === "value")
  );
}
