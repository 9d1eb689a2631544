import ts from "typescript";
import { leavesOf } from "../syntax/expressions.js";
import { isAssignment } from "../syntax/operators.js";
import { walk } from "../syntax/tree.js";
import { isNewContainer } from "../types/calls.js";
import { disposerOfField, type FieldDeclaration } from "../types/classes.js";
import { memoize } from "../types/queries.js";
import type { Types } from "../types/types.js";

/** A field for an owning container, in a class that can be disposed of. */
export interface ContainerField {
  /** Whether its containers are always made for it, always come from a caller, or neither. */
  readonly source: "made" | "given" | "unclear";
  /** Each place in its file that names it. */
  readonly uses: readonly ts.PropertyAccessExpression[];
}

export const containerFieldOf: (types: Types, field: FieldDeclaration) => ContainerField | undefined = memoize(
  (types, field) => {
    if (!types.isOwningContainer(types.at(field.name))) return undefined;
    if (!disposerOfField(types, field)) return undefined;
    const uses: ts.PropertyAccessExpression[] = [];
    walk(field.getSourceFile(), (node) => {
      const isNamesake = ts.isPropertyAccessExpression(node) && node.name.text === field.name.text;
      if (isNamesake && types.symbols.originOf(node)?.valueDeclaration === field) uses.push(node);
    });
    types.bodiesRead.add(field.getSourceFile());

    const stored = uses.flatMap((use) =>
      isAssignment(use.parent) && use.parent.left === use ? [use.parent.right] : [],
    );
    const values = [...(field.initializer ? [field.initializer] : []), ...stored].flatMap(leavesOf);
    const sources = new Set(
      values.filter((value) => !types.isEmpty(types.at(value))).map((value) => sourceOf(types, value)),
    );
    if (ts.isParameter(field)) sources.add("given");
    return { source: sources.size > 1 ? "unclear" : ([...sources][0] ?? "given"), uses };
  },
);

function sourceOf(types: Types, value: ts.Expression): ContainerField["source"] {
  if (isNewContainer(types, value)) return "made";
  const declaration = ts.isIdentifier(value) ? types.symbols.originOf(value)?.valueDeclaration : undefined;
  const isShared =
    declaration && ts.isVariableDeclaration(declaration) && ts.isSourceFile(declaration.parent.parent.parent);
  return declaration && (ts.isParameter(declaration) || isShared) ? "given" : "unclear";
}
