// A class that has a `[Symbol.dispose]` method owns the references in its fields, which are then *counted fields*.

import ts from "typescript";
import { isAccess } from "../syntax/expressions.js";
import type { Policy } from "./policy.js";
import { memoize, symbolProperty } from "./queries.js";
import type { Types } from "./types.js";

export type FieldDeclaration = (ts.PropertyDeclaration | ts.ParameterDeclaration) & { readonly name: ts.MemberName };

const NO_STORAGE = ts.ModifierFlags.Static | ts.ModifierFlags.Abstract | ts.ModifierFlags.Accessor;

/** Whether `node` declares a plain field of each instance. */
export function isField(node: ts.Node): node is FieldDeclaration {
  const isProperty = ts.isPropertyDeclaration(node) || ts.isParameterPropertyDeclaration(node, node.parent);
  return isProperty && ts.isMemberName(node.name) && !(ts.getCombinedModifierFlags(node) & NO_STORAGE);
}

export function instanceTypeOf(types: Types, node: ts.ClassLikeDeclaration): ts.Type {
  // The type of a mixin is an intersection with that of its base.
  const type = types.at(node);
  const own = (type.isIntersection() ? type.types : [type]).find(({ symbol }) => symbol?.declarations?.includes(node));
  return own ? types.checker.getDeclaredTypeOfSymbol(own.symbol) : type;
}

export function baseTypeOf(types: Types, node: ts.ClassLikeDeclaration): ts.Type | undefined {
  const clause = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
  return clause && instanceTypeOf(types, node).getBaseTypes()?.[0];
}

/** The class's `[Symbol.dispose]` method, which may be inherited. */
export function disposerOf(types: Types, node: ts.ClassLikeDeclaration): ts.Declaration | undefined {
  const method = symbolProperty(instanceTypeOf(types, node), "dispose")?.declarations?.at(-1);
  const isMethod = method !== undefined && (ts.isMethodDeclaration(method) || ts.isMethodSignature(method));
  return isMethod && !(ts.getCombinedModifierFlags(method) & ts.ModifierFlags.Abstract) ? method : undefined;
}

/** The `[Symbol.dispose]` method of the class that has this field. */
export function disposerOfField(types: Types, field: FieldDeclaration): ts.Declaration | undefined {
  return disposerOf(types, ts.findAncestor(field, ts.isClassLike) as ts.ClassLikeDeclaration);
}

/** The policy of the counted field that `node` declares. */
export const policyOfField: (types: Types, node: ts.Node) => Policy | undefined = memoize((types, node) => {
  if (!isField(node)) return undefined;
  const policy = types.policyIn(node, types.at(node.name));
  return policy && disposerOfField(types, node) && policy;
});

export function isCountedField(types: Types, property: ts.Symbol | undefined): boolean {
  return property?.declarations?.some((declaration) => policyOfField(types, declaration)) ?? false;
}

/** Whether `target` may be a counted field, under a type that does not show the store how to count. */
export function isDisguisedField(types: Types, target: ts.Expression): boolean {
  const property = isAccess(target) && !countedFieldAt(types, target) && types.checker.getSymbolAtLocation(target);
  if (!property || !types.policyOf(types.checker.getTypeOfSymbol(property))) return false;
  const isAbstract = (node: ts.Declaration): boolean =>
    ts.isPropertyDeclaration(node) &&
    (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Abstract) !== 0 &&
    symbolProperty(instanceTypeOf(types, node.parent), "dispose") !== undefined;
  return isCountedField(types, property) || (property.declarations?.some(isAbstract) ?? false);
}

/** A mapped type such as `Partial<T>` has the declarations of a class's fields, but any object may be one. */
function isInstance(type: ts.Type): boolean {
  return type.isIntersection() ? type.types.some(isInstance) : ((type.symbol?.flags ?? 0) & ts.SymbolFlags.Class) !== 0;
}

export function countedFieldsOf(types: Types, type: ts.Type): ts.Symbol[] {
  const instances = types.variantsOf(type).filter(isInstance);
  return instances.flatMap((each) => each.getProperties().filter((property) => isCountedField(types, property)));
}

/** The policy of the counted field that `target` is, in every object that it may be a field of. */
export function countedFieldAt(types: Types, target: ts.Expression): Policy | undefined {
  if (!ts.isPropertyAccessExpression(target)) return undefined;
  const declarations = types.checker.getSymbolAtLocation(target)?.declarations ?? [];
  const [policy, ...others] = declarations.map((declaration) => policyOfField(types, declaration));
  const isCounted = policy !== undefined && others.every((other) => other === policy);
  return isCounted && types.variantsOf(types.at(target.expression)).every(isInstance) ? policy : undefined;
}

/** Whether a value of this type keeps references alive, so that a copy of its parts would not. */
export function ownsReferences(types: Types, type: ts.Type): boolean {
  const hasCountedField = (variant: ts.Type): boolean =>
    !types.isPrimitive(variant) && variant.getProperties().some((property) => isCountedField(types, property));
  return types.isOwningContainer(type) || types.variantsOf(type).some(hasCountedField);
}
