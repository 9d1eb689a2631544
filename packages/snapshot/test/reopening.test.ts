import { existsSync, lstatSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { createMap, createSortedMap } from "@offheap/map";
import { createHeap, createMemory, createPool, f64, struct, u32 } from "@offheap/pool";
import { restore, save } from "@offheap/snapshot";
import { expect, test } from "vitest";
import { snapshotPath } from "../../../test/support/snapshot.js";

test("a heap's structs may share names, and be declared in any order and number", () => {
  const holder = (name, type) => struct(name, { at: struct("Point", { x: type }) });
  const declare = () => ({
    Old: holder("Note", u32),
    New: holder("Note", f64),
    Twin: holder("Note", f64),
    Pin: holder("Pin", u32),
  });
  const path = snapshotPath();
  const [heap, before] = [createHeap(createMemory()), declare()];
  heap.of(before.Old);
  const data = ["New", "Twin", "Pin"].map((name, x) => heap.of(before[name]).alloc({ at: { x } }));
  save(path, { heap }, { data });

  function reopen(order, readers) {
    const [heap, now] = [createHeap(createMemory()), declare()];
    for (const name of order) heap.of(now[name]);
    return restore(path, { heap }).map((block, index) => heap.of(now[readers[index]]).view(block).at.x);
  }
  expect(reopen(["Pin", "New", "Old", "Twin"], ["New", "Twin", "Pin"])).toEqual([0, 1, 2]);
  expect(reopen(["Pin", "New"], ["New", "New", "Pin"])).toEqual([0, 1, 2]);
  expect(() => reopen(["Pin", "Old"], [])).toThrow("differs in Point.x, in of(Note)");
});

test("after a rollback, a weak reference from the lost time never means a new block", () => {
  const path = snapshotPath();
  const pool = createPool(createMemory(), 8);
  const first = pool.alloc();
  const kept = pool.weak(first);
  save(path, { pool });
  pool.free(first);
  const lost = pool.weak(pool.alloc());
  pool.clear();

  restore(path, { pool });
  expect(pool.upgrade(kept)).toBe(first);
  pool.free(first);
  pool.weak(pool.alloc());
  expect([pool.upgrade(kept), pool.upgrade(lost)]).toEqual([0, 0]);
});

test("an empty fixed pool gets its run back, though an index is rebuilt beside it", () => {
  function create() {
    const memory = createMemory({ maxBytes: 88 * 16384 });
    const fixed = createPool(memory, 16384, { capacity: 50 });
    return { fixed, one: createPool(memory, 8), map: createMap(memory, { capacity: 40_000 }) };
  }
  const [path, before, after] = [snapshotPath(), create(), create()];
  before.map.set("one", before.one.alloc());
  save(path, before);
  restore(path, after);
  expect([after.fixed.stats().capacity, after.map.size]).toEqual([50, 1]);
});

test.each([100, 219])("a sorted map that fills %i pages fits them again", (pages) => {
  const create = () => createSortedMap(createMemory({ maxBytes: pages * 16384 }), { keyType: "string" });
  const [path, before, after] = [snapshotPath(), create(), create()];
  expect(() => {
    for (let seed = 1; ; seed = (seed * 48271) % 2147483647) before.set((seed % 1e6) + "x".repeat(seed % 19), 1);
  }).toThrow(expect.objectContaining({ code: "ERR_OUT_OF_MEMORY" }));
  save(path, { map: before });
  restore(path, { map: after });
  expect([...after.keys()]).toEqual([...before.keys()]);
});

test("a link is followed to a file that is not there yet, and a folder is not replaced", () => {
  const [link, target] = [snapshotPath(), snapshotPath()];
  symlinkSync(target, link);
  save(link, {}, { data: 1 });
  expect([lstatSync(link).isSymbolicLink(), existsSync(target), restore(target, {})]).toEqual([true, true, 1]);
  expect(() => save(dirname(target), {})).toThrow("not a regular file");
});
