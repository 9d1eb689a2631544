import { freeCount, freeList } from "@offheap/diagnostics";
import { createHeap, createMemory, createPool, NULL } from "@offheap/pool";
import * as accessors from "@offheap/pool/debug";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeOf, debug } from "../../../test/support/index.js";
import { GiB, KiB, memoryFrom, smallMemory, times } from "../../pool/test/support.js";

test.runIf(!debug)("the release build has no accessors, and says so", () => {
  expect(Object.keys(accessors)).toEqual([]);
  for (const tool of [freeList, freeCount]) expect(codeOf(tool)).toBe("ERR_NOT_COMPILED");
});

describe.runIf(debug)("the free list", () => {
  const fixedPool = (capacity) => createPool(smallMemory(), 16, { capacity });

  test("ascends through a fresh chunk", () => {
    const pool = fixedPool(5);
    const slots = [...freeList(pool)];
    expect(slots).toEqual(times(5, (i) => slots[0] + 16 * i));
    expect(times(5, () => pool.alloc())).toEqual(slots);
    expect([...freeList(pool)]).toEqual([]);
  });

  test.each([3, 40])("starts with the last freed, and goes on into untouched slots, after %i blocks", (count) => {
    const pool = createPool(createMemory(), 1000);
    const blocks = times(count, () => pool.alloc());
    const [first, second, last] = [blocks[0], blocks[1], blocks.at(-1)];
    for (const block of [second, last, first]) pool.free(block);
    const untouched = times(pool.stats().capacity - count, (i) => last + 1000 * (i + 1));
    expect(untouched).not.toEqual([]);
    expect([...freeList(pool)]).toEqual([first, last, second, ...untouched]);
  });

  test.each([
    ["in a Memory that runs out", () => smallMemory(256 * KiB)],
    ["at the top of 4 GiB", () => memoryFrom(4 * GiB - 256 * KiB)],
  ])("is what alloc then hands out, after any commands %s", (_, newMemory) => {
    const memory = newMemory();
    const command = fc.tuple(fc.constantFrom("alloc", "alloc", "alloc", "free", "free", "trim", "clear"), fc.nat());
    const sizes = fc.constantFrom(200, 1000, 5000, 20_000);
    fc.assert(
      fc.property(sizes, fc.constantFrom(undefined, undefined, 9), fc.array(command), (size, capacity, commands) => {
        using pool = createPool(memory, size, { capacity });
        for (const [op, pick] of commands) {
          if (op === "alloc") times(pick % 100, () => pool.tryAlloc());
          else if (op === "free") [...pool].filter((_, i) => (pick >> (i % 31)) & 1).forEach(pool.free);
          else pool[op]();
          const free = pool.stats().capacity - pool.stats().live;
          expect([[...freeList(pool)].length, freeCount(pool)]).toEqual([free, free]);
        }
        const slots = [...freeList(pool)];
        expect(slots.map(() => pool.alloc())).toEqual(slots);
      }),
    );
  });

  test("changes nothing when it is walked", () => {
    const memory = smallMemory();
    const pool = createPool(memory, 16);
    times(9, () => pool.alloc())
      .slice(3)
      .forEach(pool.free);
    const state = () => [Buffer.from(memory.raw().u8).toString("latin1"), pool.stats(), memory.stats(), [...pool]];
    const before = state();
    expect([...freeList(pool)]).toHaveLength(freeCount(pool));
    expect(state()).toEqual(before);
  });

  test("is read-only and lazy, and can be walked again and by several iterators at once", () => {
    const pool = fixedPool(3);
    const list = freeList(pool);
    const slots = [...list];
    const pairs = [];
    for (const outer of list) for (const inner of list) pairs.push([outer, inner]);
    expect(pairs).toEqual(slots.flatMap((outer) => slots.map((inner) => [outer, inner])));
    expect(Object.isFrozen(list)).toBe(true);
    pool.alloc();
    expect([...list]).toEqual(slots.slice(1));
  });

  test.runIf(globalThis.Iterator?.from)("works with Iterator.from", () => {
    const list = freeList(fixedPool(3));
    expect(globalThis.Iterator.from(list).take(2).toArray()).toEqual([...list].slice(0, 2));
  });

  test.each([undefined, null])("is empty for %s", (none) => {
    const { freeListHead, freeListNext, freeCount: count } = accessors;
    expect([[...freeList(none)], freeCount(none)]).toEqual([[], 0]);
    expect([freeListHead(none), freeListNext(none, 16384), count(none)]).toEqual([NULL, NULL, 0]);
  });

  test("is empty for a pool that has no pages yet, or is disposed", () => {
    const gone = fixedPool(3);
    gone.dispose();
    for (const pool of [createPool(smallMemory(), 8), gone]) expect([...freeList(pool), freeCount(pool)]).toEqual([0]);
  });

  test("refuses what is not a pool, and a slot that is not free", () => {
    for (const tool of [freeList, freeCount]) expect(() => tool(createHeap(smallMemory()))).toThrow(TypeError);
    const pool = fixedPool(3);
    const live = pool.alloc();
    for (const slot of [live, live + 20, live + 48, -1, 0.5, "16"]) {
      expect(codeOf(() => accessors.freeListNext(pool, slot))).toBe("ERR_INVALID_HANDLE");
    }
  });
});
