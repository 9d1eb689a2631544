import ts from "typescript";
import { entersBlockBeforeAnyFree } from "../analysis/borrows.js";
import { isBlockBuffer, isBlockBytes } from "../analysis/bytes.js";
import { basesOf, outlivesCall, outlivesView, pinForView } from "../analysis/view-lifetimes.js";
import { isBorrowedByCallee, mayYieldLinks } from "../analysis/view-uses.js";
import { isAccess, isBranch, leavesOf } from "../syntax/expressions.js";
import { functionAround, isDeferred } from "../syntax/functions.js";
import { isDestructuringStatement, membersOf } from "../syntax/patterns.js";
import { callWith, functionReturning, isOnlyInspected, outermostLiteral } from "../syntax/positions.js";
import { rootOf } from "../syntax/scopes.js";
import { calleeOf, entersBlock } from "../types/calls.js";
import { mayBeObject } from "../types/queries.js";
import type { CheckContext } from "./context.js";

/** Refuses a view of a counted block, or a typed array over one, that goes where it could outlive its reference. */
export function checkView(context: CheckContext, node: ts.Expression): void {
  const { types, errors } = context;
  if (isBranch(node)) return;
  const leaves = leavesOf(node);
  const isBytes = leaves.some((leaf) => isBlockBytes(context, leaf));
  if (!isBytes && !leaves.some((leaf) => types.isCountedView(types.at(leaf)))) return;
  const isRetyped = !isBytes && !types.isView(types.at(node)) && !isOnlyInspected(node);
  if (isRetyped || leaves.some((leaf) => isParameterOfDeferred(context, leaf)) || !isSafeUse(context, node, isBytes))
    errors.add(node, "view");
}

/** An async function or a generator cannot retain the block behind a view that it is given. */
function isParameterOfDeferred({ variables }: CheckContext, leaf: ts.Expression): boolean {
  const variable = variables.of(leaf);
  const callable = variable && ts.isParameter(rootOf(variable.declaration)) && functionAround(variable.declaration);
  return callable ? isDeferred(callable) : false;
}

function isSafeUse(context: CheckContext, node: ts.Expression, isBytes: boolean): boolean {
  const { types } = context;
  const { parent } = node;
  if (isOnlyInspected(node) || entersBlock(types, outermostLiteral(node))) return true;
  if (ts.isVariableDeclaration(parent)) {
    const isRetyped = !isBytes && parent.type !== undefined && !types.isView(types.at(parent.type));
    return !isRetyped && isSafeBinding(context, node, parent.name);
  }
  if (isDestructuringStatement(parent)) {
    const targets = [...(membersOf(parent.left)?.values() ?? [])].map((target) => types.at(target));
    return targets.every((type) => types.isPrimitive(type));
  }
  if (ts.isForOfStatement(parent)) return ts.isVariableDeclarationList(parent.initializer);
  if (ts.isSpreadElement(parent)) {
    const fillsBlock = ts.isArrayLiteralExpression(parent.parent) && entersBlockBeforeAnyFree(context, parent);
    return isBytes || fillsBlock || !mayYieldLinks(types, types.at(node));
  }
  if (isAccess(parent)) {
    // A method that is read without being called could be called after the block is freed.
    const isCalled = ts.isPropertyAccessExpression(parent) && ts.isCallExpression(parent.parent) && !callWith(parent);
    return isCalled || types.at(parent).getCallSignatures().length === 0;
  }
  const call = callWith(node);
  if (call && isBlockBuffer(context, node)) return calleeOf(types, call)?.getSourceFile().isDeclarationFile === true;
  if (call) return isBorrowedByCallee(types, node, isBytes, new Set());
  const callable = functionReturning(node);
  if (callable === undefined || isBytes || isDeferred(callable) || ts.isGetAccessor(callable)) return false;
  const result = types.resultOf(callable);
  const bases = basesOf(context, node);
  return !!result && types.isView(result) && !!bases?.every((base) => outlivesCall(context, base, callable));
}

/** Whether the variables that `name` declares can take the view `node`, or the views inside it. */
function isSafeBinding(context: CheckContext, node: ts.Expression, name: ts.BindingName): boolean {
  if (!ts.isIdentifier(name)) {
    return name.elements.every((element) => {
      if (!ts.isBindingElement(element)) return true;
      if (element.dotDotDotToken) return !mayYieldLinks(context.types, context.types.at(node));
      const type = context.types.at(element.name);
      const isPlainValue = ts.isIdentifier(element.name) && !mayBeObject(type) && !context.types.isView(type);
      return isPlainValue || isSafeBinding(context, node, element.name);
    });
  }
  const view = context.variables.of(name);
  if (!view || view.writes.length > 0) return false;
  if (!(ts.getCombinedNodeFlags(view.declaration) & ts.NodeFlags.BlockScoped)) return false;
  const bases = basesOf(context, node);
  for (const base of bases ?? []) pinForView(context, base, view);
  return bases?.every((base) => outlivesView(context, base, view)) ?? false;
}
