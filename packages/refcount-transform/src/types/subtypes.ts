import ts from "typescript";
import type { TypeQueries } from "./queries.js";

/** An object that only has the same shape as the tracked type is not one, and must not reach its hooks. */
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

/** A class shares its symbol with its instances. */
function isConstructor(type: ts.Type): boolean {
  return type.getProperty("prototype") !== undefined;
}
