import ts from "typescript";
import { isAccess, leavesOf, unwrap } from "../syntax/expressions.js";
import { isAssignment } from "../syntax/operators.js";
import { brandOf, isRc, kindOf, mayBeCountedView } from "./blocks.js";
import { typesTrackedIn } from "./markers.js";
import type { Policy } from "./policy.js";
import { libraryName, TypeQueries } from "./queries.js";
import { isDeclaredSubtype } from "./subtypes.js";

const MAX_DEPTH = 4;
const VIEW_TYPES = /^(Array|Vector|Bytes)View$/;
const viewByType = new WeakMap<ts.Type, boolean>();
const OWNING_TYPES = /^Owning(Cell|Array|Map)$/;
const COUNTS_ITSELF = /^(Held|Owning(Cell|Array|Map|Containers))$/;

/**
 * Tells references and views by their types. A *reference* is a value of a type that a marker tracks. A value is
 * *empty* if it is `NULL`, `null`, `undefined` or `false`.
 */
export class Types extends TypeQueries {
  readonly policies: readonly Policy[];
  private readonly policyByType = new Map<ts.Type, Policy | undefined>();
  private readonly trackedByFile = new Map<ts.SourceFile, (ts.Type | undefined)[]>();
  /** The files in which an answer rests on the body of a function, and not only on its signature. */
  readonly bodiesRead = new Set<ts.SourceFile>();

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

  /** The policy of the reference that `leaf` gives, whatever it is narrowed to. */
  policyOfValue(leaf: ts.Expression): Policy | undefined {
    const policy = this.policyOf(this.at(leaf));
    if (policy || !this.isEmpty(this.at(leaf))) return policy;
    // A narrowing to `NULL` proves nothing, since TypeScript keeps it across a call that assigns the variable or field.
    if (isAssignment(leaf)) {
      const sources =
        leaf.operatorToken.kind === ts.SyntaxKind.EqualsToken ? leavesOf(leaf.right) : [unwrap(leaf.left)];
      return sources.map((source) => this.policyOfValue(source)).find(Boolean);
    }
    if (!isAccess(leaf) && !ts.isIdentifier(leaf)) return undefined;
    const name = ts.isElementAccessExpression(leaf) ? leaf.argumentExpression : leaf;
    const symbol = ts.isIdentifier(leaf) ? this.symbols.symbolOf(leaf) : this.checker.getSymbolAtLocation(name);
    return symbol && this.policyOf(this.checker.getTypeOfSymbol(symbol));
  }

  /** The policy of `type`, if the file that `node` is in has a marker for it too. */
  policyIn(node: ts.Node, type: ts.Type): Policy | undefined {
    const policy = this.policyOf(type);
    const source = node.getSourceFile();
    if (policy === undefined || policy.statement.parent === source) return policy;
    const tracked = this.trackedByFile.get(source) ?? typesTrackedIn(source, this.checker);
    this.trackedByFile.set(source, tracked);
    return tracked.includes(policy.type) ? policy : undefined;
  }

  /** Whether it is a cell, an array or a map that counts its own references. */
  isOwningContainer(type: ts.Type): boolean {
    return this.variantsOf(type).some((variant) => OWNING_TYPES.test(libraryName(variant)));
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
      if (depth === MAX_DEPTH || this.isView(variant) || COUNTS_ITSELF.test(libraryName(variant))) return false;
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
    let isView = viewByType.get(type);
    if (isView === undefined) {
      isView = this.variantsOf(type).some(
        (variant) => VIEW_TYPES.test(libraryName(variant)) || brandOf(variant, "VIEW"),
      );
      viewByType.set(type, isView);
    }
    return isView;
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
    if (!type.isIntersection()) return (type.flags & ts.TypeFlags.Instantiable) !== 0;
    // A handle whose `Kind` is a type parameter is generic, unless that is `Allocator`'s, which counts its own handles.
    const declarer = kindOf(this, type)?.symbol?.declarations?.[0].parent;
    if (declarer) return !(ts.isInterfaceDeclaration(declarer) && /^(Allocator|StructAlloc)$/.test(declarer.name.text));
    return type.types.some((variant) => this.isGeneric(variant));
  }

  private policyOfVariant(type: ts.Type): Policy | undefined {
    if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return undefined;
    const custom = this.policies.find(
      (policy) => policy.type && this.variantsOf(policy.type).some((tracked) => isDeclaredSubtype(this, type, tracked)),
    );
    return custom ?? (isRc(this, type) ? this.policies.find((policy) => !policy.type) : undefined);
  }
}
