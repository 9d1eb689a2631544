// A generator releases its references in `finally` blocks, which run only if it is run to its end or closed. One that
// *holds* references must therefore be consumed directly, by a statement that also keeps its arguments alive.

import ts from "typescript";
import { callBehind, leavesOf, topOf } from "../syntax/expressions.js";
import { binderOfThis, type Callable, isCallable } from "../syntax/functions.js";
import { consumerOf, isValue } from "../syntax/positions.js";
import { hasTag } from "../syntax/tags.js";
import { someNode, someReached } from "../syntax/tree.js";
import { calleeOf } from "./calls.js";
import { groupAt } from "./groups.js";
import { isMarked } from "./markers.js";
import { memoize, symbolProperty } from "./queries.js";
import type { Types } from "./types.js";

function isCountedGenerator(node: ts.Node | undefined): node is Callable {
  if (node === undefined || !isCallable(node) || node.asteriskToken === undefined) return false;
  return !hasTag(node, "manual") && isMarked(node.getSourceFile());
}

/** Whether `callee` is a generator that uses a reference, or that consumes a generator which does. */
export const isHoldingGenerator: (types: Types, callee: ts.Node) => boolean = memoize(
  (types, callee) =>
    isCountedGenerator(callee) &&
    someReached(
      callee,
      (each) => generatorsConsumedBy(types, each),
      (each) => usesReferences(types, each),
    ),
);

/** The functions that make the iterators of a value of this type. */
export function iteratorsOf(types: Types, type: ts.Type): ts.Node[] {
  return types
    .variantsOf(type)
    .flatMap((variant) => ["iterator", "asyncIterator"].flatMap((name) => symbolProperty(variant, name) ?? []))
    .flatMap((symbol) => symbol.declarations ?? []);
}

function generatorsConsumedBy(types: Types, generator: Callable): Callable[] {
  const found: (ts.Node | undefined)[] = [];
  const collect = (node: ts.Node): boolean => {
    for (const leaf of isValue(node) && consumerOf(node) ? leavesOf(node) : []) {
      const call = callBehind(leaf);
      found.push(call && calleeOf(types, call), ...iteratorsOf(types, types.at(leaf)));
    }
    return false;
  };
  someNode(generator.body, collect, true);
  return found.filter(isCountedGenerator);
}

function usesReferences(types: Types, generator: Callable): boolean {
  types.bodiesRead.add(generator.getSourceFile());
  const isReference = (node: ts.Node): boolean => {
    if (ts.isParameter(node) || ts.isBindingElement(node)) return types.policyOf(types.at(node.name)) !== undefined;
    if (!isValue(node) || ts.isPartOfTypeNode(node)) return false;
    const yieldsReferences = types.isOwningContainer(types.at(node)) || types.isContainerOfReferences(types.at(node));
    if (yieldsReferences && ts.isYieldExpression(topOf(node).parent)) return true;
    return types.policyOfValue(node) !== undefined || groupAt(types, node) !== undefined;
  };
  const isReceiver = (node: ts.Node): boolean =>
    node.kind === ts.SyntaxKind.ThisKeyword && binderOfThis(node) === generator && isReference(node);
  return someNode(generator, isReference, true) || someNode(generator, isReceiver);
}
