import ts from "typescript";
import type { Context } from "./context.js";
import { Layer } from "./edits.js";
import type { Policy } from "./marker.js";
import { between, type Callable, hasTag, isAsync, leavesOf, some, unwrap } from "./syntax.js";
import { borrow, isEmpty, own } from "./values.js";

interface Exits {
  readonly values: ts.Expression[];
  readonly bare: ts.ReturnStatement[];
}

function exitsOf({ body }: Callable): Exits {
  const exits: Exits = { values: ts.isExpression(body) ? [body] : [], bare: [] };
  const collect = (node: ts.Node): boolean => {
    if (ts.isReturnStatement(node)) node.expression ? exits.values.push(node.expression) : exits.bare.push(node);
    return false;
  };
  if (ts.isBlock(body)) some(body, collect, true);
  return exits;
}

/** Whether the user's own code may run after a `return`, and throw or return something else. */
function runsAfterReturn(node: ts.Node): boolean {
  if (ts.isVariableDeclarationList(node)) return (node.flags & ts.NodeFlags.Using) !== 0;
  return ts.isTryStatement(node) || ts.isForOfStatement(node);
}

/** Makes the function return owned references. Returns what is left to do once its body has been rewritten. */
export function returnResults(context: Context, callable: Callable): (() => void) | undefined {
  const { types, variables, edits } = context;
  const policy = types.policyOf(types.resultOf(callable));
  if (policy === undefined || ts.isConstructorDeclaration(callable)) return undefined;
  const exits = exitsOf(callable);

  if (ts.isGetAccessor(callable) || hasTag(callable, "borrowed")) {
    lend(context, callable, exits);
    return undefined;
  }

  const isInterrupted = some(callable.body, runsAfterReturn, true);
  for (const value of exits.values) {
    const variable = variables.of(unwrap(value));
    if (variable?.shadow && !variable.isModule && !variable.isCaptured(value) && !isInterrupted) {
      // The variable is about to end, so its reference moves to the caller.
      context.settled.add(value);
      context.retains.leftOut++;
      edits.wrap(value, `(${variable.shadow} = 0, `, ")");
    } else {
      own(context, value, policy);
    }
  }
  return () => protect(context, callable, policy, exits, isInterrupted);
}

/** A borrowed result must be its caller's argument, or be read by a function that can free nothing. */
function lend(context: Context, callable: Callable, { values }: Exits): void {
  const { types, variables, errors, quiet } = context;
  const isCallers = (leaf: ts.Expression): boolean => {
    const { declaration, shadow } = variables.of(leaf) ?? {};
    return declaration !== undefined && ts.isParameter(declaration) && !declaration.initializer && !shadow;
  };
  const outlives = (leaf: ts.Expression): boolean =>
    isEmpty(context, leaf) ||
    (!types.isOwned(leaf) && !isAsync(callable) && (isCallers(leaf) || quiet.throughout(callable)));
  for (const value of values) {
    context.settled.add(value);
    if (!leavesOf(value).every(outlives)) errors.add(value, "borrowed");
    borrow(context, value, undefined);
  }
}

/** Whether a `return` in a `finally` block may itself be abandoned, which brings back the result that it replaced. */
function mayBeUndone(exit: ts.Node, callable: Callable): boolean {
  const inner = between(exit, callable, ts.isTryStatement);
  const isFinally = (node: ts.Node): boolean => ts.isTryStatement(node.parent) && node.parent.finallyBlock === node;
  return inner !== undefined && between(inner, callable, isFinally) !== undefined;
}

/** Holds the result in a slot while releases and `finally` blocks run, in case one of them throws. */
function protect(
  { regions, edits, errors }: Context,
  callable: Callable,
  policy: Policy,
  exits: Exits,
  isInterrupted: boolean,
): void {
  if (!isInterrupted && !regions.releasesIn(callable)) return;
  const name = regions.resultSlot(callable.body, policy);
  const [open, close] = isInterrupted ? regions.replacing(callable.body, name, policy) : [`${name} = `, ""];
  for (const value of exits.values) edits.wrap(value, ` ${open}(`, `)${close}`, Layer.result);
  if (!isInterrupted) return;

  for (const exit of [...exits.values, ...exits.bare]) if (mayBeUndone(exit, callable)) errors.add(exit, "finally");
  // An earlier `return` may have been overridden.
  const drop = `${policy.release}(${name}, ${name} = 0);`;
  for (const bare of exits.bare) edits.enclose(bare, `${drop} `, "");
  regions.at(callable.body).epilogue = drop;
}
