// `toObject(view)` copies a block's `ref` fields as bare handles. Nothing retains them, so a copy that has any must be
// used up before a block can be freed.

import ts from "typescript";
import { entersBlockBeforeAnyFree } from "../analysis/borrows.js";
import { isAccess, leavesOf, topOf } from "../syntax/expressions.js";
import { callWith, isOnlyInspected, outermostLiteral } from "../syntax/positions.js";
import { callsLibrary, memberName } from "../types/calls.js";
import { PRINTS } from "../types/library.js";
import type { Types } from "../types/types.js";
import type { CheckContext } from "./context.js";

/** Whether `node` is a result of `toObject`, or a part of one, that is or contains a reference. */
export function isCopyWithReferences(types: Types, node: ts.Expression): boolean {
  return isCopy(types, node) && types.hasReferenceField(types.at(node));
}

function isCopy(types: Types, node: ts.Expression): boolean {
  if (isAccess(node)) return leavesOf(node.expression).some((leaf) => isCopy(types, leaf));
  return ts.isCallExpression(node) && callsLibrary(types, node, "toObject");
}

/** A vector's `pop` has released the references in what it returns, so that may only be dropped or tested. */
export function checkPop({ types, errors }: CheckContext, call: ts.CallExpression): void {
  if (memberName(types, call) !== "VectorView.pop" || !types.hasReferenceField(types.at(call))) return;
  if (!isOnlyInspected(topOf(call))) errors.add(call, "popped");
}

/** Refuses a copy with references unless it is only printed, stored in a block, or read for a field that has none. */
export function checkCopy(context: CheckContext, copy: ts.Expression): void {
  const { types, errors } = context;
  const top = topOf(copy);
  const { parent } = top;
  const call = callWith(outermostLiteral(top));
  const isUsedUp =
    isOnlyInspected(top) ||
    // A field that has references is itself a copy, and is checked separately.
    (ts.isPropertyAccessExpression(parent) && types.at(parent).getCallSignatures().length === 0) ||
    (call !== undefined && PRINTS.test(memberName(types, call))) ||
    (ts.isVariableDeclaration(parent) && destructuresNoReference(types, parent)) ||
    entersBlockBeforeAnyFree(context, top);
  if (!isUsedUp) errors.add(copy, "copy");
}

/** Whether the declaration destructures the copy, and binds none of its references. */
function destructuresNoReference(types: Types, { name, type }: ts.VariableDeclaration): boolean {
  return type === undefined && bindsNoReference(types, name);
}

function bindsNoReference(types: Types, name: ts.BindingName): boolean {
  if (ts.isIdentifier(name)) return !types.hasReferenceField(types.at(name));
  return name.elements.every((element) => !ts.isBindingElement(element) || bindsNoReference(types, element.name));
}
