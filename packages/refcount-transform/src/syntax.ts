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

export function walk(root: ts.Node, visit: (node: ts.Node) => void): void {
  visit(root);
  ts.forEachChild(root, (child) => walk(child, visit));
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
  // The checker gives the name of a base class the type of its instances.
  if (ts.isHeritageClause(parent) || (ts.isHeritageClause(parent.parent ?? parent) && !isInvocation(node)))
    return false;
  return parent.name !== node && parent.propertyName !== node && parent.label !== node;
}

const namesByFile = new WeakMap<ts.SourceFile, Map<string, ts.Identifier[]>>();

/** The places in `source` that read or write something called `name`. */
export function valuesNamed(source: ts.SourceFile, name: string): readonly ts.Identifier[] {
  let names = namesByFile.get(source);
  if (names === undefined) {
    const found = new Map<string, ts.Identifier[]>();
    walk(source, (node) => {
      if (!ts.isIdentifier(node) || !isValue(node) || ts.isTypeQueryNode(node.parent)) return;
      if (!found.get(node.text)?.push(node)) found.set(node.text, [node]);
    });
    names = found;
    namesByFile.set(source, names);
  }
  return names.get(name) ?? [];
}

/** The operators that move an address within its block. */
export function isOffset(node: ts.Node): node is ts.BinaryExpression {
  const kind = ts.isBinaryExpression(node) ? node.operatorToken.kind : undefined;
  return kind === SyntaxKind.PlusToken || kind === SyntaxKind.MinusToken;
}

/** The values that an address such as `block + 8` is computed from. */
export function termsOf(node: ts.Expression): ts.Expression[] {
  return leavesOf(node).flatMap((leaf) => (isOffset(leaf) ? [leaf.left, leaf.right].flatMap(termsOf) : [leaf]));
}

const TESTS = new Set([
  SyntaxKind.ExpressionStatement,
  SyntaxKind.IfStatement,
  SyntaxKind.WhileStatement,
  SyntaxKind.DoStatement,
  SyntaxKind.ForStatement,
  SyntaxKind.CaseClause,
  SyntaxKind.ConditionalExpression,
  SyntaxKind.VoidExpression,
  SyntaxKind.TypeOfExpression,
]);

const COMPARISONS = new Set([
  SyntaxKind.EqualsEqualsEqualsToken,
  SyntaxKind.ExclamationEqualsEqualsToken,
  SyntaxKind.EqualsEqualsToken,
  SyntaxKind.ExclamationEqualsToken,
  SyntaxKind.LessThanToken,
  SyntaxKind.LessThanEqualsToken,
  SyntaxKind.GreaterThanToken,
  SyntaxKind.GreaterThanEqualsToken,
  SyntaxKind.InstanceOfKeyword,
  SyntaxKind.InKeyword,
]);

export function isComparison(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && COMPARISONS.has(node.operatorToken.kind);
}

/** Whether `top`, the outermost expression with its value, is only tested, compared, printed or discarded. */
export function isOnlyLookedAt({ parent }: ts.Expression): boolean {
  if (ts.isTemplateSpan(parent)) return !ts.isTaggedTemplateExpression(parent.parent.parent);
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === SyntaxKind.ExclamationToken;
  if (!ts.isBinaryExpression(parent)) return TESTS.has(parent.kind);
  const { kind } = parent.operatorToken;
  return COMPARISONS.has(kind) || kind === SyntaxKind.AmpersandAmpersandToken || kind === SyntaxKind.CommaToken;
}

/** The call that has `top` as an argument. */
export function callWith(top: ts.Expression): ts.CallExpression | ts.NewExpression | undefined {
  return isInvocation(top.parent) && top.parent.expression !== top ? top.parent : undefined;
}

/** The parameters that arguments fill. */
export function parametersOf(callee: ts.SignatureDeclaration | undefined): ts.ParameterDeclaration[] {
  return callee?.parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this") ?? [];
}

/** The function whose result is `top`. */
export function returnerOf(top: ts.Expression): Callable | undefined {
  const callable = functionAround(top);
  return ts.isReturnStatement(top.parent) || callable?.body === top ? callable : undefined;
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

/** Each `@refcount` in the doc comment of `declaration`, or of what it is the value or type of. */
export function tagNodesOf(declaration: ts.Node | undefined): ts.JSDocTag[] {
  if (declaration === undefined) return [];
  const holders = ts.isFunctionTypeNode(declaration) ? [declaration, declaration.parent] : [declaration];
  return holders.flatMap((holder) => ts.getJSDocTags(holder)).filter(({ tagName }) => tagName.text === "refcount");
}

/** The words after each of those tags, to the end of its line. */
export function tagsOf(declaration: ts.Node | undefined): string[][] {
  return tagNodesOf(declaration).map(({ comment }) => {
    const [line] = (ts.getTextOfJSDocComment(comment) ?? "").trim().split("\n");
    return line.trim().split(/[\s,]+/);
  });
}

export function hasTag(declaration: ts.Node | undefined, tag: string, word?: string): boolean {
  return tagsOf(declaration).some(([first, ...rest]) => first === tag && (word === undefined || rest.includes(word)));
}
