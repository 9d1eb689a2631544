import ts from "typescript";
import type { Variable } from "../analysis/variable.js";
import { isInvocation } from "../syntax/expressions.js";
import { type Declaration, isAmbient, rootOf, temporaryScopeOf } from "../syntax/scopes.js";
import { someNode } from "../syntax/tree.js";
import { isOwned } from "../types/calls.js";
import type { CheckContext } from "./context.js";
import { checkTakenParts } from "./owners.js";

/** Refuses a declaration whose references could not be counted. */
export function checkDeclaration(context: CheckContext, declaration: Declaration): void {
  const { types, variables, errors } = context;
  const variable = variables.of(declaration.name);
  if (ts.isVariableDeclaration(declaration) && destructuresAfterRelease(context, declaration))
    errors.add(declaration, "view");
  checkTakenParts(context, declaration);
  if (variable?.policy === undefined) {
    if (ts.isIdentifier(declaration.name) && types.isMixed(types.at(declaration.name)))
      errors.add(declaration, "widened");
  } else if (!ts.isParameter(declaration) && !isAmbient(declaration)) checkLocal(context, variable);
}

function checkLocal(context: CheckContext, { declaration, scope }: Variable): void {
  const { errors } = context;
  const root = rootOf(declaration);
  const flags = ts.getCombinedNodeFlags(root) & ts.NodeFlags.BlockScoped;
  if (!ts.isParameter(root) && flags !== ts.NodeFlags.Let && flags !== ts.NodeFlags.Const) {
    errors.add(declaration, "declaration");
  }
  if (ts.isModuleBlock(scope)) errors.add(declaration, "namespace");
  if (root === declaration) return;
  if (declaration.initializer) errors.add(declaration.initializer, "pattern");
  if (laterDefaultMayFree(context, root, declaration)) errors.add(declaration, "pattern");
}

/** In a namespace or a `var` of a module, temporaries end with the initializer, which is before a pattern takes its value apart. */
function destructuresAfterRelease({ types }: CheckContext, { name, initializer }: ts.VariableDeclaration): boolean {
  if (ts.isIdentifier(name) || initializer === undefined || temporaryScopeOf(initializer) !== initializer) return false;
  const type = types.at(initializer);
  const isCounted = types.isCountedView(type) || types.policyOf(type) !== undefined;
  return isCounted && someNode(initializer, (node) => isInvocation(node) && isOwned(types, node), true);
}

/** Whether a later default, in the pattern or in another parameter, could free `element` before it is retained. */
function laterDefaultMayFree(
  { quiet }: CheckContext,
  root: ts.VariableDeclaration | ts.ParameterDeclaration,
  element: Declaration,
): boolean {
  const mayFree = (node: ts.Node): boolean =>
    (ts.isBindingElement(node) || ts.isParameter(node)) &&
    node.pos >= element.end &&
    !!node.initializer &&
    !quiet.throughout(node);
  const patterns = ts.isParameter(root) ? root.parent.parameters : [root.name];
  return patterns.some((pattern) => someNode(pattern, mayFree, true));
}
