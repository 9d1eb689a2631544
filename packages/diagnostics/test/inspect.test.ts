import { inspect } from "@offheap/diagnostics";
import { createMap } from "@offheap/map";
import { createHeap, createMemory, createPool } from "@offheap/pool";
import * as hooks from "@offheap/pool/debug";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeOf, debug } from "../../../test/support/index.js";

const PAGE = createMemory().pageSize;

function owner(memory, pages, stats = {}) {
  const self = { name: "custom", stats: () => ({ live: 3, ...stats }), dispose() {} };
  return { self, address: memory.allocPages(self, pages) };
}

test.skipIf(debug)("it is not in the release build", () => {
  expect(codeOf(() => inspect(createMemory()))).toBe("ERR_NOT_COMPILED");
});

describe.runIf(debug)("inspect", () => {
  test("gives no row for no allocator, and zeros for one that holds nothing", () => {
    const memory = createMemory();
    expect(inspect(memory)).toEqual([]);
    createHeap(memory);
    expect(inspect(memory)).toMatchObject([{ reservedBytes: 0, usedBytes: 0, fill: 0, fragmentation: 0 }]);
  });

  test.each([
    ["scattered", (i) => i % 4 !== 0, { emptyBytes: 0, fragmentation: 0.75 }],
    ["side by side", (i) => i >= 16, { emptyBytes: 3 * PAGE, fragmentation: 0 }],
  ])("tells from the same fill that blocks lie %s", (_, isFreed, expected) => {
    const memory = createMemory();
    const pool = createPool(memory, PAGE / 16, { name: "p", capacity: 64 });
    for (const block of Array.from({ length: 64 }, () => pool.alloc()).filter((_, i) => isFreed(i))) pool.free(block);
    const same = { allocator: 'pool "p"', live: 16, reservedBytes: 4 * PAGE, usedBytes: PAGE, unknownBytes: 0 };
    expect(inspect(memory)).toEqual([{ ...same, fill: 0.25, ...expected }]);
  });

  test("agrees with each allocator's stats and the Memory's, whatever was allocated and freed", () => {
    const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 5 * PAGE }), fc.boolean()), { size: "medium" });
    fc.assert(
      fc.property(steps, (steps) => {
        using memory = createMemory({ maxBytes: 2 ** 25 });
        const [pool, heap] = [createPool(memory, 5000), createHeap(memory)];
        const frees = [];
        for (const [bytes, free] of steps) {
          const [from, block] = bytes % 2 ? [pool, pool.alloc()] : [heap, heap.alloc(bytes)];
          frees.push(() => from.free(block));
          if (free) frees.splice(bytes % frees.length, 1)[0]();
        }
        const rows = inspect(memory);
        expect(rows).toMatchObject([
          { live: pool.stats().live, usedBytes: pool.stats().live * pool.blockSize },
          { live: heap.stats().live, usedBytes: heap.stats().liveBytes },
        ]);
        expect(rows[0].reservedBytes + rows[1].reservedBytes).toBe(memory.stats().usedBytes);
      }),
      { numRuns: 25 },
    );
  });

  test("says that the fill is unknown when an owner tells nothing", () => {
    const memory = createMemory();
    owner(memory, 2);
    const unknown = { usedBytes: null, emptyBytes: null, fill: null, fragmentation: null };
    expect(inspect(memory)).toEqual([
      { allocator: "custom", live: 3, reservedBytes: 2 * PAGE, unknownBytes: 2 * PAGE, ...unknown },
    ]);
  });

  test.each(["liveBytes", "usedBytes"])("takes %s from the stats of an owner that lists no blocks", (key) => {
    const memory = createMemory();
    owner(memory, 2, { [key]: PAGE / 2 });
    expect(inspect(memory)).toMatchObject([{ usedBytes: PAGE / 2, unknownBytes: 0, fill: 0.25, fragmentation: null }]);
  });

  test("leaves the unknown pages of a partly known owner out of its fill", () => {
    const memory = createMemory();
    const { self } = owner(memory, 3);
    createPool(memory, PAGE / 2, { owner: self, capacity: 2 }).alloc();
    expect(inspect(memory)).toMatchObject([{ reservedBytes: 4 * PAGE, unknownBytes: 3 * PAGE, fill: 0.5 }]);
  });

  test("gives a map one row, with the heap that it is built on", () => {
    const memory = createMemory();
    const map = createMap(memory);
    map.set("key", 1);
    expect(inspect(memory)).toMatchObject([map.stats()]);
  });

  test("does not count what an owner reports outside its own pages", () => {
    const memory = createMemory();
    const { self, address } = owner(memory, 1);
    createPool(memory, 64).alloc();
    hooks.addChecks(self, { forEachBlock: (visit) => visit(address, 2 ** 40) });
    expect(inspect(memory).map((row) => row.usedBytes)).toEqual([PAGE, 64]);
  });

  test("refuses what is not an open Memory", () => {
    expect(() => inspect({})).toThrow(TypeError);
    const memory = createMemory();
    memory.dispose();
    expect(codeOf(() => inspect(memory))).toBe("ERR_DISPOSED");
  });
});
