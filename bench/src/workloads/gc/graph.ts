import { type Collector, createCollector, type Gc } from "@offheap/gc";
import { ref, struct, tail, u32 } from "@offheap/pool";
import type { Sample } from "../../harness/benchmark.js";
import { xorshift } from "../shared/random.js";
import { warmMemory } from "../shared/warm.js";

/**
 * Nodes in two doubly linked rings, `left`-`right` in the order of a table and `up`-`down` in a scattered order. Every
 * node is in cycles, and replacing one leaves as many live as before.
 */
export interface Graph {
  /** Puts a new node in the place of the one at each of `count` random indices. Returns the generator's state. */
  replace(count: number, state: number): number;
  /** Of the values, by a walk round the scattered ring. */
  sum(): number;
}

/** A prime, so that stepping by it visits every index. */
const STRIDE = 1_000_003;

interface Node {
  value: number;
  left: Node;
  right: Node;
  up: Node;
  down: Node;
}

export function objectGraph(size: number): Graph {
  const none = null as unknown as Node;
  const table = Array.from(
    { length: size },
    (_, value): Node => ({ value, left: none, right: none, up: none, down: none }),
  );
  table.forEach((node, index) => {
    node.right = table[(index + 1) % size];
    node.right.left = node;
    node.down = table[(index + STRIDE) % size];
    node.down.up = node;
  });

  return {
    replace(count, seed) {
      let state = seed;
      for (let i = 0; i < count; i++) {
        state = xorshift(state);
        const index = (state >>> 1) % size;
        const { value, left, right, up, down } = table[index];
        const node = { value: value + 1, left, right, up, down };
        table[index] = left.right = right.left = up.down = down.up = node;
      }
      return state;
    },
    sum() {
      let sum = 0;
      for (let i = 0, node = table[0]; i < size; i++, node = node.down) sum += node.value;
      return sum;
    },
  };
}

export function collectedGraph(size: number): Graph & { gc: Collector } {
  type Link = Gc<"Node">;
  const gc = createCollector(warmMemory(2 ** 31), { manualRoots: true });
  const link = ref("Node");
  const nodes = gc.of(struct("Node", { down: link, up: link, right: link, left: link, value: u32 }));
  const tables = gc.of(struct("Table", { nodes: tail(link) }));
  const table = tables.view(gc.retain(tables.alloc(undefined, size))).nodes;
  for (let value = 0; value < size; value++) table.set(value, nodes.alloc({ value }));
  for (let index = 0; index < size; index++) {
    const node = table.get(index) as Link;
    const right = table.get((index + 1) % size) as Link;
    const down = table.get((index + STRIDE) % size) as Link;
    nodes.view(node).right = right;
    nodes.view(right).left = node;
    nodes.view(node).down = down;
    nodes.view(down).up = node;
  }

  return {
    gc,
    replace(count, seed) {
      let state = seed;
      for (let i = 0; i < count; i++) {
        state = xorshift(state);
        const index = (state >>> 1) % size;
        const { value, left, right, up, down } = nodes.view(table.get(index) as Link);
        const node = nodes.alloc({ value: value + 1, left, right, up, down });
        table.set(index, node);
        nodes.view(left as Link).right = node;
        nodes.view(right as Link).left = node;
        nodes.view(up as Link).down = node;
        nodes.view(down as Link).up = node;
      }
      return state;
    },
    sum() {
      let sum = 0;
      let node = table.get(0) as Link;
      for (let i = 0; i < size; i++, node = nodes.view(node).down as Link) sum += nodes.view(node).value;
      return sum;
    },
  };
}

/** Replacements between two looks at the clock. */
const BATCH = 100;

/** The time of each batch, in milliseconds. */
function mutate(graph: Graph, replacements: number): Float64Array {
  const times = new Float64Array(Math.ceil(replacements / BATCH));
  let state = 1;
  let last = performance.now();
  for (let batch = 0; batch < times.length; batch++) {
    state = graph.replace(BATCH, state);
    const now = performance.now();
    times[batch] = now - last;
    last = now;
  }
  return times;
}

export function steadyMutation(graph: Graph, replacements: number): Sample {
  const times = mutate(graph, replacements).sort();
  const metrics = {
    "ns/op": (times.reduce((sum, time) => sum + time) * 1e6) / (times.length * BATCH),
    "99.9% ms": times[Math.floor(times.length * 0.999)],
    "worst stall ms": times[times.length - 1],
  };
  return { checksum: graph.sum(), metrics };
}
