import ts from "typescript";
import { branchesOf, type Invocation, isAccess, isInvocation, topOf, unwrap } from "../syntax/expressions.js";
import { destructurerOf } from "../syntax/patterns.js";
import { callWith, functionReturning, isOnlyInspected } from "../syntax/positions.js";
import { isViewCall, memberName, parameterFor } from "../types/calls.js";
import { countedFieldsOf } from "../types/classes.js";
import { isCompatible, needsCounting, specialResultOf } from "../types/conventions.js";
import { isHoldingGenerator, iteratorsOf } from "../types/generators.js";
import { INSPECTS, JS_CONTAINERS } from "../types/library.js";
import type { Types } from "../types/types.js";
import type { CheckContext } from "./context.js";
import type { Refusal } from "./errors.js";

/** Refuses a value that is not a reference, where it is used under a type that would be counted differently. */
export function checkFlow(context: CheckContext, node: ts.Expression): void {
  const { types, errors } = context;
  const type = types.at(node);
  const isRetyped = ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node);
  if (types.isEmpty(type) || (branchesOf(node).length > 0 && !isRetyped)) return;
  const isPlain = !(
    type.flags &
    (ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Object | ts.TypeFlags.Instantiable)
  );
  if (isPlain && !type.isUnionOrIntersection() && !ts.isAssertionExpression(node.parent)) return;

  const top = topOf(node);
  if (isOnlyInspected(top) && !ts.isAssertionExpression(node.parent)) return;
  const call = callWith(top);
  if (call && INSPECTS.test(memberName(types, call))) return;
  if (isCalledWithoutTypes(types, top, type)) errors.add(node, specialResultOf(types, type) ?? "convention");
  if (isAccess(top.parent) && !ts.isAssertionExpression(node.parent)) return;
  const expected = expectedAt(types, node);
  if (expected === undefined) return;

  if (types.policyOf(expected)) {
    if (!isKnownBorrow(types, node, expected)) errors.add(node, "untyped");
  } else if (ts.isObjectLiteralExpression(node)) {
    if (countedFieldsOf(types, expected).length > 0) errors.add(node, "field");
    checkMethods(context, node, expected);
  } else if (
    !ts.isArrayLiteralExpression(node) &&
    !isCopiedIntoBlock(types, top) &&
    !isCompatible(types, type, expected)
  ) {
    errors.add(node, refusalOfRetyping(types, type, call));
  }
}

function refusalOfRetyping(types: Types, type: ts.Type, call: Invocation | undefined): Refusal {
  if (iteratorsOf(types, type).some((each) => isHoldingGenerator(types, each))) return "generatorType";
  if (type.getCallSignatures().length === 0) return "widened";
  const returnsReference = type
    .getCallSignatures()
    .some((each) => types.policyOf(types.promised(each.getReturnType())));
  if (returnsReference && call && /\.forEach$/.test(memberName(types, call))) return "droppedResult";
  const isCollected =
    returnsReference && call && JS_CONTAINERS.test(memberName(types, call)) && !types.isEmpty(types.at(call));
  return specialResultOf(types, type) ?? (isCollected ? "collectedResult" : "convention");
}

/** The type under which the surrounding code uses the value of `node`. */
function expectedAt(types: Types, node: ts.Expression): ts.Type | undefined {
  const top = topOf(node);
  const { parent } = top;
  const isCast = ts.isAssertionExpression(node.parent);
  // The contextual type from a destructuring pattern has `any` for each part, so it is ignored.
  const destructurer = destructurerOf(ts.isAwaitExpression(parent) ? parent : node);
  const isPattern = destructurer !== undefined && !(ts.isVariableDeclaration(destructurer) && destructurer.type);
  // An assignment's targets are checked one at a time.
  if (isPattern && !isCast && !ts.isVariableDeclaration(destructurer)) return undefined;
  const contextual = isPattern && !isCast ? undefined : types.checker.getContextualType(node);
  if (contextual) return contextual;
  // A type that is inferred from several values may be that of only one of them.
  const callable = functionReturning(top);
  if (callable) return types.resultOf(callable);
  return ts.isArrayLiteralExpression(parent) ? types.at(parent).getNumberIndexType() : types.at(top);
}

/**
 * Whether `node`, which is not typed as a reference, can be used as a borrowed one. A number such as a `tagged` or
 * `ptr` field can. An `any` or a call's result under a cast cannot, since it may be owned.
 */
function isKnownBorrow(types: Types, node: ts.Expression, expected: ts.Type): boolean {
  const policy = types.policyOf(expected);
  const leaf = unwrap(node);
  if (leaf !== node) return true;
  if (!policy || !types.countsBlocks(policy) || types.at(leaf).flags & ts.TypeFlags.Any) return false;
  return !isInvocation(leaf) || isViewCall(types, leaf) || !ts.isAssertionExpression(leaf.parent);
}

/** Whether code that knows nothing of its types calls the function: `call`, `apply`, `bind`, or a generic wrapper. */
function isCalledWithoutTypes(types: Types, top: ts.Expression, type: ts.Type): boolean {
  if (!type.getCallSignatures().some((signature) => needsCounting(types, signature))) return false;
  const { parent } = top;
  if (isAccess(parent)) return !ts.isPropertyAccessExpression(parent) || /^(call|apply|bind)$/.test(parent.name.text);
  const call = callWith(top);
  const parameter = call && parameterFor(types, call, top);
  const declared = parameter && types.at(parameter);
  return (
    declared !== undefined &&
    types.isGeneric(declared) &&
    types.variantsOf(declared).some((bound) => !types.isGeneric(bound))
  );
}

/** Whether `top` is an argument of an allocator or an array view, which copies it and counts its references. */
function isCopiedIntoBlock(types: Types, top: ts.Expression): boolean {
  const call = callWith(top);
  return call !== undefined && (isViewCall(types, call) || memberName(types, call).startsWith("Allocator."));
}

/** Checks the methods and getters of a literal. Its other members are expressions, which are checked separately. */
function checkMethods({ types, errors }: CheckContext, literal: ts.ObjectLiteralExpression, expected: ts.Type): void {
  for (const member of literal.properties) {
    if (!ts.isMethodDeclaration(member) && !ts.isGetAccessor(member)) continue;
    const name = types.checker.getSymbolAtLocation(member.name)?.name ?? "";
    for (const target of types.variantsOf(expected)) {
      const property = target.getProperty(name);
      const wanted = property ? types.checker.getTypeOfSymbol(property) : target.getStringIndexType();
      if (
        !isCompatible(types, types.at(member), wanted ?? (target.flags & ts.TypeFlags.Any ? target : types.at(member)))
      )
        errors.add(member.name, specialResultOf(types, types.at(member)) ?? "convention");
    }
  }
}
