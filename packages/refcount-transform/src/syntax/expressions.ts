// An expression such as `a ? b : (c || d)` passes on the value of one of its *branches*. Its *leaves* (`b`, `c` and
// `d`) make the values, and its *top* (the whole) is what the surrounding code uses.

import ts from "typescript";
import { isOffset } from "./operators.js";

export type Invocation = ts.CallExpression | ts.NewExpression;

export function isAccess(node: ts.Node): node is ts.PropertyAccessExpression | ts.ElementAccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function isInvocation(node: ts.Node): node is Invocation {
  return ts.isCallExpression(node) || ts.isNewExpression(node);
}

/** Parentheses and type operators, which compile to nothing. */
function isWrapper(node: ts.Node): node is ts.Expression & { expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isSatisfiesExpression(node)
  );
}

export function unwrap(node: ts.Expression): ts.Expression {
  return isWrapper(node) ? unwrap(node.expression) : node;
}

/** The call that gives the value of `leaf`, perhaps through an `await`. */
export function callBehind(leaf: ts.Expression): Invocation | undefined {
  const call = ts.isAwaitExpression(leaf) ? unwrap(leaf.expression) : leaf;
  return isInvocation(call) ? call : undefined;
}

/** `node` with the wrappers around it. */
export function withWrappers(node: ts.Expression): ts.Expression {
  return isWrapper(node.parent) ? withWrappers(node.parent) : node;
}

/** The operands whose value may become that of `node`. The left side of `&&` is omitted, as it is then empty. */
export function branchesOf(node: ts.Node): ts.Expression[] {
  if (isWrapper(node)) return [node.expression];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (!ts.isBinaryExpression(node)) return [];
  const { kind } = node.operatorToken;
  if (kind === ts.SyntaxKind.BarBarToken || kind === ts.SyntaxKind.QuestionQuestionToken)
    return [node.left, node.right];
  return kind === ts.SyntaxKind.AmpersandAmpersandToken || kind === ts.SyntaxKind.CommaToken ? [node.right] : [];
}

export function isBranch(node: ts.Node): boolean {
  return branchesOf(node.parent).includes(node as ts.Expression);
}

/** The expressions that make the values that `node` may have. */
export function leavesOf(node: ts.Expression): ts.Expression[] {
  const branches = branchesOf(node);
  return branches.length === 0 ? [node] : branches.flatMap(leavesOf);
}

/** The outermost expression that may have the value of `node`. */
export function topOf(node: ts.Expression): ts.Expression {
  return isBranch(node) ? topOf(node.parent as ts.Expression) : node;
}

/** The values that an address such as `block + 8` is computed from. */
export function termsOf(node: ts.Expression): ts.Expression[] {
  return leavesOf(node).flatMap((leaf) => (isOffset(leaf) ? [leaf.left, leaf.right].flatMap(termsOf) : [leaf]));
}

/** The values in `value`, with its object and array literals taken apart. A method or accessor gives its literal. */
export function partsOf(value: ts.Expression): ts.Expression[] {
  return leavesOf(value).flatMap((leaf) => {
    if (ts.isArrayLiteralExpression(leaf)) return leaf.elements.flatMap(partsOf);
    if (!ts.isObjectLiteralExpression(leaf)) return [leaf];
    return leaf.properties.flatMap((property) => {
      if (ts.isPropertyAssignment(property)) return partsOf(property.initializer);
      return [ts.isShorthandPropertyAssignment(property) ? property.name : leaf];
    });
  });
}

/** Whether another operand is evaluated when `node` is empty, as in `node || other`. */
export function hasFallback(node: ts.Expression): boolean {
  if (!isBranch(node)) return false;
  const parent = node.parent as ts.Expression;
  return (ts.isBinaryExpression(parent) && parent.left === node) || hasFallback(parent);
}
