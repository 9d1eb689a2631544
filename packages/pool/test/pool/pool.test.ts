import { createPool, f64, NULL, struct, u8, u32, utf8 } from "@offheap/pool";
import { expect, test } from "vitest";
import {
  ascending,
  BAD_SIZES,
  codeOf,
  exhaust,
  hogPages,
  isFilled,
  KiB,
  MiB,
  NOT_NUMBERS,
  smallMemory,
  thrown,
  times,
} from "../support.js";

const Item = struct("Item", { id: u32, name: utf8(4) });

test("a fresh pool allocates in ascending order, and then the last freed first", () => {
  const { alloc, free } = createPool(smallMemory(), 24);
  const blocks = times(5, alloc);
  expect(blocks).toEqual(times(5, (index) => blocks[0] + 24 * index));
  for (const index of [1, 3, 0]) free(blocks[index]);
  expect(times(4, alloc)).toEqual([blocks[0], blocks[3], blocks[1], blocks[4] + 24]);
});

test.each([
  [1, undefined, 8],
  [1, 1, 4],
  [9, 4, 12],
  [65, 64, 128],
  [struct("Byte", { a: u8 }), undefined, 4],
  [struct("Wide", { a: f64, b: u8 }), 1, 16],
  [Item, 4096, 4096],
])("blockSize is the size rounded up to the alignment, and to 4 (%#)", (type, align, blockSize) => {
  const pool = createPool(smallMemory(), type, { align });
  const [first, second] = [pool.alloc(), pool.alloc()];
  expect([pool.blockSize, second - first, first % (align ?? 4)]).toEqual([blockSize, blockSize, 0]);
});

test("alloc zeroes a whole reused block, and allocUnsafe does not", () => {
  const memory = smallMemory();
  for (const pool of [createPool(memory, 64), createPool(memory, 200), createPool(memory, Item, { align: 64 })]) {
    const block = pool.alloc();
    memory.bytes(block, pool.blockSize).fill(7);
    pool.free(block);
    expect(isFilled(memory, pool.allocUnsafe() + 8, pool.blockSize - 8, 7)).toBe(true);
    pool.free(block);
    expect(isFilled(memory, pool.alloc(), pool.blockSize, 0)).toBe(true);
  }
});

test("a pool takes no page until it allocates, and then one", () => {
  const memory = smallMemory();
  const pool = createPool(memory, 32);
  expect(pool.stats()).toEqual({ live: 0, capacity: 0, peak: 0, reservedBytes: 0 });
  pool.free(pool.alloc());
  expect(pool.stats()).toEqual({ live: 0, capacity: memory.pageSize / 32, peak: 1, reservedBytes: memory.pageSize });
});

test("a growing pool fills the Memory, says so, and stays usable", () => {
  const memory = smallMemory();
  const pool = createPool(memory, 64, { name: "cells" });
  const blocks = exhaust(pool.tryAlloc);
  expect(blocks).toHaveLength((MiB - memory.pageSize) / 64);
  expect([pool.alloc, pool.allocUnsafe].map(codeOf)).toEqual(["ERR_OUT_OF_MEMORY", "ERR_OUT_OF_MEMORY"]);
  expect(thrown(pool.alloc).message).toMatch(/pool "cells".*maxBytes/);
  pool.free(blocks[9]);
  expect(pool.alloc()).toBe(blocks[9]);
});

test("capacity reserves that many contiguous blocks at once, and keeps them", () => {
  const memory = smallMemory();
  const pool = createPool(memory, 40, { capacity: 1000 });
  pool.trim();
  hogPages(memory);
  const blocks = exhaust(pool.tryAlloc);
  expect(blocks).toEqual(times(1000, (index) => blocks[0] + 40 * index));
  expect(thrown(pool.alloc)).toMatchObject({ code: "ERR_OUT_OF_MEMORY", message: expect.stringContaining("capacity") });
  pool.clear();
  pool.trim();
  expect(exhaust(pool.tryAlloc)).toEqual(blocks);
});

test("a pool or block that cannot fit is refused, with nothing reserved", () => {
  const memory = smallMemory();
  for (const capacity of [MiB / 8 - 1, 2 ** 29, 2 ** 32]) {
    expect(codeOf(() => createPool(memory, 8, { capacity }))).toBe("ERR_OUT_OF_MEMORY");
  }
  for (const size of [MiB, 2 ** 31, 2 ** 32 - 1, 2 ** 32]) expect(createPool(memory, size).tryAlloc()).toBe(NULL);
  expect(memory.stats().usedBytes).toBe(0);
});

