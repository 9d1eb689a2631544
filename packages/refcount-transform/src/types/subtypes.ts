import ts from "typescript";
import type { TypeQueries } from "./queries.js";

/**
 * Whether `type` is `tracked`, has its brand, or extends or implements it. Assignability is not enough, since an object
 * that only has the same shape must not be passed to the hooks.
 */
export function isDeclaredSubtype(types: TypeQueries, type: ts.Type, tracked: ts.Type): boolean {
  if (type === tracked) return true;
  if (tracked.isIntersection()) {
    const isBranded = tracked.getProperties().every(({ escapedName }) => {
      return type.getProperties().some((property) => property.escapedName === escapedName);
    });
    return type.isIntersection() && isBranded && types.checker.isTypeAssignableTo(type, tracked);
  }
  if (type.isIntersection()) return type.types.some((variant) => isDeclaredSubtype(types, variant, tracked));
  if (type.symbol && type.symbol === tracked.symbol) return types.checker.isTypeAssignableTo(type, tracked);
  return (type.symbol?.declarations ?? [])
    .flatMap((each) => ((ts.isClassLike(each) || ts.isInterfaceDeclaration(each)) && each.heritageClauses) || [])
    .flatMap((clause) => clause.types)
    .some(
      (base) => !isConstructor(type) && types.at(base) !== type && isDeclaredSubtype(types, types.at(base), tracked),
    );
}

/** Tells a class from its instances, whose type has the same symbol. */
function isConstructor(type: ts.Type): boolean {
  return type.getProperty("prototype") !== undefined;
}
