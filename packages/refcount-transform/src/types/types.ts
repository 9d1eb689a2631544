import ts from "typescript";
import { type Callable, isAsync } from "../syntax/functions.js";
import type { Policy } from "./policy.js";
import { Symbols } from "./symbols.js";

const { TypeFlags } = ts;
const MAX_DEPTH = 4;
const PRIMITIVE = TypeFlags.NumberLike | TypeFlags.StringLike | TypeFlags.BigIntLike | TypeFlags.BooleanLike;

/** What the checker says about references and views. */
export class Types {
  readonly checker: ts.TypeChecker;
  readonly symbols: Symbols;
  readonly policies: readonly Policy[];
  private readonly known = new Map<ts.Type, Policy | undefined>();
  private readonly typeByNode = new Map<ts.Node, ts.Type>();

  constructor(checker: ts.TypeChecker, policies: readonly Policy[]) {
    this.checker = checker;
    this.symbols = new Symbols(checker);
    this.policies = policies;
  }

  at(node: ts.Node): ts.Type {
    const type = this.typeByNode.get(node) ?? this.checker.getTypeAtLocation(node);
    this.typeByNode.set(node, type);
    return type;
  }

  /** The policy of a type whose every value is one of its references, or empty. */
  policyOf(type: ts.Type | undefined): Policy | undefined {
    if (type === undefined) return undefined;
    if (!this.known.has(type)) {
      const found = new Set(this.variantsOf(type).map((variant) => this.policyOfVariant(variant)));
      this.known.set(type, found.size === 1 ? [...found][0] : undefined);
    }
    return this.known.get(type);
  }

  /** Whether some values of the type are references and others are something else. */
  isMixed(type: ts.Type): boolean {
    return type.isUnion() && !this.policyOf(type) && type.types.some((variant) => this.policyOf(variant));
  }

  /** Whether every value of the type is falsy. */
  isEmpty(type: ts.Type): boolean {
    return this.variantsOf(type).length === 0;
  }

  /** Whether no value of the type is an object. A handle is a number. */
  isPrimitive(type: ts.Type): boolean {
    const isPrimitive = (part: ts.Type): boolean =>
      part.isIntersection() ? part.types.some(isPrimitive) : (part.flags & PRIMITIVE) !== 0;
    return this.variantsOf(type).every(isPrimitive);
  }

  /** Whether it is a handle of a pool or a heap, whose allocations run no destructors. */
  isManualHandle(type: ts.Type): boolean {
    return this.variantsOf(type).every((variant) => {
      const kind = this.kindOf(variant);
      return kind?.isStringLiteral() === true && kind.value === "manual";
    });
  }

  /** Whether it is a generic type, such as an array or a promise, of references or of counted views. */
  isContainerOfReferences(type: ts.Type, depth = 0): boolean {
    const isCounted = (inner: ts.Type): boolean =>
      inner.isUnion()
        ? inner.types.some(isCounted)
        : this.policyOf(inner) !== undefined ||
          this.isCountedView(inner) ||
          this.isContainerOfReferences(inner, depth + 1);
    return this.variantsOf(type).some((variant) => {
      if (depth === MAX_DEPTH || this.isView(variant) || libraryName(variant) === "Held") return false;
      return this.typeArguments(variant).some(isCounted);
    });
  }

  /** Whether it is a reference, or plain data that has one in a property or an element at any depth. */
  hasReferenceField(type: ts.Type): boolean {
    const reached = new Set(this.variantsOf(type));
    for (const each of reached) {
      if (this.policyOf(each)) return true;
      if (this.isPrimitive(each)) continue;
      const element = each.getNumberIndexType();
      const parts = element ? [element] : each.getProperties().map((part) => this.checker.getTypeOfSymbol(part));
      for (const variant of parts.flatMap((part) => this.variantsOf(part))) reached.add(variant);
    }
    return false;
  }

  isView(type: ts.Type): boolean {
    return this.variantsOf(type).some((variant) => libraryName(variant) === "ArrayView" || brand(variant, "VIEW"));
  }

  /** A view of a counted block, or of one whose kind is not known. */
  isCountedView(type: ts.Type): boolean {
    if (!this.isView(type) || !this.policies.some((policy) => this.countsBlocks(policy))) return false;
    return this.variantsOf(type).some((variant) => this.isView(variant) && this.mayBeCounted(variant));
  }

  /** Whether the policy is for `Rc` values, with the counter's hooks or with others. */
  countsBlocks({ type }: Policy): boolean {
    return type === undefined || this.variantsOf(type).every((variant) => this.isRc(variant));
  }

  /** Whether the type of a field, such as `tagged()` or an array of `ref`, is made to hold addresses. */
  isLinkField(field: ts.Type | undefined): boolean {
    const element = field && this.property(field, "element");
    if (element) return this.isLinkField(element);
    const kind = field && this.property(field, "kind");
    return kind?.isStringLiteral() === true && ["ref", "tagged", "ptr"].includes(kind.value);
  }

  /** The field that a property of a view or of an `init` literal stands for. */
  fieldOf(property: ts.Symbol | undefined): ts.Type | undefined {
    const [declaration] = property?.declarations ?? [];
    return declaration && this.checker.getTypeAtLocation(declaration);
  }

