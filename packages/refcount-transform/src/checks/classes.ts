import ts from "typescript";
import { containerFieldOf } from "../analysis/container-fields.js";
import { isAccess } from "../syntax/expressions.js";
import { functionAround } from "../syntax/functions.js";
import { isAssignment } from "../syntax/operators.js";
import { isTarget } from "../syntax/positions.js";
import { hasTag } from "../syntax/tags.js";
import { contains, someNode } from "../syntax/tree.js";
import { disposerOf, disposerOfField, type FieldDeclaration, isCountedField, isField } from "../types/classes.js";
import type { Types } from "../types/types.js";
import type { CheckContext } from "./context.js";

/** Whether the `[Symbol.dispose]` of this type releases a field. */
export function hasFieldsToRelease(types: Types, type: ts.Type): boolean {
  return type.getProperties().some((property) => {
    const field = property.valueDeclaration;
    return (
      isCountedField(types, property) || (field && isField(field) && containerFieldOf(types, field)?.source === "made")
    );
  });
}

/** Refuses a subclass that would leak the fields of its base. */
export function checkInherited(
  { types, errors }: CheckContext,
  node: ts.ClassLikeDeclaration,
  fields: readonly FieldDeclaration[],
  base: ts.Type,
): void {
  for (const field of fields) {
    const isOnlyRetyped = ts.getCombinedModifierFlags(field) & ts.ModifierFlags.Ambient;
    if (!isOnlyRetyped && isCountedField(types, base.getProperty(field.name.text))) errors.add(field, "inherited");
  }
  const disposer = disposerOf(types, node);
  if (disposer?.parent !== node || hasTag(disposer, "manual") || !hasFieldsToRelease(types, base)) return;
  const isBaseDisposer = (part: ts.Node): boolean =>
    isAccess(part) && part.expression.kind === ts.SyntaxKind.SuperKeyword && part.getText().includes("Symbol.dispose");
  if (!someNode(disposer, isBaseDisposer)) errors.add(disposer, "inherited");
}

/** Refuses a field whose container nothing may dispose of: at the object's end, or when another takes its place. */
export function checkContainerField({ types, errors }: CheckContext, field: FieldDeclaration): void {
  const { source = "given", uses = [] } = containerFieldOf(types, field) ?? {};
  if (source === "given") return;
  const disposer = disposerOfField(types, field) as ts.Node;
  if (source === "unclear" && !hasTag(disposer, "manual") && !uses.some((use) => contains(disposer, use)))
    errors.add(field, "containerField");

  for (const use of uses) {
    const callable = functionAround(use);
    const { parent } = use;
    const isReplaced =
      isAssignment(parent) && parent.left === use && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    const isFirst = callable !== undefined && ts.isConstructorDeclaration(callable) && !field.initializer;
    const isSeenTo = uses.some(
      (other) => other.pos < use.pos && functionAround(other) === callable && takesCare(other),
    );
    if (isReplaced && !isFirst && !isSeenTo && !hasTag(callable, "manual")) errors.add(use, "replacedContainer");
  }
}

/** Whether this read empties the container, or takes or tests it as a whole. */
function takesCare(read: ts.PropertyAccessExpression): boolean {
  const { parent } = read;
  return !isTarget(read) && (!ts.isPropertyAccessExpression(parent) || /^(clear|dispose)$/.test(parent.name.text));
}