test("bad sizes and options are refused", () => {
  const memory = smallMemory();
  for (const [values, type] of [
    [[0, ...BAD_SIZES], RangeError],
    [NOT_NUMBERS, TypeError],
  ]) {
    for (const value of values) {
      expect(() => createPool(memory, value)).toThrow(type);
      expect(() => createPool(memory, 8, { capacity: value })).toThrow(type);
      expect(() => createPool(memory, 8, { align: value })).toThrow(type);
    }
  }
  for (const align of [3, 2 * memory.pageSize]) expect(() => createPool(memory, 8, { align })).toThrow(RangeError);
  for (const options of [null, 5, { name: 1 }, { destroy: "no" }]) {
    expect(() => createPool(memory, 8, options)).toThrow(TypeError);
  }
  expect(() => createPool(memory, u32)).toThrow(TypeError);
  expect(() => createPool(memory, 8).forEach()).toThrow(TypeError);
});

test("a walk is ascending, though a later chunk lies lower", () => {
  const memory = smallMemory();
  const earlier = createPool(memory, 8, { capacity: 10_000 });
  const pool = createPool(memory, 4 * KiB);
  const blocks = [pool.alloc()];
  earlier.dispose();
  blocks.push(...times(20, pool.alloc));
  expect(blocks).not.toEqual(ascending(blocks));
  const visited = [];
  pool.forEach((block) => void visited.push(block));
  expect([[...pool], visited]).toEqual([ascending(blocks), ascending(blocks)]);
});

test("a walk skips blocks that are freed during it", () => {
  const pool = createPool(smallMemory(), 8);
  const blocks = times(100, pool.alloc);
  const visited = [];
  for (const block of pool) {
    visited.push(block);
    pool.free(block);
    pool.free(block + 8);
  }
  expect(visited).toEqual(blocks.filter((_, index) => index % 2 === 0));
});

test("a walk does not stray into pages that went to another pool", () => {
  const memory = smallMemory();
  const pool = createPool(memory, 64);
  times(1000, pool.alloc);
  const walk = pool[Symbol.iterator]();
  walk.next();
  pool.clear();
  pool.trim();
  times(1000, createPool(memory, 64).alloc);
  expect(walk.next().done).toBe(true);
});

test("clear keeps the chunks, and trim gives back only the empty ones", () => {
  const memory = smallMemory();
  const pool = createPool(memory, 64);
  const blocks = times(2000, pool.alloc);
  const full = pool.stats();
  pool.clear();
  expect(pool.stats()).toEqual({ ...full, live: 0 });
  expect(blocks.some(pool.has)).toBe(false);
  expect(pool.alloc()).toBe(blocks[0]);
  pool.trim();
  expect(memory.stats().usedBytes).toBe(memory.pageSize);
  expect([...pool]).toEqual([blocks[0]]);
});

test("an init that throws changes nothing, wherever in a chunk it falls", () => {
  const [pool, twin] = times(2, () => createPool(smallMemory(), Item, { align: 4096 }));
  for (let id = 0; id < 40; id++) {
    expect(() => pool.alloc({ id, name: "too long" })).toThrow(RangeError);
    expect(() => pool.tryAlloc({ id, name: "too long" })).toThrow(RangeError);
    expect(pool.stats()).toEqual(twin.stats());
    expect(pool.memory.stats().usedBytes).toBe(twin.memory.stats().usedBytes);
    expect(pool.alloc({ id })).toBe(twin.alloc({ id }));
  }
});

test("a block allocated inside an init that throws is kept", () => {
  const pool = createPool(smallMemory(), Item);
  let inner = NULL;
  const init = {
    get id() {
      inner = pool.alloc({ id: 7 });
      throw new Error("halfway");
    },
  };
  expect(() => pool.alloc(init)).toThrow("halfway");
  expect([...pool]).toEqual([inner]);
  expect(pool.view(inner).id).toBe(7);
});

test("a disposed pool gives its pages back and refuses work, though another pool has them now", () => {
  const memory = smallMemory();
  for (const capacity of [undefined, 4]) {
    const pool = createPool(memory, 8, { capacity });
    const block = pool.alloc();
    pool[Symbol.dispose]();
    expect(memory.stats().usedBytes).toBe(0);
    using next = createPool(memory, 8);
    expect(next.alloc()).toBe(block);
    pool.dispose();
    const { alloc, tryAlloc, allocUnsafe, clear, trim } = pool;
    const uses = [
      alloc,
      tryAlloc,
      allocUnsafe,
      clear,
      trim,
      () => pool.free(block),
      () => pool.weak(block),
      () => [...pool],
    ];
    expect(new Set(uses.map(codeOf))).toEqual(new Set(["ERR_DISPOSED"]));
    expect([pool.has(block), next.has(block)]).toEqual([false, true]);
  }
});
