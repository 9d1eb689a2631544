import { checkStackRoom, type RawArrays } from "@offheap/pool";
import { BLOCK, COUNT, MIN_SLOTS, NEXT, PREVIOUS, SEAL, SEAL_MASK, SLOTS, TIES } from "./layout.js";
import type { NodePages } from "./node-pages.js";
import { copySlots, moveSlots, setBound } from "./slots.js";
import type { Tree } from "./tree.js";

/** Removes the pair that `seek` has just found. It needs no memory. */
export function remove(tree: Tree): void {
  const raw = tree.memory.raw();
  const { leaf, slot } = tree;
  const count = raw.i32[leaf + COUNT] - 1;
  const block = tree.tie === BLOCK ? raw.i32[leaf + TIES + slot - 1] : 0;
  const reshapes = count < (tree.height === 0 ? 1 : MIN_SLOTS);
  if (reshapes) checkStackRoom();
  if (tree.size === 1) {
    tree.clear();
    return;
  }
  copySlots(tree, raw, false, leaf, slot, leaf, slot - 1, count + 1 - slot);
  raw.i32[leaf + COUNT] = count;
  tree.size--;
  tree.version++;
  if (reshapes) rebalance(tree, raw);
  if (block !== 0) tree.blocks.release(block);
}

/** Refills each node on the path that has too few slots from a neighbour, or merges the two. */
function rebalance(tree: Tree, raw: RawArrays): void {
  const { i32 } = raw;
  const freedLeaves: number[] = [];
  const freedInner: number[] = [];
  const oldBounds: number[] = [];
  for (let level = tree.height - 1, node = tree.leaf; level >= 0 && i32[node + COUNT] < MIN_SLOTS; level--) {
    const isInner = level < tree.height - 1;
    const parent = tree.pathNodes[level];
    const slot = Math.max(tree.pathSlots[level], 1);
    const left = i32[parent + tree.children + slot - 1];
    const right = i32[parent + tree.children + slot];
    const leftCount = tree.countOf(i32, left);
    const total = leftCount + tree.countOf(i32, right);
    if (tree.tie === BLOCK) oldBounds.push(i32[parent + TIES + slot]);
    if (total < SLOTS) {
      merge(tree, raw, isInner, parent, slot, left, right);
      (isInner ? freedInner : freedLeaves).push(right);
    } else {
      const half = total >> 1;
      if (leftCount > half) moveSlots(tree, raw, isInner, left, half, right, 0, leftCount - half);
      else moveSlots(tree, raw, isInner, right, 0, left, leftCount, half - leftCount);
      setBound(tree, raw, parent, slot, right);
    }
    node = parent;
  }
  if (i32[tree.root + COUNT] === 1) {
    freedInner.push(tree.root);
    tree.root = i32[tree.root + tree.children];
    tree.height--;
  }
  fillHoles(tree, raw, tree.leaves, freedLeaves);
  fillHoles(tree, raw, tree.inner, freedInner);
  // These may call a module's `free`, after which `raw` is no longer good.
  tree.trim();
  for (const block of oldBounds) tree.blocks.release(block);
}

function merge(
  tree: Tree,
  raw: RawArrays,
  isInner: boolean,
  parent: number,
  slot: number,
  left: number,
  right: number,
): void {
  const { i32 } = raw;
  moveSlots(tree, raw, isInner, right, 0, left, i32[left + COUNT], i32[right + COUNT]);
  const next = i32[right + NEXT];
  if (next !== 0) i32[next + PREVIOUS] = left;
  i32[left + NEXT] = next;
  copySlots(tree, raw, true, parent, slot + 1, parent, slot, --i32[parent + COUNT] - slot);
}

function fillHoles(tree: Tree, raw: RawArrays, pages: NodePages, holes: number[]): void {
  while (holes.length > 0) {
    const last = pages.nodeAt(--pages.count);
    const index = holes.indexOf(last);
    if (index >= 0) holes.splice(index, 1);
    else relocate(tree, raw, last, holes.pop() as number, pages.words);
  }
}

/** A search for the node's last key leads through the one slot that refers to it. */
function relocate(tree: Tree, raw: RawArrays, node: number, hole: number, words: number): void {
  const { i32 } = raw;
  const probe = tree.createProbe();
  tree.load(probe, raw, node, tree.countOf(i32, node) - 1);
  tree.seek(probe);
  for (let level = 0; level < tree.height; level++) {
    const link = tree.pathNodes[level] + tree.children + tree.pathSlots[level];
    if (i32[link] === node) i32[link] = hole;
  }
  if (tree.root === node) tree.root = hole;
  i32.copyWithin(hole, node, node + words);
  i32[hole + SEAL] = hole ^ SEAL_MASK;
  if (i32[hole + NEXT] !== 0) i32[i32[hole + NEXT] + PREVIOUS] = hole;
  if (i32[hole + PREVIOUS] !== 0) i32[i32[hole + PREVIOUS] + NEXT] = hole;
}
