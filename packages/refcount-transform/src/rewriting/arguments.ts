import ts from "typescript";
import { movableShadow } from "../analysis/moves.js";
import { mayThrow } from "../analysis/throws.js";
import { checkArgument } from "../checks/arguments.js";
import { type Invocation, isInvocation, topOf, unwrap, withWrappers } from "../syntax/expressions.js";
import { isTarget } from "../syntax/positions.js";
import { temporaryScopeOf } from "../syntax/scopes.js";
import { isConsumedParameter } from "../syntax/tags.js";
import { someNode } from "../syntax/tree.js";
import { isOwned, memberName, parameterFor } from "../types/calls.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";
import { borrow, own } from "./ownership.js";

/** Counts the reference `node`, which is an argument of `call`. */
export function passArgument(context: Context, call: Invocation, node: ts.Expression, policy: Policy): void {
  const { types } = context;
  checkArgument(context, call, node, policy);
  const parameter = parameterFor(types, call, node);
  if (!parameter || !isConsumedParameter(parameter)) {
    borrow(context, node, types.isCountedView(types.at(call)) ? spanOfView(context, call) : call);
  } else if (memberName(types, call) === "RefCounter.realloc") passToRealloc(context, call, node, policy);
  else passToConsumer(context, call, node, policy);
}

/** The node during which a view is used, or undefined when all that is done with it is to read one value at once. */
function spanOfView({ types }: Context, call: Invocation): ts.Node | undefined {
  const { parent: field } = topOf(call);
  if (!ts.isPropertyAccessExpression(field) || isTarget(field) || types.isView(types.at(field)))
    return temporaryScopeOf(call);
  const user = withWrappers(field).parent;
  if (isInvocation(user) && user.expression === withWrappers(field)) return temporaryScopeOf(call);
  return memberName(types, call) === "Allocator.view" && call.arguments?.length === 1 ? undefined : call;
}

function argumentsAfter(call: Invocation, node: ts.Expression): ts.Expression[] {
  return call.arguments?.slice(call.arguments.indexOf(node) + 1) ?? [];
}

/** The callee owns the reference from the moment of the call, even if it throws. */
function passToConsumer(context: Context, call: Invocation, node: ts.Expression, policy: Policy): void {
  const { types, edits, errors } = context;
  if (argumentsAfter(call, node).some((other) => mayThrow(types, other))) errors.add(node, "consumed");
  const shadow = movableShadow(context, call, node, false);
  if (shadow === undefined) own(context, node, policy);
  else edits.surround(node, `(${shadow} = 0, `, ")");
}

/** `realloc` needs the only reference, so a retain will not do. It takes that reference only if it returns. */
function passToRealloc(context: Context, call: Invocation, node: ts.Expression, policy: Policy): void {
  const { types, variables, quiet, edits, errors, regions } = context;
  const value = unwrap(node);
  const slot =
    movableShadow(context, call, node, true) ?? (isOwned(types, value) ? regions.temporary(value, policy) : undefined);
  if (slot === undefined) errors.add(node, "realloc");
  else if (!variables.of(value)?.isAssignedInClosure) edits.surround(call, `${policy.swap}(`, `, ${slot} = 0)`);
  else if (someNode(call, (part) => ts.isAwaitExpression(part) || ts.isYieldExpression(part), true))
    errors.add(node, "realloc");
  else if (!argumentsAfter(call, node).every((other) => quiet.throughout(other))) errors.add(node, "realloc");
  else guardAgainstReassignment(context, call, node, slot, policy);
}

/**
 * A destructor that `realloc` runs may assign to the variable, which must not release the block that is being resized.
 * So the reference leaves the shadow for the call. If the call throws, the reference goes back, unless the variable
 * has been assigned meanwhile.
 */
function guardAgainstReassignment(
  { edits }: Context,
  call: Invocation,
  node: ts.Expression,
  shadow: string,
  policy: Policy,
): void {
  const [taken, error] = [edits.name("taken"), edits.name("error")];
  const isUnassigned = `!${shadow} && ${unwrap(node).getText()} === ${taken}`;
  const undo = `if (${isUnassigned}) ${shadow} = ${taken}; else ${policy.release}(${taken});`;
  edits.surround(
    call,
    `(() => { let ${taken}: any; try { return `,
    `; } catch (${error}) { ${undo} throw ${error}; } })()`,
  );
  edits.surround(node, `(${taken} = ${shadow}, ${shadow} = 0, `, ")");
}
