import ts from "typescript";
import type { Context } from "./context.js";
import { checkCopy, isCopyWithReferences } from "./copies.js";
import type { Refusal } from "./errors.js";
import { escapes } from "./escapes.js";
import { checkFlow } from "./flows.js";
import type { Policy } from "./marker.js";
import {
  branchesOf,
  contains,
  functionAround,
  hasTag,
  isAccess,
  isAssignment,
  isAsync,
  isInvocation,
  isOnlyLookedAt,
  isTarget,
  topOf,
  unwrap,
  wrapped,
} from "./syntax.js";
import { type Invocation, libraryName, type Types } from "./types.js";
import { policyAt } from "./values.js";
import { checkView } from "./views.js";

/** Refuses an expression through which a reference could slip out of the count. */
export function checkExpression(context: Context, node: ts.Expression): void {
  const { types, errors } = context;
  if (isCopyWithReferences(types, node)) {
    checkCopy(context, node);
    return;
  }
  const policy = policyAt(context, node);
  const refusal =
    refusalOfName(context, node) ??
    (isInvocation(node) ? refusalOfCall(context, node) : undefined) ??
    (policy ? refusalOfReference(types, node, policy) : refusalOfOther(types, node));
  if (refusal) errors.add(node, refusal);
  if (policy || isTarget(node)) return;
  checkView(context, node);
  checkFlow(context, node);
}

function refusalOfName({ types, variables }: Context, node: ts.Expression): Refusal | undefined {
  const variable = variables.of(node);
  if (variable && !variable.isModule && escapes(types, node, variable.extent)) return "closure";
  if (!ts.isIdentifier(node) || node.text !== "arguments") return undefined;
  const owner = ownerOfThis(node);
  return owner && ts.isFunctionLike(owner) && owner.parameters.some(({ name }) => variables.of(name))
    ? "container"
    : undefined;
}

function refusalOfReference(types: Types, node: ts.Expression, policy: Policy): Refusal | undefined {
  const callable = functionAround(node);
  const { parent } = wrapped(node);
  if (callable?.asteriskToken) return "generator";
  if (callable === undefined && node.pos < policy.marker.pos && types.isOwned(node)) return "early";
  if (node.kind === ts.SyntaxKind.ThisKeyword && callable) {
    const owner = ownerOfThis(node);
    if (isAsync(callable) || (owner && escapes(types, node, owner))) return "closure";
    if (owner && ts.isFunctionLike(owner) && isAsync(owner as typeof callable)) return "closure";
  }
  if (isTarget(node) && !(isAssignment(parent) && !isTarget(parent))) return "pattern";
  if (ts.isPostfixUnaryExpression(parent)) return "widened";
  if (ts.isAssertionExpression(node.parent) && types.policyOf(types.at(node.parent)) !== policy) return "widened";
  if (ts.isAwaitExpression(node) && !isInvocation(unwrap(node.expression))) return "promise";
  return ts.isTaggedTemplateExpression(node) ? "untyped" : undefined;
}

function refusalOfOther(types: Types, node: ts.Expression): Refusal | undefined {
  const type = types.at(node);
  // Where a choice mixes types, its use is judged, since a condition's value goes nowhere.
  const top = topOf(node);
  const isStore = isAssignment(node) && isOnlyLookedAt(top);
  if (types.isMixed(type) && branchesOf(node).length === 0 && !isStore) return "widened";
  const { parent } = top;
  return ts.isSpreadElement(parent) && types.holdsReferences(type) ? "container" : undefined;
}

function refusalOfCall(context: Context, call: Invocation): Refusal | undefined {
  const { types } = context;
  const type = types.at(call);
  const { parent } = wrapped(call);
  if (callsHook(context, call)) return "hook";
  if (ts.isIdentifier(call.expression) && call.expression.text === "eval") return "eval";
  const result = ts.isAwaitExpression(parent) ? types.at(parent) : type;
  if (types.policyOf(result)) {
    return !types.isViewCall(call) && types.hasOpenResult(types.calleeOf(call)) ? "generic" : undefined;
  }
  if (!types.holdsReferences(type)) return undefined;
  if (types.members(type).some((member) => libraryName(member) === "Promise")) return "promise";
  // An empty container is there for manual functions to fill.
  return ts.isNewExpression(call) && !call.arguments?.length ? undefined : "generic";
}

/** Whether `call` does by hand what a marker's `release` does, and no tag tells the transform so. */
function callsHook({ types, policies }: Context, call: Invocation): boolean {
  const callee = types.calleeOf(call);
  const policy = callee && policies.find(({ releasers }) => releasers.includes(callee));
  if (policy === undefined || hasTag(callee, "consumes")) return false;
  const target = unwrap(call.expression);
  const operands = [...(isAccess(target) ? [target.expression] : []), ...(call.arguments ?? [])];
  return operands.some((operand) => types.policyOf(types.at(operand)) === policy);
}

/** The function or field that gives `this` and `arguments` their meaning at `node`. */
function ownerOfThis(node: ts.Node): ts.Node | undefined {
  return ts.findAncestor(
    node,
    (above) => (ts.isFunctionLike(above) && !ts.isArrowFunction(above)) || ts.isPropertyDeclaration(above),
  );
}

/** A function that counts by hand cannot know of the shadows, so it may not store to a variable that has one. */
export function checkManual({ types, variables, errors }: Context, callable: ts.Node, node: ts.Node): void {
  const variable = variables.of(node);
  if (variable === undefined || contains(callable, variable.declaration)) return;
  if (variable.writes.includes(node as ts.Identifier)) errors.add(node, "manual");
  else if (!variable.isModule && escapes(types, node, variable.extent)) errors.add(node, "closure");
}
