import ts from "typescript";

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  const kind = ts.isBinaryExpression(node) ? node.operatorToken.kind : ts.SyntaxKind.Unknown;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

/** The assignments that store their right side unchanged, each with the operator that decides whether it stores. */
export const STORES = new Map([
  [ts.SyntaxKind.EqualsToken, ""],
  [ts.SyntaxKind.BarBarEqualsToken, "||"],
  [ts.SyntaxKind.AmpersandAmpersandEqualsToken, "&&"],
  [ts.SyntaxKind.QuestionQuestionEqualsToken, "??"],
]);

/** Whether `node` is a sum or a difference, which can move an address within its block. */
export function isOffset(node: ts.Node): node is ts.BinaryExpression {
  const kind = ts.isBinaryExpression(node) ? node.operatorToken.kind : undefined;
  return kind === ts.SyntaxKind.PlusToken || kind === ts.SyntaxKind.MinusToken;
}

export const COMPARISONS = new Set([
  ts.SyntaxKind.EqualsEqualsEqualsToken,
  ts.SyntaxKind.ExclamationEqualsEqualsToken,
  ts.SyntaxKind.EqualsEqualsToken,
  ts.SyntaxKind.ExclamationEqualsToken,
  ts.SyntaxKind.LessThanToken,
  ts.SyntaxKind.LessThanEqualsToken,
  ts.SyntaxKind.GreaterThanToken,
  ts.SyntaxKind.GreaterThanEqualsToken,
  ts.SyntaxKind.InstanceOfKeyword,
  ts.SyntaxKind.InKeyword,
]);

export function isComparison(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && COMPARISONS.has(node.operatorToken.kind);
}

/** Operators that never call an operand's `valueOf` or `toString`. */
const NON_COERCING = new Set([
  ...STORES.keys(),
  ts.SyntaxKind.EqualsEqualsEqualsToken,
  ts.SyntaxKind.ExclamationEqualsEqualsToken,
  ts.SyntaxKind.AmpersandAmpersandToken,
  ts.SyntaxKind.BarBarToken,
  ts.SyntaxKind.QuestionQuestionToken,
  ts.SyntaxKind.CommaToken,
  ts.SyntaxKind.ExclamationToken,
]);

/** The operands that `node` turns into primitives. */
export function coercedBy(node: ts.Node): ts.Expression[] {
  if (ts.isTemplateSpan(node)) return [node.expression];
  if (ts.isPrefixUnaryExpression(node)) return NON_COERCING.has(node.operator) ? [] : [node.operand];
  return ts.isBinaryExpression(node) && !NON_COERCING.has(node.operatorToken.kind) ? [node.left, node.right] : [];
}
