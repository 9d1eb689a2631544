import ts from "typescript";
import type { Context } from "./context.js";
import {
  between,
  type Callable,
  callWith,
  contains,
  hasTag,
  isAccess,
  isInvocation,
  isLoop,
  leavesOf,
  some,
  termsOf,
  topOf,
  unwrap,
} from "./syntax.js";
import { isHeldByUsing } from "./throws.js";
import { isSteady, policyAt } from "./values.js";
import type { Variable } from "./variables.js";

/** The references that the view `node` may be made from, or undefined if they are not known. */
export function basesOf(context: Context, node: ts.Expression, seen = new Set<ts.Node>()): ts.Expression[] | undefined {
  const { types, variables } = context;
  const isView = (part: ts.Expression): boolean =>
    leavesOf(part).some((leaf) => types.isView(types.at(leaf)) || variables.isBytes(leaf));
  const ofLeaf = (leaf: ts.Expression): (ts.Expression | undefined)[] | undefined => {
    if (isAccess(leaf)) return isView(leaf.expression) ? basesOf(context, leaf.expression, seen) : undefined;
    if (ts.isIdentifier(leaf)) {
      const declaration = variables.of(leaf)?.declaration;
      if (declaration === undefined || seen.has(declaration)) return [];
      seen.add(declaration);
      const source = sourceOf(declaration);
      // A parameter stands for the caller's reference.
      return source ? basesOf(context, source, seen) : [];
    }
    if (!isInvocation(leaf)) return isView(leaf) ? undefined : [];
    const callee = unwrap(leaf.expression);
    const operands = [...(isAccess(callee) ? [callee.expression] : []), ...(leaf.arguments ?? [])];
    return operands.flatMap((operand) => {
      if (isView(operand)) return basesOf(context, operand, seen);
      const isCast = types.policyOf(types.at(operand)) !== undefined;
      return termsOf(operand).filter((term) => policyAt(context, term) || (isCast && !types.isEmpty(types.at(term))));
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
export function lastsForCaller(context: Context, base: ts.Expression, callable: Callable): boolean {
  const variable = context.variables.of(base);
  if (!isSteady(context, base) || base.kind === ts.SyntaxKind.ThisKeyword) return false;
  if (variable === undefined || variable.isModule) return true;
  const { declaration } = variable;
  return declaration.parent === callable && !declaration.initializer && !hasTag(callable, "consumes", base.getText());
}

/** Whether the reference `base` is alive at every use of `holder`, a view that is made from it. */
export function lasts(context: Context, base: ts.Expression, holder: Variable): boolean {
  const variable = context.variables.of(base);
  const isOver = (end: ts.Node): boolean => isDoneBefore(holder, base, end);
  // A reference that a view still needs is not moved to a callee that consumes it.
  if (variable?.reads.some((read) => isConsumed(context, read) && !isOver(read))) variable.leanedOn = true;
  if (isSteady(context, base) || isHeldByUsing(context.types, base)) return true;
  if (holder.isModule || context.types.isOwned(base)) return false;
  if (contains(holder.scope, base) && context.quiet.untilLastUse(holder.scope)) return true;
  return variable !== undefined && !variable.isShared && !variable.isModule && variable.writes.every(isOver);
}

function isConsumed({ types }: Context, read: ts.Expression): boolean {
  const top = topOf(read);
  const call = callWith(top);
  const parameter = call && types.parameterFor(call, top);
  return parameter !== undefined && hasTag(parameter.parent, "consumes", parameter.name.getText());
}

/** Whether no use of the view can follow `end`, which assigns or gives away the variable that it was made from. */
function isDoneBefore(holder: Variable, base: ts.Node, end: ts.Node): boolean {
  const { scope, reads } = holder;
  if (!contains(scope, end)) return true;
  // The view is made anew each time that its scope is entered, unless it is declared in a loop's header.
  if (end.pos < base.end && !isLoop(scope)) return true;
  if (reads.some((read) => holder.isCaptured(read))) return false;

  let loop: ts.Node | undefined;
  for (let above = end; above !== scope.parent; above = above.parent) if (isLoop(above)) loop = above;
  const statement = ts.findAncestor(end, ts.isStatement) as ts.Node;
  return reads.every((read) => {
    if (loop && contains(loop, read)) return false;
    if (contains(statement, read)) return ts.isBinaryExpression(end.parent) && contains(end.parent, read);
    return read.end <= end.pos || (loop === undefined && skips(end, read, scope));
  });
}

/** Whether control that has reached `from` is sure to leave `scope` without reaching `to`, which is written later. */
function skips(from: ts.Node, to: ts.Node, scope: ts.Node): boolean {
  const common = ts.findAncestor(from, (above) => contains(above, to)) as ts.Node;
  if (ts.isIfStatement(common) && contains(common.thenStatement, from)) return true;
  const leaves = (above: ts.Node): boolean => {
    const last = ts.isBlock(above) ? above.statements.at(-1) : undefined;
    const isExit = last && (ts.isReturnStatement(last) || ts.isContinueStatement(last) || ts.isThrowStatement(last));
    return isExit === true && !some(above, ts.isBreakStatement, true);
  };
  return between(from, common, leaves) !== undefined && !some(scope, ts.isTryStatement, true);
}
