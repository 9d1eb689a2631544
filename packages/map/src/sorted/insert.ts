import { checkStackRoom, type RawArrays } from "@offheap/pool";
import {
  BLOCK,
  COUNT,
  DISTANCE,
  NEXT,
  NO_TIE,
  ORDERS,
  PREVIOUS,
  SEAL,
  SEAL_MASK,
  SLOTS,
  TIES,
  VALUES,
} from "./layout.js";
import type { NodePages } from "./node-pages.js";
import type { Probe } from "./probe.js";
import { copySlots, moveSlots, setBound } from "./slots.js";
import type { Tree } from "./tree.js";

const HALF = SLOTS / 2;

/** Adds the probe's pair where `seek` has just ended. If it runs out of memory, the tree is as it was. */
export function insert(tree: Tree, probe: Probe): void {
  const tie = tree.tie === BLOCK ? blockFor(tree, probe) : tree.tie === DISTANCE ? probe.distance : 0;
  if (tree.leaf === 0 || tree.memory.raw().i32[tree.leaf + COUNT] === SLOTS) makeRoom(tree, probe, tie);
  const raw = tree.memory.raw();
  const { leaf, slot } = tree;
  copySlots(tree, raw, false, leaf, slot, leaf, slot + 1, raw.i32[leaf + COUNT] - slot);
  raw.f64[((leaf + ORDERS) >> 1) + slot] = probe.order;
  raw.u32[leaf + VALUES + slot] = probe.value;
  if (tree.tie !== NO_TIE) raw.i32[leaf + TIES + slot] = tie;
  raw.i32[leaf + COUNT]++;
  tree.size++;
  tree.version++;
}

/** In a multimap, a neighbour often has the same key, and then the same block serves. */
function blockFor(tree: Tree, probe: Probe): number {
  const { f64, i32, u32 } = tree.memory.raw();
  const { leaf } = tree;
  const end = tree.ordersValues && leaf !== 0 ? Math.min(tree.slot + 1, i32[leaf + COUNT]) : 0;
  for (let slot = Math.max(tree.slot - 1, 0); slot < end; slot++) {
    const block = i32[leaf + TIES + slot];
    if (f64[((leaf + ORDERS) >> 1) + slot] === probe.order && probe.compareBlock(u32, block) === 0)
      return tree.blocks.retain(block);
  }
  return tree.blocks.create(probe);
}

/** Leaves `tree.leaf` and `tree.slot` on the probe's place in a leaf that has room. All the pages are taken first. */
function makeRoom(tree: Tree, probe: Probe, tie: number): void {
  const { i32 } = tree.memory.raw();
  let level = tree.height;
  while (level > 0 && i32[tree.pathNodes[level - 1] + COUNT] === SLOTS) level--;
  try {
    checkStackRoom();
    tree.leaves.reserve(1);
    tree.inner.reserve(tree.root === 0 ? 0 : tree.height - level + (level === 0 ? 1 : 0));
  } catch (error) {
    if (tree.tie === BLOCK) tree.blocks.release(tie);
    tree.trim();
    throw error;
  }

  const raw = tree.memory.raw();
  if (tree.root === 0) {
    tree.root = tree.leaf = createNode(raw, tree.leaves);
    return;
  }
  if (level === 0) {
    growRoot(tree, raw);
    level = 1;
  }
  // From the top down, so that each node's parent has room for its new half.
  for (; level <= tree.height; level++) {
    tree.seek(probe);
    split(tree, raw, tree.pathNodes[level - 1], tree.pathSlots[level - 1], level < tree.height);
  }
  tree.seek(probe);
}

export function createNode({ i32 }: RawArrays, pages: NodePages): number {
  const node = pages.take();
  i32[node + COUNT] = i32[node + NEXT] = i32[node + PREVIOUS] = 0;
  i32[node + SEAL] = node ^ SEAL_MASK;
  return node;
}

function growRoot(tree: Tree, raw: RawArrays): void {
  const root = createNode(raw, tree.inner);
  raw.i32[root + tree.children] = tree.root;
  raw.i32[root + COUNT] = 1;
  tree.root = root;
  tree.height++;
}

/** Splits the child in that slot of `parent`. */
function split(tree: Tree, raw: RawArrays, parent: number, slot: number, isInner: boolean): void {
  const { i32 } = raw;
  const left = i32[parent + tree.children + slot];
  const right = createNode(raw, isInner ? tree.inner : tree.leaves);
  moveSlots(tree, raw, isInner, left, HALF, right, 0, HALF);
  if (!isInner) {
    const next = i32[left + NEXT];
    if (next !== 0) i32[next + PREVIOUS] = right;
    i32[right + NEXT] = next;
    i32[right + PREVIOUS] = left;
    i32[left + NEXT] = right;
  }
  copySlots(tree, raw, true, parent, slot + 1, parent, slot + 2, i32[parent + COUNT] - slot - 1);
  i32[parent + COUNT]++;
  setBound(tree, raw, parent, slot + 1, right);
}
