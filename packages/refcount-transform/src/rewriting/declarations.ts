import ts from "typescript";
import type { Variable } from "../analysis/variable.js";
import { Layer } from "../output/edits.js";
import { type Declaration, isAmbient, rootOf } from "../syntax/scopes.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";
import { borrow, own } from "./ownership.js";
import { declareParameter } from "./parameters.js";

/** Gives a new variable or parameter its first reference. */
export function rewriteDeclaration(context: Context, declaration: Declaration): void {
  const variable = context.variables.of(declaration.name);
  if (variable?.policy === undefined) return;
  const { policy } = variable;
  if (ts.isParameter(declaration)) declareParameter(context, declaration, variable, policy);
  else if (isAmbient(declaration)) return;
  else if (ts.isVariableDeclaration(declaration) && declaration.initializer)
    initialize(context, variable, declaration.initializer, policy);
  else retainBinding(context, variable, policy);
}

function initialize(context: Context, { shadow }: Variable, initializer: ts.Expression, policy: Policy): void {
  if (shadow === undefined) {
    context.handled.add(initializer);
    borrow(context, initializer, undefined);
  } else {
    context.edits.surround(initializer, `${shadow} = `, "");
    own(context, initializer, policy);
  }
}

/** A pattern or a `for…of` binds a borrowed value, which is retained as soon as the variable can be read. */
function retainBinding(context: Context, { declaration, shadow, scope }: Variable, policy: Policy): void {
  const { edits, regions, retains } = context;
  const root = rootOf(declaration);
  const isBoundOnEntry = ts.isParameter(root) || ts.isForOfStatement(root.parent.parent);
  if (shadow === undefined || (root === declaration && !isBoundOnEntry)) return;
  const retained = `${shadow} = ${policy.retain}(${declaration.name.getText()})`;
  retains.written++;
  if (isBoundOnEntry) regions.at(scope).prologue += `${retained}; `;
  else edits.surround(root, "", `, ${edits.name("_")} = ${retained}`, Layer.region);
}
