import { DIAGNOSTICS, renderHeapMap, track } from "@offheap/diagnostics";
import { createHeap, createMemory } from "@offheap/pool";
import { describe, expect, test } from "vitest";

describe.runIf(DIAGNOSTICS)("sampleEvery", () => {
  test.each([false, true])("finds the largest leak among churn of the same period, with sanitize %s", (sanitize) => {
    const memory = createMemory();
    const heap = createHeap(memory);
    using tracker = track(memory, { sampleEvery: 100, sanitize });
    const leaked = [];
    for (let i = 0; i < 100_000; i++) {
      heap.free(heap.alloc(32));
      leaked.push(heap.alloc(32));
      if (i % 20 === 0) leaked.push(heap.alloc(32));
    }
    const [largest, smaller, ...others] = tracker.leaks();
    expect(Math.abs(largest.count / 100_000 - 1)).toBeLessThan(0.2);
    expect([largest.bytes, smaller.line, others]).toEqual([32 * largest.count, largest.line + 1, []]);
    for (const block of leaked) heap.free(block);
    expect(tracker.leaks()).toEqual([]);
  });

  test("never misses a huge block", () => {
    const memory = createMemory();
    using tracker = track(memory, { sampleEvery: 1000 });
    createHeap(memory).alloc(2 ** 20);
    expect(tracker.leaks()).toMatchObject([{ count: 1, bytes: 2 ** 20 }]);
  });

  test("does not hide a full tracker's lines from the heap map", () => {
    const memory = createMemory();
    using _sampled = track(memory, { sampleEvery: 1e6 });
    using _full = track(memory);
    createHeap(memory).alloc(8);
    expect(renderHeapMap(memory)).toContain("sampling.test.ts");
  });

  test.each([0, 1.5, "10"])("refuses %j", (sampleEvery) => {
    expect(() => track(createMemory(), { sampleEvery })).toThrow(/sampleEvery must be a whole number/);
  });
});
