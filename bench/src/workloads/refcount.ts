import { ref, struct } from "@offheap/pool";
import { createRefCounter, type Rc } from "@offheap/refcount";
import type { Benchmark } from "../harness/benchmark.js";
import { type Trees, treesBenchmark } from "./shared/trees.js";
import { warmMemory } from "./shared/warm.js";

type Tree = Rc<"Node">;

function countedTrees(): Trees<Tree> {
  const counter = createRefCounter(warmMemory());
  const nodes = counter.of(struct("Node", { right: ref("Node"), left: ref("Node") }));

  function build(depth: number): Tree {
    if (depth === 0) return nodes.alloc();
    const left = build(depth - 1);
    const right = build(depth - 1);
    const tree = nodes.alloc({ left, right });
    counter.release(left);
    counter.release(right);
    return tree;
  }

  function count(tree: Tree): number {
    const { left, right } = nodes.view(tree);
    return left ? 1 + count(left) + count(right as Tree) : 1;
  }

  function once(depth: number): number {
    const tree = build(depth);
    const nodeCount = count(tree);
    counter.release(tree);
    return nodeCount;
  }

  return { once, keep: build, count };
}

export const benchmarks: Benchmark[] = [treesBenchmark("trees-counted", "counted by hand", countedTrees, 1.8)];
