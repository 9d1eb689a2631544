import { nullable, string, vector } from "@offheap/fields";
import { createCollector } from "@offheap/gc";
import { array, createMemory, ref, struct, tagged, tail, u32 } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeOf, expectSound } from "../../../test/support/index.js";
import { expectEmpty, long, randomFrom, swap } from "./support.js";

const Leaf = struct("Leaf", { id: u32 });
const Edge = struct("Edge", { to: ref("Leaf"), name: string() });

/** Each has the element, how one is made of a handle, and how the handle is read from one. */
const ELEMENTS = {
  references: [ref("Leaf"), (leaf) => leaf, (leaf) => leaf],
  "nullable references": [nullable(tagged()), (leaf) => leaf, (leaf) => leaf],
  structs: [Edge, (to) => ({ to }), ({ to }) => to],
  vectors: [vector(ref("Leaf")), (leaf) => [leaf, 0, 0], (inner) => inner.get(0)],
};

function setUp(fields, maxBytes = 1 << 26) {
  const memory = createMemory({ maxBytes });
  const gc = createCollector(memory, { manualRoots: true });
  return { memory, gc, leaves: gc.of(Leaf), holders: gc.of(struct("Holder", fields)) };
}

describe.each(Object.keys(ELEMENTS))("a vector of %s", (kind) => {
  const [element, wrap, unwrap] = ELEMENTS[kind];

  test("keeps exactly what it holds, however it is changed between the smallest steps", () => {
    const property = fc.property(fc.integer(), fc.integer({ min: 0, max: 8 }), (seed, favourite) => {
      const random = randomFrom(seed);
      const { memory, gc, leaves, holders } = setUp({ items: vector(element) });
      const { items } = holders.view(gc.retain(holders.alloc()));
      const ids = [];
      let nextId = 1;
      const fresh = () => wrap(leaves.alloc({ id: nextId++ }));
      const idOf = (item) => leaves.view(unwrap(item)).id;
      const changes = [
        () => ids.push(nextId) && items.push(fresh()),
        (at) => ids.splice(at, 0, nextId) && items.insert(at, fresh()),
        (at) => ids.splice(at, 1, nextId) && items.set(at, fresh()),
        (at) => ids.splice(at, 1) && items.remove(at),
        () => ids.pop() && items.pop(),
        (at, other) => items.swap(at, other) ?? swap(ids, at, other),
        (at) =>
          ids.sort((a, b) => ((a * at) % 7) - ((b * at) % 7)) &&
          items.sort((a, b) => ((idOf(a) * at) % 7) - ((idOf(b) * at) % 7)),
        () => ids.reverse() && items.assign([...items].reverse()),
        // These two take an element out and put it back, so that only the barrier can see it.
        (at, other) => {
          const moved = wrap(unwrap(items.get(at)));
          items.remove(at);
          items.insert(Math.min(other, items.length), moved);
          ids.splice(Math.min(other, ids.length - 1), 0, ...ids.splice(at, 1));
        },
      ];
      while (ids.length < 20) changes[0]();

      for (let cycles = 0; cycles < 3; ) {
        if (gc.step(0)) cycles++;
        // A vector that grows at every step would keep a step of the least work from ever ending.
        if (random(2) === 0) continue;
        const change = ids.length < 5 ? 0 : ids.length > 40 ? 3 : random(8) === 0 ? random(changes.length) : favourite;
        changes[change](random(ids.length), random(ids.length));
        expectSound(memory);
      }
      expect([...items].map(idOf)).toEqual(ids);
      gc.collect();
      expect(gc.stats().live).toBe(1 + ids.length);
      memory.dispose();
    });
    fc.assert(property, { seed: 15, numRuns: 40 });
  });

  test("is traced a little at a time", () => {
    const { gc, leaves, holders } = setUp({ items: vector(element) });
    const leaf = gc.retain(leaves.alloc());
    gc.retain(holders.alloc({ items: Array(2000).fill(wrap(leaf)) }));
    gc.collect();
    let steps = 1;
    while (!gc.step(0)) steps++;
    expect(steps).toBeGreaterThan(1000);
  });
});

test.each([
  ["a vector", { names: vector(string()) }, undefined],
  ["an array", { names: array(string(), 3000) }, undefined],
  ["a tail", { names: tail(string()) }, 3000],
  ["a nullable vector", { names: nullable(vector(string())) }, undefined],
])("the strings in %s are freed a few at a time, after its views have ended", (_, fields, tailLength) => {
  const { memory, gc, holders } = setUp(fields);
  const { names } = holders.view(holders.alloc({ names: Array(3000).fill(long("name")) }, tailLength));
  let { liveBytes } = gc.stats();
  const whole = liveBytes;
  for (let done = false; !done; liveBytes = gc.stats().liveBytes) {
    done = gc.step(0);
    // The holder's own block goes in one step.
    expect(liveBytes - gc.stats().liveBytes).toBeLessThan(whole / 3);
    if (liveBytes < whole && tailLength) expect(codeOf(() => names.get(0))).toBe("ERR_USE_AFTER_FREE");
  }
  expect(liveBytes).toBe(0);
  expectEmpty(memory);
});

