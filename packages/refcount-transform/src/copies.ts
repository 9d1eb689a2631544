// `toObject(view)` copies a block's `ref` fields as bare handles. Nothing retains them, so a copy that has any must be
// used up before a block can be freed.
import ts from "typescript";
import type { Context } from "./context.js";
import { callWith, isAccess, isOnlyLookedAt, leavesOf, topOf } from "./syntax.js";
import type { Types } from "./types.js";
import { outermostLiteral } from "./uses.js";
import { entersBlockAtOnce } from "./views.js";

const PRINTS = /^(Console\.\w+|JSON\.stringify)$/;

/** Whether `node` is a result of `toObject`, or a part of one, that is or contains a reference. */
export function isCopyWithReferences(types: Types, node: ts.Expression): boolean {
  return isCopy(types, node) && types.containsReference(types.at(node));
}

function isCopy(types: Types, node: ts.Expression): boolean {
  if (isAccess(node)) return leavesOf(node.expression).some((leaf) => isCopy(types, leaf));
  return ts.isCallExpression(node) && types.callsLibrary(node, "toObject");
}

/** Refuses a copy with references unless it is only printed, stored in a block, or read for a field that has none. */
export function checkCopy(context: Context, copy: ts.Expression): void {
  const { types, errors } = context;
  const top = topOf(copy);
  const { parent } = top;
  const call = callWith(outermostLiteral(top));
  const isUsedUp =
    isOnlyLookedAt(top) ||
    // The field is checked in its turn.
    (ts.isPropertyAccessExpression(parent) && types.at(parent).getCallSignatures().length === 0) ||
    (call !== undefined && PRINTS.test(types.memberName(call))) ||
    (ts.isVariableDeclaration(parent) && picksNoReference(types, parent)) ||
    entersBlockAtOnce(context, top);
  if (!isUsedUp) errors.add(copy, "copy");
}

/** Whether the declaration takes the copy apart, and leaves the references behind. */
function picksNoReference(types: Types, { name, type }: ts.VariableDeclaration): boolean {
  return type === undefined && bindsNoReference(types, name);
}

function bindsNoReference(types: Types, name: ts.BindingName): boolean {
  if (ts.isIdentifier(name)) return !types.containsReference(types.at(name));
  return name.elements.every((element) => !ts.isBindingElement(element) || bindsNoReference(types, element.name));
}
