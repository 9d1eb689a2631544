import ts from "typescript";
import type { Context } from "./context.js";
import type { Policy } from "./marker.js";
import { holderOf } from "./regions.js";
import { contains, isAccess, isAssignment, leavesOf, unwrap, wrapped } from "./syntax.js";

// A use wants a value in one of three ways. It may `own` it; or borrow it `during` some node; or only look at it,
// which is borrowing it during nothing.

/** The policy of the reference that `leaf` gives, whatever it is narrowed to. */
export function policyAt(context: Context, leaf: ts.Expression): Policy | undefined {
  const { types, variables } = context;
  const policy = variables.of(leaf)?.policy ?? types.policyOf(types.at(leaf));
  if (policy || !types.isEmpty(types.at(leaf))) return policy;
  // A narrowing to `NULL` proves nothing, since it outlasts a call that stores to the place.
  if (isAssignment(leaf))
    return sourcesOf(leaf)
      .map((source) => policyAt(context, source))
      .find(Boolean);
  const name = ts.isElementAccessExpression(leaf) ? leaf.argumentExpression : leaf;
  const symbol = ts.isIdentifier(leaf) ? variables.symbolOf(leaf) : types.checker.getSymbolAtLocation(name);
  return symbol && (isAccess(leaf) || ts.isIdentifier(leaf))
    ? types.policyOf(types.checker.getTypeOfSymbol(symbol))
    : undefined;
}

/** The expressions whose value an assignment may have. */
function sourcesOf({ left, operatorToken, right }: ts.BinaryExpression): ts.Expression[] {
  return operatorToken.kind === ts.SyntaxKind.EqualsToken ? leavesOf(right) : [unwrap(left)];
}

/** Whether `leaf` is sure to be `NULL` or its like. */
export function isEmpty(context: Context, leaf: ts.Expression): boolean {
  return context.types.isEmpty(context.types.at(leaf)) && policyAt(context, leaf) === undefined;
}

/** Whether something else holds the reference for as long as its name is in scope. */
export function isSteady({ variables }: Context, leaf: ts.Expression): boolean {
  if (leaf.kind === ts.SyntaxKind.ThisKeyword) return true;
  const variable = variables.of(leaf);
  return variable ? variable.writes.length === 0 : variables.isConstant(leaf);
}

/** Whether every value that `node` may have is steady or empty. */
export function isLasting(context: Context, node: ts.Expression): boolean {
  return leavesOf(node).every((leaf) => isSteady(context, leaf) || isEmpty(context, leaf));
}

/** Notes that another name depends on the variables that `node` may read, so their references cannot move. */
export function leanOn({ variables }: Context, node: ts.Expression): void {
  for (const leaf of leavesOf(node)) {
    const source = variables.of(leaf);
    if (source) source.leanedOn = true;
  }
}

/** A wrap would end an optional chain early, so that the rest of it ran on `undefined`. */
function checkWrappable({ errors }: Context, leaf: ts.Expression): void {
  const { parent } = leaf;
  if (ts.isOptionalChain(leaf) && ts.isOptionalChain(parent) && parent.expression === leaf) {
    if (ts.isNonNullExpression(parent) || !parent.questionDotToken) errors.add(leaf, "unsupported");
  }
}

function retain({ edits, retains }: Context, leaf: ts.Expression, policy: Policy): void {
  retains.written++;
  edits.wrap(leaf, `${policy.retain}(`, ")");
}

/** Adds a reference to the value of `leaf`, until the end of its statement. */
export function hold(context: Context, leaf: ts.Expression, policy: Policy): void {
  checkWrappable(context, leaf);
  if (ts.isShorthandPropertyAssignment(leaf.parent)) context.edits.wrap(leaf, `${leaf.getText()}: `, "");
  context.regions.temporary(leaf, policy);
  retain(context, leaf, policy);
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
  const { types, regions, retains } = context;
  for (const leaf of leavesOf(node)) {
    const policy = policyAt(context, leaf) ?? types.policyOf(types.at(wrapped(leaf)));
    if (policy === undefined || isEmpty(context, leaf)) continue;
    if (types.isOwned(leaf)) {
      checkWrappable(context, leaf);
      regions.temporary(leaf, policy);
    } else if (during === undefined || isSteady(context, leaf)) {
      // It is borrowed already, by convention.
    } else if (survives(context, leaf, during)) {
      retains.leftOut++;
    } else {
      hold(context, leaf, policy);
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
  // The left side of a comparison is outside `during`, and is used after it.
  return contains(during, leaf) ? context.quiet.untilLastUse(during) : context.quiet.throughout(during);
}
