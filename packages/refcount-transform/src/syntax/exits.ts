import ts from "typescript";
import type { Callable } from "./functions.js";
import { someNode } from "./tree.js";

/** The ways in which a function returns. */
export interface Exits {
  readonly values: ts.Expression[];
  readonly bare: ts.ReturnStatement[];
}

export function exitsOf({ body }: Callable): Exits {
  const exits: Exits = { values: ts.isExpression(body) ? [body] : [], bare: [] };
  const collect = (node: ts.Node): boolean => {
    if (ts.isReturnStatement(node)) node.expression ? exits.values.push(node.expression) : exits.bare.push(node);
    return false;
  };
  if (ts.isBlock(body)) someNode(body, collect, true);
  return exits;
}

export function isFinallyBlock(node: ts.Node): boolean {
  return ts.isTryStatement(node.parent) && node.parent.finallyBlock === node;
}
