import ts from "typescript";
import { isEmpty, isStable, policyAt } from "../analysis/references.js";
import type { Variable } from "../analysis/variable.js";
import { leavesOf, topOf, unwrap } from "../syntax/expressions.js";
import { functionAround } from "../syntax/functions.js";
import { STORES } from "../syntax/operators.js";
import { hasTag } from "../syntax/tags.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";
import { borrow, own, retainForStatement } from "./ownership.js";

/** Counts an assignment. A store through a view adds no calls, since the field's own hooks retain and release. */
export function rewriteAssignment(context: Context, node: ts.BinaryExpression): void {
  const variable = context.variables.of(unwrap(node.left));
  if (isUsed(node) && (variable === undefined || variable.isAssignedInClosure)) retainStoredValue(context, node.right);
  if (variable?.policy) assignVariable(context, node, variable, variable.policy);
}

function isUsed(node: ts.Expression): boolean {
  const top = topOf(node);
  const { parent } = top;
  if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind !== ts.SyntaxKind.CommaToken;
  return !ts.isExpressionStatement(parent) && !ts.isVoidExpression(parent) && !ts.isForStatement(parent);
}

/** The old value's destructor may store to the same place, and so free the new value before it is used. */
function retainStoredValue(context: Context, value: ts.Expression): void {
  for (const leaf of leavesOf(value)) {
    const policy = policyAt(context, leaf);
    if (policy && !isEmpty(context, leaf) && !isStable(context, leaf)) retainForStatement(context, leaf, policy);
  }
}

/** A store to a variable evaluates, retains, stores, and then releases the old value. */
function assignVariable(context: Context, node: ts.BinaryExpression, variable: Variable, policy: Policy): void {
  const { edits, errors } = context;
  const test = STORES.get(node.operatorToken.kind);
  const { shadow } = variable;
  if (test === undefined) {
    errors.add(node, "widened");
  } else if (shadow === undefined) {
    context.handled.add(node.right);
    context.retains.leftOut++;
    borrow(context, node.right, undefined);
    if (variable.isModule || hasTag(functionAround(variable.declaration), "manual")) errors.add(node, "unsupported");
  } else {
    const name = unwrap(node.left).getText();
    edits.surround(node, `${test && `${name} ${test} `}${policy.swap}(`, `, ${shadow}, ${shadow} = ${name})`);
    if (test) edits.replaceRange(node.operatorToken.getStart(), node.operatorToken.end, "=");
    own(context, node.right, policy);
  }
}
