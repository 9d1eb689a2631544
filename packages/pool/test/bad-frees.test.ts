import { createHeap, createPool, NULL } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { codeOf, MiB, smallMemory, thrown } from "./support.js";

describe.each([
  ["a pool of 24 bytes", 24, (memory, options) => createPool(memory, 24, options)],
  ["a pool of 256 bytes", 256, (memory, options) => createPool(memory, 256, options)],
  ["a heap's small block", 24, createHeap],
  ["a heap's large block", 70_000, createHeap],
])("%s", (_, size, create) => {
  test("refuses a double free, and names the allocator and the address", () => {
    const { alloc, free, has } = create(smallMemory(), { name: "mine" });
    const [first, second] = [alloc(size), alloc(size)];
    free(first);
    free(second);
    for (const block of [first, second]) {
      const error = thrown(() => free(block));
      expect([error.code, has(block)]).toEqual(["ERR_DOUBLE_FREE", false]);
      expect(error.message).toMatch(new RegExp(`"mine".*${block}`));
    }
    expect(new Set([alloc(size), alloc(size), alloc(size)]).size).toBe(3);
  });

  test("refuses a foreign block, and says whose it is", () => {
    const memory = smallMemory();
    const [mine, theirs] = [create(memory), create(memory, { name: "theirs" })];
    mine.alloc(size);
    const block = theirs.alloc(size);
    const error = thrown(() => mine.free(block));
    expect([error.code, mine.has(block), theirs.has(block)]).toEqual(["ERR_INVALID_HANDLE", false, true]);
    expect(error.message).toContain('"theirs"');
  });

  test("refuses an interior address and all that is no address, and ignores NULL", () => {
    const { alloc, free, has, stats } = create(smallMemory());
    const block = alloc(size);
    const before = stats();
    const interior = [1, 4, 8, 64, 16_384].filter((offset) => offset < size).map((offset) => block + offset);
    const wild = [8, MiB - 8, MiB, 2 ** 32 - 8, block + 0.5, block + 2 ** 32, block - 2 ** 32, -block, Number.NaN];
    for (const handle of [...interior, ...wild]) {
      expect([handle, has(handle), codeOf(() => free(handle))]).toEqual([handle, false, "ERR_INVALID_HANDLE"]);
    }
    for (const handle of [String(block), BigInt(block), [block], null, undefined, Symbol()]) {
      expect(has(handle)).toBe(false);
      expect(() => free(handle)).toThrow(TypeError);
    }
    free(NULL);
    expect([has(NULL), has(block), stats()]).toEqual([false, true, before]);
  });
});

test("a pool refuses the address just past a chunk's last block", () => {
  const pool = createPool(smallMemory(), 24, { capacity: 1 });
  const block = pool.alloc();
  expect(codeOf(() => pool.free(block + 24))).toBe("ERR_INVALID_HANDLE");
});

test("a block whose chunk was trimmed is still a double free", () => {
  const pool = createPool(smallMemory(), 24);
  const block = pool.alloc();
  pool.free(block);
  pool.trim();
  expect(codeOf(() => pool.free(block))).toBe("ERR_DOUBLE_FREE");
});

test("a disposed pool's block is foreign to a pool made later", () => {
  const memory = smallMemory();
  const old = createPool(memory, 24);
  const block = old.alloc();
  old.dispose();
  expect(codeOf(() => createPool(memory, 24).free(block))).toBe("ERR_INVALID_HANDLE");
});
