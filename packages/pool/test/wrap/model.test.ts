import { createMap } from "@offheap/map";
import { createHeap, createPool } from "@offheap/pool";
import { createScopeStack } from "@offheap/scope-stack";
import fc from "fast-check";
import { expect, it } from "vitest";
import { expectSound } from "../../../../test/support/index.js";
import { expectNoOverlap, isFilled, KiB } from "../support.js";
import { MODULES, wrapped } from "./module.js";

const SLOT = 9000;
const size = fc.oneof(fc.nat(200), fc.nat(20 * KiB), fc.nat(150 * KiB));

/** The model lists the live blocks. Each is filled with a byte of its own. */
function remember(model, { memory }, kind, address, bytes) {
  const block = { kind, address, bytes, byte: 1 + (model.serial++ % 150), depth: model.depth };
  memory.bytes(address, bytes).fill(block.byte);
  model.blocks.add(block);
}

function allocate(kind, model, real, bytes) {
  const address = kind === "pool" ? real.pool.alloc() : real[kind].alloc(bytes);
  expect(isFilled(real.memory, address, bytes, 0)).toBe(true);
  remember(model, real, kind, address, bytes);
}

function pick(model, index, isWanted) {
  const blocks = [...model.blocks].filter(isWanted);
  return blocks[index % blocks.length];
}

function expectIntact({ blocks }, memory) {
  expect([...blocks].filter(({ address, bytes, byte }) => !isFilled(memory, address, bytes, byte))).toEqual([]);
}

const STEPS = {
  poolAlloc: (model, real) => allocate("pool", model, real, SLOT),
  heapAlloc: (model, real, bytes) => allocate("heap", model, real, bytes),
  stackAlloc: (model, real, bytes) => allocate("stack", model, real, bytes),
  free(model, real, _, index) {
    const block = pick(model, index, ({ kind }) => kind !== "stack");
    expectIntact(model, real.memory);
    if (model.blocks.delete(block)) real[block.kind].free(block.address);
  },
  realloc(model, real, bytes, index) {
    const block = pick(model, index, ({ kind }) => kind === "heap");
    if (!block) return;
    const address = real.heap.realloc(block.address, bytes);
    expect(isFilled(real.memory, address, Math.min(bytes, block.bytes), block.byte)).toBe(true);
    model.blocks.delete(block);
    remember(model, real, "heap", address, bytes);
  },
  copy(model, { memory, stack }, _, index) {
    const block = pick(model, index, () => true);
    if (!block) return;
    const address = stack.copy(memory.bytes(block.address, block.bytes));
    model.blocks.add({ ...block, kind: "stack", address, depth: model.depth });
  },
  enter(model, { stack }) {
    model.depth = stack.enter();
  },
  leave(model, { memory, stack }) {
    expectIntact(model, memory);
    stack.leave();
    for (const block of model.blocks)
      if (block.kind === "stack" && block.depth === model.depth) model.blocks.delete(block);
    model.depth = model.depth - 1 || stack.enter();
  },
  set(model, { map }, bytes, index) {
    map.set("k".repeat(bytes), index);
    model.entries.set("k".repeat(bytes), index);
  },
  delete(model, { map }, _, index) {
    const key = [...model.entries.keys()][index % model.entries.size] ?? "absent";
    expect(map.delete(key)).toBe(model.entries.delete(key));
  },
  trim: (_, { pool }) => pool.trim(),
  grow: (_, { module }) => module.grow(),
};

/** How the module behaves during one step. */
const mood = fc.constantFrom("willing", "willing", "willing", "full", "throwing");

const command = fc.tuple(fc.constantFrom(...Object.keys(STEPS)), size, fc.nat(), mood).map((input) => ({
  check: () => true,
  toString: () => input.join(" "),
  run(model, real) {
    const [name, bytes, index, mood] = input;
    const { module, memory } = real;
    module.budget = mood === "full" ? 0 : Number.POSITIVE_INFINITY;
    module.failure = mood === "throwing" ? new Error("abort") : undefined;
    try {
      STEPS[name](model, real, bytes, index);
    } catch (error) {
      if (mood === "full" ? error.code !== "ERR_OUT_OF_MEMORY" : error !== module.failure) throw error;
    }
    expect(memory.stats().live).toBe(model.blocks.size + model.entries.size);
  },
}));

it.each(MODULES)("a pool, a heap, a map and a stack in %s behave as the model does", (_, options) => {
  const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns / 25);
  fc.assert(
    fc.property(fc.commands([command], { maxCommands: 100, size: "max" }), (commands) => {
      const { module, memory, expectCleanExit } = wrapped(options);
      const [pool, heap] = [createPool(memory, SLOT), createHeap(memory)];
      const [map, stack] = [createMap(memory), createScopeStack(memory)];
      const model = { blocks: new Set(), entries: new Map(), serial: 0, depth: stack.enter() };
      fc.modelRun(() => ({ model, real: { module, memory, pool, heap, map, stack } }), commands);

      expectIntact(model, memory);
      expectNoOverlap([...model.blocks].map(({ address, bytes }) => [address, bytes]));
      expect(new Map(map)).toEqual(model.entries);
      expectSound(memory);
      expectCleanExit();
    }),
    { numRuns },
  );
});
