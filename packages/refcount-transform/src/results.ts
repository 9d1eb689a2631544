import ts from "typescript";
import type { Context } from "./context.js";
import { Layer } from "./edits.js";
import type { Policy } from "./marker.js";
import { type Callable, hasTag, isAsync, leavesOf, some, unwrap } from "./syntax.js";
import { borrow, own } from "./values.js";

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
  const { types, variables, errors, edits } = context;
  const policy = types.policyOf(types.resultOf(callable));
  if (policy === undefined || ts.isConstructorDeclaration(callable)) return undefined;
  const exits = exitsOf(callable);

  if (ts.isGetAccessor(callable) || hasTag(callable, "borrowed")) {
    // What the function reads must outlive it, so it may release nothing.
    const isSafe = !isAsync(callable) && context.quiet.during(callable.body);
    for (const value of exits.values) {
      context.settled.add(value);
      const isDoomed = (leaf: ts.Expression): boolean => {
        const variable = variables.of(leaf);
        const isCallers =
          variable && ts.isParameter(variable.declaration) && !variable.declaration.initializer && !variable.shadow;
        return types.isOwned(leaf) || !(isSafe || isCallers);
      };
      if (leavesOf(value).some(isDoomed)) errors.add(value, "borrowed");
      borrow(context, value, undefined);
    }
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

/** Holds the result in a slot while releases and `finally` blocks run, in case one of them throws. */
function protect(
  { regions, edits }: Context,
  callable: Callable,
  policy: Policy,
  exits: Exits,
  isInterrupted: boolean,
): void {
  if (!isInterrupted && !regions.releasesIn(callable)) return;
  const region = regions.at(callable.body);
  const name = edits.name("result");
  region.result = { name, policy };
  const [open, close] = isInterrupted ? regions.replacing(callable.body, name, policy) : [`${name} = `, ""];
  for (const value of exits.values) edits.wrap(value, ` ${open}(`, `)${close}`, Layer.region + 0.5);
  if (!isInterrupted) return;

  // An earlier `return` may have been overridden.
  const drop = `${policy.release}(${name}, ${name} = 0);`;
  for (const bare of exits.bare) edits.wrap(bare, `{ ${drop} `, " }", Layer.statement);
  region.epilogue = drop;
}
