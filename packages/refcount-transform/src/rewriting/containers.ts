import ts from "typescript";
import { escapes } from "../analysis/escapes.js";
import { topOf, unwrap } from "../syntax/expressions.js";
import { consumerOf, isOnlyInspected } from "../syntax/positions.js";
import { type Declaration, scopeOf } from "../syntax/scopes.js";
import { isNewContainer, memberName } from "../types/calls.js";
import type { Types } from "../types/types.js";
import type { Context } from "./context.js";

/** Disposes of a new container at the end of its block, if its variable keeps it and nothing outside the block can reach it. */
export function disposeOfLocalContainer({ types, edits, regions }: Context, declaration: Declaration): void {
  const { name, initializer } = declaration;
  if (!ts.isVariableDeclaration(declaration) || !ts.isIdentifier(name) || !initializer) return;
  const kind = declaration.parent.flags & ts.NodeFlags.BlockScoped;
  if (kind !== ts.NodeFlags.Const && kind !== ts.NodeFlags.Let) return;
  const scope = scopeOf(declaration);
  if (!ts.isBlock(scope) || !isNewContainer(types, unwrap(initializer))) return;
  if (!types.symbols.usesOf(name).every((use) => isConfined(types, use) && !escapes(types, use, scope))) return;

  const release = edits.name("dispose");
  edits.tail += `function ${release}(container: any): void { container?.dispose(); } `;
  edits.surround(initializer, `${regions.slot(scope, { release }, name.text)} = `, "");
}

/** Whether this use of a container only iterates over it, or uses a member that does not give it away. */
function isConfined(types: Types, use: ts.Expression): boolean {
  const top = topOf(use);
  const { parent: member } = top;
  if (consumerOf(top) || isOnlyInspected(top)) return true;
  if (!ts.isPropertyAccessExpression(member)) return false;
  const call = member.parent;
  // A map's `set` returns the map, and its iterators go on reading it.
  const leadsToIt = ts.isCallExpression(call) && /^OwningMap\.(set|keys|values|entries)$/.test(memberName(types, call));
  return !leadsToIt || isConfined(types, call);
}
