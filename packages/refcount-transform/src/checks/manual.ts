import type ts from "typescript";
import { escapes } from "../analysis/escapes.js";
import { contains } from "../syntax/tree.js";
import type { CheckContext } from "./context.js";

/** A function that counts by hand cannot know of the shadows, so it may not store to a variable that has one. */
export function checkManual({ types, variables, errors }: CheckContext, callable: ts.Node, node: ts.Node): void {
  const variable = variables.of(node);
  if (variable === undefined || contains(callable, variable.declaration)) return;
  if (variable.writes.includes(node as ts.Identifier)) errors.add(node, "manual");
  else if (!variable.isModule && escapes(types, node, variable.extent)) errors.add(node, "closure");
}
