import { createPool, type Handle, ptr, struct } from "@offheap/pool";
import { type Benchmark, PEAK } from "../benchmark.js";
import { binaryTrees, objectTrees, type Trees } from "../trees-work.js";
import { warmMemory } from "../warm.js";

type Tree = Handle<"Node">;

function poolTrees(): Trees<Tree> {
  const nodes = createPool(warmMemory(), struct("Node", { right: ptr("Node"), left: ptr("Node") }));

  function build(depth: number): Tree {
    return depth === 0 ? nodes.alloc() : nodes.alloc({ left: build(depth - 1), right: build(depth - 1) });
  }

  function count(tree: Tree): number {
    const { left, right } = nodes.view(tree);
    return left ? 1 + count(left) + count(right as Tree) : 1;
  }

  function free(tree: Tree): void {
    const { left, right } = nodes.view(tree);
    nodes.free(tree);
    if (left) {
      free(right as Tree);
      free(left);
    }
  }

  function once(depth: number): number {
    const tree = build(depth);
    const nodeCount = count(tree);
    free(tree);
    return nodeCount;
  }

  return { once, keep: build, count };
}

export const benchmarks: Benchmark[] = [
  {
    name: "trees-pool",
    title: "binary-trees, depth 18, each node freed by hand",
    contenders: {
      offheap: { run: (scale) => binaryTrees(poolTrees(), scale) },
      objects: { run: (scale) => binaryTrees(objectTrees, scale) },
    },
    targets: [
      { metric: "ms", ours: "offheap", peer: "objects", atLeast: 1 },
      { metric: PEAK, ours: "offheap", peer: "objects", atLeast: 3 },
    ],
  },
];
