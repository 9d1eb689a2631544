import { createCollector } from "@offheap/gc";
import { createMap, createSortedMap, createSortedMultimap } from "@offheap/map";
import { array, createMemory, NULL, ref, struct, u32 } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import { describe, expect, test } from "vitest";
import { codeOf, expectSound, thrown } from "../../../test/support/index.js";

const Item = struct("Item", { id: u32 });

describe.each([
  ["map", createMap, "set"],
  ["sorted map", createSortedMap, "set"],
  ["sorted multimap", createSortedMultimap, "add"],
])("a %s that holds its values", (_, create, put) => {
  test.each([
    ["counter", createRefCounter, (counter, body) => counter.release(body())],
    ["collector", createCollector, (gc, body) => gc.scope(() => void body())],
  ])("has a %s collect before it reports a full Memory", (_, createHolder, dropping) => {
    const memory = createMemory({ maxBytes: 1 << 18 });
    const holds = createHolder(memory);
    const rings = holds.of(struct("Ring", { self: ref("Ring"), fill: array(u32, 50_000) }));
    const map = create(memory, { holds });
    const items = holds.of(Item);
    dropping(holds, () => {
      const ring = rings.alloc();
      rings.view(ring).self = ring;
      return ring;
    });
    dropping(holds, () => {
      const item = items.alloc({ id: 7 });
      for (let key = 0; key < 3000; key++) map[put](key, item);
      return item;
    });
    expect([map.size, holds.stats().live, items.view([...map.values()][0]).id]).toEqual([3000, 1, 7]);
  });

  function setup(destroy = () => {}, mapMemory = undefined) {
    const memory = createMemory();
    const counter = createRefCounter(memory);
    const destroyed = [];
    const items = counter.of(Item, { destroy: ({ id }) => destroyed.push(id) && destroy(id, map) });
    const map = create(mapMemory ?? memory, { holds: counter });
    function store(key, id = key) {
      using item = counter.hold(items.alloc({ id }));
      map[put](key, item.value);
      return item.value;
    }
    return { memory, counter, map, store, destroyed };
  }

  test("has one reference for each, until it leaves", () => {
    const { memory, counter, map, store, destroyed } = setup();
    const item = store(1);
    map[put](1, item)[put](2, item)[put](3, NULL);
    expect(counter.count(item)).toBe(2);
    map.delete(2);
    store(1, 9);
    expect(destroyed).toEqual(put === "set" ? [1] : []);
    map.delete(1);
    expect([destroyed, counter.stats().live, map.size]).toEqual([[1, 9], 0, 1]);
    expectSound(memory);
  });

  test.each(["clear", "dispose"])("releases all in %s, though destructors throw", (ending) => {
    const { counter, map, store, destroyed } = setup(() => {
      throw new Error("from a destructor");
    });
    for (let key = 0; key < 500; key++) store(key);
    expect([thrown(() => map[ending]()).name, destroyed.length, counter.stats().live, map.size]).toEqual([
      "SuppressedError",
      500,
      0,
      0,
    ]);
  });

  test("lets a destructor change the map", () => {
    const { memory, map, store, destroyed } = setup((id, map) => map.delete(id + 1));
    for (let key = 0; key < 5000; key++) store(key);
    map.delete(0);
    expect([map.size, destroyed.length]).toEqual([0, 5000]);
    expectSound(memory);
  });

  test("keeps no reference from a store that is refused", () => {
    const { counter, map, store } = setup(undefined, createMemory({ maxBytes: 65536 }));
    expect(codeOf(() => map[put](1, 8))).toBe("ERR_INVALID_HANDLE");
    expect(() => store(Symbol(), 0)).toThrow(TypeError);
    const fill = () => {
      for (let key = 0; ; key++) store(key);
    };
    expect([codeOf(fill), counter.stats().live]).toEqual(["ERR_OUT_OF_MEMORY", map.size]);
  });

  test.each(["memory", "counter"])("can be disposed after its %s, and each destructor has run once", (first) => {
    const parts = setup();
    parts.store(1);
    parts[first].dispose();
    parts.map.dispose();
    expect(parts.destroyed).toEqual([1]);
  });

  test("roots a collector's objects, also those that are stored between its smallest steps", () => {
    const memory = createMemory();
    const gc = createCollector(memory);
    const items = gc.of(Item);
    const map = create(memory, { holds: gc });
    for (let id = 0; id < 3000; id++) {
      gc.scope(() => void map[put](id, items.alloc({ id })));
      if (id % 3 === 2) map.delete(id - 1);
      gc.step(0);
    }
    gc.collect();
    expect([gc.stats().live, [...map].filter(([id, item]) => items.view(item).id === id).length]).toEqual([2000, 2000]);
    expectSound(memory);
    map.clear();
    gc.collect();
    expect(gc.stats().live).toBe(0);
  });
});
