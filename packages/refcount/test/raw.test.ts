import { NULL, struct, tail, u8, u16 } from "@offheap/pool";
import { expect, test } from "vitest";
import { BAD_SIZES, codeOf, expectSound, isFilled, KiB, MiB, NOT_NUMBERS, Node, setup } from "./support.js";

const SIZES = [0, 1, 7, 8, 9, 100, 16 * KiB - 8, 16 * KiB, 100 * KiB];

test.each(SIZES)("a raw block of %i bytes is zero, also when reused", (size) => {
  const { memory, counter } = setup();
  for (const alloc of [counter.alloc, counter.tryAlloc]) {
    const block = alloc(size);
    expect([counter.sizeOf(block), isFilled(memory, block, size, 0)]).toEqual([size, true]);
    memory.bytes(block, size).fill(7);
    counter.release(block);
  }
});

test("sizeOf gives a struct's size, with its tail", () => {
  const { counter, nodes } = setup();
  const Row = struct("Row", { kind: u8, cells: tail(u16) });
  expect(counter.sizeOf(nodes.alloc())).toBe(Node.size);
  expect(counter.sizeOf(counter.of(Row).alloc({}, 5))).toBe(Row.sizeWith(5));
});

test("realloc keeps the contents and zeroes the rest, between any two sizes", () => {
  const { memory, counter, live } = setup();
  for (const from of SIZES) {
    for (const to of SIZES) {
      const first = counter.realloc(NULL, from);
      memory.bytes(first, from).fill(7);
      const second = counter.realloc(first, to);
      expect([counter.sizeOf(second), counter.count(second), live()]).toEqual([to, 1, 1]);
      const third = counter.realloc(second, from + 1);
      const kept = Math.min(from, to);
      expect([isFilled(memory, third, kept, 7), isFilled(memory, third + kept, from + 1 - kept, 0)]).toEqual([
        true,
        true,
      ]);
      counter.release(third);
    }
  }
  expectSound(memory);
});

test("realloc ends the old handle and its weak references", () => {
  const { counter } = setup();
  const block = counter.alloc(10);
  const weak = counter.weak(block);
  expect(counter.realloc(block, 11)).toBe(block);
  expect(counter.upgrade(weak)).toBe(NULL);
  expect(counter.realloc(block, 1000)).not.toBe(block);
  expect(codeOf(() => counter.realloc(block, 8))).toBe("ERR_USE_AFTER_FREE");
});

test("a refused realloc leaves the block whole", () => {
  const { memory, counter, nodes } = setup();
  const block = counter.alloc(10);
  const weak = counter.weak(block);
  memory.bytes(block, 10).fill(7);
  expect(codeOf(() => counter.realloc(block, 2 * MiB))).toBe("ERR_OUT_OF_MEMORY");
  for (const call of [counter.alloc, counter.tryAlloc, (size) => counter.realloc(block, size)]) {
    for (const size of BAD_SIZES) expect(() => call(size)).toThrow(RangeError);
    for (const size of NOT_NUMBERS) expect(() => call(size)).toThrow(TypeError);
  }
  expect(counter.upgrade(weak)).toBe(block);
  expect(() => counter.realloc(block, 20)).toThrow("has 2 owners");
  expect(() => counter.realloc(nodes.alloc(), 20)).toThrow("is a Node");
  expect([counter.count(block), counter.sizeOf(block), isFilled(memory, block, 10, 7)]).toEqual([2, 10, true]);
});
