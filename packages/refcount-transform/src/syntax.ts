import ts from "typescript";

const { SyntaxKind } = ts;

/** A function with a body. */
export type Callable = ts.FunctionLikeDeclaration & { body: ts.Node };

export function isCallable(node: ts.Node): node is Callable {
  return ts.isFunctionLike(node) && (node as ts.FunctionLikeDeclaration).body !== undefined;
}

export function functionAround(node: ts.Node): Callable | undefined {
  return ts.findAncestor(node.parent, isCallable);
}

export function isAsync(callable: Callable): boolean {
  return (ts.getCombinedModifierFlags(callable) & ts.ModifierFlags.Async) !== 0;
}

export function contains(outer: ts.Node, inner: ts.Node): boolean {
  return outer.getSourceFile() === inner.getSourceFile() && outer.pos <= inner.pos && inner.end <= outer.end;
}

/** Whether `test` holds for `root` or a node in it. With `shallow`, nested functions are left out. */
export function some(root: ts.Node, test: (node: ts.Node) => boolean, shallow = false): boolean {
  const visit = (node: ts.Node): boolean =>
    !(shallow && node !== root && isCallable(node)) && (test(node) || (ts.forEachChild(node, visit) ?? false));
  return visit(root);
}

/** The nearest node above `node` and below `limit` for which `test` holds. */
export function between(node: ts.Node, limit: ts.Node, test: (node: ts.Node) => boolean): ts.Node | undefined {
  return ts.findAncestor(node.parent, (above) => (above === limit ? "quit" : test(above)));
}

export function isLoop(node: ts.Node): node is ts.IterationStatement {
  return ts.isIterationStatement(node, false);
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  const kind = ts.isBinaryExpression(node) ? node.operatorToken.kind : SyntaxKind.Unknown;
  return kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;
}

/** The operators that store their right side as it is, each with its test. */
export const STORES = new Map([
  [SyntaxKind.EqualsToken, ""],
  [SyntaxKind.BarBarEqualsToken, "||"],
  [SyntaxKind.AmpersandAmpersandEqualsToken, "&&"],
  [SyntaxKind.QuestionQuestionEqualsToken, "??"],
]);

export function isAccess(node: ts.Node): node is ts.PropertyAccessExpression | ts.ElementAccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function isInvocation(node: ts.Node): node is ts.CallExpression | ts.NewExpression {
  return ts.isCallExpression(node) || ts.isNewExpression(node);
}

/** Parentheses and type operators, which compile to nothing. */
export function isWrapper(node: ts.Node): node is ts.Expression & { expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isSatisfiesExpression(node)
  );
}

export function unwrap(node: ts.Expression): ts.Expression {
  return isWrapper(node) ? unwrap(node.expression) : node;
}

/** `node` with the wrappers around it. */
export function wrapped(node: ts.Expression): ts.Expression {
  return isWrapper(node.parent) ? wrapped(node.parent) : node;
}

/** The operands whose value may become that of `node`. An empty left side of `&&` holds no reference. */
export function branchesOf(node: ts.Node): ts.Expression[] {
  if (isWrapper(node)) return [node.expression];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (!ts.isBinaryExpression(node)) return [];
  const { kind } = node.operatorToken;
  if (kind === SyntaxKind.BarBarToken || kind === SyntaxKind.QuestionQuestionToken) return [node.left, node.right];
  return kind === SyntaxKind.AmpersandAmpersandToken || kind === SyntaxKind.CommaToken ? [node.right] : [];
}

export function isBranch(node: ts.Node): boolean {
  return branchesOf(node.parent).includes(node as ts.Expression);
}

/** The expressions that make the values that `node` may have. */
export function leavesOf(node: ts.Expression): ts.Expression[] {
  const branches = branchesOf(node);
  return branches.length === 0 ? [node] : branches.flatMap(leavesOf);
}

/** The outermost expression that may have the value of `node`. */
export function topOf(node: ts.Expression): ts.Expression {
  return isBranch(node) ? topOf(node.parent as ts.Expression) : node;
}

/** Whether `node` is evaluated for its value, as opposed to naming a declaration, a property or a label. */
export function isValue(node: ts.Node): node is ts.Expression {
  if (!ts.isExpression(node) || ts.isSpreadElement(node) || ts.isOmittedExpression(node)) return false;
  const parent = node.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node };
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  return parent.name !== node && parent.propertyName !== node && parent.label !== node;
}

/** Whether an assignment or a loop's header stores into `node`, perhaps through a pattern. */
export function isTarget(node: ts.Expression): boolean {
  const outer = wrapped(node);
  const { parent } = outer;
  if (isAssignment(parent)) return parent.left === outer;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === outer;
  if (ts.isArrayLiteralExpression(parent)) return isTarget(parent);
  if (ts.isSpreadElement(parent)) return ts.isArrayLiteralExpression(parent.parent) && isTarget(parent.parent);
  return (
    ts.isObjectLiteralElementLike(parent) && ts.isObjectLiteralExpression(parent.parent) && isTarget(parent.parent)
  );
}

/** The words after each `@refcount` in the doc comment of `declaration`, or of what it is the value or type of. */
export function tagsOf(declaration: ts.Node | undefined): string[][] {
  if (declaration === undefined) return [];
  const holders = ts.isFunctionTypeNode(declaration) ? [declaration, declaration.parent] : [declaration];
  return holders
    .flatMap((holder) => ts.getJSDocTags(holder))
    .filter(({ tagName }) => tagName.text === "refcount")
    .map(({ comment }) => (ts.getTextOfJSDocComment(comment) ?? "").trim().split(/[\s,]+/));
}

export function hasTag(declaration: ts.Node | undefined, tag: string, word?: string): boolean {
  return tagsOf(declaration).some(([first, ...rest]) => first === tag && (word === undefined || rest.includes(word)));
}
