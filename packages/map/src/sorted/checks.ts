// What a sorted map tells the debugging tools. None of it reaches the release build.

import { OffheapError } from "@offheap/pool";
import type { OwnerChecks } from "@offheap/pool/debug";
import { BLOCK, MIN_SLOTS, NEXT, PREVIOUS, REFERENCES, TIES } from "./layout.js";
import type { Tree } from "./tree.js";

type Report = (address: number, what: string) => void;

function checkTree(tree: Tree, report: Report): void {
  const raw = tree.memory.raw();
  const { i32 } = raw;
  const references = new Map<number, number>();
  const found = { pairs: 0, leaves: 0, inner: 0 };
  /** Every key and bound is met in order. It is the last one, unless none has been met. */
  const last = tree.createProbe();
  let hasLast = false;
  let lastIsBound = false;
  let lastLeaf = 0;

  function checkSlot(node: number, slot: number, isBound: boolean): void {
    const order = hasLast ? last.compare(raw, node, slot) : -1;
    if (order > 0 || (order === 0 && !lastIsBound)) report(4 * node, `is a node whose slot ${slot} is out of order`);
    tree.load(last, raw, node, slot);
    hasLast = true;
    lastIsBound = isBound;
    const block = i32[node + TIES + slot];
    if (tree.tie === BLOCK) references.set(block, (references.get(block) ?? 0) + 1);
  }

  function checkNode(node: number, level: number): void {
    const count = tree.countOf(i32, node);
    const isInner = level < tree.height;
    if (count < (level > 0 ? MIN_SLOTS : isInner ? 2 : 1)) report(4 * node, `is a node with only ${count} slots`);
    for (let slot = 0; slot < count; slot++) {
      if (hasLast || !isInner) checkSlot(node, slot, isInner);
      if (isInner) checkNode(i32[node + tree.children + slot], level + 1);
    }
    found[isInner ? "inner" : "leaves"]++;
    if (isInner) return;
    if (i32[node + PREVIOUS] !== lastLeaf || (lastLeaf !== 0 && i32[lastLeaf + NEXT] !== node))
      report(4 * node, "is a leaf with a wrong link");
    found.pairs += count;
    lastLeaf = node;
  }

  if (tree.root !== 0) checkNode(tree.root, 0);
  const counted = JSON.stringify({ pairs: tree.size, leaves: tree.leaves.count, inner: tree.inner.count });
  if (counted !== JSON.stringify(found)) report(0, `counts ${counted}, but holds ${JSON.stringify(found)}`);
  for (const [block, count] of references) {
    if (i32[block + REFERENCES] < count)
      report(4 * block, `is a key with a count of ${i32[block + REFERENCES]}, but ${count} slots`);
  }
}

export function checksOf(tree: Tree): OwnerChecks {
  return {
    verify(report) {
      try {
        checkTree(tree, report);
      } catch (error) {
        if (!(error instanceof OffheapError)) throw error;
        report(0, "has a node or a key that was overwritten");
      }
    },
    forEachBlock(visit) {
      for (const pages of [tree.leaves, tree.inner]) {
        for (let index = 0; index < pages.count; index++) visit(4 * pages.nodeAt(index), 4 * pages.words);
      }
    },
  };
}
