import ts from "typescript";
import { type Callable, isAsync } from "../syntax/functions.js";
import { isComparison } from "../syntax/operators.js";
import { isValue } from "../syntax/positions.js";
import { Symbols } from "./symbols.js";

const PRIMITIVE =
  ts.TypeFlags.NumberLike | ts.TypeFlags.StringLike | ts.TypeFlags.BigIntLike | ts.TypeFlags.BooleanLike;

const variantsByType = new WeakMap<ts.Type, readonly ts.Type[]>();

/** Questions for the checker whose answers do not depend on which types are tracked. */
export class TypeQueries {
  readonly checker: ts.TypeChecker;
  readonly symbols: Symbols;
  private readonly typeByNode = new Map<ts.Node, ts.Type>();

  constructor(checker: ts.TypeChecker) {
    this.checker = checker;
    this.symbols = new Symbols(checker);
  }

  at(node: ts.Node): ts.Type {
    let type = this.typeByNode.get(node);
    if (type === undefined) {
      type = this.evidentType(node) ?? this.checker.getTypeAtLocation(node);
      this.typeByNode.set(node, type);
    }
    return type;
  }

  /** The checker works out the type of a name from all the code before it, which is needless if nothing narrows it. */
  private evidentType(node: ts.Node): ts.Type | undefined {
    if (isComparison(node)) return this.checker.getBooleanType();
    if (!ts.isIdentifier(node) || !isValue(node) || ts.isPartOfTypeNode(node)) return undefined;
    const symbol = this.symbols.originOf(node);
    return symbol?.flags === ts.SymbolFlags.Function ? this.checker.getTypeOfSymbol(symbol) : undefined;
  }

  /** The members of a union that are not `NULL`, `null`, `undefined` or `false`. */
  variantsOf(type: ts.Type): readonly ts.Type[] {
    let variants = variantsByType.get(type);
    if (variants === undefined) {
      variants = this.findVariants(type);
      variantsByType.set(type, variants);
    }
    return variants;
  }

  private findVariants(type: ts.Type): readonly ts.Type[] {
    if (type.flags & ts.TypeFlags.TypeParameter) {
      const constraint = this.checker.getBaseConstraintOfType(type);
      return constraint && constraint !== type ? this.variantsOf(constraint) : [type];
    }
    if (type.isUnion()) return type.types.flatMap((variant) => this.variantsOf(variant));
    const isEmpty =
      type.flags & (ts.TypeFlags.Null | ts.TypeFlags.Undefined | ts.TypeFlags.Void | ts.TypeFlags.Never) ||
      (type.isNumberLiteral() && type.value === 0) ||
      (type.flags & ts.TypeFlags.BooleanLiteral && this.checker.typeToString(type) === "false");
    return isEmpty ? [] : [type];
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

  typeArguments(type: ts.Type): readonly ts.Type[] {
    const isInstantiation =
      type.flags & ts.TypeFlags.Object && (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
    return isInstantiation ? this.checker.getTypeArguments(type as ts.TypeReference) : [];
  }

  /** The type of the function's `return` values. For an async function, that is the awaited type. */
  resultOf(callable: Callable): ts.Type | undefined {
    const type = this.checker.getSignatureFromDeclaration(callable)?.getReturnType();
    return type && isAsync(callable) ? this.checker.getAwaitedType(type) : type;
  }

  /** The type that a promise resolves to. Any other type is returned unchanged. */
  promised(type: ts.Type): ts.Type {
    const [variant, other] = this.variantsOf(type);
    return variant && !other && /^Promise(Like)?$/.test(libraryName(variant)) ? this.typeArguments(variant)[0] : type;
  }

  propertyOf(type: ts.Type, name: string): ts.Type | undefined {
    const symbol = type.getProperty(name);
    return symbol && this.checker.getTypeOfSymbol(symbol);
  }
}

/** The type's name, or "" unless a declaration file declares it. The user's own type may have a library's name. */
export function libraryName({ symbol }: ts.Type): string {
  return symbol?.declarations?.[0]?.getSourceFile().isDeclarationFile ? symbol.name : "";
}

export function mayBeObject(type: ts.Type): boolean {
  if (type.isUnion()) return type.types.some(mayBeObject);
  return (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
}

/** Remembers the answer for each node, for as long as the `types` of one file are in use. */
export function memoize<T extends TypeQueries, N extends ts.Node, Answer>(
  find: (types: T, node: N) => Answer,
): (types: T, node: N) => Answer {
  const byTypes = new WeakMap<T, Map<N, Answer>>();
  return (types, node) => {
    if (!byTypes.has(types)) byTypes.set(types, new Map());
    const answers = byTypes.get(types) as Map<N, Answer>;
    if (!answers.has(node)) answers.set(node, find(types, node));
    return answers.get(node) as Answer;
  };
}

/** The property that a `unique symbol`, such as `Symbol.dispose`, names. */
export function symbolProperty(type: ts.Type, name: string): ts.Symbol | undefined {
  return type.getProperties().find(({ escapedName }) => String(escapedName).startsWith(`__@${name}@`));
}
