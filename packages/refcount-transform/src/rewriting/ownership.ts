import ts from "typescript";
import { survives } from "../analysis/borrows.js";
import { isEmpty, isStable, policyAt } from "../analysis/references.js";
import { leavesOf, withWrappers } from "../syntax/expressions.js";
import { isOwned } from "../types/calls.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";

// Each use of a reference either owns it or borrows it. A borrow lasts `during` some node. If `during` is undefined,
// the value is used at once, before any other code can run.

/** Refuses a leaf inside an optional chain. Added parentheses would end the chain, so the rest would always run. */
export function checkOptionalChain({ errors }: Context, leaf: ts.Expression): void {
  const { parent } = leaf;
  if (ts.isOptionalChain(leaf) && ts.isOptionalChain(parent) && parent.expression === leaf) {
    if (ts.isNonNullExpression(parent) || !parent.questionDotToken) errors.add(leaf, "unsupported");
  }
}

function retain({ edits, retains }: Context, leaf: ts.Expression, helper: string): void {
  retains.written++;
  edits.surround(leaf, `${helper}(`, ")");
}

/** Writes out the key of a shorthand property, so that its value can be edited. */
export function expandShorthand({ edits }: Context, value: ts.Expression): void {
  if (ts.isShorthandPropertyAssignment(value.parent)) edits.surround(value, `${value.getText()}: `, "");
}

/** Adds a reference to the value of `leaf`, until the end of its statement. */
export function retainForStatement(context: Context, leaf: ts.Expression, policy: Policy): void {
  checkOptionalChain(context, leaf);
  expandShorthand(context, leaf);
  context.regions.temporary(leaf, policy);
  retain(context, leaf, policy.retain);
}

/** Makes every value that `node` may have an owned one. */
export function own(context: Context, node: ts.Expression, policy: Policy, helper = policy.retain): void {
  const { types, errors } = context;
  context.handled.add(node);
  for (const leaf of leavesOf(node)) {
    const found = policyAt(context, leaf);
    if (types.at(leaf).flags & ts.TypeFlags.Any) errors.add(leaf, "untyped");
    else if (found && found !== policy) errors.add(leaf, "widened");
    else if (!isEmpty(context, leaf) && !isOwned(types, leaf)) retain(context, leaf, helper);
  }
}

/** Keeps every reference that `node` may give alive while `during` runs. */
export function borrow(context: Context, node: ts.Expression, during: ts.Node | undefined): void {
  const { types, regions, retains } = context;
  for (const leaf of leavesOf(node)) {
    const policy = policyAt(context, leaf) ?? types.policyOf(types.at(withWrappers(leaf)));
    if (policy === undefined || isEmpty(context, leaf)) continue;
    if (isOwned(types, leaf)) {
      checkOptionalChain(context, leaf);
      regions.temporary(leaf, policy);
    } else if (during === undefined || isStable(context, leaf)) {
      // Nothing can free the value before this use is over, so it needs no retain.
    } else if (survives(context, leaf, during)) {
      retains.leftOut++;
    } else {
      retainForStatement(context, leaf, policy);
    }
  }
}
