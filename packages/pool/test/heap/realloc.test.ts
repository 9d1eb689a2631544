import { createHeap, NULL } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, hogPages, isFilled, MiB, smallMemory } from "../support.js";

const SIZES = [0, 1, 8, 100, 104, 5000, 65_536, 65_537, 100_000, 300_000];

test.each([8, 4096])("realloc keeps the contents and an alignment of %i, and new bytes are zero", (align) => {
  const memory = smallMemory(2 * MiB);
  for (const from of SIZES) {
    for (const to of SIZES) {
      using heap = createHeap(memory);
      const old = heap.alloc(from, align);
      memory.bytes(old, from).fill(7);
      heap.alloc(to, align);
      const block = heap.realloc(old, to);
      const kept = Math.min(from, to);
      expect([block % align, heap.sizeOf(block), heap.has(old)]).toEqual([0, to, block === old]);
      expect(isFilled(memory, block, kept, 7) && isFilled(memory, block + kept, to - kept, 0)).toBe(true);
      expect(heap.stats()).toMatchObject({ live: 2, liveBytes: 2 * to });
    }
  }
});

test.each([104, 100_000])("bytes cut from a block of %i do not come back when it grows again", (size) => {
  const heap = createHeap(smallMemory());
  const old = heap.alloc(size);
  heap.memory.bytes(old, size).fill(7);
  const block = heap.realloc(heap.realloc(old, size - 3), size);
  expect([...heap.memory.bytes(block + size - 4, 4)]).toEqual([7, 0, 0, 0]);
});

test("realloc of NULL allocates, and of a free or interior address is refused", () => {
  const heap = createHeap(smallMemory());
  const block = heap.realloc(NULL, 32);
  expect(heap.sizeOf(block)).toBe(32);
  expect(codeOf(() => heap.realloc(block + 8, 64))).toBe("ERR_INVALID_HANDLE");
  heap.free(block);
  expect(codeOf(() => heap.realloc(block, 64))).toBe("ERR_USE_AFTER_FREE");
  expect(codeOf(() => heap.sizeOf(block))).toBe("ERR_USE_AFTER_FREE");
});

test.each([100, 100_000])("a failed realloc leaves a block of %i bytes whole", (size) => {
  const memory = smallMemory();
  const heap = createHeap(memory);
  const block = heap.alloc(size);
  memory.bytes(block, size).fill(7);
  hogPages(memory);
  const before = heap.stats();
  for (const bytes of [2 * size, 2 ** 32]) expect(codeOf(() => heap.realloc(block, bytes))).toBe("ERR_OUT_OF_MEMORY");
  expect([heap.sizeOf(block), isFilled(memory, block, size, 7), heap.stats()]).toEqual([size, true, before]);
});

function shrinkWhenFull(from, to) {
  const heap = createHeap(smallMemory());
  const old = heap.alloc(from);
  const makeRoom = hogPages(heap.memory);
  const block = heap.realloc(old, to);
  expect(heap.sizeOf(block)).toBe(to);
  makeRoom();
  return { heap, block };
}

test.each([
  [5000, 10],
  [65_536, 2],
  [300_000, 70_000],
  [300_000, 0],
])("%i bytes shrink to %i in a full Memory", (from, to) => {
  expect(shrinkWhenFull(from, to).heap.stats().liveBytes).toBe(to);
});

test("a block of 64 KiB shrinks to nothing in a full Memory", () => {
  expect(shrinkWhenFull(65_536, 0).heap.stats().liveBytes).toBe(0);
});

test("a large block that shrank in a full Memory may grow to a small size", () => {
  const { heap, block } = shrinkWhenFull(100_000, 10);
  heap.free(heap.realloc(block, 1000));
  const next = heap.alloc(1001);
  expect(heap.has(next)).toBe(true);
  expect(heap.sizeOf(next)).toBe(1001);
});

test("growing in small steps copies a bounded multiple of the final size", () => {
  const heap = createHeap(smallMemory(64 * MiB));
  const blocks = [heap.alloc(0), heap.alloc(0)];
  let copied = 0;
  // Two blocks grow in turn, so that each stands in the other's way.
  for (let size = 1000; size <= 4_000_000; size += 1000) {
    for (const [index, old] of blocks.entries()) {
      blocks[index] = heap.realloc(old, size);
      if (blocks[index] !== old) copied += size;
    }
  }
  expect(copied).toBeLessThan(10 * heap.stats().liveBytes);
});
