import ts from "typescript";
import type { Context } from "./context.js";
import type { Policy } from "./marker.js";
import { holderOf } from "./regions.js";
import { contains, isAssignment, leavesOf, wrapped } from "./syntax.js";

// A use wants a value in one of three ways. It may `own` it; or borrow it `during` some node; or only look at it,
// which is borrowing it during nothing.

/** The policy of the reference that `leaf` gives. A variable has its declared type, whatever it is narrowed to. */
export function policyAt({ types, variables }: Context, leaf: ts.Expression): Policy | undefined {
  return variables.of(leaf)?.policy ?? types.policyOf(types.at(leaf));
}

/** Whether `leaf` is sure to be `NULL` or its like. A narrowed variable is not, since a closure may have set it. */
export function isEmpty(context: Context, leaf: ts.Expression): boolean {
  const isFixed = !ts.isIdentifier(leaf) || !context.variables.of(leaf);
  return isFixed && !ts.isPropertyAccessExpression(leaf) && context.types.isEmpty(context.types.at(leaf));
}

/** Whether something else holds the reference for as long as its name is in scope. */
export function isSteady({ variables }: Context, leaf: ts.Expression): boolean {
  if (leaf.kind === ts.SyntaxKind.ThisKeyword) return true;
  const variable = variables.of(leaf);
  return variable ? variable.writes.length === 0 : variables.isConstant(leaf);
}

function retain({ edits, retains }: Context, leaf: ts.Expression, policy: Policy): void {
  retains.written++;
  edits.wrap(leaf, `${policy.retain}(`, ")");
}

/** Makes every value that `node` may have an owned one. */
export function own(context: Context, node: ts.Expression, policy: Policy): void {
  const { types, errors } = context;
  context.settled.add(node);
  for (const leaf of leavesOf(node)) {
    const found = policyAt(context, leaf);
    if (types.at(leaf).flags & ts.TypeFlags.Any) errors.add(leaf, "untyped");
    else if (found && found !== policy) errors.add(leaf, "widened");
    else if (!isEmpty(context, leaf) && !types.isOwned(leaf)) retain(context, leaf, policy);
  }
}

/** Keeps every reference that `node` may give alive while `during` runs. */
export function borrow(context: Context, node: ts.Expression, during: ts.Node | undefined): void {
  const { types, regions, edits, retains } = context;
  for (const leaf of leavesOf(node)) {
    const policy = policyAt(context, leaf) ?? types.policyOf(types.at(wrapped(leaf)));
    if (policy === undefined || isEmpty(context, leaf)) continue;
    if (types.isOwned(leaf)) {
      regions.temporary(leaf, policy);
    } else if (during === undefined || isSteady(context, leaf)) {
      // It is borrowed already, by convention.
    } else if (survives(context, leaf, during)) {
      retains.leftOut++;
    } else {
      if (ts.isShorthandPropertyAssignment(leaf.parent)) edits.wrap(leaf, `${leaf.getText()}: `, "");
      regions.temporary(leaf, policy);
      retain(context, leaf, policy);
    }
  }
}

/** Whether the reference that `leaf` reads is sure to be alive until `during` is done. */
function survives(context: Context, leaf: ts.Expression, during: ts.Node): boolean {
  const variable = context.variables.of(leaf);
  // No call can reassign a variable that no closure reassigns. A store that this use is part of comes after it.
  if (variable && !variable.isShared && !(variable.isModule && variable.isCaptured(leaf))) {
    const comesAfter = (write: ts.Node): boolean => isAssignment(write.parent) && contains(write.parent.right, during);
    if (variable.writes.every((write) => !contains(holderOf(leaf), write) || comesAfter(write))) return true;
  }
  return context.quiet.during(during);
}
