// Reads the types that @offheap/pool declares for handles, views and fields.

import ts from "typescript";
import { libraryName, symbolProperty, type TypeQueries } from "./queries.js";

/** The `Kind` of a handle. */
export function kindOf(types: TypeQueries, type: ts.Type): ts.Type | undefined {
  const symbol = brandOf(type, "KIND");
  const kind = symbol && types.checker.getTypeOfSymbol(symbol);
  return kind?.isUnion() ? kind.types.find(({ flags }) => !(flags & ts.TypeFlags.Undefined)) : kind;
}

export function isRc(types: TypeQueries, type: ts.Type): boolean {
  const kind = kindOf(types, type);
  return kind?.isStringLiteral() === true && kind.value === "counted";
}

/** Whether it is a handle of a pool or a heap, whose allocations run no destructors. */
export function isPoolHandle(types: TypeQueries, type: ts.Type): boolean {
  return types.variantsOf(type).every((variant) => {
    const kind = kindOf(types, variant);
    return kind?.isStringLiteral() === true && kind.value === "manual";
  });
}

/** False only if the `Kind` argument of the view's type is known, and is not "counted". */
export function mayBeCountedView(types: TypeQueries, view: ts.Type): boolean {
  const isViewAlias = view.aliasSymbol?.name === "View";
  // A kind that is left out is "manual".
  if (isViewAlias && view.aliasTypeArguments?.length === 1) return false;
  let kind = isViewAlias
    ? view.aliasTypeArguments?.[1]
    : types.typeArguments(view)[libraryName(view) === "BytesView" ? 0 : 1];
  // The user's own alias hides the kind, which must then be read from its declaration.
  const alias = view.aliasSymbol?.declarations?.find(ts.isTypeAliasDeclaration)?.type;
  if (alias && ts.isTypeReferenceNode(alias) && types.symbols.originOf(alias.typeName)?.name === "View") {
    const written = alias.typeArguments?.[1];
    if (written === undefined) return false;
    kind = types.checker.getTypeFromTypeNode(written);
  }
  return !kind?.isStringLiteral() || kind.value === "counted";
}

/** Whether the type of a field, such as `tagged()` or an array of `ref`, holds addresses. */
export function isLinkField(types: TypeQueries, field: ts.Type | undefined): boolean {
  const isWrapper = field && /^(Vector|Nullable)Field$/.test(libraryName(field));
  const element = isWrapper ? types.typeArguments(field)[0] : field && types.propertyOf(field, "element");
  if (element) return isLinkField(types, element);
  const kind = field && types.propertyOf(field, "kind");
  return kind?.isStringLiteral() === true && ["ref", "tagged", "ptr"].includes(kind.value);
}

/** Whether a store to a field of this type may take storage. A counter that is out of room then collects cycles. */
export function isOwningField(types: TypeQueries, field: ts.Type): boolean {
  const kind = types.propertyOf(field, "kind");
  return kind?.isStringLiteral() === true && kind.value === "owning";
}

/** The field that a property of a view or of an `init` literal stands for. */
export function fieldOf(types: TypeQueries, property: ts.Symbol | undefined): ts.Type | undefined {
  const [declaration] = property?.declarations ?? [];
  return declaration && types.checker.getTypeAtLocation(declaration);
}

/** The property that one of pool's `unique symbol`s names. */
export function brandOf(type: ts.Type, name: string): ts.Symbol | undefined {
  return type.isIntersection() ? symbolProperty(type, name) : undefined;
}
