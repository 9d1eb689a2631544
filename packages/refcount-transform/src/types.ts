import ts from "typescript";
import type { Policy } from "./marker.js";
import { type Callable, hasTag, isAccess, isAsync, isInvocation, unwrap } from "./syntax.js";

const { TypeFlags } = ts;
const MAX_DEPTH = 4;

export type Invocation = ts.CallExpression | ts.NewExpression;

/** What the checker says about references and views. */
export class Types {
  readonly checker: ts.TypeChecker;
  private readonly policies: readonly Policy[];
  private readonly known = new Map<ts.Type, Policy | undefined>();
  private readonly typeByNode = new Map<ts.Node, ts.Type>();

  constructor(checker: ts.TypeChecker, policies: readonly Policy[]) {
    this.checker = checker;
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
      const found = new Set(this.members(type).map((member) => this.policyOfMember(member)));
      this.known.set(type, found.size === 1 ? [...found][0] : undefined);
    }
    return this.known.get(type);
  }

  /** Whether some values of the type are references and others are something else. */
  isMixed(type: ts.Type): boolean {
    return type.isUnion() && !this.policyOf(type) && type.types.some((member) => this.policyOf(member));
  }

  /** Whether every value of the type is falsy. */
  isEmpty(type: ts.Type): boolean {
    return this.members(type).length === 0;
  }

  /** Whether it is a generic type, such as an array or a promise, of references. */
  holdsReferences(type: ts.Type, depth = 0): boolean {
    return this.members(type).some((member) => {
      if (depth === MAX_DEPTH || this.isView(member) || member.symbol?.name === "Held") return false;
      return this.typeArguments(member).some((inner) => this.policyOf(inner) || this.holdsReferences(inner, depth + 1));
    });
  }

  isView(type: ts.Type): boolean {
    return this.members(type).some((member) => member.symbol?.name === "ArrayView" || brand(member, "VIEW"));
  }

  /** A view of a counted block, or of one whose kind an alias hides. */
  isCountedView(type: ts.Type): boolean {
    if (!this.policies.some((policy) => policy.type === undefined)) return false;
    return this.members(type).some((member) => {
      const kind = member.aliasSymbol?.name === "View" ? member.aliasTypeArguments?.[1] : this.typeArguments(member)[1];
      return this.isView(member) && !(kind?.isStringLiteral() && kind.value !== "counted");
    });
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

  calleeOf(call: Invocation): ts.SignatureDeclaration | undefined {
    return this.checker.getResolvedSignature(call)?.declaration as ts.SignatureDeclaration | undefined;
  }

  /** `Interface.member`, for a callee that an interface declares. */
  memberName(call: Invocation): string {
    const callee = this.calleeOf(call);
    const member = callee && (ts.isFunctionTypeNode(callee) ? callee.parent : callee);
    if (!member || !ts.isTypeElement(member) || !ts.isInterfaceDeclaration(member.parent)) return "";
    return `${member.parent.name.text}.${member.name?.getText() ?? ""}`;
  }

  /** Whether `node` calls a method of an array view. */
  isViewCall(node: ts.Node): node is ts.CallExpression {
    const callee = ts.isCallExpression(node) ? unwrap(node.expression) : undefined;
    return callee !== undefined && isAccess(callee) && this.isView(this.at(callee.expression));
  }

  /** Whether the value of `leaf`, if it is a reference, is owned by whoever gets it. */
  isOwned(leaf: ts.Expression): boolean {
    const call = ts.isAwaitExpression(leaf) ? unwrap(leaf.expression) : leaf;
    if (!isInvocation(call) || !this.policyOf(this.at(leaf))) return false;
    return !this.isViewCall(call) && !hasTag(this.calleeOf(call), "borrowed");
  }

  /** Whether a type as it was declared is a type parameter that does not promise a reference. */
  isOpen(type: ts.Type): boolean {
    if (type.isUnion()) return type.types.some((member) => this.isOpen(member));
    return (type.flags & TypeFlags.Instantiable) !== 0 && !this.policyOf(type);
  }

  /** Whether the callee returns a reference only because a type argument made it so. */
  hasOpenResult(callee: ts.SignatureDeclaration | undefined): boolean {
    const declared = callee && this.checker.getSignatureFromDeclaration(callee)?.getReturnType();
    if (declared === undefined) return false;
    return this.isOpen(declared.symbol?.name === "Promise" ? this.typeArguments(declared)[0] : declared);
  }

  private property(type: ts.Type, name: string): ts.Type | undefined {
    const symbol = type.getProperty(name);
    return symbol && this.checker.getTypeOfSymbol(symbol);
  }

  /** The members of a union that are not `NULL`, `null`, `undefined` or `false`. */
  private members(type: ts.Type): ts.Type[] {
    if (type.flags & TypeFlags.TypeParameter) {
      const constraint = this.checker.getBaseConstraintOfType(type);
      return constraint && constraint !== type ? this.members(constraint) : [type];
    }
    if (type.isUnion()) return type.types.flatMap((member) => this.members(member));
    const isEmpty =
      type.flags & (TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Never) ||
      (type.isNumberLiteral() && type.value === 0) ||
      (type.flags & TypeFlags.BooleanLiteral && this.checker.typeToString(type) === "false");
    return isEmpty ? [] : [type];
  }

  private policyOfMember(type: ts.Type): Policy | undefined {
    if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) return undefined;
    const custom = this.policies.find((policy) => policy.type && this.checker.isTypeAssignableTo(type, policy.type));
    if (custom || !type.isIntersection()) return custom;
    const symbol = brand(type, "KIND");
    const kind = symbol && this.checker.getNonNullableType(this.checker.getTypeOfSymbol(symbol));
    return kind?.isStringLiteral() && kind.value === "counted"
      ? this.policies.find((policy) => !policy.type)
      : undefined;
  }
}

/** The property that one of pool's `unique symbol`s names. */
function brand(type: ts.Type, name: string): ts.Symbol | undefined {
  if (!type.isIntersection()) return undefined;
  return type.getProperties().find(({ escapedName }) => String(escapedName).startsWith(`__@${name}@`));
}
