import ts from "typescript";
import type { Policy } from "./marker.js";
import { type Callable, hasTag, isAccess, isAsync, isInvocation, parametersOf, unwrap, valuesNamed } from "./syntax.js";

const { TypeFlags } = ts;
const MAX_DEPTH = 4;
const PRIMITIVE = TypeFlags.NumberLike | TypeFlags.StringLike | TypeFlags.BigIntLike | TypeFlags.BooleanLike;

export type Invocation = ts.CallExpression | ts.NewExpression;

/** What the checker says about references and views. */
export class Types {
  readonly checker: ts.TypeChecker;
  private readonly policies: readonly Policy[];
  private readonly known = new Map<ts.Type, Policy | undefined>();
  private readonly typeByNode = new Map<ts.Node, ts.Type>();
  private readonly symbolByNode = new Map<ts.Node, ts.Symbol | undefined>();
  private readonly uses = new Map<ts.Symbol | undefined, ts.Identifier[]>();
  /** The lists of identifiers with one name that are already in `uses`. */
  private readonly grouped = new Set<readonly ts.Identifier[]>();

  constructor(checker: ts.TypeChecker, policies: readonly Policy[]) {
    this.checker = checker;
    this.policies = policies;
  }

  at(node: ts.Node): ts.Type {
    const type = this.typeByNode.get(node) ?? this.checker.getTypeAtLocation(node);
    this.typeByNode.set(node, type);
    return type;
  }

  symbolOf(node: ts.Identifier): ts.Symbol | undefined {
    const { checker, symbolByNode } = this;
    if (!symbolByNode.has(node)) {
      const { parent } = node;
      const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === node;
      symbolByNode.set(
        node,
        isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(node),
      );
    }
    return symbolByNode.get(node);
  }

