import ts from "typescript";
import type { Context } from "./context.js";
import type { Policy } from "./marker.js";
import { holderOf } from "./regions.js";
import {
  between,
  contains,
  functionAround,
  hasTag,
  isAccess,
  isAssignment,
  isInvocation,
  isLoop,
  some,
  topOf,
  unwrap,
} from "./syntax.js";
import type { Invocation } from "./types.js";
import { borrow, own } from "./values.js";
import type { Variable } from "./variables.js";

/** Callees that take an address or any value, and keep neither. */
export const LOOKS_ONLY = /^(Memory|Console|StringConstructor|BooleanConstructor)\./;

export function passArgument(context: Context, call: Invocation, node: ts.Expression, policy: Policy): void {
  const { types, errors, checker } = context;
  const callee = types.calleeOf(call);
  const index = call.arguments?.indexOf(node) ?? 0;
  const parameter = callee?.parameters.filter(({ name }) => name.getText() !== "this")[index];
  const member = types.memberName(call);

  if (types.isViewCall(call)) {
    const [element] = types.typeArguments(
      types.at((unwrap(call.expression) as ts.PropertyAccessExpression).expression),
    );
    if (policy.type || !types.isLinkField(element)) errors.add(node, "widened");
  } else if (!LOOKS_ONLY.test(member)) {
    const declared = parameter && checker.getTypeAtLocation(parameter);
    if (!declared || parameter.dotDotDotToken) errors.add(node, callee ? "container" : "widened");
    else if (types.isOpen(declared)) errors.add(node, "generic");
    else if (types.policyOf(checker.getContextualType(node)) !== policy) errors.add(node, "widened");
  }

  if (parameter && hasTag(callee, "consumes", parameter.name.getText())) consume(context, call, node, policy);
  else borrow(context, node, types.isCountedView(types.at(call)) ? lifeOfView(context, call) : call);
}

/** The node during which a view is used, or undefined when all that is done with it is to read one value at once. */
function lifeOfView(context: Context, view: ts.Expression): ts.Node | undefined {
  const top = topOf(view);
  const { parent } = top;
  if (
    ts.isPropertyAccessExpression(parent) &&
    !isInvocation(parent.parent) &&
    !context.types.isView(context.types.at(parent))
  ) {
    const outer = parent.parent;
    if (!(isAssignment(outer) && outer.left === parent))
      return isAccess(parent) && ts.isExpression(outer) && !isPlainRead(parent) ? outer : undefined;
  }
  return holderOf(view);
}

function isPlainRead({ parent }: ts.Expression): boolean {
  return !ts.isPrefixUnaryExpression(parent) && !ts.isPostfixUnaryExpression(parent);
}

/** A callee that consumes a reference has it from the call on, even if it throws; `realloc` only if it returns. */
function consume(context: Context, call: Invocation, node: ts.Expression, policy: Policy): void {
  const { types, edits, errors, variables, regions } = context;
  const isRealloc = types.memberName(call) === "RefCounter.realloc";
  const inner = unwrap(node);
  const variable = variables.of(inner);
  const moved = variable && canMove(context, variable, inner, call, isRealloc) ? variable.shadow : undefined;

  if (isRealloc) {
    const slot = moved ?? (types.isOwned(inner) ? regions.temporary(inner, policy) : undefined);
    if (slot) edits.wrap(call, `${policy.swap}(`, `, ${slot} = 0)`, Number.POSITIVE_INFINITY);
    else errors.add(node, "realloc");
    return;
  }
  const later = call.arguments?.slice(call.arguments.indexOf(node) + 1) ?? [];
  const mayThrow = (other: ts.Node): boolean =>
    some(other, (part) => isInvocation(part) || ts.isAwaitExpression(part), true);
  if (later.some(mayThrow)) errors.add(node, "consumed");
  if (moved === undefined) own(context, node, policy);
  else edits.wrap(node, `(${moved} = 0, `, ")");
}

/** Whether nothing can use the variable's reference once `call` has it. */
function canMove(
  { types }: Context,
  variable: Variable,
  use: ts.Node,
  call: Invocation,
  keepsOnThrow: boolean,
): boolean {
  const { reads, writes, scope } = variable;
  if (variable.leanedOn || reads.some((read) => read !== use && contains(holderOf(call), read) && contains(call, read)))
    return false;
  if (call.arguments?.some((other) => types.isCountedView(types.at(other)))) return false;
  const isLocal = !variable.isModule && ![...reads, ...writes].some((other) => variable.isCaptured(other));
  const { parent } = call;
  if (
    isAssignment(parent) &&
    parent.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    writes.includes(parent.left as ts.Identifier)
  ) {
    return keepsOnThrow || (isLocal && !between(use, functionAround(use) ?? scope, ts.isTryStatement));
  }
  const isLast = reads.every((read) => read === use || read.end <= holderOf(call).pos);
  return isLocal && isLast && !isLoop(scope) && !between(use, scope, isLoop);
}
