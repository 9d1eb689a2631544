// Code can run where no call is written: in a getter, a `valueOf`, an iterator, a field's hook, or another task.

import ts from "typescript";
import { isAccess, isInvocation, leavesOf, unwrap } from "../syntax/expressions.js";
import { coercedBy } from "../syntax/operators.js";
import { isDestructuring, isLiteral } from "../syntax/patterns.js";
import { isTarget } from "../syntax/positions.js";
import { fieldOf, isLinkField, isOwningField } from "../types/blocks.js";
import type { Types } from "../types/types.js";

/** A field of one of these types cannot hold an address. */
const NEVER_ADDRESS = ts.TypeFlags.StringLike | ts.TypeFlags.BigIntLike | ts.TypeFlags.BooleanLike;

/** Whether `node` itself, which is not a call, may run such code. Its children are not examined. */
export function hasHiddenEffect(types: Types, node: ts.Node): boolean {
  if (coercedBy(node).some((operand) => hasMethods(types, operand))) return true;
  if (isAccess(node)) return isTarget(node) ? !isPlainField(types, node) : mayBeGetter(types, node);
  if (ts.isForOfStatement(node)) return node.awaitModifier !== undefined || !isPlainList(types, node.expression);
  if (ts.isSpreadElement(node)) return !isPlainList(types, node.expression);
  if (isDestructuring(node))
    return leavesOf(node.right).some((leaf) => !isLiteral(leaf) && !types.isView(types.at(leaf)));
  if (ts.isObjectBindingPattern(node)) return !types.isView(types.at(node));
  if (ts.isVariableDeclarationList(node)) return (node.flags & ts.NodeFlags.Using) !== 0;
  return [
    ts.isAwaitExpression,
    ts.isYieldExpression,
    ts.isSpreadAssignment,
    ts.isArrayBindingPattern,
    ts.isTaggedTemplateExpression,
    ts.isClassLike,
    ts.isDeleteExpression,
    ts.isJsxOpeningLikeElement,
  ].some((test) => test(node));
}

/** Whether a library function may run a getter when it reads the argument `value`. */
export function mayHideGetters(types: Types, value: ts.Expression): boolean {
  const inner = unwrap(value);
  return ts.isObjectLiteralExpression(inner) ? inner.properties.some(ts.isAccessor) : hasMethods(types, inner);
}

function hasMethods(types: Types, value: ts.Expression): boolean {
  const type = types.at(value);
  return (type.flags & ts.TypeFlags.Object) !== 0 && !types.isView(type);
}

function mayBeGetter(types: Types, node: ts.PropertyAccessExpression | ts.ElementAccessExpression): boolean {
  if (types.isView(types.at(node.expression)) || isPlainList(types, node.expression)) return false;
  // The caller examines the call of a method, so reading the method adds nothing.
  if (isInvocation(node.parent) && node.parent.expression === node) return false;
  const declarations = types.checker.getSymbolAtLocation(node)?.declarations;
  return !declarations?.every(
    (each) => ts.isPropertyDeclaration(each) || ts.isPropertyAssignment(each) || ts.isEnumMember(each),
  );
}

/** Whether `node` is a view's field that cannot hold a reference, so that a store to it releases nothing. */
function isPlainField(types: Types, node: ts.PropertyAccessExpression | ts.ElementAccessExpression): boolean {
  if (!types.isView(types.at(node.expression))) return false;
  const field = fieldOf(types, types.checker.getSymbolAtLocation(node));
  const { flags } = types.at(node);
  if (field ? isOwningField(types, field) : flags & ts.TypeFlags.StringLike) return false;
  return (
    (flags & NEVER_ADDRESS) !== 0 || ((flags & ts.TypeFlags.NumberLike) !== 0 && !!field && !isLinkField(types, field))
  );
}

/** Whether `node` is an array, an owning container or a view, whose elements are read without running the user's code. */
function isPlainList(types: Types, node: ts.Expression): boolean {
  const type = types.at(node);
  return types.checker.isArrayType(type) || types.isView(type) || types.isOwningContainer(type);
}
