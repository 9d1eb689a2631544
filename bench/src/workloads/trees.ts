import { createPool, type Handle, ptr, struct } from "@offheap/pool";
import type { Benchmark } from "../harness/benchmark.js";
import { type Trees, treesBenchmark } from "./shared/trees.js";
import { warmMemory } from "./shared/warm.js";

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

export const benchmarks: Benchmark[] = [treesBenchmark("trees-pool", "each node freed by hand", poolTrees, 1)];
