import { createMap } from "@offheap/map";
import { createHeap, createMemory, createPool, NULL, ptr, struct } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { codeOf, thrown } from "../../../test/support/index.js";
import { fill, range, setUp } from "./support.js";

describe("values", () => {
  test("set adds or replaces, and delete tells whether the key was there", () => {
    const { map } = setUp();
    expect(
      map
        .set("a", 1)
        .set("b", 0)
        .set("a", 2 ** 32 - 1),
    ).toBe(map);
    expect([map.size, map.get("a"), map.get("b"), map.get("c")]).toEqual([2, 2 ** 32 - 1, 0, undefined]);
    expect([map.has("b"), map.delete("b"), map.delete("b"), map.has("b")]).toEqual([true, true, false, false]);
  });

  test.each([
    [-1, RangeError, "-1"],
    [0.5, RangeError, "0.5"],
    [2 ** 32, RangeError, "4294967296"],
    [Number.NaN, RangeError, "NaN"],
    ["1", TypeError, '"1"'],
    [1n, TypeError, "1n"],
    [undefined, TypeError, "undefined"],
  ])("%s is refused, and the old value stays", (value, type, shown) => {
    const { map } = setUp();
    map.set("old", 1);
    const error = new type(`map: a value must be a whole number from 0 to 4294967295, got ${shown}`);
    for (const key of ["old", "new"]) expect(thrown(() => map.set(key, value))).toStrictEqual(error);
    expect([...map]).toEqual([["old", 1]]);
  });
});

describe("entries", () => {
  test("an entry lasts through growth, shrinking and new values, and fits a ptr field", () => {
    const { memory, map } = setUp();
    const links = createPool(memory, struct("Link", { entry: ptr("MapEntry") }));
    const link = links.view(links.alloc({ entry: map.set("kept", 1).entryOf("kept") }));
    fill(map, 0, 10_000);
    map.set("kept", 2);
    for (const i of range(0, 10_000)) map.delete(i);
    expect([map.entryOf("kept"), map.keyOf(link.entry)]).toEqual([link.entry, "kept"]);
    map.deleteEntry(link.entry);
    expect([map.size, map.entryOf("kept")]).toEqual([0, NULL]);
  });

  test("deleteEntry ignores NULL, and keyOf refuses it", () => {
    const { map } = setUp();
    map.set("a", 1).deleteEntry(NULL);
    expect(map.size).toBe(1);
    expect(() => map.keyOf(NULL)).toThrow("map: NULL is not a block");
  });

  test("an entry is refused after delete", () => {
    const { map } = setUp({ name: "users" });
    const entry = map.set("a", 1).entryOf("a");
    map.delete("a");
    expect(codeOf(() => map.deleteEntry(entry))).toBe("ERR_DOUBLE_FREE");
    expect(codeOf(() => map.keyOf(entry))).toBe("ERR_USE_AFTER_FREE");
    expect(() => map.keyOf(entry)).toThrow(/^map "users": .* Its key has been deleted/);
  });

  test("an entry is refused after clear, which gave its page back", () => {
    const { map } = setUp();
    const entry = map.set("a", 1).entryOf("a");
    map.clear();
    expect(codeOf(() => map.deleteEntry(entry))).toBe("ERR_INVALID_HANDLE");
    expect(codeOf(() => map.keyOf(entry))).toBe("ERR_INVALID_HANDLE");
  });

  test("what is not an entry of this map is refused", () => {
    const { memory, map } = setUp();
    const entry = map.set("a", 1).entryOf("a");
    const foreign = [createMap(memory).set("a", 1).entryOf("a"), createHeap(memory).alloc(16)];
    for (const method of ["deleteEntry", "keyOf"]) {
      for (const wrong of [...foreign, entry + 4, entry + 0.5, entry + 2 ** 32, -8, Number.NaN, memory.pageSize]) {
        expect(codeOf(() => map[method](wrong))).toBe("ERR_INVALID_HANDLE");
      }
      expect(() => map[method](undefined)).toThrow(TypeError);
    }
    expect([...map]).toEqual([["a", 1]]);
  });

  test("deleting an entry that was overwritten reports it", () => {
    const { memory, map } = setUp();
    const entry = map.set("a", 1).entryOf("a");
    memory.bytes(entry, 8)[4] ^= 1;
    expect(codeOf(() => map.deleteEntry(entry))).toBe("ERR_CORRUPT");
  });
});

describe("creation and disposal", () => {
  test.each([
    [{ capacity: -1 }, RangeError, /capacity .* got -1/],
    [{ capacity: 1.5 }, RangeError, /capacity .* got 1.5/],
    [{ capacity: Number.NaN }, RangeError, /capacity .* got NaN/],
    [{ capacity: 2 ** 28 + 1 }, RangeError, /capacity .* got 268435457/],
    [{ capacity: "9" }, TypeError, /capacity .* got "9"/],
    [{ name: 1 }, TypeError, /name must be a string, got 1/],
    [100, TypeError, /options must be an object, got 100/],
    [null, TypeError, /options must be an object, got null/],
  ])("the options %j are refused", (options, type, message) => {
    expect(() => setUp(options)).toThrow(type);
    expect(() => setUp(options)).toThrow(message);
  });

  test("it needs a Memory", () => {
    expect(() => createMap(undefined)).toThrow(/memory must be a Memory/);
  });

  test("the Memory counts its entries and pages, and names it as their owner", () => {
    const { memory, map } = setUp({ name: "users" });
    fill(map, 0, 5000);
    expect(map.memory).toBe(memory);
    expect(map.stats()).toEqual({ live: 5000, reservedBytes: memory.stats().usedBytes });
    expect(memory.stats().live).toBe(5000);
    expect(memory.ownerOf(map.entryOf(1)).name).toBe('map "users"');
  });

  test.each([
    ["dispose", ({ map }) => map.dispose()],
    ["Symbol.dispose", ({ map }) => map[Symbol.dispose]()],
    ["the Memory's dispose", ({ memory }) => memory.dispose()],
  ])("%s gives every page back, and later use is refused", (_, dispose) => {
    const { memory, map } = setUp();
    fill(map, 0, 5000);
    const entry = map.entryOf(1);
    const [unstarted, started] = [map.keys(), map.keys()];
    started.next();
    dispose({ memory, map });
    map.dispose();
    expect(memory.stats()).toMatchObject({ usedBytes: 0, live: 0 });
    expect(map.stats()).toEqual({ live: 0, reservedBytes: 0 });
    for (const method of "get set has delete clear entryOf deleteEntry keyOf keys values entries".split(" ")) {
      expect(codeOf(() => map[method](entry, 1))).toBe("ERR_DISPOSED");
    }
    for (const walk of [unstarted, started]) expect(codeOf(() => walk.next())).toBe("ERR_DISPOSED");
    expect(() => map.deleteEntry(NULL)).not.toThrow();
  });

  test("a destructor may use the map while the Memory is disposed", () => {
    const memory = createMemory();
    const deleted = [];
    const pool = createPool(memory, 8, { destroy: (_, handle) => deleted.push(map.delete(handle)) });
    const map = createMap(memory).set(pool.alloc(), 1);
    memory.dispose();
    expect(deleted).toEqual([true]);
  });
});
