import ts from "typescript";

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

/** The parameters that take arguments, which leaves out a declared `this`. */
export function parametersOf(callee: ts.SignatureDeclaration | undefined): ts.ParameterDeclaration[] {
  return callee?.parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this") ?? [];
}

/** Whether the function's body may go on after its call has returned. */
export function isDeferred(callable: Callable): boolean {
  return isAsync(callable) || callable.asteriskToken !== undefined;
}

/** The function or field that gives `this` and `arguments` their meaning at `node`. */
export function binderOfThis(node: ts.Node): ts.Node | undefined {
  return ts.findAncestor(
    node,
    (above) => (ts.isFunctionLike(above) && !ts.isArrowFunction(above)) || ts.isPropertyDeclaration(above),
  );
}
