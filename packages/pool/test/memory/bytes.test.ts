import { createHeap, createMemory } from "@offheap/pool";
import { expect, test } from "vitest";
import { BAD_SIZES, GiB, KiB, MiB, NOT_NUMBERS, smallMemory } from "../support.js";

test("a Memory is 256 MiB unless told, and rounds up to 64 KiB", () => {
  expect(createMemory().stats().maxBytes).toBe(256 * MiB);
  expect(smallMemory(1).stats().maxBytes).toBe(64 * KiB);
  expect(smallMemory(64 * KiB + 1).stats().maxBytes).toBe(128 * KiB);
  expect(smallMemory(4 * GiB).stats().maxBytes).toBe(4 * GiB);
});

test("a bad maxBytes is refused, and shown", () => {
  for (const maxBytes of [0, ...BAD_SIZES]) {
    expect(() => createMemory({ maxBytes })).toThrow(RangeError);
    expect(() => createMemory({ maxBytes })).toThrow(`got ${maxBytes}`);
  }
  for (const maxBytes of NOT_NUMBERS) expect(() => createMemory({ maxBytes })).toThrow(TypeError);
  for (const options of [MiB, null]) expect(() => createMemory(options)).toThrow(TypeError);
});

test("bytes and array lie on the memory itself, and copy does not", () => {
  const memory = smallMemory();
  const block = createHeap(memory).alloc(8);
  const bytes = memory.bytes(block, 8);
  memory.array(Uint32Array, block, 2).set([0x04030201, 0x08070605]);
  const copy = memory.copy(block, 8);
  expect([...bytes]).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  bytes.fill(0);
  expect([...copy]).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(copy.buffer.byteLength).toBe(8);
});

test("a byte view stays good while the Memory fills", () => {
  const memory = smallMemory(64 * MiB);
  const heap = createHeap(memory);
  const block = heap.alloc(4);
  const bytes = memory.bytes(block, 4);
  heap.alloc(60 * MiB);
  bytes[3] = 9;
  expect([...memory.copy(block, 4)]).toEqual([0, 0, 0, 9]);
});

test.each(["bytes", "copy", "readString"])("%s reaches the last byte, and refuses any range past it", (member) => {
  const read = smallMemory()[member];
  expect(read(MiB - 4, 4)).toHaveLength(4);
  expect(read(MiB, 0)).toHaveLength(0);
  expect(() => read(MiB - 4, 5)).toThrow(RangeError);
  expect(() => read(MiB + 1, 0)).toThrow(RangeError);
  for (const bad of BAD_SIZES) {
    expect(() => read(bad, 1)).toThrow(RangeError);
    expect(() => read(8, bad)).toThrow(RangeError);
  }
  for (const bad of [undefined, ...NOT_NUMBERS]) {
    expect(() => read(bad, 1)).toThrow(TypeError);
    expect(() => read(8, bad)).toThrow(TypeError);
  }
});

test("array counts elements, and checks the alignment and the type", () => {
  const memory = smallMemory();
  expect(memory.array(BigInt64Array, MiB - 16, 2)).toEqual(new BigInt64Array(2));
  expect(() => memory.array(Float64Array, MiB - 16, 3)).toThrow(RangeError);
  expect(() => memory.array(Float64Array, 12, 1)).toThrow(/multiple of 8, got 12/);
  for (const type of [Array, DataView, undefined, "Uint8Array"]) {
    expect(() => memory.array(type, 8, 1)).toThrow(TypeError);
  }
});

test("a negative address from WebAssembly means the unsigned one", () => {
  const memory = smallMemory(4 * GiB);
  memory.writeString(-8, "top", 3);
  expect(memory.readString(4 * GiB - 8, 3)).toBe("top");
  expect(memory.readCString(-8)).toBe("top");
  expect(memory.bytes(-(2 ** 31), 1).byteOffset).toBe(2 * GiB);
  expect(memory.array(Uint32Array, -4, 1).byteOffset).toBe(4 * GiB - 4);
  expect(() => memory.bytes(-1, 2)).toThrow(RangeError);
  expect(() => memory.bytes(-(2 ** 31) - 1, 1)).toThrow(RangeError);
});

test.each([
  ["enqueued", (view) => new ReadableStream({ type: "bytes", start: (controller) => controller.enqueue(view) })],
  ["read into", (view) => new Blob(["text"]).stream().getReader({ mode: "byob" }).read(view)],
  ["transferred", (view) => structuredClone(view, { transfer: [view.buffer] })],
])("a view that is %s cannot detach the memory", async (_, lend) => {
  const memory = smallMemory();
  const block = createHeap(memory).alloc(16);
  const earlier = memory.bytes(block, 16).fill(7);
  // Some hosts refuse the view and others copy it.
  await Promise.allSettled([(async () => lend(memory.bytes(block + 8, 8)))()]);
  expect(earlier).toHaveLength(16);
  expect(memory.copy(block, 1)[0]).toBe(7);
});
