import ts from "typescript";
import { leavesOf } from "../syntax/expressions.js";
import { isTarget } from "../syntax/positions.js";
import { type Declaration, isDeclaration } from "../syntax/scopes.js";
import { walk } from "../syntax/tree.js";
import type { Types } from "../types/types.js";
import { isBlockBytes } from "./bytes.js";
import { Variable } from "./variable.js";

/** The variables of a file that hold a reference, a counted view or a typed array over a counted block. */
export class Variables {
  private readonly types: Types;
  private readonly bySymbol = new Map<ts.Symbol | undefined, Variable>();

  constructor(source: ts.SourceFile, types: Types) {
    this.types = types;
    walk(source, (node) => {
      if (isDeclaration(node)) this.add(node);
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

  private add(declaration: Declaration): void {
    const { types } = this;
    const { name, initializer } = declaration;
    if (!ts.isIdentifier(name)) return;
    const symbol = types.symbols.symbolOf(name);
    if (symbol === undefined) return;
    const type = types.checker.getTypeOfSymbol(symbol);
    const policy = types.policyOf(type);
    const isBytes = initializer && leavesOf(initializer).some((leaf) => isBlockBytes({ types, variables: this }, leaf));
    if (!policy && !isBytes && !types.isCountedView(type)) return;
    const variable = new Variable(declaration, policy);
    this.bySymbol.set(symbol, variable);
    for (const use of types.symbols.usesOf(name)) (isTarget(use) ? variable.writes : variable.reads).push(use);
  }
}
