import type { SnapshotReader, SnapshotWriter } from "@offheap/pool";
import { Cursor } from "./cursor.js";
import { createNode } from "./insert.js";
import { finish } from "./key-types.js";
import {
  AFTER,
  BEFORE,
  BLOCK,
  COUNT,
  DISTANCE,
  LENGTH_MASK,
  MIN_SLOTS,
  NEXT,
  ORDERS,
  PREVIOUS,
  SLOTS,
  TIES,
  VALUES,
} from "./layout.js";
import type { NodePages } from "./node-pages.js";
import type { Probe } from "./probe.js";
import { setBound } from "./slots.js";
import type { Tree } from "./tree.js";

// Nothing points into a tree, so only its pairs are saved, in order. It is built again from the leaves up.

const order = /* @__PURE__ */ new Float64Array(1);
const orderWords = /* @__PURE__ */ new Int32Array(order.buffer);

export function savePairs(tree: Tree, writer: SnapshotWriter): void {
  const cursor = new Cursor(tree);
  const { at } = cursor;
  cursor.begin(false);
  at.toEnd(BEFORE);
  cursor.end.toEnd(AFTER);
  writer.word(tree.size);
  writer.word(tree.leaves.count);
  while (cursor.next()) {
    writer.word(at.value);
    if (tree.tie === BLOCK) {
      writer.word(at.length);
      for (let word = 0; 4 * word < at.length; word++) writer.word(at.words[word]);
      continue;
    }
    order[0] = at.order;
    const high = orderWords[1];
    writer.word(orderWords[0]);
    writer.word(high);
    if (tree.tie === DISTANCE) writer.word(at.distance);
  }
}

function readPair(tree: Tree, probe: Probe, reader: SnapshotReader): void {
  probe.value = reader.word();
  if (tree.tie === BLOCK) {
    probe.length = reader.word();
    reader.check(probe.length <= LENGTH_MASK);
    const words = probe.reserve(2 + (probe.length >> 2));
    words[0] = words[1] = 0;
    for (let word = 0; 4 * word < probe.length; word++) words[word] = reader.word();
    finish(probe);
    return;
  }
  const low = reader.word();
  orderWords[1] = reader.word();
  orderWords[0] = low;
  probe.order = order[0];
  if (tree.tie === DISTANCE) probe.distance = reader.word() | 0;
  reader.check(tree.tie === DISTANCE ? Number.isInteger(probe.order) : !Number.isNaN(probe.order));
}

/** How many of `total` things the node at `index` gets, when `nodes` share them evenly. */
function shareOf(total: number, nodes: number, index: number): number {
  return Math.floor(total / nodes) + (index < total % nodes ? 1 : 0);
}

function addNode(tree: Tree, pages: NodePages, count: number): number {
  const raw = tree.memory.raw();
  const node = createNode(raw, pages);
  raw.i32[node + COUNT] = count;
  return node;
}

function restoreLeaves(tree: Tree, size: number, leaves: number, reader: SnapshotReader): void {
  const raw = tree.memory.raw();
  const { f64, i32, u32 } = raw;
  const probe = tree.createProbe();
  /** Where the pair before this one is. */
  let lastLeaf = 0;
  let lastSlot = 0;
  for (let index = 0; index < leaves; index++) {
    const leaf = addNode(tree, tree.leaves, shareOf(size, leaves, index));
    i32[leaf + PREVIOUS] = lastLeaf;
    if (lastLeaf !== 0) i32[lastLeaf + NEXT] = leaf;
    for (let slot = 0; slot < i32[leaf + COUNT]; lastLeaf = leaf, lastSlot = slot++) {
      readPair(tree, probe, reader);
      reader.check(lastLeaf === 0 || probe.compare(raw, lastLeaf, lastSlot) > 0);
      f64[((leaf + ORDERS) >> 1) + slot] = probe.order;
      u32[leaf + VALUES + slot] = probe.value;
      if (tree.tie === DISTANCE) i32[leaf + TIES + slot] = probe.distance;
      if (tree.tie !== BLOCK) continue;
      const last =
        lastLeaf !== 0 && f64[((lastLeaf + ORDERS) >> 1) + lastSlot] === probe.order
          ? i32[lastLeaf + TIES + lastSlot]
          : 0;
      i32[leaf + TIES + slot] =
        last !== 0 && probe.compareBlock(u32, last) === 0 ? tree.blocks.retain(last) : tree.blocks.create(probe);
    }
  }
}

/** The tree gets as many leaves as it had, so that they need no more pages, and has room for inserts. */
export function restorePairs(tree: Tree, reader: SnapshotReader): void {
  const size = reader.word();
  const leaves = Math.max(Math.min(reader.word(), Math.floor(size / MIN_SLOTS)), Math.ceil(size / SLOTS));
  if (size === 0) return;
  // The keys' heap takes more than it needs while it can, so the nodes get their pages first.
  tree.leaves.reserve(leaves);
  let inner = 0;
  for (let nodes = leaves; nodes > 1; inner += nodes) nodes = Math.ceil(nodes / SLOTS);
  tree.inner.reserve(inner);
  restoreLeaves(tree, size, leaves, reader);

  const raw = tree.memory.raw();
  let below = tree.leaves;
  let height = 0;
  for (let children = leaves, child = 0; children > 1; height++, below = tree.inner) {
    const nodes = Math.ceil(children / SLOTS);
    const first = tree.inner.count;
    for (let index = 0; index < nodes; index++) {
      const node = addNode(tree, tree.inner, shareOf(children, nodes, index));
      for (let slot = 0; slot < raw.i32[node + COUNT]; slot++) {
        // The slots down the left edge have no bound.
        if (index === 0 && slot === 0) raw.i32[node + tree.children] = below.nodeAt(child++);
        else setBound(tree, raw, node, slot, below.nodeAt(child++));
      }
    }
    children = nodes;
    child = first;
  }
  tree.root = below.nodeAt(below.count - 1);
  tree.height = height;
  tree.size = size;
  tree.version++;
}
