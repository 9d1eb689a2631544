import { type Benchmark, PEAK, type Sample } from "../../harness/benchmark.js";
import { milliseconds } from "../../harness/measure.js";
import { ALLOCATION_SLOWDOWN } from "./targets.js";

/** One way to hold binary trees. A tree of depth 0 is one node. */
export interface Trees<Tree> {
  /** Builds a tree, counts its nodes and lets it go. */
  once(depth: number): number;
  /** Builds a tree that lives to the end. */
  keep(depth: number): Tree;
  count(tree: Tree): number;
}

/** The binary-trees program of the Computer Language Benchmarks Game, at depth 18. */
export function binaryTrees<Tree>(trees: Trees<Tree>, scale: number): Sample {
  const maxDepth = 18 + Math.round(Math.log2(scale));
  let checksum = 0;
  const ms = milliseconds(() => {
    checksum += trees.once(maxDepth + 1);
    const longLived = trees.keep(maxDepth);
    for (let depth = 4; depth <= maxDepth; depth += 2) {
      for (let left = 1 << (maxDepth - depth + 4); left > 0; left--) checksum += trees.once(depth);
    }
    checksum += trees.count(longLived);
  });
  return { checksum, metrics: { ms } };
}

interface Node {
  left: Node | null;
  right: Node | null;
}

function build(depth: number): Node {
  return depth === 0 ? { left: null, right: null } : { left: build(depth - 1), right: build(depth - 1) };
}

function count({ left, right }: Node): number {
  return left === null ? 1 : 1 + count(left) + count(right as Node);
}

export const objectTrees: Trees<Node> = { once: (depth) => count(build(depth)), keep: build, count };

/** An allocator's trees beside plain objects. It should be `atLeast` times as fast, in a third of their memory. */
export function treesBenchmark<Tree>(name: string, how: string, ours: () => Trees<Tree>, atLeast: number): Benchmark {
  return {
    name,
    title: `binary-trees, depth 18, ${how}`,
    time: "ms",
    contenders: {
      offheap: { run: (scale) => binaryTrees(ours(), scale) },
      objects: { run: (scale) => binaryTrees(objectTrees, scale) },
    },
    targets: [
      { metric: "ms", ours: "offheap", peer: "objects", atLeast },
      { metric: PEAK, ours: "offheap", peer: "objects", atLeast: 3 },
    ],
    againstAtMost: ALLOCATION_SLOWDOWN,
  };
}
