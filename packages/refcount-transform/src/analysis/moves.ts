import ts from "typescript";
import { type Invocation, unwrap, withWrappers } from "../syntax/expressions.js";
import { functionAround } from "../syntax/functions.js";
import { isAssignment } from "../syntax/operators.js";
import { temporaryScopeOf } from "../syntax/scopes.js";
import { ancestorBelow, contains, isLoop } from "../syntax/tree.js";
import type { Analysis } from "./analysis.js";
import type { Variable } from "./variable.js";

/**
 * The shadow of the variable that `argument` reads, if its reference can move to the callee with no retain.
 * `keepsOnThrow` says that the variable keeps its reference if the call throws.
 */
export function movableShadow(
  analysis: Analysis,
  call: Invocation,
  argument: ts.Expression,
  keepsOnThrow: boolean,
): string | undefined {
  const use = unwrap(argument);
  const variable = analysis.variables.of(use);
  return variable && canMove(analysis, variable, use, call, keepsOnThrow) ? variable.shadow : undefined;
}

/** Whether nothing can use the variable's reference once `call` has it. */
function canMove(
  { types }: Analysis,
  variable: Variable,
  use: ts.Node,
  call: Invocation,
  keepsOnThrow: boolean,
): boolean {
  const { writes, scope } = variable;
  const reads = [...variable.reads, ...writes.filter((write) => !isOverwritten(write))];
  if (variable.isPinned || reads.some((read) => read !== use && contains(call, read))) return false;
  if (call.arguments?.some((other) => types.isCountedView(types.at(other)))) return false;
  const isLocal = !variable.isModule && ![...reads, ...writes].some((other) => variable.isCaptured(other));
  const { parent } = call;
  if (writes.some((write) => write.parent === parent && isOverwritten(write))) {
    return keepsOnThrow || (isLocal && !ancestorBelow(use, functionAround(use) ?? scope, ts.isTryStatement));
  }
  const isLast = reads.every((read) => read === use || read.end <= temporaryScopeOf(call).pos);
  return isLocal && isLast && !isLoop(scope) && !ancestorBelow(use, scope, isLoop);
}

/** Whether `write` is the target of a plain `=`. Other assignments, such as `||=`, also read the old value. */
function isOverwritten(write: ts.Expression): boolean {
  const { parent } = withWrappers(write);
  return isAssignment(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}
