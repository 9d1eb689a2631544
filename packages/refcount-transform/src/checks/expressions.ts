import ts from "typescript";
import { escapes } from "../analysis/escapes.js";
import { policyAt } from "../analysis/references.js";
import {
  branchesOf,
  type Invocation,
  isAccess,
  isInvocation,
  topOf,
  unwrap,
  withWrappers,
} from "../syntax/expressions.js";
import { binderOfThis, functionAround, isAsync } from "../syntax/functions.js";
import { isAssignment } from "../syntax/operators.js";
import { isDestructuringTarget } from "../syntax/patterns.js";
import { callWith, consumerOf, isOnlyInspected, isTarget } from "../syntax/positions.js";
import { hasTag } from "../syntax/tags.js";
import { calleeOf, callsLibrary, hasGenericResult, isOwned, isViewCall, memberName } from "../types/calls.js";
import { hasMixedConventions } from "../types/conventions.js";
import { isHoldingGenerator } from "../types/generators.js";
import { groupAt } from "../types/groups.js";
import { COLLECTS, HOLDS, JS_CONTAINERS, MAKES_CONTAINER, OWNS_VALUES } from "../types/library.js";
import type { Policy } from "../types/policy.js";
import { libraryName } from "../types/queries.js";
import type { Types } from "../types/types.js";
import { genericRefusal } from "./arguments.js";
import type { CheckContext } from "./context.js";
import { checkCopy, checkPop, isCopyWithReferences } from "./copies.js";
import type { Refusal } from "./errors.js";
import { checkFlow } from "./flows.js";
import { refusalOfForeignCall } from "./foreign.js";
import { refusalOfYield } from "./generators.js";
import { refusalOfOwner } from "./owners.js";
import { checkView } from "./views.js";

/** Refuses an expression through which a reference could go uncounted. */
export function checkExpression(context: CheckContext, node: ts.Expression): void {
  const { types, errors } = context;
  if (ts.isCallExpression(node)) checkPop(context, node);
  if (isCopyWithReferences(types, node)) {
    checkCopy(context, node);
    return;
  }
  const policy = policyAt(context, node);
  const refusal =
    refusalOfName(context, node) ??
    (isInvocation(node) ? (refusalOfCall(context, node) ?? refusalOfForeignCall(context, node)) : undefined) ??
    (ts.isYieldExpression(node) ? refusalOfYield(types, node) : undefined) ??
    (branchesOf(node).length === 0 ? refusalOfOwner(types, node) : undefined) ??
    (policy ? refusalOfReference(types, node, policy) : refusalOfOther(types, node));
  if (refusal) errors.add(node, refusal);
  if (policy || isTarget(node)) return;
  checkView(context, node);
  checkFlow(context, node);
}

function refusalOfName({ types, variables }: CheckContext, node: ts.Expression): Refusal | undefined {
  const variable = variables.of(node);
  if (variable && !variable.isModule && escapes(types, node, variable.extent)) return "closure";
  if (!ts.isIdentifier(node) || node.text !== "arguments") return undefined;
  const binder = binderOfThis(node);
  return binder && ts.isFunctionLike(binder) && binder.parameters.some(({ name }) => variables.of(name))
    ? "container"
    : undefined;
}

function refusalOfReference(types: Types, node: ts.Expression, policy: Policy): Refusal | undefined {
  const callable = functionAround(node);
  const { parent } = withWrappers(node);
  if (callable === undefined && node.pos < policy.statement.pos && isOwned(types, node)) return "early";
  if (node.kind === ts.SyntaxKind.ThisKeyword && callable) {
    const binder = binderOfThis(node);
    if (binder ? escapes(types, node, binder) : isAsync(callable)) return "closure";
  }
  if (isTarget(node) && !(isAssignment(parent) && !isTarget(parent)) && !isDestructuringTarget(node)) return "pattern";
  if (ts.isPostfixUnaryExpression(parent)) return "widened";
  if (ts.isAssertionExpression(node.parent) && types.policyOf(types.at(node.parent)) !== policy) return "widened";
  if (ts.isAwaitExpression(node) && !isInvocation(unwrap(node.expression))) return "promise";
  return ts.isTaggedTemplateExpression(node) ? "untyped" : undefined;
}

function refusalOfOther(types: Types, node: ts.Expression): Refusal | undefined {
  const type = types.at(node);
  // An expression such as `a && b` may mix types when it is only a condition, so it is checked where it is used.
  const top = topOf(node);
  const isStore = isAssignment(node) && isOnlyInspected(top);
  if (types.isMixed(type) && branchesOf(node).length === 0 && !isStore) return "widened";
  const { parent } = top;
  return ts.isSpreadElement(parent) && types.isContainerOfReferences(type) && !groupAt(types, node)
    ? "container"
    : undefined;
}

function refusalOfCall(context: CheckContext, call: Invocation): Refusal | undefined {
  const { types } = context;
  const type = types.at(call);
  const { parent } = withWrappers(call);
  const callee = calleeOf(types, call);
  if (callsHook(context, call)) return "hook";
  if (hasMixedConventions(types, types.at(call.expression))) return "unionCall";
  const user = topOf(call).parent;
  const isDropped = ts.isExpressionStatement(user) || ts.isVoidExpression(user);
  const member = memberName(types, call);
  if (isDropped && (HOLDS.test(member) || MAKES_CONTAINER.test(member))) return "dropped";
  if (ts.isIdentifier(call.expression) && call.expression.text === "eval") return "eval";
  const result = ts.isAwaitExpression(parent) ? types.at(parent) : type;
  if (types.policyOf(result)) {
    const isCounted = isViewCall(types, call) || OWNS_VALUES.test(member) || !hasGenericResult(types, callee);
    return isCounted ? undefined : genericRefusal(types, call);
  }
  const isPromise = types.variantsOf(type).some((variant) => libraryName(variant) === "Promise");
  if (groupAt(types, call)) return isPromise && !ts.isAwaitExpression(parent) ? "promise" : undefined;
  const isConsumed = consumerOf(topOf(call)) !== undefined;
  if (callee && isHoldingGenerator(types, callee)) {
    const collector = callWith(topOf(call));
    const isCollected = collector !== undefined && COLLECTS.test(memberName(types, collector));
    return isConsumed || isCollected ? undefined : "generator";
  }
  if (!types.isContainerOfReferences(type)) return undefined;
  if (OWNS_VALUES.test(member)) return isConsumed ? undefined : "parts";
  if (isPromise && !(ts.isAwaitExpression(parent) && JS_CONTAINERS.test(member))) return "promise";
  // A new, empty container is allowed, so that manual functions can fill it.
  return ts.isNewExpression(call) && !call.arguments?.length ? undefined : genericRefusal(types, call);
}

/** Whether `call` does by hand what a marker's `release` does, and no tag tells the transform so. */
function callsHook({ types }: CheckContext, call: Invocation): boolean {
  const callee = calleeOf(types, call);
  const policy = callee && types.policies.find(({ releasers }) => releasers.includes(callee));
  if (policy === undefined || hasTag(callee, "consumes")) return false;
  const isHooks = (node: ts.Node): boolean =>
    node === policy.releasers[0] || (ts.isCallExpression(node) && callsLibrary(types, node, "owning"));
  if (ts.findAncestor(call, isHooks)) return false;
  const target = unwrap(call.expression);
  const operands = [...(isAccess(target) ? [target.expression] : []), ...(call.arguments ?? [])];
  return operands.some((operand) => types.policyOf(types.at(operand)) === policy);
}
