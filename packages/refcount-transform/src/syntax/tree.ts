import ts from "typescript";
import { isCallable } from "./functions.js";

export function contains(outer: ts.Node, inner: ts.Node): boolean {
  return outer.getSourceFile() === inner.getSourceFile() && outer.pos <= inner.pos && inner.end <= outer.end;
}

/** Whether `test` holds for `root` or a node in it. With `shallow`, nested functions are left out. */
export function someNode(root: ts.Node, test: (node: ts.Node) => boolean, shallow = false): boolean {
  const visit = (node: ts.Node): boolean =>
    !(shallow && node !== root && isCallable(node)) && (test(node) || (ts.forEachChild(node, visit) ?? false));
  return visit(root);
}

export function walk(root: ts.Node, visit: (node: ts.Node) => void): void {
  const step = (node: ts.Node): void => {
    visit(node);
    ts.forEachChild(node, step);
  };
  step(root);
}

/** The nearest node above `node` and below `limit` for which `test` holds. */
export function ancestorBelow(node: ts.Node, limit: ts.Node, test: (node: ts.Node) => boolean): ts.Node | undefined {
  return ts.findAncestor(node.parent, (above) => (above === limit ? "quit" : test(above)));
}

export function isLoop(node: ts.Node): node is ts.IterationStatement {
  return ts.isIterationStatement(node, false);
}

/** Whether `test` holds for `start` or for a node that `next` leads to. Each is visited once, so they may form a cycle. */
export function someReached<T>(start: T, next: (node: T) => readonly T[], test: (node: T) => boolean): boolean {
  const reached = new Set([start]);
  for (const node of reached) {
    if (test(node)) return true;
    for (const each of next(node)) reached.add(each);
  }
  return false;
}
