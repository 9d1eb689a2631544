import ts from "typescript";
import { type Callable, functionAround } from "./functions.js";
import { ancestorBelow, contains } from "./tree.js";

export type Declaration = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement;

export function isDeclaration(node: ts.Node): node is Declaration {
  return ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node);
}

/** The declaration or parameter that a name in a pattern is part of. */
export function rootOf(declaration: Declaration): ts.VariableDeclaration | ts.ParameterDeclaration {
  return ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
}

/** The node at whose end the variable's reference is released. */
export function scopeOf(declaration: Declaration): ts.Node {
  const root = rootOf(declaration);
  if (ts.isParameter(root)) return (root.parent as Callable).body ?? root;
  const statement = root.parent.parent;
  if (ts.isForOfStatement(statement) || ts.isForInStatement(statement)) return statement.statement;
  if (!ts.isVariableStatement(statement)) return statement;
  return ts.isCaseOrDefaultClause(statement.parent) ? statement.parent.parent.parent : statement.parent;
}

/** The statement that `node` is part of or, where that cannot be put in a `try`, the whole expression. */
export function temporaryScopeOf(node: ts.Expression): ts.Node {
  const callable = functionAround(node);
  const inBody = callable !== undefined && contains(callable.body, node);
  if (inBody && !ts.isBlock(callable.body) && !ancestorBelow(node, callable, ts.isClassLike)) return callable.body;

  let whole: ts.Node = node;
  for (let above: ts.Node = node.parent; ; above = above.parent) {
    if (ts.isParameter(above) || ts.isClassElement(above) || ts.isClassLike(above)) return whole;
    if (ts.isExportAssignment(above) || ts.isEnumMember(above)) return whole;
    if (ts.isVariableStatement(above) && ts.isModuleBlock(above.parent)) return whole;
    // A pattern needs the temporaries after its initializer has been evaluated.
    if (ts.isVariableStatement(above) && ts.isSourceFile(above.parent) && !bindsPattern(above)) return whole;
    if (ts.isStatement(above)) return above;
    if (ts.isExpression(above) && !ts.isSpreadElement(above)) whole = above;
  }
}

function bindsPattern({ declarationList: { flags, declarations } }: ts.VariableStatement): boolean {
  return (flags & ts.NodeFlags.BlockScoped) !== 0 && declarations.some(({ name }) => !ts.isIdentifier(name));
}

export function isAmbient(declaration: ts.Node): boolean {
  const isDeclared = (node: ts.Node): boolean =>
    ts.canHaveModifiers(node) && !!ts.getModifiers(node)?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword);
  return ts.findAncestor(declaration, isDeclared) !== undefined;
}
