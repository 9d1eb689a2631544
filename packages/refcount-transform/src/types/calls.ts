import ts from "typescript";
import { callBehind, type Invocation, isAccess, topOf, unwrap } from "../syntax/expressions.js";
import { parametersOf } from "../syntax/functions.js";
import { isAssignment } from "../syntax/operators.js";
import { callWith, isOnlyInspected } from "../syntax/positions.js";
import { hasTag } from "../syntax/tags.js";
import { MAKES_CONTAINER } from "./library.js";
import { memoize } from "./queries.js";
import type { Types } from "./types.js";

export const calleeOf: (types: Types, call: Invocation) => ts.SignatureDeclaration | undefined = memoize(
  (types, call) => types.checker.getResolvedSignature(call)?.declaration as ts.SignatureDeclaration | undefined,
);

/** The parameter that takes `argument`, as the callee declares it. */
export function parameterFor(
  types: Types,
  call: Invocation,
  argument: ts.Expression,
): ts.ParameterDeclaration | undefined {
  return parametersOf(calleeOf(types, call))[call.arguments?.indexOf(argument) ?? -1];
}

/** `Interface.member`, for a callee that a library's interface declares. */
export function memberName(types: Types, call: Invocation): string {
  const callee = calleeOf(types, call);
  const member = callee && (ts.isFunctionTypeNode(callee) ? callee.parent : callee);
  if (!member || !ts.isTypeElement(member) || !ts.isInterfaceDeclaration(member.parent)) return "";
  // The user's own interface may have the name of a library's.
  if (!member.getSourceFile().isDeclarationFile) return "";
  const { name } = member;
  // An `Allocator` inherits `alloc` and `tryAlloc`.
  const declarer = member.parent.name.text === "StructAlloc" ? "Allocator" : member.parent.name.text;
  return `${declarer}.${(name && (ts.isIdentifier(name) ? name.text : name.getText())) || ""}`;
}

/** Whether `call` reaches the function that a library declares as `name`. */
export function callsLibrary(types: Types, call: Invocation, name: string): boolean {
  const callee = calleeOf(types, call);
  if (!callee || !ts.isFunctionDeclaration(callee)) return false;
  return callee.getSourceFile().isDeclarationFile && callee.name?.text === name;
}

/** Whether `node` makes a cell, an array or a map that owns references. */
export function isNewContainer(types: Types, node: ts.Node): node is ts.CallExpression {
  if (!ts.isCallExpression(node)) return false;
  const member = memberName(types, node);
  // A map's `set` returns the map.
  if (member === "OwningMap.set" && isAccess(node.expression)) return isNewContainer(types, node.expression.expression);
  return MAKES_CONTAINER.test(member);
}

/** Whether `node` calls a method of an array view. */
export function isViewCall(types: Types, node: ts.Node): node is ts.CallExpression {
  const callee = ts.isCallExpression(node) ? unwrap(node.expression) : undefined;
  return callee !== undefined && isAccess(callee) && types.isView(types.at(callee.expression));
}

/** Whether the value of `leaf`, if it is a reference, is owned by the code that receives it. */
export function isOwned(types: Types, leaf: ts.Expression): boolean {
  const call = callBehind(leaf);
  if (call === undefined || !types.policyOf(types.at(leaf))) return false;
  return !isViewCall(types, call) && !hasTag(calleeOf(types, call), "borrowed");
}

/** Whether the callee returns a reference only because a type argument made it so. */
export function hasGenericResult(types: Types, callee: ts.SignatureDeclaration | undefined): boolean {
  const declared = callee && types.checker.getSignatureFromDeclaration(callee)?.getReturnType();
  return declared !== undefined && types.isGeneric(types.promised(declared));
}

/** Whether `top` is copied into a block, and is used for nothing else. */
export function entersBlock(types: Types, top: ts.Expression): boolean {
  const call = callWith(top);
  if (call) return isViewCall(types, call) || /^Allocator\.(alloc|tryAlloc)$/.test(memberName(types, call));
  const { parent } = top;
  if (!isAssignment(parent) || !isOnlyInspected(topOf(parent))) return false;
  const target = unwrap(parent.left);
  return isAccess(target) && types.isView(types.at(target.expression));
}
