// An owning container, an object with counted fields and a group keep their references alive. A copy of their parts
// would not, so those are read one at a time.

import ts from "typescript";
import { callBehind, isAccess, leavesOf, topOf } from "../syntax/expressions.js";
import { functionAround, isAsync } from "../syntax/functions.js";
import { isAssignment } from "../syntax/operators.js";
import { isDestructuring, membersOf } from "../syntax/patterns.js";
import { callWith, consumerOf, isTarget } from "../syntax/positions.js";
import { type Declaration, rootOf } from "../syntax/scopes.js";
import { callsLibrary, memberName } from "../types/calls.js";
import { countedFieldAt, countedFieldsOf, isDisguisedField, ownsReferences } from "../types/classes.js";
import { isHoldingGenerator, iteratorsOf } from "../types/generators.js";
import { groupAt } from "../types/groups.js";
import { COPIES_PARTS, OWNS_VALUES } from "../types/library.js";
import { libraryName } from "../types/queries.js";
import type { Types } from "../types/types.js";
import type { CheckContext } from "./context.js";
import type { Refusal } from "./errors.js";

/** Whether `leaf` is an owner, or an iterator over one. */
function isOwner(types: Types, leaf: ts.Expression): boolean {
  const type = types.at(leaf);
  const call = callBehind(leaf);
  const isIterator = call && OWNS_VALUES.test(memberName(types, call)) && types.isContainerOfReferences(type);
  return isIterator || ownsReferences(types, type) || groupAt(types, leaf) !== undefined;
}

/** Refuses a use of the value `leaf` that would copy references out of it, or store them in it uncounted. */
export function refusalOfOwner(types: Types, leaf: ts.Expression): Refusal | undefined {
  const top = topOf(leaf);
  const { parent } = top;
  if (isAccess(parent) && parent.expression === top && isTarget(parent)) return refusalOfStoreIn(types, leaf, parent);
  const consumer = consumerOf(top);
  const call = callWith(top);
  if (isPatternSource(top) && iteratorsOf(types, types.at(leaf)).some((each) => isHoldingGenerator(types, each)))
    return "generator";
  const isCopied =
    ts.isSpreadAssignment(parent) ||
    (isDestructuring(parent) && parent.right === top && !membersOf(parent.left)) ||
    (call !== undefined &&
      (COPIES_PARTS.test(memberName(types, call)) || callsLibrary(types, call, "structuredClone")));
  if (!(consumer || isCopied) || !isOwner(types, leaf)) return undefined;
  if (consumer) return refusalOfIteration(types, leaf, consumer);
  return call && isHarmlessAssign(types, call, top) ? undefined : "parts";
}

/** Refuses a store to `target`, a member of the value `leaf`, that would drop a reference without releasing it. */
function refusalOfStoreIn(types: Types, leaf: ts.Expression, target: ts.Expression): Refusal | undefined {
  if (isDisguisedField(types, target) && storesOnlyEmpty(types, target)) return "field";
  if (groupAt(types, leaf)) return "group";
  if (!isOwner(types, leaf) || types.isOwningContainer(types.at(leaf))) return undefined;
  const isUncounted = types.policyOf(types.at(target)) && !countedFieldAt(types, target);
  return isUncounted && storesOnlyEmpty(types, target) ? "field" : undefined;
}

/** A reference that is stored is refused where it stands. */
function storesOnlyEmpty(types: Types, target: ts.Expression): boolean {
  return !isAssignment(target.parent) || !leavesOf(target.parent.right).some((leaf) => types.policyOfValue(leaf));
}

function isPatternSource(top: ts.Expression): boolean {
  const { parent } = top;
  if (isDestructuring(parent)) return ts.isArrayLiteralExpression(parent.left) && parent.right === top;
  return ts.isVariableDeclaration(parent) && ts.isArrayBindingPattern(parent.name);
}

/** `Object.assign(owner, source)` is fine if no source has a property with the name of a counted field. */
function isHarmlessAssign(types: Types, call: ts.CallExpression | ts.NewExpression, top: ts.Expression): boolean {
  const [target, ...sources] = call.arguments ?? [];
  if (target !== top || memberName(types, call) !== "ObjectConstructor.assign") return false;
  const fields = countedFieldsOf(types, types.at(top));
  return sources
    .flatMap((source) => types.variantsOf(types.at(source)))
    .every((type) => !(type.flags & ts.TypeFlags.Any) && fields.every(({ name }) => !type.getProperty(name)));
}

function refusalOfIteration(types: Types, leaf: ts.Expression, consumer: ts.Node): Refusal | undefined {
  const type = types.at(leaf);
  const call = callBehind(leaf);
  const member = call ? memberName(types, call) : "";
  if (!types.isOwningContainer(type) && !OWNS_VALUES.test(member)) return undefined;
  if (ts.isSpreadElement(consumer)) return "parts";
  if (ts.isForOfStatement(consumer)) return consumer.awaitModifier ? "lateElement" : undefined;
  const generator = functionAround(consumer);
  if (generator && isAsync(generator)) return "lateElement";
  const yieldsPairs = member === "OwningMap.entries" || libraryName(type.getNonNullableType()) === "OwningMap";
  return yieldsPairs ? "parts" : undefined;
}

/** Refuses a variable that would take several references out of an owner at once: a rest element, or a map's entry. */
export function checkTakenParts({ types, errors }: CheckContext, declaration: Declaration): void {
  const root = rootOf(declaration);
  const loop = root.parent.parent;
  const isLoopVariable = ts.isVariableDeclaration(root) && ts.isForOfStatement(loop);
  if (!ts.isIdentifier(declaration.name) || (root === declaration && !isLoopVariable)) return;
  const isRest = ts.isBindingElement(declaration) && declaration.dotDotDotToken !== undefined;
  const type = types.at(declaration.name);
  if (!types.isContainerOfReferences(type) && !(isRest && hasOwnReference(types, type))) return;
  const source = isLoopVariable ? loop.expression : root.initializer;
  const isTaken = source && leavesOf(source).some((leaf) => isOwner(types, leaf));
  if (isTaken || (isRest && ownsReferences(types, types.at(declaration.parent)))) errors.add(declaration, "parts");
}

function hasOwnReference(types: Types, type: ts.Type): boolean {
  return type.getProperties().some((property) => types.policyOf(types.checker.getTypeOfSymbol(property)));
}
