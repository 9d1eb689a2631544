import { createCollector, type Gc } from "@offheap/gc";
import { ref, struct } from "@offheap/pool";
import { type Benchmark, PEAK, type Sample } from "../harness/benchmark.js";
import { milliseconds, scaled } from "../harness/measure.js";
import { median } from "../harness/statistics.js";
import { collectedGraph, objectGraph, steadyMutation } from "./gc/graph.js";
import { xorshift } from "./shared/random.js";
import { type Trees, treesBenchmark } from "./shared/trees.js";
import { warmMemory } from "./shared/warm.js";

type Tree = Gc<"Node">;

function collectedTrees(): Trees<Tree> {
  const gc = createCollector(warmMemory());
  const nodes = gc.of(struct("Node", { right: ref("Node"), left: ref("Node") }));

  function build(depth: number): Tree {
    return depth === 0 ? nodes.alloc() : nodes.alloc({ left: build(depth - 1), right: build(depth - 1) });
  }

  function count(tree: Tree): number {
    const { left, right } = nodes.view(tree);
    return left ? 1 + count(left) + count(right as Tree) : 1;
  }

  return {
    once: (depth) => gc.scope(() => count(build(depth))),
    keep: (depth) => gc.scope(() => gc.retain(build(depth))),
    count,
  };
}

const NODES = 5_000_000;
const REPLACEMENTS = 20_000_000;
/** A replacement that takes longer than this has done a step of the collector's. */
const STEP_THRESHOLD_MS = 0.005;

/** The median of the steps that allocation drives, over two cycles or so, and the cost of a full collection. */
function scaling(size: number): Sample {
  const graph = collectedGraph(size);
  const steps: number[] = [];
  let last = performance.now();
  for (let i = 0, state = 1; i < 2 * size + 200_000; i++) {
    state = graph.replace(1, xorshift(state));
    const now = performance.now();
    if (now - last > STEP_THRESHOLD_MS) steps.push(now - last);
    last = now;
  }
  const full = median([0, 1, 2].map(() => milliseconds(graph.gc.collect)));
  return {
    checksum: graph.sum(),
    metrics: { "median step µs": median(steps) * 1e3, "collect() ns/node": (full * 1e6) / size },
  };
}

export const benchmarks: Benchmark[] = [
  treesBenchmark("trees-collected", "collected", collectedTrees, 1.6),
  {
    name: "graph",
    title: "A graph of 5 million live nodes, with 20 million replaced",
    time: "ns/op",
    runs: 3,
    contenders: {
      offheap: { run: (scale) => steadyMutation(collectedGraph(scaled(NODES, scale)), scaled(REPLACEMENTS, scale)) },
      objects: { run: (scale) => steadyMutation(objectGraph(scaled(NODES, scale)), scaled(REPLACEMENTS, scale)) },
    },
    targets: [
      { metric: "worst stall ms", ours: "offheap", peer: "objects", atLeast: 100 },
      { metric: "99.9% ms", ours: "offheap", peer: "objects" },
      { metric: "ns/op", ours: "offheap", peer: "objects", atLeast: 1.2 },
      { metric: PEAK, ours: "offheap", peer: "objects", atLeast: 3 },
    ],
  },
  {
    name: "graph-scaling",
    title: "The same graph at a tenth of the size. A ratio of 1 is the same step, and a linear collection",
    time: "collect() ns/node",
    ours: ["5,000,000", "500,000"],
    runs: 3,
    contenders: {
      "5,000,000": { run: (scale) => scaling(scaled(NODES, scale)), ownChecksum: true },
      "500,000": { run: (scale) => scaling(scaled(NODES / 10, scale)), ownChecksum: true },
    },
    targets: [
      { metric: "median step µs", ours: "5,000,000", baseline: "500,000", atMost: 1.25 },
      { metric: "collect() ns/node", ours: "5,000,000", baseline: "500,000", atMost: 1.3 },
    ],
  },
];
