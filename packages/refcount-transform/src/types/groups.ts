// A *group* is a tuple or an object that a function makes in order to return several values. It owns the references
// among its members, and its caller takes it apart and releases them within one statement.

import ts from "typescript";
import { exitsOf } from "../syntax/exits.js";
import { callBehind, leavesOf, topOf } from "../syntax/expressions.js";
import { type Callable, isCallable } from "../syntax/functions.js";
import { isLiteral, membersOf } from "../syntax/patterns.js";
import { callWith } from "../syntax/positions.js";
import { hasTag } from "../syntax/tags.js";
import { someReached } from "../syntax/tree.js";
import { calleeOf } from "./calls.js";
import { isMarked } from "./markers.js";
import type { Policy } from "./policy.js";
import { memoize } from "./queries.js";
import type { Types } from "./types.js";

/** The members that are references, by key. */
export type Group = ReadonlyMap<string, Policy>;

/** The same for two groups that are released in the same way. */
export function describeGroup(group: Group | undefined): string {
  return JSON.stringify([...(group ?? [])].map(([key, { release }]) => [key, release]).sort());
}

/** The group that the result of `callee` is, if it is one. */
export const groupReturnedBy: (types: Types, callee: ts.SignatureDeclaration) => Group | undefined = memoize(
  (types, callee) => {
    const next = (each: ts.SignatureDeclaration): ts.SignatureDeclaration[] =>
      returnedLeaves(types, each).flatMap((leaf) => {
        const call = callBehind(leaf);
        return (call && calleeOf(types, call)) ?? [];
      });
    const makesGroup = (each: ts.SignatureDeclaration): boolean =>
      hasTag(each, "owned") || returnedLeaves(types, each).some((leaf) => isLiteralWithReference(types, leaf));
    return someReached(callee, next, makesGroup) ? shapeOf(types, callee) : undefined;
  },
);

/** The group that `leaf`, a call or an awaited one, gives. */
export function groupAt(types: Types, leaf: ts.Expression): Group | undefined {
  const call = callBehind(leaf);
  const callee = call && calleeOf(types, call);
  return callee && groupReturnedBy(types, callee);
}

/** What a function that could make a group returns. An object that existed before the call is no group. */
function returnedLeaves(types: Types, callee: ts.SignatureDeclaration): ts.Expression[] {
  if (!isCallable(callee) || !mayMakeGroup(types, callee) || !shapeOf(types, callee)) return [];
  types.bodiesRead.add(callee.getSourceFile());
  return exitsOf(callee).values.flatMap(leavesOf);
}

function mayMakeGroup(types: Types, callable: Callable): boolean {
  if (!isMarked(callable.getSourceFile()) || callable.asteriskToken) return false;
  if (ts.isAccessor(callable) || ts.isConstructorDeclaration(callable)) return false;
  if (hasTag(callable, "manual") || hasTag(callable, "borrowed")) return false;
  if (!ts.isExpression(callable) || !callWith(topOf(callable))) return true;
  // The code that calls a callback takes a group apart only if the callback's type says so.
  const expected = types.checker.getContextualType(callable)?.getNonNullableType().getCallSignatures() ?? [];
  return expected.some(({ declaration }) => hasTag(declaration, "owned"));
}

function isLiteralWithReference(types: Types, leaf: ts.Expression): boolean {
  const members = isLiteral(leaf) ? membersOf(leaf) : undefined;
  return [...(members?.values() ?? [])].flatMap(leavesOf).some((value) => types.policyOfValue(value));
}

/** The references in the declared result, if that is a tuple of a fixed length or a plain object. */
const shapeOf: (types: Types, callee: ts.SignatureDeclaration) => Group | undefined = memoize((types, callee) => {
  const { checker } = types;
  const declared = checker.getSignatureFromDeclaration(callee)?.getReturnType();
  const variants = declared ? types.variantsOf(types.promised(declared)) : [];
  const isPlain = (type: ts.Type): boolean =>
    checker.isTupleType(type)
      ? !((type as ts.TupleTypeReference).target.combinedFlags & ts.ElementFlags.Variable)
      : !types.isPrimitive(type) && !types.policyOf(type) && !types.isView(type) && !type.getNumberIndexType();
  if (!variants.every(isPlain)) return undefined;

  const members = variants.flatMap((variant) => variant.getProperties());
  const group = new Map<string, Policy>();
  for (const member of members) {
    const type = checker.getTypeOfSymbol(member);
    const policy = hasTag(callee, "owned") ? types.policyOf(type) : types.policyIn(callee, type);
    if (policy) group.set(member.name, policy);
  }
  const agrees = (member: ts.Symbol): boolean => {
    const type = checker.getTypeOfSymbol(member);
    return !group.has(member.name) || types.isEmpty(type) || types.policyOf(type) === group.get(member.name);
  };
  return group.size > 0 && members.every(agrees) ? group : undefined;
});