  /** What `node` names, in whichever file that is declared. */
  originOf(node: ts.Node): ts.Symbol | undefined {
    const symbol = ts.isIdentifier(node) ? this.symbolOf(node) : this.checker.getSymbolAtLocation(node);
    return symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  /** The reads and writes, in its own file, of what `name` declares. */
  usesOf(name: ts.Identifier): readonly ts.Identifier[] {
    const symbol = this.symbolOf(name);
    const namesakes = valuesNamed(name.getSourceFile(), name.text);
    if (!this.grouped.has(namesakes)) {
      this.grouped.add(namesakes);
      for (const use of namesakes) {
        const used = this.symbolOf(use);
        if (!this.uses.get(used)?.push(use)) this.uses.set(used, [use]);
      }
    }
    return this.uses.get(symbol) ?? [];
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

  /** Whether no value of the type is an object. A handle is a number. */
  isPrimitive(type: ts.Type): boolean {
    const isPrimitive = (part: ts.Type): boolean =>
      part.isIntersection() ? part.types.some(isPrimitive) : (part.flags & PRIMITIVE) !== 0;
    return this.members(type).every(isPrimitive);
  }

  /** Whether it is a handle of a pool or a heap, whose allocations run no destructors. */
  isManualHandle(type: ts.Type): boolean {
    return this.members(type).every((member) => {
      const kind = this.kindOf(member);
      return kind?.isStringLiteral() === true && kind.value === "manual";
    });
  }

  /** Whether it is a generic type, such as an array or a promise, of references or of counted views. */
  holdsReferences(type: ts.Type, depth = 0): boolean {
    const isHeld = (inner: ts.Type): boolean =>
      inner.isUnion()
        ? inner.types.some(isHeld)
        : this.policyOf(inner) !== undefined || this.isCountedView(inner) || this.holdsReferences(inner, depth + 1);
    return this.members(type).some((member) => {
      if (depth === MAX_DEPTH || this.isView(member) || libraryName(member) === "Held") return false;
      return this.typeArguments(member).some(isHeld);
    });
  }

  /** Whether it is a reference, or plain data that has one in a property or an element at any depth. */
  containsReference(type: ts.Type): boolean {
    const reached = new Set(this.members(type));
    for (const each of reached) {
      if (this.policyOf(each)) return true;
      if (this.isPrimitive(each)) continue;
      const element = each.getNumberIndexType();
      const parts = element ? [element] : each.getProperties().map((part) => this.checker.getTypeOfSymbol(part));
      for (const member of parts.flatMap((part) => this.members(part))) reached.add(member);
    }
    return false;
  }

  isView(type: ts.Type): boolean {
    return this.members(type).some((member) => libraryName(member) === "ArrayView" || brand(member, "VIEW"));
  }

  /** A view of a counted block, or of one whose kind is not known. */
  isCountedView(type: ts.Type): boolean {
    if (!this.isView(type) || !this.policies.some((policy) => this.countsBlocks(policy))) return false;
    return this.members(type).some((member) => this.isView(member) && this.mayBeCounted(member));
  }

  /** Whether the policy is for `Rc` values, with the counter's hooks or with others. */
  countsBlocks({ type }: Policy): boolean {
    return type === undefined || this.members(type).every((member) => this.isRc(member));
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

  /** The parameter that takes `argument`, as the callee declares it. */
  parameterFor(call: Invocation, argument: ts.Expression): ts.ParameterDeclaration | undefined {
    return parametersOf(this.calleeOf(call))[call.arguments?.indexOf(argument) ?? -1];
  }

  /** `Interface.member`, for a callee that a library's interface declares. */
  memberName(call: Invocation): string {
    const callee = this.calleeOf(call);
    const member = callee && (ts.isFunctionTypeNode(callee) ? callee.parent : callee);
    if (!member || !ts.isTypeElement(member) || !ts.isInterfaceDeclaration(member.parent)) return "";
    // The user's own interface may have the name of a library's.
    if (!member.getSourceFile().isDeclarationFile) return "";
    return `${member.parent.name.text}.${member.name?.getText() ?? ""}`;
  }

  /** Whether `call` reaches the function that a library declares as `name`. */
  callsLibrary(call: Invocation, name: string): boolean {
    const callee = this.calleeOf(call);
    if (!callee || !ts.isFunctionDeclaration(callee)) return false;
    return callee.getSourceFile().isDeclarationFile && callee.name?.text === name;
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
    if (this.policyOf(type)) return false;
    if (!type.isIntersection()) return (type.flags & TypeFlags.Instantiable) !== 0;
    // Of the code that takes handles of any kind, only an allocator knows how its own are counted.
    const owner = this.kindOf(type)?.symbol?.declarations?.[0].parent;
    if (owner) return !(ts.isInterfaceDeclaration(owner) && owner.name.text === "Allocator");
    return type.types.some((member) => this.isOpen(member));
  }

  /** Whether the callee returns a reference only because a type argument made it so. */
  hasOpenResult(callee: ts.SignatureDeclaration | undefined): boolean {
    const declared = callee && this.checker.getSignatureFromDeclaration(callee)?.getReturnType();
    return declared !== undefined && this.isOpen(this.promised(declared));
  }

  /** What a promise holds; any other type as it is. */
  promised(type: ts.Type): ts.Type {
    const [member, other] = this.members(type);
    return member && !other && /^Promise(Like)?$/.test(libraryName(member)) ? this.typeArguments(member)[0] : type;
  }

  private property(type: ts.Type, name: string): ts.Type | undefined {
    const symbol = type.getProperty(name);
    return symbol && this.checker.getTypeOfSymbol(symbol);
  }

  /** The members of a union that are not `NULL`, `null`, `undefined` or `false`. */
  members(type: ts.Type): ts.Type[] {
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
    const custom = this.policies.find(
      (policy) => policy.type && this.members(policy.type).some((tracked) => this.isKindOf(type, tracked)),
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
    if (type.isIntersection()) return type.types.some((member) => this.isKindOf(member, tracked));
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
    if (alias && ts.isTypeReferenceNode(alias) && this.originOf(alias.typeName)?.name === "View") {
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
