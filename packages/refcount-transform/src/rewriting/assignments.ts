import ts from "typescript";
import { isEmpty, isStable, policyAt } from "../analysis/references.js";
import type { Variable } from "../analysis/variable.js";
import { Layer } from "../output/edits.js";
import { leavesOf, topOf, unwrap } from "../syntax/expressions.js";
import { functionAround } from "../syntax/functions.js";
import { STORES } from "../syntax/operators.js";
import { isDestructuringStatement } from "../syntax/patterns.js";
import { hasTag } from "../syntax/tags.js";
import { countedFieldAt } from "../types/classes.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";
import { rewriteDestructuring } from "./destructuring.js";
import { borrow, own, retainForStatement } from "./ownership.js";

/** Counts an assignment. A store through a view adds no calls, since the field's own hooks retain and release. */
export function rewriteAssignment(context: Context, node: ts.BinaryExpression): void {
  if (isDestructuringStatement(node)) {
    rewriteDestructuring(context, node);
    return;
  }
  const target = unwrap(node.left);
  const variable = context.variables.of(target);
  if (isUsed(node) && (variable === undefined || variable.isAssignedInClosure)) retainStoredValue(context, node.right);
  if (variable?.policy) assignVariable(context, node, variable, variable.policy);
  const field = countedFieldAt(context.types, target);
  if (field) assignField(context, node, target as ts.PropertyAccessExpression, field);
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
    own(context, node.right, policy, variable.isModule ? policy.keep : policy.retain);
  }
}

/** A store to a counted field reads the old value only after the new one is made, since that may store there too. */
function assignField(
  context: Context,
  node: ts.BinaryExpression,
  target: ts.PropertyAccessExpression,
  policy: Policy,
): void {
  const { edits, errors, regions } = context;
  const { swap, replaced } = policy;
  const test = STORES.get(node.operatorToken.kind);
  if (test === undefined) {
    errors.add(node, "widened");
    return;
  }
  const object = target.expression;
  const name = object.kind === ts.SyntaxKind.ThisKeyword ? "this" : regions.scratch(node, "object");
  // A name stays in the target, so that TypeScript still narrows the field.
  if (ts.isIdentifier(object)) edits.surround(node, `(${name} = ${object.text}, `, ")");
  else if (name !== "this") edits.surround(object, `(${name} = `, ")");

  const field = `${name}.${target.name.text}`;
  if (test) edits.replaceRange(node.operatorToken.getStart(), node.operatorToken.end, test);
  const release = `, ${replaced}, ${replaced} = 0)`;
  if (test) edits.surround(node.right, `${swap}(${field} = `, release, Layer.result);
  else edits.surround(node, `${swap}(`, release);
  edits.surround(node.right, `${policy.admit}(`, `, ${name}, ${replaced} = ${field})`, Layer.result);
  own(context, node.right, policy, policy.keep);
}
