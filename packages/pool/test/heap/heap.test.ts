import { createHeap, NULL, struct, tail, u8, u32, utf8 } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  BAD_SIZES,
  codeOf,
  exhaust,
  expectNoOverlap,
  isFilled,
  KiB,
  MiB,
  NOT_NUMBERS,
  smallMemory,
  thrown,
  times,
} from "../support.js";

test("sizes around every power of two get aligned blocks of their own, and sizeOf is exact", () => {
  const heap = createHeap(smallMemory(128 * MiB));
  const sizes = times(18, (power) => [2 ** power - 1, 2 ** power, 2 ** power + 1, 3 * 2 ** power]).flat();
  const blocks = [];
  for (const align of [undefined, 1, 16, 128, 4096, heap.memory.pageSize]) {
    for (const size of [...sizes, ...sizes]) {
      const block = heap.allocUnsafe(size, align);
      expect([block % Math.max(align ?? 8, 8), heap.sizeOf(block)]).toEqual([0, size]);
      blocks.push([block, size]);
    }
  }
  expectNoOverlap(blocks);
  expect(heap.stats()).toMatchObject({
    live: blocks.length,
    liveBytes: blocks.reduce((sum, [, size]) => sum + size, 0),
  });
});

test.each([1, 7, 129, 5000, 100_000])("a reused block of %i bytes is zeroed", (size) => {
  const memory = smallMemory();
  const { alloc, tryAlloc, free } = createHeap(memory);
  const block = alloc(size);
  for (const again of [alloc, tryAlloc]) {
    memory.bytes(block, size).fill(7);
    free(block);
    expect(again(size)).toBe(block);
    expect(isFilled(memory, block, size, 0)).toBe(true);
  }
});

test("a heap takes no page until it allocates, and then one", () => {
  const heap = createHeap(smallMemory());
  expect(heap.stats()).toEqual({ live: 0, liveBytes: 0, reservedBytes: 0 });
  heap.alloc(10);
  expect(heap.stats()).toEqual({ live: 1, liveBytes: 10, reservedBytes: heap.memory.pageSize });
});

test("bad sizes and alignments are refused, never wrapped", () => {
  const heap = createHeap(smallMemory());
  const block = heap.alloc(8);
  const before = heap.stats();
  for (const alloc of [heap.alloc, heap.tryAlloc, heap.allocUnsafe, (size) => heap.realloc(block, size)]) {
    for (const size of BAD_SIZES) expect(() => alloc(size)).toThrow(RangeError);
    for (const size of [undefined, ...NOT_NUMBERS]) expect(() => alloc(size)).toThrow(TypeError);
  }
  for (const align of [0, 3, 2 * heap.memory.pageSize, ...BAD_SIZES]) {
    expect(() => heap.alloc(8, align)).toThrow(RangeError);
  }
  expect(heap.stats()).toEqual(before);
});

test("a destructor is refused, since a heap would never run it", () => {
  const heap = createHeap(smallMemory());
  expect(() => heap.of(struct("Cell", { value: u32 }), { destroy() {} })).toThrow(/takes no options/);
});

test("a size that cannot fit is out of memory", () => {
  const heap = createHeap(smallMemory(), { name: "scratch" });
  const bytes = heap.of(struct("Bytes", { rest: tail(u8) }));
  for (const size of [MiB, 2 ** 31, 2 ** 32 - 1, 2 ** 32]) {
    expect(heap.tryAlloc(size)).toBe(NULL);
    expect(codeOf(() => heap.allocUnsafe(size))).toBe("ERR_OUT_OF_MEMORY");
    expect(thrown(() => heap.alloc(size)).message).toMatch(new RegExp(`heap "scratch".* ${size} `));
  }
  expect(bytes.tryAlloc({}, MiB)).toBe(NULL);
  expect(codeOf(() => bytes.alloc({}, MiB))).toBe("ERR_OUT_OF_MEMORY");
});

test("emptied chunks serve any other size, with no call from the user", () => {
  const heap = createHeap(smallMemory());
  const room = MiB - heap.memory.pageSize;
  for (const size of [64, 4096, 128, room, 1024]) {
    const blocks = exhaust(() => heap.tryAlloc(size));
    expect(blocks).toHaveLength(room / size);
    for (const block of blocks) heap.free(block);
  }
  expect(createHeap(heap.memory).tryAlloc(room)).not.toBe(NULL);
});

test.each([
  ["small sizes", 4 * KiB, 2000],
  ["small and large sizes", 200 * KiB, 200],
])("the footprint levels off under a steady mix of %s", (_, most, count) => {
  const heap = createHeap(smallMemory(256 * MiB));
  const random = fc.sample(fc.noBias(fc.nat()), 10_007);
  let turn = 0;
  const next = (limit) => (random[turn % random.length] + turn++) % limit;
  const blocks = times(count, () => heap.allocUnsafe(next(most)));
  const peaks = times(4, () => {
    for (let step = 0; step < 40_000; step++) {
      const index = next(count);
      heap.free(blocks[index]);
      blocks[index] = heap.allocUnsafe(next(most));
    }
    return heap.memory.stats().peakBytes;
  });
  expect(peaks[3]).toBeLessThan(1.1 * peaks[0]);
  expect(peaks[3]).toBeLessThan(2 * heap.stats().liveBytes);
});

test("an init that throws changes nothing, wherever in a chunk it falls", () => {
  const Note = struct("Note", { id: u32, name: utf8(4), rest: tail(u8) });
  for (const length of [4000, 70_000]) {
    const [heap, twin] = times(2, () => createHeap(smallMemory(4 * MiB)));
    const [notes, twinNotes] = [heap.of(Note), twin.of(Note)];
    for (let id = 0; id < 20; id++) {
      expect(() => notes.alloc({ id, name: "too long" }, length)).toThrow(RangeError);
      expect(heap.stats()).toEqual(twin.stats());
      expect(notes.alloc({ id }, length)).toBe(twinNotes.alloc({ id }, length));
    }
  }
});

test("a disposed heap gives its pages back and refuses work, though another heap has them now", () => {
  const memory = smallMemory();
  const Cell = struct("Cell", { value: u32 });
  const heap = createHeap(memory);
  const cells = heap.of(Cell);
  const block = heap.alloc(8);
  heap.alloc(100_000);
  heap[Symbol.dispose]();
  expect(heap.stats()).toEqual({ live: 0, liveBytes: 0, reservedBytes: 0 });
  const next = createHeap(memory);
  expect(next.alloc(8)).toBe(block);
  heap.dispose();
  const uses = [heap.alloc, heap.tryAlloc, heap.free, heap.sizeOf].map((use) => () => use(block));
  uses.push(
    cells.alloc,
    () => heap.realloc(block, 16),
    () => heap.of(Cell),
  );
  expect(new Set(uses.map(codeOf))).toEqual(new Set(["ERR_DISPOSED"]));
  expect([heap.has(block), next.has(block)]).toEqual([false, true]);
});
