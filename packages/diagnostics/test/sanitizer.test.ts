import { verify } from "@offheap/diagnostics";
import { createHeap, createMemory, createPool, struct, tail, u8, u32 } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { codeOf, debug, expectSound, sanitizerSwitch, thrown } from "../../../test/support/index.js";
import { exhaust, KiB, MiB, pageOwner, smallMemory, times } from "../../pool/test/support.js";

const Pair = struct("Pair", { a: u32, b: u32 });
const Odd = struct("Odd", { a: u8, b: u8, c: u8 });
const Text = struct("Text", { bytes: tail(u8) });

const pooled =
  (type, options = {}) =>
  (memory) => ({ ...createPool(memory, type, options), size: type.size ?? type });
const heaped =
  (size, options = {}) =>
  (memory) => {
    const heap = createHeap(memory, options);
    return { alloc: () => heap.alloc(size), free: heap.free, size };
  };
const KINDS = Object.entries({
  "a pool": pooled(Pair),
  "a pool of a padded struct": pooled(Odd),
  "a fixed pool": pooled(Pair, { capacity: 1000 }),
  "a raw pool with padding": pooled(13),
  "a pool of blocks larger than a page": pooled(20_000),
  "an inner pool": pooled(Pair, { owner: pageOwner("outer") }),
  "a heap's small blocks": heaped(24),
  "a heap's blocks of an odd size": heaped(5),
  "a heap's blocks of whole pages": heaped(64 * KiB),
  "an inner heap": heaped(24, { owner: pageOwner("outer") }),
  "a heap's tails": (memory) => {
    const texts = createHeap(memory).of(Text);
    return { alloc: () => texts.alloc(undefined, 5), free: texts.free, size: Text.sizeWith(5) };
  },
});

function sanitized(maxBytes = 16 * MiB) {
  const memory = createMemory({ maxBytes });
  const sanitizer = sanitizerSwitch(memory);
  sanitizer.turn(true);
  return { memory, sanitizer, poke: (address) => memory.bytes(address, 1).fill(1) };
}

const problem = (address, words) => [{ address, message: expect.stringContaining(words) }];

describe.runIf(debug).each(KINDS)("the sanitizer, on %s,", (_, create) => {
  test("is silent about blocks that are filled to their last byte", () => {
    const { memory, sanitizer } = sanitized();
    const { alloc, free, size } = create(memory);
    const blocks = times(20, () => alloc());
    for (const block of blocks) memory.bytes(block, size).fill(7);
    blocks.slice(10).forEach(free);
    expectSound(memory);
    sanitizer.turn(false);
    expectSound(memory);
  });

  test("catches a write past the end, in verify and at the free, which still frees", () => {
    const { memory, poke } = sanitized();
    const { alloc, free, size } = create(memory);
    const [block] = times(3, () => alloc());
    poke(block + size);
    const words = `write past the end, at byte ${size} of the ${size}-byte block`;
    expect(verify(memory)).toMatchObject(problem(block, words));
    expect(thrown(() => free(block))).toMatchObject({ code: "ERR_CORRUPT", message: expect.stringContaining(words) });
    expect(codeOf(() => free(block))).toBe("ERR_DOUBLE_FREE");
    expectSound(memory);
  });

  test.each(["younger", "older"])(
    "catches a write after free to a block %s than itself, even once it is off",
    (age) => {
      const { memory, sanitizer, poke } = sanitized();
      sanitizer.turn(age === "younger");
      const { alloc, free, size } = create(memory);
      const block = alloc();
      sanitizer.turn(true);
      free(block);
      expect(times(20, () => alloc())).not.toContain(block);
      expect(codeOf(() => free(block))).toBe("ERR_DOUBLE_FREE");
      poke(block + size - 1);
      const expected = problem(block, `write after free, at byte ${size - 1} `);
      expect(verify(memory)).toMatchObject(expected);
      sanitizer.turn(false);
      expect(verify(memory)).toMatchObject(expected);
    },
  );
});

describe.runIf(debug)("the sanitizer", () => {
  test("names the outer allocator", () => {
    const { memory, poke } = sanitized();
    poke(createPool(memory, 8, { owner: pageOwner("outer") }).alloc() + 8);
    expect(verify(memory)).toMatchObject([{ allocator: "outer" }]);
  });

  test("throws a write after free from a later free, when the block leaves the quarantine", () => {
    const { memory, poke } = sanitized(MiB);
    const pool = createPool(memory, 1000);
    const block = pool.alloc();
    pool.free(block);
    poke(block);
    expect(() => times(100, () => pool.free(pool.alloc()))).toThrow("write after free");
    expect(pool.stats().live).toBe(0);
    expectSound(memory);
  });

  test("moves a block at each realloc, and one that it refuses loses nothing", () => {
    const { memory, poke } = sanitized();
    const heap = createHeap(memory);
    const old = heap.alloc(3);
    memory.bytes(old, 3).set([7, 8, 9]);
    poke(old + 3);
    expect(codeOf(() => heap.realloc(old, 4))).toBe("ERR_CORRUPT");
    const block = heap.realloc(old, 4);
    expect([heap.has(old), heap.stats().live, ...memory.bytes(block, 4)]).toEqual([false, 1, 7, 8, 9, 0]);
    poke(block + 4);
    expect(verify(memory)).toMatchObject(problem(block, "write past the end"));
  });

  test("takes back a block whose init fails, with no report", () => {
    const { memory } = sanitized();
    const pool = createPool(memory, Odd, { capacity: 4 });
    for (const { alloc } of [pool, createHeap(memory).of(Odd)]) {
      times(9, () => expect(() => alloc({ c: 256 })).toThrow(RangeError));
    }
    expect(memory.stats().live).toBe(0);
    expect(exhaust(() => pool.tryAlloc())).toHaveLength(4);
    expectSound(memory);
  });

  test("costs a pool no block", () => {
    const { memory } = sanitized(256 * KiB);
    const [plain, pool] = [smallMemory(256 * KiB), memory].map((each) => createPool(each, 24));
    const { length } = exhaust(() => plain.tryAlloc());
    exhaust(() => pool.tryAlloc()).forEach(pool.free);
    expect(exhaust(() => pool.tryAlloc())).toHaveLength(length);
  });

  test("gives up a heap's quarantine to any allocator that has no room", () => {
    const { memory } = sanitized(MiB);
    const heap = createHeap(memory);
    exhaust(() => heap.tryAlloc(1000)).forEach(heap.free);
    expect(memory.tryAllocPages(pageOwner(), MiB / memory.pageSize - 1)).not.toBe(0);
  });

  test.each([KINDS[0], KINDS[6], ["empty blocks", heaped(0)]])(
    "holds a bounded amount under churn of %s",
    (_, create) => {
      const { memory } = sanitized(4 * MiB);
      const { alloc, free } = create(memory);
      for (let i = 0; i < 200_000; i++) free(alloc());
      expect(memory.stats().peakBytes).toBeLessThanOrEqual(MiB / 2);
    },
  );
});
