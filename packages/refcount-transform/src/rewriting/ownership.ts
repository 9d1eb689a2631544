import ts from "typescript";
import { survives } from "../analysis/borrows.js";
import { isEmpty, isStable, policyAt } from "../analysis/references.js";
import { leavesOf, wrapped } from "../syntax/expressions.js";
import { isOwned } from "../types/calls.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";

// A use wants a value in one of three ways. It may `own` it; or borrow it `during` some node; or only look at it,
// which is borrowing it during nothing.

/** A wrap would end an optional chain early, so that the rest of it ran on `undefined`. */
function checkOptionalChain({ errors }: Context, leaf: ts.Expression): void {
  const { parent } = leaf;
  if (ts.isOptionalChain(leaf) && ts.isOptionalChain(parent) && parent.expression === leaf) {
    if (ts.isNonNullExpression(parent) || !parent.questionDotToken) errors.add(leaf, "unsupported");
  }
}

function retain({ edits, retains }: Context, leaf: ts.Expression, policy: Policy): void {
  retains.written++;
  edits.surround(leaf, `${policy.retain}(`, ")");
}

/** Adds a reference to the value of `leaf`, until the end of its statement. */
export function retainForStatement(context: Context, leaf: ts.Expression, policy: Policy): void {
  checkOptionalChain(context, leaf);
  if (ts.isShorthandPropertyAssignment(leaf.parent)) context.edits.surround(leaf, `${leaf.getText()}: `, "");
  context.regions.temporary(leaf, policy);
  retain(context, leaf, policy);
}

/** Makes every value that `node` may have an owned one. */
export function own(context: Context, node: ts.Expression, policy: Policy): void {
  const { types, errors } = context;
  context.handled.add(node);
  for (const leaf of leavesOf(node)) {
    const found = policyAt(context, leaf);
    if (types.at(leaf).flags & ts.TypeFlags.Any) errors.add(leaf, "untyped");
    else if (found && found !== policy) errors.add(leaf, "widened");
    else if (!isEmpty(context, leaf) && !isOwned(types, leaf)) retain(context, leaf, policy);
  }
}

/** Keeps every reference that `node` may give alive while `during` runs. */
export function borrow(context: Context, node: ts.Expression, during: ts.Node | undefined): void {
  const { types, regions, retains } = context;
  for (const leaf of leavesOf(node)) {
    const policy = policyAt(context, leaf) ?? types.policyOf(types.at(wrapped(leaf)));
    if (policy === undefined || isEmpty(context, leaf)) continue;
    if (isOwned(types, leaf)) {
      checkOptionalChain(context, leaf);
      regions.temporary(leaf, policy);
    } else if (during === undefined || isStable(context, leaf)) {
      // It is borrowed already, by convention.
    } else if (survives(context, leaf, during)) {
      retains.leftOut++;
    } else {
      retainForStatement(context, leaf, policy);
    }
  }
}
