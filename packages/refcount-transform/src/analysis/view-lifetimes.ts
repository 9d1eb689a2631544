import ts from "typescript";
import { isAccess, isInvocation, leavesOf, termsOf, topOf, unwrap } from "../syntax/expressions.js";
import type { Callable } from "../syntax/functions.js";
import { isDestructuringTarget } from "../syntax/patterns.js";
import { callWith } from "../syntax/positions.js";
import { hasTag } from "../syntax/tags.js";
import { ancestorBelow, contains, isLoop, someNode } from "../syntax/tree.js";
import { isOwned, parameterFor } from "../types/calls.js";
import type { Analysis } from "./analysis.js";
import { isBlockBytes } from "./bytes.js";
import { isHeldByUsing, isStable, policyAt } from "./references.js";
import type { Variable } from "./variable.js";

/** The references that the view `node` may be made from, or undefined if they are not known. */
export function basesOf(
  analysis: Analysis,
  node: ts.Expression,
  seen = new Set<ts.Node>(),
): ts.Expression[] | undefined {
  const { types, variables } = analysis;
  const isView = (part: ts.Expression): boolean =>
    leavesOf(part).some((leaf) => types.isView(types.at(leaf)) || isBlockBytes(analysis, leaf));
  const ofLeaf = (leaf: ts.Expression): (ts.Expression | undefined)[] | undefined => {
    if (isAccess(leaf)) return isView(leaf.expression) ? basesOf(analysis, leaf.expression, seen) : undefined;
    if (ts.isIdentifier(leaf)) {
      const declaration = variables.of(leaf)?.declaration;
      if (declaration === undefined || seen.has(declaration)) return [];
      seen.add(declaration);
      const source = sourceOf(declaration);
      // A view that is a parameter has no base here, since the caller keeps its block alive.
      return source ? basesOf(analysis, source, seen) : [];
    }
    if (!isInvocation(leaf)) return isView(leaf) ? undefined : [];
    const callee = unwrap(leaf.expression);
    const operands = [...(isAccess(callee) ? [callee.expression] : []), ...(leaf.arguments ?? [])];
    return operands.flatMap((operand) => {
      if (isView(operand)) return basesOf(analysis, operand, seen);
      const isCast = types.policyOf(types.at(operand)) !== undefined;
      return termsOf(operand).filter((term) => policyAt(analysis, term) || (isCast && !types.isEmpty(types.at(term))));
    });
  };
  const bases = leavesOf(node).flatMap(ofLeaf);
  return bases.every((base) => base !== undefined) ? bases : undefined;
}

/** The expression that a variable takes its value from, whole or in part. */
function sourceOf(declaration: Variable["declaration"]): ts.Expression | undefined {
  if (ts.isBindingElement(declaration)) return sourceOf(declaration.parent.parent);
  if (ts.isParameter(declaration)) return undefined;
  const loop = declaration.parent.parent;
  return ts.isForOfStatement(loop) ? loop.expression : declaration.initializer;
}

/** Whether the reference `base` is alive for as long as the caller of `callable` keeps its arguments alive. */
export function outlivesCall(analysis: Analysis, base: ts.Expression, callable: Callable): boolean {
  const variable = analysis.variables.of(base);
  if (!isStable(analysis, base) || base.kind === ts.SyntaxKind.ThisKeyword) return false;
  if (variable === undefined || variable.isModule) return true;
  const { declaration } = variable;
  return declaration.parent === callable && !declaration.initializer && !hasTag(callable, "consumes", base.getText());
}

/** Whether the reference `base` is alive at every use of `view`, a view that is made from it. */
export function outlivesView(analysis: Analysis, base: ts.Expression, view: Variable): boolean {
  const variable = analysis.variables.of(base);
  const isAfterLastUse = (end: ts.Node): boolean => isUnusedAfter(view, base, end);
  if (isStable(analysis, base) || isHeldByUsing(analysis.types, base)) return true;
  if (view.isModule || isOwned(analysis.types, base)) return false;
  if (contains(view.scope, base) && analysis.quiet.untilLastUse(view.scope)) return true;
  return (
    variable !== undefined &&
    !variable.isAssignedInClosure &&
    !variable.isModule &&
    variable.writes.every(isAfterLastUse)
  );
}

/** Pins the variable `base` if `view` may be used after a call that consumes it. That call then gets a retain. */
export function pinForView(analysis: Analysis, base: ts.Expression, view: Variable): void {
  const variable = analysis.variables.of(base);
  if (variable?.reads.some((read) => isPassedToConsumer(analysis, read) && !isUnusedAfter(view, base, read))) {
    variable.isPinned = true;
  }
}

function isPassedToConsumer({ types }: Analysis, read: ts.Expression): boolean {
  const top = topOf(read);
  const call = callWith(top);
  const parameter = call && parameterFor(types, call, top);
  return parameter !== undefined && hasTag(parameter.parent, "consumes", parameter.name.getText());
}

/** Whether no use of the view can follow `end`, which assigns or passes on the variable that it was made from. */
function isUnusedAfter(view: Variable, base: ts.Node, end: ts.Node): boolean {
  const { scope, reads } = view;
  if (!contains(scope, end)) return true;
  // An `end` that comes before `base` cannot affect the view, which is made again each time that its scope is entered.
  // That does not hold for a view that is declared in a loop's header.
  if (end.pos < base.end && !isLoop(scope)) return true;
  if (reads.some((read) => view.isCaptured(read))) return false;

  let loop: ts.Node | undefined;
  for (let above = end; above !== scope.parent; above = above.parent) if (isLoop(above)) loop = above;
  const statement = ts.findAncestor(end, ts.isStatement) as ts.Node;
  return reads.every((read) => {
    if (loop && contains(loop, read)) return false;
    // A destructuring statement releases the old values only at its end.
    if (contains(statement, read) && isDestructuringTarget(end as ts.Expression)) return true;
    if (contains(statement, read)) return ts.isBinaryExpression(end.parent) && contains(end.parent, read);
    return read.end <= end.pos || (loop === undefined && skips(end, read, scope));
  });
}

/** Whether control that has reached `from` is sure to leave `scope` without reaching `to`, which is written later. */
function skips(from: ts.Node, to: ts.Node, scope: ts.Node): boolean {
  const common = ts.findAncestor(from, (above) => contains(above, to)) as ts.Node;
  if (ts.isIfStatement(common) && contains(common.thenStatement, from)) return true;
  const endsInExit = (above: ts.Node): boolean => {
    const last = ts.isBlock(above) ? above.statements.at(-1) : undefined;
    const isExit = last && (ts.isReturnStatement(last) || ts.isContinueStatement(last) || ts.isThrowStatement(last));
    return isExit === true && !someNode(above, ts.isBreakStatement, true);
  };
  return ancestorBelow(from, common, endsInExit) !== undefined && !someNode(scope, ts.isTryStatement, true);
}
