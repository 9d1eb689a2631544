import { array, createHeap, createPool, f64, struct, tail, u8 } from "@offheap/pool";
import { createScopeStack } from "@offheap/scope-stack";
import { describe, expect, it } from "vitest";
import { KiB } from "../support.js";
import { MODULES, wrapped } from "./module.js";

const SIZE = 96 * KiB;
const pattern = Uint8Array.from({ length: SIZE }, (_, index) => index % 251);
const Fixed = struct("Fixed", { inner: struct("Inner", { data: array(u8, SIZE) }) });
const Tailed = struct("Tailed", { data: tail(u8) });

const scopeIn = (memory) => {
  const stack = createScopeStack(memory);
  stack.enter();
  return stack;
};

/** Each copies the SIZE bytes at `from`, and returns where to. */
const COPIES = {
  realloc: (_, from, heap) => heap.realloc(from, 20 * SIZE),
  "stack.copy of bytes": (memory, from) => scopeIn(memory).copy(memory.bytes(from, SIZE)),
  "stack.copy of floats": (memory, from) => scopeIn(memory).copy(memory.array(Float32Array, from, SIZE / 4)),
  "stack.copy of a DataView": (memory, from) => scopeIn(memory).copy(new DataView(memory.raw().buffer, from, SIZE)),
  "a pool's init": (memory, from) => createPool(memory, Fixed).alloc({ inner: { data: memory.bytes(from, SIZE) } }),
  "a pool's init from a view": (memory, from) => createPool(memory, Fixed).tryAlloc(memory.of(Fixed).view(from)),
  "a heap's init from a Buffer": (memory, from, heap) =>
    heap.of(Tailed).alloc({ data: Buffer.from(memory.raw().buffer, from, SIZE) }, SIZE) + Tailed.offsetOf("data"),
  "a stack's init": (memory, from) =>
    scopeIn(memory)
      .of(Fixed)
      .alloc({ inner: { data: memory.bytes(from, SIZE) } }),
  "an init of rows": (memory, from) => {
    const Rows = struct("Rows", { rows: array(array(u8, SIZE / 2), 2) });
    return createPool(memory, Rows).alloc({ rows: [0, SIZE / 2].map((at) => memory.bytes(from + at, SIZE / 2)) });
  },
};

describe.each(MODULES)("a copy within %s stays exact when it causes growth", (_, options) => {
  it.each(Object.keys(COPIES))("%s", (name) => {
    const { module, memory, expectCleanExit } = wrapped(options);
    const heap = createHeap(memory);
    const from = heap.alloc(SIZE);
    memory.bytes(from, SIZE).set(pattern);
    const before = module.wasm.buffer.byteLength;
    const to = COPIES[name](memory, from, heap);
    expect(module.wasm.buffer.byteLength).toBeGreaterThan(before);
    expect(Buffer.compare(memory.copy(to, SIZE), pattern)).toBe(0);
    expectCleanExit();
  });
});

it("refuses a source that growth has detached, and does not take it for an empty one", () => {
  const { module, memory } = wrapped();
  const heap = createHeap(memory);
  const stack = scopeIn(memory);
  const stale = memory.bytes(stack.alloc(8), 8);
  module.grow();
  expect(() => stack.copy(stale)).toThrow(TypeError);
  expect(() => heap.of(Tailed).alloc({ data: stale }, 8)).toThrow(TypeError);
  expect(memory.stats().live).toBe(1);
});

it("names the field whose values are too many", () => {
  const pool = createPool(wrapped().memory, struct("Pair", { both: array(f64, 2) }));
  expect(() => pool.alloc({ both: [1, 2, 3] })).toThrow("Pair.both has room for 2");
});
