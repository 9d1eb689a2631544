import ts from "typescript";
import { brandOf, isRc, kindOf, mayBeCountedView } from "./blocks.js";
import type { Policy } from "./policy.js";
import { libraryName, TypeQueries } from "./queries.js";
import { isDeclaredSubtype } from "./subtypes.js";

const { TypeFlags } = ts;
const MAX_DEPTH = 4;
const VIEW_TYPES = /^(Array|Vector|Bytes)View$/;

/**
 * Tells references and views by their types. A *reference* is a value of a type that a marker tracks. A value is
 * *empty* if it is `NULL`, `null`, `undefined` or `false`.
 */
export class Types extends TypeQueries {
  readonly policies: readonly Policy[];
  private readonly policyByType = new Map<ts.Type, Policy | undefined>();

  constructor(checker: ts.TypeChecker, policies: readonly Policy[]) {
    super(checker);
    this.policies = policies;
  }

  /** The policy that tracks every non-empty value of the type, if a single one does. */
  policyOf(type: ts.Type | undefined): Policy | undefined {
    if (type === undefined) return undefined;
    if (!this.policyByType.has(type)) {
      const found = new Set(this.variantsOf(type).map((variant) => this.policyOfVariant(variant)));
      this.policyByType.set(type, found.size === 1 ? [...found][0] : undefined);
    }
    return this.policyByType.get(type);
  }

  /** Whether some values of the type are references and others are something else. */
  isMixed(type: ts.Type): boolean {
    return type.isUnion() && !this.policyOf(type) && type.types.some((variant) => this.policyOf(variant));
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
    return this.variantsOf(type).some((variant) => VIEW_TYPES.test(libraryName(variant)) || brandOf(variant, "VIEW"));
  }

  /** Whether it is a view of a counted block, or of one whose kind is not known. */
  isCountedView(type: ts.Type): boolean {
    if (!this.isView(type) || !this.policies.some((policy) => this.countsBlocks(policy))) return false;
    return this.variantsOf(type).some((variant) => this.isView(variant) && mayBeCountedView(this, variant));
  }

  /** Whether the policy is for `Rc` values, with the counter's hooks or with others. */
  countsBlocks({ type }: Policy): boolean {
    return type === undefined || this.variantsOf(type).every((variant) => isRc(this, variant));
  }

  /** Whether a type as it was declared is a type parameter that does not promise a reference. */
  isGeneric(type: ts.Type): boolean {
    if (type.isUnion()) return type.types.some((variant) => this.isGeneric(variant));
    if (this.policyOf(type)) return false;
    if (!type.isIntersection()) return (type.flags & TypeFlags.Instantiable) !== 0;
    // A handle whose `Kind` is a type parameter is generic, unless that is `Allocator`'s, which counts its own handles.
    const declarer = kindOf(this, type)?.symbol?.declarations?.[0].parent;
    if (declarer) return !(ts.isInterfaceDeclaration(declarer) && /^(Allocator|StructAlloc)$/.test(declarer.name.text));
    return type.types.some((variant) => this.isGeneric(variant));
  }

  private policyOfVariant(type: ts.Type): Policy | undefined {
    if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) return undefined;
    const custom = this.policies.find(
      (policy) => policy.type && this.variantsOf(policy.type).some((tracked) => isDeclaredSubtype(this, type, tracked)),
    );
    return custom ?? (isRc(this, type) ? this.policies.find((policy) => !policy.type) : undefined);
  }
}
