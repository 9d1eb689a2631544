import ts from "typescript";
import { type Invocation, isInvocation, topOf, withWrappers } from "./expressions.js";
import { type Callable, functionAround } from "./functions.js";
import { COMPARISONS, isAssignment } from "./operators.js";
import { someNode } from "./tree.js";

/** Whether `node` is evaluated for its value, as opposed to naming a declaration, a property or a label. */
export function isValue(node: ts.Node): node is ts.Expression {
  if (!ts.isExpression(node) || ts.isSpreadElement(node) || ts.isOmittedExpression(node)) return false;
  const parent = node.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node };
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  // The checker gives the name of a base class the type of its instances.
  if (ts.isHeritageClause(parent) || (ts.isHeritageClause(parent.parent ?? parent) && !isInvocation(node)))
    return false;
  return parent.name !== node && parent.propertyName !== node && parent.label !== node;
}

const INSPECTING_PARENTS = new Set([
  ts.SyntaxKind.ExpressionStatement,
  ts.SyntaxKind.IfStatement,
  ts.SyntaxKind.WhileStatement,
  ts.SyntaxKind.DoStatement,
  ts.SyntaxKind.ForStatement,
  ts.SyntaxKind.CaseClause,
  ts.SyntaxKind.ConditionalExpression,
  ts.SyntaxKind.VoidExpression,
  ts.SyntaxKind.TypeOfExpression,
]);

/** Whether `top`, the outermost expression with its value, is only tested, compared, printed or discarded. */
export function isOnlyInspected({ parent }: ts.Expression): boolean {
  if (ts.isTemplateSpan(parent)) return !ts.isTaggedTemplateExpression(parent.parent.parent);
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === ts.SyntaxKind.ExclamationToken;
  if (!ts.isBinaryExpression(parent)) return INSPECTING_PARENTS.has(parent.kind);
  const { kind } = parent.operatorToken;
  return COMPARISONS.has(kind) || kind === ts.SyntaxKind.AmpersandAmpersandToken || kind === ts.SyntaxKind.CommaToken;
}

/** The call that has `top` as an argument. */
export function callWith(top: ts.Expression): Invocation | undefined {
  return isInvocation(top.parent) && top.parent.expression !== top ? top.parent : undefined;
}

/** The function whose result is `top`. */
export function functionReturning(top: ts.Expression): Callable | undefined {
  const callable = functionAround(top);
  return ts.isReturnStatement(top.parent) || callable?.body === top ? callable : undefined;
}

/** Whether an assignment or a loop's header stores into `node`, perhaps through a pattern. */
export function isTarget(node: ts.Expression): boolean {
  const outer = withWrappers(node);
  const { parent } = outer;
  if (isAssignment(parent)) return parent.left === outer;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === outer;
  if (ts.isArrayLiteralExpression(parent)) return isTarget(parent);
  if (ts.isSpreadElement(parent)) return ts.isArrayLiteralExpression(parent.parent) && isTarget(parent.parent);
  return (
    ts.isObjectLiteralElementLike(parent) && ts.isObjectLiteralExpression(parent.parent) && isTarget(parent.parent)
  );
}

/** Whether the value of `call` goes straight to the caller, with no `finally` that could replace it. */
export function isReturnedDirectly(call: ts.Expression): boolean {
  const top = topOf(call);
  const callable = functionAround(top);
  const isReturned = ts.isReturnStatement(top.parent) || callable?.body === top;
  return isReturned && callable !== undefined && !someNode(callable, ts.isTryStatement, true);
}

export function isIncremented(node: ts.Expression): boolean {
  const { parent } = withWrappers(node);
  if (!ts.isPrefixUnaryExpression(parent) && !ts.isPostfixUnaryExpression(parent)) return false;
  return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
}

export function isProperty(node: ts.Node): node is ts.PropertyAssignment | ts.ShorthandPropertyAssignment {
  return ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);
}

/** The object or array literal that `top` is part of, at any depth; or `top` itself. */
export function outermostLiteral(top: ts.Expression): ts.Expression {
  const parent = isProperty(top.parent) || ts.isSpreadAssignment(top.parent) ? top.parent.parent : top.parent;
  const isPart = ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent);
  return isPart ? outermostLiteral(topOf(parent)) : top;
}

/** The `for…of`, spread or `yield*` that runs through `top`, and closes its iterator however that ends. */
export function consumerOf({ parent }: ts.Expression): ts.Node | undefined {
  const isDelegation = ts.isYieldExpression(parent) && parent.asteriskToken !== undefined;
  return isDelegation || ts.isForOfStatement(parent) || ts.isSpreadElement(parent) ? parent : undefined;
}
