import type { RawArrays } from "@offheap/pool";
import { BLOCK, COUNT, NO_TIE, ORDERS, TIES, VALUES } from "./layout.js";
import type { Tree } from "./tree.js";

// The steps on the columns of a node. `isInner` tells whether it has children.

/** Copies `count` slots. The two ranges may overlap. It makes no call, so a full call stack cannot stop it halfway. */
export function copySlots(
  tree: Tree,
  { f64, i32 }: RawArrays,
  isInner: boolean,
  source: number,
  from: number,
  target: number,
  to: number,
  count: number,
): void {
  const step = source === target && to > from ? -1 : 1;
  const first = step < 0 ? count - 1 : 0;
  const sourceOrders = ((source + ORDERS) >> 1) + from;
  const targetOrders = ((target + ORDERS) >> 1) + to;
  const read = source + from;
  const write = target + to;
  for (let left = count, i = first; left > 0; left--, i += step) {
    f64[targetOrders + i] = f64[sourceOrders + i];
    i32[write + VALUES + i] = i32[read + VALUES + i];
  }
  if (tree.tie !== NO_TIE)
    for (let left = count, i = first; left > 0; left--, i += step) i32[write + TIES + i] = i32[read + TIES + i];
  const { children } = tree;
  if (isInner)
    for (let left = count, i = first; left > 0; left--, i += step) i32[write + children + i] = i32[read + children + i];
}

/** Moves `count` slots to another node, and closes the gap that they leave. */
export function moveSlots(
  tree: Tree,
  raw: RawArrays,
  isInner: boolean,
  source: number,
  from: number,
  target: number,
  to: number,
  count: number,
): void {
  const { i32 } = raw;
  copySlots(tree, raw, isInner, target, to, target, to + count, i32[target + COUNT] - to);
  copySlots(tree, raw, isInner, source, from, target, to, count);
  copySlots(tree, raw, isInner, source, from + count, source, from, i32[source + COUNT] - from - count);
  i32[target + COUNT] += count;
  i32[source + COUNT] -= count;
}

/** Makes a slot of `parent` lead to `child`, with that child's first key as its bound. */
export function setBound(tree: Tree, raw: RawArrays, parent: number, slot: number, child: number): void {
  copySlots(tree, raw, false, child, 0, parent, slot, 1);
  raw.i32[parent + tree.children + slot] = child;
  if (tree.tie === BLOCK) tree.blocks.retain(raw.i32[parent + TIES + slot]);
}
