import { createHeap, NULL, ref, struct, tail, u32 } from "@offheap/pool";
import { expect, test } from "vitest";
import {
  atEveryStep,
  codeOf,
  debug,
  exhaust,
  expectSound,
  finishCycle,
  KiB,
  MiB,
  Node,
  setup,
  smallMemory,
  thrown,
  times,
} from "./support.js";

const Row = struct("Row", { items: tail(ref()) });
const roomy = (options = {}) => setup({ memory: smallMemory(256 * MiB), ...options });

test("stats counts objects, their bytes, cycles and the longest pause", () => {
  const { memory, gc, nodes } = setup();
  expect(gc.stats()).toEqual({ live: 0, liveBytes: 0, reservedBytes: 0, cycles: 0, longestPauseMs: 0 });
  gc.scope(() => [gc.retain(gc.alloc(64)), nodes.alloc(), gc.alloc(100 * KiB)]);
  const { live, liveBytes, reservedBytes } = gc.stats();
  expect([live, memory.stats().live, reservedBytes]).toEqual([3, 3, memory.stats().usedBytes]);
  expect(liveBytes).toBeGreaterThanOrEqual(64 + Node.size + 100 * KiB);
  expect(liveBytes).toBeLessThanOrEqual(reservedBytes);
  gc.collect();
  finishCycle(gc);
  expect(gc.stats()).toMatchObject({ live: 1, liveBytes: 64, cycles: 2 });
  expect(gc.stats().longestPauseMs).toBeGreaterThan(0);
});

test("a step with time to spare stops when its cycle ends", () => {
  const { gc, chain, ring, log } = setup();
  chain(1000);
  ring(2);
  expect([gc.step(3_600_000), gc.stats().cycles, log.length]).toEqual([true, 1, 2]);
});

test("collect frees what became unreachable at any point in a cycle, and what was born in it", () => {
  atEveryStep(
    () => {
      const world = setup();
      return { ...world, head: world.chain(3, world.node(1)) };
    },
    ({ head, node, collected, live }) => {
      head.dispose();
      node(2);
      expect([collected(), live()]).toEqual([[1, 2], 0]);
    },
  );
});

test("a chain of a million is marked without recursion, and both marked and swept in many steps", () => {
  const { gc, chain, live } = roomy();
  const head = chain(1_000_000);
  gc.collect();
  expect(finishCycle(gc)).toBeGreaterThan(500);
  expect(live()).toBe(1_000_000);
  head.dispose();
  const counts = new Set();
  while (!gc.step(0)) counts.add(live());
  expect([counts.size > 20, live()]).toEqual([true, 0]);
});

test.each([
  ["empty", () => NULL],
  ["full of one object", (child) => child],
])("one huge array, %s, takes many steps", (_, element) => {
  const { gc, node, log } = roomy();
  const [rows, length] = [gc.of(Row), 500_000];
  const child = gc.root(node(1));
  const items = new Uint32Array(length).fill(element(child.value));
  const row = rows.view(gc.scope(() => gc.retain(rows.alloc({ items }, length))));
  row.items.set(length - 1, node(2));
  gc.collect();
  expect(finishCycle(gc)).toBeGreaterThan(100);
  expect(log).toEqual([]);
});

test("an array of more children than any fixed mark stack would hold loses none", () => {
  const { memory, gc, links, live } = roomy();
  const rows = gc.of(Row);
  gc.scope(() => {
    const items = times(100_000, () => links.alloc({ next: links.alloc() }));
    gc.retain(rows.alloc({ items }, items.length));
  });
  gc.collect();
  expect(live()).toBe(200_001);
  expectSound(memory);
});

const Record = struct("Record", { id: u32, next: ref(), words: tail(u32) });

/** Each gives a function that allocates about that many bytes. */
const GARBAGE = Object.entries({
  "small objects": [64, ({ gc }) => gc.of(Record)],
  "objects with finalizers": [256, ({ gc }) => gc.of(Record, { finalize() {} })],
  "objects with markers": [256, ({ gc }) => gc.of(Record, { mark() {} })],
  "objects of a few pages": [40 * KiB, ({ gc }) => gc.of(Record)],
  "objects of a MiB": [MiB, ({ gc }) => gc.of(Record)],
});