  typeArguments(type: ts.Type): readonly ts.Type[] {
    const isReference = type.flags & TypeFlags.Object && (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
    return isReference ? this.checker.getTypeArguments(type as ts.TypeReference) : [];
  }

  /** What `return` gives in a function: for an async one, what its promise holds. */
  resultOf(callable: Callable): ts.Type | undefined {
    const type = this.checker.getSignatureFromDeclaration(callable)?.getReturnType();
    return type && isAsync(callable) ? this.checker.getAwaitedType(type) : type;
  }

  /** Whether a type as it was declared is a type parameter that does not promise a reference. */
  isGeneric(type: ts.Type): boolean {
    if (type.isUnion()) return type.types.some((variant) => this.isGeneric(variant));
    if (this.policyOf(type)) return false;
    if (!type.isIntersection()) return (type.flags & TypeFlags.Instantiable) !== 0;
    // Of the code that takes handles of any kind, only an allocator knows how its own are counted.
    const owner = this.kindOf(type)?.symbol?.declarations?.[0].parent;
    if (owner) return !(ts.isInterfaceDeclaration(owner) && owner.name.text === "Allocator");
    return type.types.some((variant) => this.isGeneric(variant));
  }

  /** What a promise holds; any other type as it is. */
  promised(type: ts.Type): ts.Type {
    const [variant, other] = this.variantsOf(type);
    return variant && !other && /^Promise(Like)?$/.test(libraryName(variant)) ? this.typeArguments(variant)[0] : type;
  }

  private property(type: ts.Type, name: string): ts.Type | undefined {
    const symbol = type.getProperty(name);
    return symbol && this.checker.getTypeOfSymbol(symbol);
  }

  /** The members of a union that are not `NULL`, `null`, `undefined` or `false`. */
  variantsOf(type: ts.Type): ts.Type[] {
    if (type.flags & TypeFlags.TypeParameter) {
      const constraint = this.checker.getBaseConstraintOfType(type);
      return constraint && constraint !== type ? this.variantsOf(constraint) : [type];
    }
    if (type.isUnion()) return type.types.flatMap((variant) => this.variantsOf(variant));
    const isEmpty =
      type.flags & (TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Never) ||
      (type.isNumberLiteral() && type.value === 0) ||
      (type.flags & TypeFlags.BooleanLiteral && this.checker.typeToString(type) === "false");
    return isEmpty ? [] : [type];
  }

  private policyOfVariant(type: ts.Type): Policy | undefined {
    if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) return undefined;
    const custom = this.policies.find(
      (policy) => policy.type && this.variantsOf(policy.type).some((tracked) => this.isKindOf(type, tracked)),
    );
    return custom ?? (this.isRc(type) ? this.policies.find((policy) => !policy.type) : undefined);
  }

  /** An object that only has the same shape as the tracked type is not one, and must not reach its hooks. */
  private isKindOf(type: ts.Type, tracked: ts.Type): boolean {
    if (type === tracked) return true;
    if (tracked.isIntersection()) {
      const isBranded = tracked.getProperties().every(({ escapedName }) => {
        return type.getProperties().some((property) => property.escapedName === escapedName);
      });
      return type.isIntersection() && isBranded && this.checker.isTypeAssignableTo(type, tracked);
    }
    if (type.isIntersection()) return type.types.some((variant) => this.isKindOf(variant, tracked));
    if (type.symbol && type.symbol === tracked.symbol) return this.checker.isTypeAssignableTo(type, tracked);
    return (type.symbol?.declarations ?? [])
      .flatMap((each) => ((ts.isClassLike(each) || ts.isInterfaceDeclaration(each)) && each.heritageClauses) || [])
      .flatMap((clause) => clause.types)
      .some((base) => !isConstructor(type) && this.at(base) !== type && this.isKindOf(this.at(base), tracked));
  }

  private mayBeCounted(view: ts.Type): boolean {
    const isNamed = view.aliasSymbol?.name === "View";
    // A kind that is left out is "manual".
    if (isNamed && view.aliasTypeArguments?.length === 1) return false;
    let kind = isNamed ? view.aliasTypeArguments?.[1] : this.typeArguments(view)[1];
    // The user's own alias hides the kind, which must then be read from its declaration.
    const alias = view.aliasSymbol?.declarations?.find(ts.isTypeAliasDeclaration)?.type;
    if (alias && ts.isTypeReferenceNode(alias) && this.symbols.originOf(alias.typeName)?.name === "View") {
      const written = alias.typeArguments?.[1];
      if (written === undefined) return false;
      kind = this.checker.getTypeFromTypeNode(written);
    }
    return !kind?.isStringLiteral() || kind.value === "counted";
  }

  private isRc(type: ts.Type): boolean {
    const kind = this.kindOf(type);
    return kind?.isStringLiteral() === true && kind.value === "counted";
  }

  /** The `Kind` of a handle. */
  private kindOf(type: ts.Type): ts.Type | undefined {
    const symbol = brand(type, "KIND");
    const kind = symbol && this.checker.getTypeOfSymbol(symbol);
    return kind?.isUnion() ? kind.types.find(({ flags }) => !(flags & TypeFlags.Undefined)) : kind;
  }
}

/** The name of a type that a library declares, as the user's own may be called the same. */
export function libraryName({ symbol }: ts.Type): string {
  return symbol?.declarations?.[0]?.getSourceFile().isDeclarationFile ? symbol.name : "";
}

/** A class shares its symbol with its instances. */
function isConstructor(type: ts.Type): boolean {
  return type.getProperty("prototype") !== undefined;
}

/** The property that one of pool's `unique symbol`s names. */
function brand(type: ts.Type, name: string): ts.Symbol | undefined {
  if (!type.isIntersection()) return undefined;
  return type.getProperties().find(({ escapedName }) => String(escapedName).startsWith(`__@${name}@`));
}
