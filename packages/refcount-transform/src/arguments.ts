import ts from "typescript";
import type { Context } from "./context.js";
import type { Policy } from "./marker.js";
import { holderOf } from "./regions.js";
import {
  between,
  contains,
  functionAround,
  hasTag,
  isAssignment,
  isInvocation,
  isLoop,
  isTarget,
  some,
  topOf,
  unwrap,
  wrapped,
} from "./syntax.js";
import { mayThrow } from "./throws.js";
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
function lifeOfView({ types }: Context, call: Invocation): ts.Node | undefined {
  const { parent: field } = topOf(call);
  if (!ts.isPropertyAccessExpression(field) || isTarget(field) || types.isView(types.at(field))) return holderOf(call);
  const user = wrapped(field).parent;
  if (isInvocation(user) && user.expression === wrapped(field)) return holderOf(call);
  return types.memberName(call) === "Allocator.view" && call.arguments?.length === 1 ? undefined : call;
}

/** A callee that consumes a reference has it from the call on, even if it throws; `realloc` only if it returns. */
function consume(context: Context, call: Invocation, node: ts.Expression, policy: Policy): void {
  const { types, edits, errors, variables, regions } = context;
  const isRealloc = types.memberName(call) === "RefCounter.realloc";
  const inner = unwrap(node);
  const variable = variables.of(inner);
  const moved = variable && canMove(context, variable, inner, call, isRealloc) ? variable.shadow : undefined;

  const later = call.arguments?.slice(call.arguments.indexOf(node) + 1) ?? [];
  if (isRealloc) {
    const slot = moved ?? (types.isOwned(inner) ? regions.temporary(inner, policy) : undefined);
    if (slot === undefined) errors.add(node, "realloc");
    else if (!variable?.isShared) edits.wrap(call, `${policy.swap}(`, `, ${slot} = 0)`);
    else if (!some(call, ts.isAwaitExpression, true) && later.every((other) => context.quiet.throughout(other)))
      reallocShared(context, call, node, slot, policy);
    else errors.add(node, "realloc");
    return;
  }
  if (later.some((other) => mayThrow(types, other))) errors.add(node, "consumed");
  if (moved === undefined) own(context, node, policy);
  else edits.wrap(node, `(${moved} = 0, `, ")");
}

/**
 * A destructor that `realloc` runs may assign to the variable, which must not release the block that is being resized.
 * So the reference leaves the shadow for the call. If the call throws, the reference goes back, unless the variable
 * has been assigned meanwhile.
 */
function reallocShared(
  { edits }: Context,
  call: Invocation,
  node: ts.Expression,
  shadow: string,
  policy: Policy,
): void {
  const [taken, error] = [edits.name("taken"), edits.name("error")];
  const isUnassigned = `!${shadow} && ${unwrap(node).getText()} === ${taken}`;
  const undo = `if (${isUnassigned}) ${shadow} = ${taken}; else ${policy.release}(${taken});`;
  edits.wrap(
    call,
    `(() => { let ${taken}: any; try { return `,
    `; } catch (${error}) { ${undo} throw ${error}; } })()`,
  );
  edits.wrap(node, `(${taken} = ${shadow}, ${shadow} = 0, `, ")");
}

/** Whether a store takes no notice of the old value, as `||=` does. */
function isOverwritten(write: ts.Expression): boolean {
  const { parent } = wrapped(write);
  return isAssignment(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

/** Whether nothing can use the variable's reference once `call` has it. */
function canMove(
  { types }: Context,
  variable: Variable,
  use: ts.Node,
  call: Invocation,
  keepsOnThrow: boolean,
): boolean {
  const { writes, scope } = variable;
  const reads = [...variable.reads, ...writes.filter((write) => !isOverwritten(write))];
  if (variable.leanedOn || reads.some((read) => read !== use && contains(call, read))) return false;
  if (call.arguments?.some((other) => types.isCountedView(types.at(other)))) return false;
  const isLocal = !variable.isModule && ![...reads, ...writes].some((other) => variable.isCaptured(other));
  const { parent } = call;
  if (writes.some((write) => write.parent === parent && isOverwritten(write))) {
    return keepsOnThrow || (isLocal && !between(use, functionAround(use) ?? scope, ts.isTryStatement));
  }
  const isLast = reads.every((read) => read === use || read.end <= holderOf(call).pos);
  return isLocal && isLast && !isLoop(scope) && !between(use, scope, isLoop);
}
