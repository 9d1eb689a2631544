import ts from "typescript";
import { isEmpty } from "../analysis/references.js";
import { Layer } from "../output/edits.js";
import { type Exits, exitsOf, isFinallyBlock } from "../syntax/exits.js";
import { leavesOf, unwrap } from "../syntax/expressions.js";
import { type Callable, isAsync } from "../syntax/functions.js";
import { hasTag } from "../syntax/tags.js";
import { ancestorBelow, someNode } from "../syntax/tree.js";
import { isOwned } from "../types/calls.js";
import { groupReturnedBy } from "../types/groups.js";
import type { Releaser } from "../types/policy.js";
import type { Context } from "./context.js";
import { ownGroup, releaserOf } from "./groups.js";
import { borrow, own } from "./ownership.js";

/** Whether the user's own code may run after a `return`, and throw or return something else. */
function runsAfterReturn(node: ts.Node): boolean {
  if (ts.isVariableDeclarationList(node)) return (node.flags & ts.NodeFlags.Using) !== 0;
  return ts.isTryStatement(node) || ts.isForOfStatement(node);
}

/** Makes the function return owned references. Returns what is left to do once its body has been rewritten. */
export function rewriteReturns(context: Context, callable: Callable): (() => void) | undefined {
  const { types, variables, edits } = context;
  const policy = types.policyOf(types.resultOf(callable));
  if (ts.isConstructorDeclaration(callable)) return undefined;
  if (policy === undefined) return returnGroup(context, callable);
  const exits = exitsOf(callable);

  if (ts.isGetAccessor(callable) || hasTag(callable, "borrowed")) {
    returnBorrowed(context, callable, exits);
    return undefined;
  }

  const mayBeReplaced = someNode(callable.body, runsAfterReturn, true);
  for (const value of exits.values) {
    const variable = variables.of(unwrap(value));
    if (variable?.shadow && !variable.isModule && !variable.isCaptured(value) && !mayBeReplaced) {
      // The variable is about to end, so its reference moves to the caller.
      context.handled.add(value);
      context.retains.leftOut++;
      edits.surround(value, `(${variable.shadow} = 0, `, ")");
    } else {
      own(context, value, policy);
    }
  }
  return () => protectResult(context, callable, policy, exits, mayBeReplaced);
}

function returnGroup(context: Context, callable: Callable): (() => void) | undefined {
  const group = groupReturnedBy(context.types, callable);
  if (group === undefined) return undefined;
  const exits = exitsOf(callable);
  for (const value of exits.values) ownGroup(context, callable, value, group);
  const mayBeReplaced = someNode(callable.body, runsAfterReturn, true);
  return () => protectResult(context, callable, releaserOf(context, group), exits, mayBeReplaced);
}

/** A borrowed result must be its caller's argument, or be read by a function that can free nothing. */
function returnBorrowed(context: Context, callable: Callable, { values }: Exits): void {
  const { types, variables, errors, quiet } = context;
  const isCallersArgument = (leaf: ts.Expression): boolean => {
    const { declaration, shadow } = variables.of(leaf) ?? {};
    return declaration !== undefined && ts.isParameter(declaration) && !declaration.initializer && !shadow;
  };
  const outlives = (leaf: ts.Expression): boolean =>
    isEmpty(context, leaf) ||
    (!isOwned(types, leaf) && !isAsync(callable) && (isCallersArgument(leaf) || quiet.throughout(callable)));
  for (const value of values) {
    context.handled.add(value);
    if (!leavesOf(value).every(outlives)) errors.add(value, "borrowed");
    borrow(context, value, undefined);
  }
}

/** Whether a `return` in a `finally` block may itself be abandoned, which brings back the result that it replaced. */
function mayBeAbandoned(exit: ts.Node, callable: Callable): boolean {
  const inner = ancestorBelow(exit, callable, ts.isTryStatement);
  return inner !== undefined && ancestorBelow(inner, callable, isFinallyBlock) !== undefined;
}

/** Holds the result in a slot while releases and `finally` blocks run, in case one of them throws. */
function protectResult(
  { regions, edits, errors }: Context,
  callable: Callable,
  policy: Releaser,
  exits: Exits,
  mayBeReplaced: boolean,
): void {
  if (!mayBeReplaced && !regions.releasesIn(callable)) return;
  const name = regions.resultSlot(callable.body, policy);
  const [open, close] = mayBeReplaced ? regions.replacing(callable.body, name, policy) : [`${name} = `, ""];
  for (const value of exits.values) edits.surround(value, ` ${open}(`, `)${close}`, Layer.result);
  if (!mayBeReplaced) return;

  for (const exit of [...exits.values, ...exits.bare]) if (mayBeAbandoned(exit, callable)) errors.add(exit, "finally");
  // An earlier `return` may have been abandoned, and have left its result in the slot.
  const drop = `${policy.release}(${name}, ${name} = 0);`;
  for (const bare of exits.bare) edits.enclose(bare, `${drop} `, "");
  regions.at(callable.body).epilogue = drop;
}
