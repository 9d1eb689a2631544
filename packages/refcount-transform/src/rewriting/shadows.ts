import ts from "typescript";
import { isStableOrEmpty, pin } from "../analysis/references.js";
import type { Variable } from "../analysis/variable.js";
import { type Callable, isAsync } from "../syntax/functions.js";
import { type Declaration, isAmbient } from "../syntax/scopes.js";
import { isConsumedParameter } from "../syntax/tags.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";

/** Gives out all shadows before any use is rewritten, since a function can use a variable that is declared below it. */
export function assignShadows(context: Context, declarations: readonly Declaration[]): void {
  for (const declaration of declarations) {
    const variable = context.variables.of(declaration.name);
    if (variable?.policy && !isAmbient(declaration)) assignShadow(context, variable, variable.policy);
  }
}

/** Gives a variable a shadow, unless what it holds is sure to outlive it. */
function assignShadow(context: Context, variable: Variable, policy: Policy): void {
  const { declaration, scope, writes } = variable;
  const initializer = ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  const consumed = isConsumedParameter(declaration);
  if (ts.isParameter(declaration) && !consumed && writes.length === 0 && !isAsync(declaration.parent as Callable)) {
    return;
  }

  const isAlias = initializer !== undefined && writes.length === 0 && isStableOrEmpty(context, initializer);
  if (
    variable.isModule ||
    consumed ||
    (!isAlias && (variable.isAssignedInClosure || !context.quiet.untilLastUse(scope)))
  ) {
    variable.shadow = context.regions.slot(scope, policy, declaration.name.getText());
  } else {
    context.retains.leftOut++;
    if (initializer) pin(context, initializer);
  }
}