test.each(GARBAGE)("the footprint stays near twice the live bytes under a flood of %s", (_, [bytes, allocator]) => {
  const world = roomy({ manualRoots: true });
  const { memory, gc } = world;
  const records = allocator(world);
  const ballast = gc.of(Record);
  const head = gc.root();
  for (let i = 0; i < 65_536; i++) head.value = ballast.alloc({ next: head.value }, 28);
  const { liveBytes } = gc.stats();
  for (let total = 0; total < 48 * MiB; total += bytes) records.alloc(undefined, bytes / 4 - 4);
  expect(memory.stats().peakBytes).toBeLessThan(2 * liveBytes + 6 * MiB);
  // Nor does it get there by collecting all the time.
  expect(gc.stats().cycles).toBeLessThan(30);
});

test("with nothing live, a flood of raw blocks of all sizes takes a few MiB", () => {
  const { memory, gc } = roomy({ manualRoots: true });
  for (let i = 0; i < 20_000; i++) gc.alloc(2 ** (i % 17) + (i % 1000));
  expect(memory.stats().peakBytes).toBeLessThan(8 * MiB);
});

test("a cycle that allocation drives is spread over many allocations", () => {
  const { gc, chain } = roomy({ manualRoots: true });
  const visited = gc.of(Node, { finalize: () => during.add(allocations) });
  const during = new Set();
  let allocations = 0;
  chain(10_000);
  gc.collect();
  for (const { cycles } = gc.stats(); gc.stats().cycles === cycles; allocations++) visited.alloc();
  expect(during.size).toBeGreaterThan(10);
});

test("empty pages go back to the Memory, for any other allocator", () => {
  const { memory, gc, nodes } = setup({ memory: smallMemory(8 * MiB) });
  gc.scope(() => {
    times(10_000, () => nodes.alloc());
    let count = 0;
    exhaust(() => gc.tryAlloc(2 ** (count++ % 17)));
  });
  expect(memory.stats().usedBytes).toBeGreaterThan(7 * MiB);
  gc.collect();
  expect([gc.stats().reservedBytes, memory.stats().usedBytes]).toEqual([0, 0]);
  expect(createHeap(memory).tryAlloc(7 * MiB)).not.toBe(NULL);
});

test("pages go back with no call to collect, once the live data has shrunk", () => {
  const { memory, gc } = roomy({ manualRoots: true });
  gc.scope(() => times(32 * KiB, () => gc.alloc(KiB)));
  for (let i = 0; i < 96 * KiB; i++) gc.alloc(KiB);
  expect(memory.stats().usedBytes).toBeLessThan(8 * MiB);
});

test.each([16, 3000, 100 * KiB])(
  "out of memory, for blocks of %i bytes, comes only after a full collection",
  (size) => {
    const { memory, gc, live } = setup({ name: "scene" });
    const fill = () => exhaust(() => gc.tryAlloc(size)).length;
    const most = gc.scope(() => {
      const count = fill();
      const { cycles } = gc.stats();
      expect(thrown(() => gc.alloc(size))).toMatchObject({
        code: "ERR_OUT_OF_MEMORY",
        message: expect.stringContaining("scene"),
      });
      expect([live(), gc.stats().cycles > cycles]).toEqual([count, true]);
      expectSound(memory);
      // The cycle that this starts cannot free what the scope holds.
      times(3, () => gc.step(0));
      return count;
    });
    expect(most * size).toBeGreaterThan(0.7 * MiB);
    expect(gc.scope(fill)).toBe(most);
  },
);

test("garbage of one size, finalizers and all, makes room for another", () => {
  const { gc, nodes, log } = setup();
  const count = gc.scope(() => {
    const made = exhaust(nodes.tryAlloc).length;
    expect(codeOf(nodes.alloc)).toBe("ERR_OUT_OF_MEMORY");
    return made;
  });
  gc.scope(() => gc.alloc(900 * KiB));
  expect(log.length).toBe(count);
});

// The debug build keeps a stamp for each block that has been viewed.
test.runIf(!debug).each([
  ["plain objects", (_, handle) => handle],
  ["retained objects", (gc, handle) => gc.retain(handle)],
])("%s take nothing from the JS heap, even when their type has a marker and a finalizer", (_, hold) => {
  const { gc, live } = roomy({ manualRoots: true });
  const nodes = gc.of(Node, { mark() {}, finalize() {} });
  const head = gc.root();
  function heapAfter(count) {
    for (let i = 0; i < count; i++) head.value = hold(gc, nodes.alloc({ next: head.value }));
    gc.collect();
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  }
  const before = heapAfter(50_000);
  expect(heapAfter(500_000) - before).toBeLessThan(500_000);
  expect(live()).toBe(550_000);
});
