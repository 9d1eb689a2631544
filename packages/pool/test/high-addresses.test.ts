import { createHeap, createPool, NULL, ptr, struct } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, exhaust, GiB, KiB, memoryFrom, smallMemory, times } from "./support.js";

const TOP = 4 * GiB;

test.each([
  ["across 2^31", 2 * GiB - 32 * KiB, 4096],
  ["up to the last byte", TOP - 64 * KiB, 4096],
  ["up to the last byte, growing", TOP - 64 * KiB, undefined],
])("a pool allocates, links, walks and frees %s", (_, start, capacity) => {
  const pool = createPool(memoryFrom(start), struct("Link", { next: ptr("Link") }), { align: 16, capacity });
  let next = NULL;
  const blocks = exhaust(() => {
    next = pool.tryAlloc({ next });
    return next;
  });
  expect(blocks).toEqual(times(4096, (index) => start + 16 * index));
  expect([...pool]).toEqual(blocks);
  expect(blocks.map((block) => pool.view(block).next)).toEqual([NULL, ...blocks.slice(0, -1)]);

  const last = blocks.at(-1);
  const weak = pool.weak(last);
  expect(pool.upgrade(weak)).toBe(last);
  expect(codeOf(() => pool.free(last | 0))).toBe("ERR_INVALID_HANDLE");
  for (const block of blocks) pool.free(block);
  expect(codeOf(() => pool.free(last))).toBe("ERR_DOUBLE_FREE");
  expect(exhaust(pool.tryAlloc)).toEqual(blocks.toReversed());
  expect(pool.upgrade(weak)).toBe(NULL);
  pool.clear();
  pool.trim();
  expect(exhaust(pool.tryAlloc)).toEqual(blocks);
});

test.each([8, 128 * KiB])("a heap hands out blocks of %i bytes up to the last byte", (size) => {
  const memory = memoryFrom(TOP - 128 * KiB);
  const heap = createHeap(memory);
  const last = exhaust(() => heap.tryAlloc(size)).at(-1);
  expect([last + size, heap.sizeOf(last)]).toEqual([TOP, size]);
  memory.bytes(TOP - 1, 1)[0] = 7;
  heap.free(last);
  expect(codeOf(() => heap.free(last))).toBe("ERR_DOUBLE_FREE");
  expect(heap.alloc(size)).toBe(last);
  expect(memory.bytes(TOP - 1, 1)[0]).toBe(0);
});

test("one block may be larger than 2 GiB", () => {
  const memory = smallMemory(TOP);
  for (const create of [createHeap, () => createPool(memory, 3 * GiB)]) {
    using allocator = create(memory);
    const block = allocator.allocUnsafe(3 * GiB);
    expect(allocator.stats().reservedBytes).toBe(3 * GiB);
    expect(codeOf(() => allocator.free(block + 2 * GiB))).toBe("ERR_INVALID_HANDLE");
    allocator.free(block);
    expect(allocator.allocUnsafe(3 * GiB)).toBe(block);
  }
  const heap = createHeap(memory);
  expect(heap.sizeOf(heap.realloc(heap.allocUnsafe(3 * GiB), 3 * GiB + 1))).toBe(3 * GiB + 1);
});
