import ts from "typescript";
import { isAccess, isInvocation, leavesOf, termsOf, unwrap } from "../syntax/expressions.js";
import { isTarget } from "../syntax/positions.js";
import type { Declaration } from "../syntax/scopes.js";
import { walk } from "../syntax/tree.js";
import { memberName } from "../types/calls.js";
import { RETURNS_BYTES, SHARES_BYTES } from "../types/library.js";
import type { Types } from "../types/types.js";
import { Variable } from "./variable.js";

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

  of(node: ts.Node): Variable | undefined {
    return ts.isIdentifier(node) ? this.bySymbol.get(this.types.symbols.symbolOf(node)) : undefined;
  }

  /** Whether `node` names a constant, of this file or another, that is a reference or a function. */
  isConstant(node: ts.Node): boolean {
    const { types } = this;
    const symbol = ts.isIdentifier(node) ? types.symbols.originOf(node) : undefined;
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
      RETURNS_BYTES.test(memberName(types, leaf)) &&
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
    const symbol = types.symbols.symbolOf(name);
    if (symbol === undefined) return;
    const type = types.checker.getTypeOfSymbol(symbol);
    const policy = types.policyOf(type);
    const isBytes = initializer && leavesOf(initializer).some((leaf) => this.isBytes(leaf));
    if (!policy && !isBytes && !types.isCountedView(type)) return;
    const variable = new Variable(declaration, policy);
    this.bySymbol.set(symbol, variable);
    for (const use of types.symbols.usesOf(name)) (isTarget(use) ? variable.writes : variable.reads).push(use);
  }
}
