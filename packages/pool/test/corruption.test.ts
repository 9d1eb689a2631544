import { createHeap, createPool, NULL } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ascending, codeOf, exhaust, GiB, isFilled, KiB, memoryFrom, smallMemory, thrown, times } from "./support.js";

const SIZE = 3072;
const linkAt = (memory, block) => memory.array(Uint32Array, block, 1);

describe.each([
  ["a pool", (memory) => createPool(memory, SIZE)],
  ["a fixed pool", (memory) => createPool(memory, SIZE, { capacity: 12 })],
  ["a heap", createHeap],
])("in %s", (_, create) => {
  test.each([
    ["zero", () => 0],
    ["one", () => 1],
    ["all ones", () => 0xffffffff],
    ["a live block", ([live]) => live],
    ["a free block", ([, free]) => free],
    ["the block itself", ([, , own]) => own],
    ["an interior address", ([, free]) => free + 8],
    ["text", () => 0x64636261],
  ])("a link overwritten with %s is ERR_CORRUPT once, and no block is lost", (_, word) => {
    const memory = smallMemory();
    const { alloc, free, stats } = create(memory);
    const blocks = times(3, () => alloc(SIZE));
    free(blocks[1]);
    free(blocks[2]);
    linkAt(memory, blocks[2])[0] = word(blocks);
    const before = stats();
    const error = thrown(() => alloc(SIZE));
    expect([error.code, stats()]).toEqual(["ERR_CORRUPT", before]);
    expect(error.message).toContain(String(blocks[2]));
    expect(ascending([alloc(SIZE), alloc(SIZE)])).toEqual(blocks.slice(1));
  });

  test("an old link that is written back, and leads to a live block, is ERR_CORRUPT", () => {
    const memory = smallMemory();
    const { alloc, free } = create(memory);
    const [, a, b] = times(3, () => alloc(SIZE));
    free(a);
    free(b);
    const [old] = linkAt(memory, b);
    expect([alloc(SIZE), alloc(SIZE)]).toEqual([b, a]);
    free(b);
    linkAt(memory, b)[0] = old;
    expect(codeOf(() => alloc(SIZE))).toBe("ERR_CORRUPT");
  });

  test.each([
    ["low", smallMemory(64 * KiB)],
    ["high", memoryFrom(4 * GiB - 64 * KiB)],
  ])("no write after free gives a block two owners, or loses one (%s addresses)", (_, memory) => {
    const command = fc.tuple(
      fc.constantFrom("alloc", "alloc", "free", "free", "nudge", "aim", "cut", "trim"),
      fc.nat(),
      fc.nat(),
    );
    const property = fc.property(fc.array(command, { maxLength: 120, size: "max" }), (commands) => {
      using allocator = create(memory);
      const live = [];
      const freed = [];
      const orCorrupt = (action) => {
        try {
          return action();
        } catch (error) {
          expect(error.code).toBe("ERR_CORRUPT");
          return undefined;
        }
      };
      const alloc = () => {
        const block = orCorrupt(() => allocator.tryAlloc(SIZE));
        if (!block) return block;
        expect(live.every((other) => Math.abs(other - block) >= SIZE)).toBe(true);
        memory.bytes(block, SIZE).fill(7);
        live.push(block);
        return block;
      };
      const slots = exhaust(alloc);

      for (const [op, x, y] of commands) {
        const stale = freed.filter((block) => live.every((other) => Math.abs(other - block) >= SIZE));
        const victim = stale.at(-1 - (x % 3));
        if (op === "alloc") alloc();
        else if (op === "trim") orCorrupt(() => allocator.trim?.());
        else if (op === "free" && live.length > 0) {
          freed.push(...live.splice(x % live.length, 1));
          allocator.free(freed.at(-1));
        } else if (victim) {
          // Links are masked, so only a change by XOR is likely to make another that looks sound.
          const next = stale.at(-2 - (x % 3)) ?? NULL;
          linkAt(memory, victim)[0] ^= { nudge: y % 8, aim: next ^ slots[y % slots.length], cut: next }[op];
        }
      }
      // Each ERR_CORRUPT mends a list, so they cannot go on for ever.
      for (let tries = 0; tries < 2 * slots.length; tries++) alloc();
      expect(live).toHaveLength(slots.length);
      expect(live.every((block) => allocator.has(block) && isFilled(memory, block, SIZE, 7))).toBe(true);
    });
    fc.assert(property);
  });
});

test("trim reports a smashed link, and works the next time", () => {
  const memory = smallMemory();
  const pool = createPool(memory, SIZE);
  const blocks = times(20, pool.alloc);
  for (const block of blocks) pool.free(block);
  linkAt(memory, blocks[7])[0] = 0;
  expect(codeOf(pool.trim)).toBe("ERR_CORRUPT");
  pool.trim();
  expect(memory.stats().usedBytes).toBe(0);
});

test("a realloc that meets a smashed link leaves the old block whole", () => {
  const memory = smallMemory();
  const heap = createHeap(memory);
  const [block, freed] = [heap.alloc(8), heap.alloc(100)];
  memory.bytes(block, 8).fill(7);
  heap.free(freed);
  linkAt(memory, freed)[0] = 0;
  expect(codeOf(() => heap.realloc(block, 100))).toBe("ERR_CORRUPT");
  expect([heap.sizeOf(block), isFilled(memory, block, 8, 7)]).toEqual([8, true]);
});
