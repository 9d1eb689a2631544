import ts from "typescript";
import type { Policy } from "./marker.js";
import {
  type Callable,
  contains,
  functionAround,
  isAsync,
  isCallable,
  isTarget,
  isValue,
  some,
  wrapped,
} from "./syntax.js";
import type { Types } from "./types.js";

export type Declaration = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement;

/** Callees that are done with a callback when they return. */
const SYNCHRONOUS =
  /^((Readonly)?(Array|Map|Set)|\w+Array|PoolBase|OffheapMap)\.(forEach|map|flatMap|filter|some|every|find\w*|reduce\w*|sort|toSorted)$|^\w+\.scope$|^ArrayConstructor\.from$/;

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

  /** Whether a call could reassign it. */
  get isShared(): boolean {
    return this.writes.some((write) => this.isCaptured(write));
  }

  isCaptured(use: ts.Node): boolean {
    return functionAround(use) !== functionAround(this.declaration);
  }
}

function scopeOf(declaration: Declaration): ts.Node {
  const root = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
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
  private readonly identifiers = new Map<string, ts.Identifier[]>();

  constructor(source: ts.SourceFile, types: Types) {
    this.types = types;
    const declarations: Declaration[] = [];
    some(source, (node) => {
      if (ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node)) declarations.push(node);
      if (ts.isIdentifier(node) && isValue(node) && !ts.isTypeNode(node.parent)) {
        const list = this.identifiers.get(node.text) ?? [];
        this.identifiers.set(node.text, list);
        list.push(node);
      }
      return false;
    });

    const names = new Set<string>();
    for (const declaration of declarations) {
      const symbol = ts.isIdentifier(declaration.name)
        ? types.checker.getSymbolAtLocation(declaration.name)
        : undefined;
      const type = symbol && types.checker.getTypeOfSymbol(symbol);
      if (!symbol || !type || !(types.policyOf(type) || types.isCountedView(type))) continue;
      this.bySymbol.set(symbol, new Variable(declaration, types.policyOf(type)));
      names.add(symbol.name);
    }
    for (const name of names) {
      for (const use of this.identifiers.get(name) ?? []) this.of(use)?.[isTarget(use) ? "writes" : "reads"].push(use);
    }
  }

  symbolOf(node: ts.Identifier): ts.Symbol | undefined {
    const { checker } = this.types;
    const { parent } = node;
    const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === node;
    return isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(node);
  }

  of(node: ts.Node): Variable | undefined {
    return ts.isIdentifier(node) ? this.bySymbol.get(this.symbolOf(node)) : undefined;
  }

  /** Whether `node` names a constant of this file or of another. */
  isConstant(node: ts.Node): boolean {
    let symbol = ts.isIdentifier(node) ? this.symbolOf(node) : undefined;
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = this.types.checker.getAliasedSymbol(symbol);
    const declaration = symbol?.valueDeclaration;
    return declaration !== undefined && (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
  }

  /** Whether `use` lies in a closure that may run after `scope` is done. */
  escapes(use: ts.Node, scope: ts.Node, seen = new Set<Callable>()): boolean {
    for (let closure = functionAround(use); closure && contains(scope, closure); closure = functionAround(closure)) {
      if (seen.has(closure) || closure === scope) continue;
      seen.add(closure);
      if (isAsync(closure) || closure.asteriskToken) return true;
      const mentions = this.mentionsOf(closure);
      if (mentions === undefined) return true;
      if (mentions.some((mention) => !this.isCalledAtOnce(mention) || this.escapes(mention, scope, seen))) return true;
    }
    const member = ts.findAncestor(use, (node) => (isCallable(node) ? "quit" : ts.isPropertyDeclaration(node)));
    return member !== undefined && contains(scope, member);
  }

  /** The expressions that stand for a closure, or undefined if it is a method. */
  private mentionsOf(closure: Callable): ts.Expression[] | undefined {
    const uses = (name: ts.Node | undefined): ts.Identifier[] => {
      if (name === undefined || !ts.isIdentifier(name)) return [];
      const symbol = this.symbolOf(name);
      return (this.identifiers.get(name.text) ?? []).filter((use) => this.symbolOf(use) === symbol);
    };
    if (ts.isFunctionDeclaration(closure)) return uses(closure.name);
    if (!ts.isArrowFunction(closure) && !ts.isFunctionExpression(closure)) return undefined;
    const { parent } = wrapped(closure);
    return [...uses(closure.name), ...(ts.isVariableDeclaration(parent) ? uses(parent.name) : [closure])];
  }

  private isCalledAtOnce(mention: ts.Expression): boolean {
    const outer = wrapped(mention);
    const call = outer.parent;
    return ts.isCallExpression(call) && (call.expression === outer || SYNCHRONOUS.test(this.types.memberName(call)));
  }
}
