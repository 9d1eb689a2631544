import ts from "typescript";
import type { Policy } from "./marker.js";
import {
  type Callable,
  functionAround,
  isAccess,
  isInvocation,
  isTarget,
  leavesOf,
  termsOf,
  unwrap,
  walk,
} from "./syntax.js";
import type { Types } from "./types.js";

export type Declaration = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement;

/** Callees that give a typed array on the Memory itself. */
export const LENDS_BYTES = /^Memory\.(bytes|array)$/;
/** The methods of a typed array whose result lies on the same bytes. */
export const SHARES_BYTES = /^(subarray|fill|sort|reverse|copyWithin|values|entries|valueOf)$/;

/** A variable or parameter of this file. */
export class Variable {
  readonly declaration: Declaration;
  readonly policy: Policy | undefined;
  /** It lives until this node is done. */
  readonly scope: ts.Node;
  readonly reads: ts.Identifier[] = [];
  readonly writes: ts.Identifier[] = [];
  /** The added variable that holds its reference for the release, if it owns one. */
  shadow: string | undefined;
  /** Whether another variable leans on its reference. */
  leanedOn = false;

  constructor(declaration: Declaration, policy: Policy | undefined) {
    this.declaration = declaration;
    this.policy = policy;
    this.scope = scopeOf(declaration);
  }

  get isModule(): boolean {
    return ts.isSourceFile(this.scope);
  }

  /** The code that can name it, which for a parameter includes the other parameters. */
  get extent(): ts.Node {
    const root = rootOf(this.declaration);
    return ts.isParameter(root) ? root.parent : this.scope;
  }

  /** Whether a call could reassign it. */
  get isShared(): boolean {
    return this.writes.some((write) => this.isCaptured(write));
  }

  isCaptured(use: ts.Node): boolean {
    return functionAround(use) !== functionAround(this.declaration);
  }
}

/** The declaration or parameter that a name in a pattern is part of. */
export function rootOf(declaration: Declaration): ts.VariableDeclaration | ts.ParameterDeclaration {
  return ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
}

function scopeOf(declaration: Declaration): ts.Node {
  const root = rootOf(declaration);
  if (ts.isParameter(root)) return (root.parent as Callable).body ?? root;
  const holder = root.parent.parent;
  if (ts.isForOfStatement(holder) || ts.isForInStatement(holder)) return holder.statement;
  if (!ts.isVariableStatement(holder)) return holder;
  return ts.isCaseOrDefaultClause(holder.parent) ? holder.parent.parent.parent : holder.parent;
}

/** Every variable of a file that holds a reference or a view, with its uses. */
export class Variables {
  private readonly types: Types;
  private readonly bySymbol = new Map<ts.Symbol | undefined, Variable>();

  constructor(source: ts.SourceFile, types: Types) {
    this.types = types;
    walk(source, (node) => {
      if (ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node)) this.add(node);
    });
  }

  symbolOf(node: ts.Identifier): ts.Symbol | undefined {
    return this.types.symbolOf(node);
  }

  of(node: ts.Node): Variable | undefined {
    return ts.isIdentifier(node) ? this.bySymbol.get(this.symbolOf(node)) : undefined;
  }

  /** Whether `node` names a constant, of this file or another, that is a reference or a function. */
  isConstant(node: ts.Node): boolean {
    const { types } = this;
    const symbol = ts.isIdentifier(node) ? types.originOf(node) : undefined;
    if (!symbol?.valueDeclaration || !(ts.getCombinedNodeFlags(symbol.valueDeclaration) & ts.NodeFlags.Const))
      return false;
    // A number that is cast to a reference, as a tagged field is, keeps nothing alive.
    const type = types.checker.getTypeOfSymbol(symbol);
    return types.policyOf(type) !== undefined || types.isEmpty(type) || type.getCallSignatures().length > 0;
  }

  /** Whether `leaf` is a typed array that lies on a counted block. No type says so: it is known by its making. */
  isBytes(leaf: ts.Expression): boolean {
    const { types } = this;
    if (ts.isIdentifier(leaf)) {
      const variable = this.of(leaf);
      return variable !== undefined && !variable.policy && !types.isView(types.at(variable.declaration.name));
    }
    if (!isInvocation(leaf)) return this.isBuffer(leaf);
    // What is made from the buffer, such as a DataView, lies on the block too.
    if (leaf.arguments?.some((argument) => this.isBuffer(argument)))
      return (types.at(leaf).flags & ts.TypeFlags.Object) !== 0;
    if (!ts.isCallExpression(leaf)) return false;
    const callee = unwrap(leaf.expression);
    if (isAccess(callee) && SHARES_BYTES.test(ts.isPropertyAccessExpression(callee) ? callee.name.text : "")) {
      return leavesOf(callee.expression).some((inner) => this.isBytes(inner));
    }
    return (
      LENDS_BYTES.test(types.memberName(leaf)) &&
      leaf.arguments.flatMap(termsOf).some((term) => types.policyOf(types.at(term)))
    );
  }

  /** Whether `node` is the `buffer` of such a typed array. */
  isBuffer(node: ts.Expression): boolean {
    return (
      ts.isPropertyAccessExpression(node) &&
      node.name.text === "buffer" &&
      leavesOf(node.expression).some((inner) => this.isBytes(inner))
    );
  }

  private add(declaration: Declaration): void {
    const { types } = this;
    const { name, initializer } = declaration;
    if (!ts.isIdentifier(name)) return;
    const symbol = types.symbolOf(name);
    if (symbol === undefined) return;
    const type = types.checker.getTypeOfSymbol(symbol);
    const policy = types.policyOf(type);
    const isBytes = initializer && leavesOf(initializer).some((leaf) => this.isBytes(leaf));
    if (!policy && !isBytes && !types.isCountedView(type)) return;
    const variable = new Variable(declaration, policy);
    this.bySymbol.set(symbol, variable);
    for (const use of types.usesOf(name)) (isTarget(use) ? variable.writes : variable.reads).push(use);
  }
}
