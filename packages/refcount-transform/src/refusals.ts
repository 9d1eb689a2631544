import ts from "typescript";
import type { Context } from "./context.js";
import {
  contains,
  functionAround,
  hasTag,
  isAccess,
  isAssignment,
  isAsync,
  isBranch,
  isInvocation,
  isTarget,
  isWrapper,
  leavesOf,
  tagsOf,
  wrapped,
} from "./syntax.js";
import { policyAt } from "./values.js";
import { checkView } from "./views.js";

/** Refuses an expression through which a reference could slip out of the count. */
export function checkExpression(context: Context, node: ts.Expression): void {
  const { types, errors, variables } = context;
  const type = types.at(node);
  const variable = variables.of(node);
  const policy = policyAt(context, node);
  const callable = functionAround(node);

  if (variable && !variable.isModule && variables.escapes(node, variable.scope)) errors.add(node, "closure");
  if (policy) {
    if (callable?.asteriskToken) errors.add(node, "generator");
    if (callable === undefined && node.pos < policy.marker.pos && types.isOwned(node)) errors.add(node, "early");
    if (node.kind === ts.SyntaxKind.ThisKeyword && callable) {
      const method = ts.findAncestor(node, (above) => ts.isFunctionLike(above) && !ts.isArrowFunction(above));
      if (isAsync(callable) || (method && variables.escapes(node, method))) errors.add(node, "closure");
    }
    if (isTarget(node) && !(isAssignment(wrapped(node).parent) && !isTarget(wrapped(node).parent as ts.Expression))) {
      errors.add(node, "pattern");
    }
    if (ts.isPostfixUnaryExpression(node.parent)) errors.add(node, "widened");
    if (ts.isAssertionExpression(node.parent) && types.policyOf(types.at(node.parent)) !== policy)
      errors.add(node, "widened");
  }
  if (types.isMixed(type) && !isOnlyTested(node)) errors.add(node, "widened");

  if (isInvocation(node)) checkCall(context, node, type);
  else if (ts.isAwaitExpression(node) && policy && !isInvocation(leavesOf(node.expression)[0]))
    errors.add(node, "promise");
  if (types.isCountedView(type) && !isBranch(node) && !isTarget(node)) checkView(context, node);
  if (!isWrapper(node) && type.getCallSignatures().length > 0) checkFunctionValue(context, node, type);
}

/** `a && b` as a condition mixes types, but its value goes nowhere. */
function isOnlyTested(node: ts.Expression): boolean {
  return ts.isBinaryExpression(node) || ts.isParenthesizedExpression(node) || ts.isConditionalExpression(node);
}

function checkCall(context: Context, call: ts.CallExpression | ts.NewExpression, type: ts.Type): void {
  const { types, errors } = context;
  const { parent } = wrapped(call);
  const awaited = ts.isAwaitExpression(parent) && types.policyOf(types.at(parent));
  if (types.policyOf(type) || awaited) {
    if (!types.isViewCall(call) && types.hasOpenResult(types.calleeOf(call))) errors.add(call, "generic");
  } else if (types.holdsReferences(type)) {
    errors.add(call, type.symbol?.name === "Promise" ? "promise" : "generic");
  }
}

/** A function that is passed or stored must be called by the convention that it keeps. */
function checkFunctionValue(context: Context, node: ts.Expression, type: ts.Type): void {
  const { types, checker, errors } = context;
  const outer = wrapped(node);
  const { parent } = outer;
  if (isInvocation(parent) && parent.expression === outer) return;
  const [signature] = type.getCallSignatures();
  const returned = signature.getReturnType();
  const policy = types.policyOf(checker.getAwaitedType(returned) ?? returned);
  const convention = (declaration: ts.Node | undefined): string =>
    String(
      tagsOf(declaration)
        .filter(([tag]) => tag !== "manual")
        .map(([tag]) => tag),
    );
  if (policy === undefined && convention(signature.declaration) === "") return;
  if (isAccess(parent)) {
    // `call`, `apply` and `bind` are generic.
    errors.add(node, "convention");
    return;
  }

  const expected = checker.getContextualType(outer);
  if (expected === undefined) {
    if (isBranch(outer) && convention(signature.declaration) !== "") errors.add(node, "convention");
    return;
  }
  const [wanted] = checker.getNonNullableType(expected).getCallSignatures();
  const declaration = wanted?.declaration as ts.SignatureDeclaration | undefined;
  const wantedResult = wanted?.getReturnType();
  const agrees =
    wantedResult !== undefined &&
    types.policyOf(checker.getAwaitedType(wantedResult) ?? wantedResult) === policy &&
    !(policy && types.hasOpenResult(declaration)) &&
    convention(declaration) === convention(signature.declaration);
  if (!agrees) errors.add(node, "convention");
}

/** A function that counts by hand cannot know of the shadows, so it may not store to a variable that has one. */
export function checkManual(context: Context, callable: ts.Node, node: ts.Node): void {
  const variable = context.variables.of(node);
  if (variable === undefined || contains(callable, variable.declaration) || !hasTag(callable, "manual")) return;
  if (variable.writes.includes(node as ts.Identifier)) context.errors.add(node, "unsupported");
  else if (!variable.isModule && context.variables.escapes(node, variable.scope)) context.errors.add(node, "closure");
}
