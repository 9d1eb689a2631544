import { execFileSync } from "node:child_process";
import { loadSqlite } from "@offheap/example-sqlite/load";
import { f32, ptr, struct, wrapMemory } from "@offheap/pool";
import { createScopeStack, type Scoped, type ScopeStack } from "@offheap/scope-stack";
import {
  type Benchmark,
  COLLECTIONS,
  type Contender,
  type Loop,
  type NodeContender,
  PEAK,
} from "../harness/benchmark.js";
import { summing } from "./shared/summing.js";
import { ALLOCATION_SLOWDOWN } from "./shared/targets.js";
import { binaryTrees, objectTrees, type Trees } from "./shared/trees.js";
import { warmMemory } from "./shared/warm.js";

const TIME = "ns/scope";
const BATCH = 10_000;

/** Collections are counted for ten million scopes. */
function scopes(step: (i: number) => number): Loop {
  return { ...summing(BATCH, step), collectionsPer: 10_000_000 };
}

/** Stands for a call into the module: it writes to three blocks and reads them back. */
function useBlocks(i32: Int32Array, a: number, b: number, c: number, i: number): number {
  i32[a >>> 2] = i;
  i32[b >>> 2] = 1;
  i32[c >>> 2] = 2;
  return i32[a >>> 2] + i32[b >>> 2] + i32[c >>> 2];
}

function inModule(stepWith: (stack: ScopeStack, i32: Int32Array) => (i: number) => number): Contender {
  return {
    async run() {
      const { module, wasmMemory } = await loadSqlite();
      const stack = createScopeStack(wrapMemory(wasmMemory, { malloc: module._malloc, free: module._free }));
      // The first page is taken here, so the memory does not grow under the array.
      stack.scope(() => stack.alloc(1));
      return scopes(stepWith(stack, new Int32Array(wasmMemory.buffer)));
    },
  };
}

const small: Benchmark = {
  name: "stack-small",
  title: "a scope with three small allocations, inside sql.js",
  time: TIME,
  ours: ["enter/leave", "scope()"],
  contenders: {
    "enter/leave": inModule((stack, i32) => (i) => {
      stack.enter();
      try {
        return useBlocks(i32, stack.alloc(4), stack.alloc(16), stack.alloc(32), i);
      } finally {
        stack.leave();
      }
    }),
    "scope()": inModule(
      (stack, i32) => (i) => stack.scope(() => useBlocks(i32, stack.alloc(4), stack.alloc(16), stack.alloc(32), i)),
    ),
    "_malloc/_free": {
      async run() {
        const { module, wasmMemory } = await loadSqlite();
        const { _malloc, _free } = module;
        const i32 = new Int32Array(wasmMemory.buffer);
        return scopes((i) => {
          const a = _malloc(4);
          const b = _malloc(16);
          const c = _malloc(32);
          try {
            return useBlocks(i32, a, b, c, i);
          } finally {
            _free(c);
            _free(b);
            _free(a);
          }
        });
      },
    },
  },
  targets: [
    { metric: TIME, ours: "enter/leave", peer: "_malloc/_free", atLeast: 3 },
    { metric: TIME, ours: "scope()", peer: "_malloc/_free", atLeast: 2 },
    { metric: COLLECTIONS, ours: "enter/leave", below: 1 },
  ],
};

function useFloats(floats: Float32Array, i: number): number {
  floats[i & 511] = i;
  return floats[i & 511] + floats[(i + 1) & 511];
}

const array: Benchmark = {
  name: "stack-array",
  title: "a scope with a zeroed scratch array of 512 floats",
  time: TIME,
  contenders: {
    offheap: {
      run() {
        const stack = createScopeStack(warmMemory());
        return scopes((i) => stack.scope(() => useFloats(stack.array(Float32Array, 512).value, i)));
      },
    },
    structs: {
      run() {
        const stack = createScopeStack(warmMemory());
        const Sample = struct("Sample", { level: f32 });
        return scopes((i) =>
          stack.scope(() => {
            const samples = stack.array(Sample, 512).value;
            samples.get(i & 511).level = i;
            return samples.get(i & 511).level + samples.get((i + 1) & 511).level;
          }),
        );
      },
    },
    "new Float32Array": { run: () => scopes((i) => useFloats(new Float32Array(512), i)) },
  },
  targets: [
    { metric: TIME, ours: "offheap", peer: "new Float32Array", atLeast: 5 },
    { metric: TIME, ours: "structs", baseline: "offheap", atMost: 1.25 },
  ],
};

let cleaned = 0;
const clean = (): void => {
  cleaned++;
};

/** Runs in the Node that NODE_24 names, or in this one. */
function withDisposableStack(run: NodeContender["run"]): Contender {
  const execPath = process.env.NODE_24 ?? process.execPath;
  const missing = (): boolean => execFileSync(execPath, ["-p", "typeof DisposableStack"]).includes("undefined");
  return {
    run,
    execPath,
    unavailable: () => (missing() ? "run it on Node 24, or set NODE_24 to its path" : undefined),
  };
}

const defer: Benchmark = {
  name: "stack-defer",
  title: "a scope with three deferred clean-ups, on Node 24",
  time: TIME,
  contenders: {
    offheap: withDisposableStack(() => {
      const stack = createScopeStack(warmMemory());
      return scopes(() => {
        cleaned = 0;
        stack.scope(() => {
          stack.defer(clean);
          stack.defer(clean);
          stack.defer(clean);
        });
        return cleaned;
      });
    }),
    DisposableStack: withDisposableStack(() =>
      scopes(() => {
        cleaned = 0;
        const stack = new DisposableStack();
        try {
          stack.defer(clean);
          stack.defer(clean);
          stack.defer(clean);
        } finally {
          stack.dispose();
        }
        return cleaned;
      }),
    ),
  },
  targets: [{ metric: TIME, ours: "offheap", peer: "DisposableStack", atLeast: 1 }],
};

type Tree = Scoped<"Node">;

function stackTrees(): Trees<Tree> {
  const stack = createScopeStack(warmMemory());
  const nodes = stack.of(struct("Node", { right: ptr("Node"), left: ptr("Node") }));

  function build(depth: number): Tree {
    return depth === 0 ? nodes.alloc() : nodes.alloc({ left: build(depth - 1), right: build(depth - 1) });
  }

  function count(tree: Tree): number {
    const { left, right } = nodes.view(tree);
    return left ? 1 + count(left) + count(right as Tree) : 1;
  }

  stack.enter();
  return { once: (depth) => stack.scope(() => count(build(depth))), keep: build, count };
}

const trees: Benchmark = {
  name: "trees-stack",
  title: "binary-trees, depth 18, a scope for each tree",
  time: "ms",
  contenders: {
    offheap: { run: (scale) => binaryTrees(stackTrees(), scale) },
    objects: { run: (scale) => binaryTrees(objectTrees, scale) },
  },
  targets: [
    { metric: "ms", ours: "offheap", peer: "objects", atLeast: 1.5 },
    { metric: PEAK, ours: "offheap", peer: "objects" },
  ],
  againstAtMost: ALLOCATION_SLOWDOWN,
};

export const benchmarks: Benchmark[] = [small, array, defer, trees];