test.each([
  ["alloc", (holders, text) => holders.alloc({ text })],
  ["a store", (holders, text) => Object.assign(holders.view(holders.alloc()), { text })],
])("what %s gives small objects to own brings on collections", (_, make) => {
  const { memory, holders } = setUp({ text: string() }, 1 << 28);
  for (let count = 0; count < 2000; count++) make(holders, long("", 50_000));
  expect(memory.stats().peakBytes).toBeLessThan(8 << 20);
});

test("stores do the marking that they bring on, and no object dies in one", () => {
  const { gc, leaves, holders } = setUp({ texts: vector(string()) });
  const { texts } = holders.view(gc.retain(holders.alloc()));
  for (let count = 0; count < 5000; count++) gc.retain(leaves.alloc());
  gc.collect();
  const unrooted = leaves.alloc({ id: 7 });
  for (let count = 0; count < 1000; count++) texts.push(long("", 10_000));
  expect(leaves.view(unrooted).id).toBe(7);
  let steps = 1;
  while (!gc.step(0)) steps++;
  expect([steps < 2000, gc.is(unrooted, Leaf)]).toEqual([true, false]);
});

test("a store that finds no room collects, and keeps its record and its values", () => {
  const { gc, leaves, holders } = setUp({ text: string(), edges: vector(Edge) }, 1 << 20);
  const holder = gc.retain(holders.alloc());
  const leaf = gc.retain(leaves.alloc({ id: 7 }));
  holders.alloc({ text: long("garbage", 600_000) });
  gc.release(holder);
  gc.release(leaf);
  holders.view(holder).edges.push({ to: leaf, name: long("edge", 600_000) });
  expect(leaves.view(holders.view(holder).edges.get(0).to).id).toBe(7);
  expect(gc.stats().live).toBe(2);
});

test("a vector of long vectors that is reordered at every step is still finished", () => {
  const { gc, leaves, holders } = setUp({ rows: vector(vector(ref("Leaf"))) });
  const { rows } = holders.view(gc.retain(holders.alloc()));
  for (let id = 0; id < 10; id++) rows.push([leaves.alloc({ id }), ...Array(300).fill(0)]);
  gc.collect();
  const random = randomFrom(1);
  let steps = 0;
  for (; steps < 20_000 && !gc.step(0); steps++) rows.swap(random(10), random(10));
  expect([steps < 20_000, gc.stats().live]).toEqual([true, 11]);
});

test("an element of a dead object reads right or throws, at every step of its freeing", () => {
  const Row = struct("Row", { names: vector(string()), title: string() });
  const { memory, gc, holders } = setUp({ rows: vector(Row) });
  const row = holders
    .view(holders.alloc({ rows: [{ title: "title", names: Array(50).fill(long("name")) }] }))
    .rows.get(0);
  const seen = new Set();
  for (let done = false; !done; done = gc.step(0)) {
    try {
      seen.add(`${row.title} ${row.names.get(49).length}`);
      row.names.set(49, long("late"));
    } catch (error) {
      seen.add(error.code);
    }
  }
  expect([...seen]).toEqual(["title 40", "ERR_USE_AFTER_FREE"]);
  expectEmpty(memory);
});

test("the growth of one long vector is paid for over many allocations", () => {
  const { gc, leaves, holders } = setUp({ all: vector(ref("Leaf")), data: vector(u32) });
  const { all, data } = holders.view(gc.retain(holders.alloc({ data: [1] })));
  for (let count = 0; count < 100_000; count++) all.push(leaves.alloc());
  gc.collect();
  const { cycles } = gc.stats();
  data.resize(1 << 20);
  let allocations = 0;
  for (; gc.stats().cycles === cycles; allocations++) leaves.alloc();
  expect(allocations).toBeGreaterThan(100);
});

test("a scope may not return the view of an element that only it keeps", () => {
  const { gc, holders } = setUp({ edges: vector(Edge) });
  const create = () => holders.alloc({ edges: [{ name: "kept" }] });
  expect(codeOf(() => gc.scope(() => holders.view(create()).edges.get(0)))).toBe("ERR_SCOPE");
  expect(gc.scope(() => holders.view(gc.retain(create())).edges.get(0)).name).toBe("kept");
});
