import type ts from "typescript";
import { isFinallyBlock } from "../syntax/exits.js";
import { type Callable, functionAround } from "../syntax/functions.js";
import { ancestorBelow } from "../syntax/tree.js";
import { isHoldingGenerator } from "../types/generators.js";
import type { Policy } from "../types/policy.js";
import type { Types } from "../types/types.js";
import type { Refusal } from "./errors.js";

/** A `yield` in a `finally` block stops a generator that is being closed, before its own releases have run. */
export function refusalOfYield(types: Types, node: ts.YieldExpression): Refusal | undefined {
  const generator = functionAround(node) as Callable;
  const isUnfinished = ancestorBelow(node, generator, isFinallyBlock) && isHoldingGenerator(types, generator);
  return isUnfinished || types.policyOf(types.at(node)) ? "generatorExit" : undefined;
}

/** Whether the consumer knows what `node` yields as a reference, which it then borrows until it asks for the next. */
export function yieldsReference(types: Types, node: ts.YieldExpression, policy: Policy): boolean {
  const result = types.resultOf(functionAround(node) as Callable);
  return !node.asteriskToken && result !== undefined && types.policyOf(types.typeArguments(result)[0]) === policy;
}
