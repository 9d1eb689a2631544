import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import { attachCache, createCache } from "@offheap/cache";
import { inspect as inspectMemory, renderHeapMap, verify } from "@offheap/diagnostics";
import { describe, expect, test } from "vitest";
import { codeOf, debug, thrown } from "../../../test/support/index.js";
import { cacheFor, fakeClock, KiB, MiB, MODES, pattern, range, same } from "./support.js";

describe.each(MODES)("shared: $shared", (mode) => {
  test("a value comes back as it was stored", () => {
    const cache = cacheFor(mode);
    const texts = [
      "",
      "a",
      "\0",
      "Zürich 東京 🌍",
      "\ufeffmark",
      "lone \ud800",
      "\udc00".repeat(9000),
      "é".repeat(40_000),
      "x".repeat(49_153),
    ];
    const arrays = [0, 1, 3, 4, 1023, 1025, 2047, 2048, 2049, 70_001].map((length) => pattern(length));
    for (const value of [...texts, ...arrays]) expect(same(cache.set("key", value).get("key"), value)).toBe(true);
    expect(cache.set("key", Buffer.from("abc")).get("key")).toStrictEqual(Uint8Array.of(97, 98, 99));
    expect(cache.set("key", runInNewContext("Uint8Array.of(1)")).get("key")).toStrictEqual(Uint8Array.of(1));
  });

  test("set and get both copy", () => {
    const cache = cacheFor(mode);
    const value = Uint8Array.of(1, 2);
    cache.set("key", value);
    value[0] = 9;
    cache.get("key")[1] = 9;
    expect(cache.get("key")).toEqual(Uint8Array.of(1, 2));
    expect(cache.get("key").buffer).toBeInstanceOf(ArrayBuffer);
  });

  test("keys are those of a map, and come back as they went in", () => {
    const cache = cacheFor(mode);
    const keys = [
      "",
      "1",
      1,
      Uint8Array.of(49),
      Number.NaN,
      0.5,
      1n,
      "東京\ud800",
      "k".repeat(255),
      "k".repeat(256),
      "k".repeat(9000),
      pattern(5000),
    ];
    for (const [index, key] of keys.entries()) cache.set(key, `${index}`);
    expect([...cache].sort((a, b) => a[1] - b[1])).toEqual(keys.map((key, index) => [key, `${index}`]));
    expect(cache.set(-0, "zero").get(0)).toBe("zero");
    for (const use of ["get", "has", "delete", "peek"]) expect(() => cache[use]({})).toThrow("a key must be");
  });

  test("getInto copies to an offset, and refuses a small target without a change", () => {
    const cache = cacheFor(mode).set("bytes", pattern(5)).set("text", "abc").set("long", pattern(9001));
    const target = new Uint8Array(9).fill(255);
    expect([cache.getInto("bytes", target, 3), cache.getInto("none", target)]).toEqual([5, -1]);
    expect([...target]).toEqual([255, 255, 255, ...pattern(5), 255]);
    expect(thrown(() => cache.getInto("bytes", target, 5))).toEqual(
      new RangeError("cache: the value has 5 bytes, but the target has room for 4. Pass a larger one, or use get."),
    );
    expect(() => cache.getInto("text", target)).toThrow(TypeError);
    expect(() => cache.getInto("bytes", new Uint16Array(9))).toThrow(TypeError);
    for (const offset of [-1, 0.5, 10]) expect(() => cache.getInto("none", target, offset)).toThrow(RangeError);
    expect(cache.stats()).toMatchObject({ hits: 1, misses: 1 });
    const long = new Uint8Array(9002);
    expect([cache.getInto("long", long, 1), same(long.subarray(1), pattern(9001))]).toEqual([9001, true]);
  });

  test("an entry may take an eighth of the cache, and a larger one changes nothing", () => {
    const cache = cacheFor(mode).set("key", pattern(128 * KiB - 3));
    for (const value of [pattern(128 * KiB - 2), "é".repeat(64 * KiB), "x".repeat(2 ** 28)]) {
      expect(() => cache.set("key", value)).toThrow(/may take 131072 bytes.*an eighth of maxBytes/);
    }
    expect(same(cache.get("key"), pattern(128 * KiB - 3))).toBe(true);
  });

  test("a codec gets back the kind that it gave, and one argument", () => {
    const json = cacheFor({ ...mode, codec: { encode: JSON.stringify, decode: JSON.parse } });
    for (const value of [{ a: [1] }, null, 0, ""]) expect(json.set("key", value).get("key")).toEqual(value);
    expect([...json.values()]).toEqual([""]);
    expect(() => json.set("key", () => {})).toThrow("what the codec's encode gives must be a string or a Uint8Array");
    const bytes = cacheFor({ ...mode, codec: { encode: (n) => Uint8Array.of(n), decode: (...given) => given } });
    expect(bytes.set("key", 7).get("key")).toEqual([Uint8Array.of(7)]);
  });

  test("a codec may call the cache", () => {
    const encode = (value) => {
      if (value === "outer") cache.set("inner key", "inner");
      return value;
    };
    const cache = cacheFor({ ...mode, codec: { encode, decode: (text) => text } });
    expect(Object.fromEntries(cache.set("outer key", "outer"))).toEqual({ "inner key": "inner", "outer key": "outer" });
  });

  test("an entry lasts for its ttl, counted from its set", () => {
    const pass = fakeClock();
    const cache = cacheFor({ ...mode, ttl: 100 });
    cache
      .set("default", "")
      .set("number", "", 50)
      .set("object", "", { ttl: 150 })
      .set("never", "", Number.POSITIVE_INFINITY);
    cache.set("renewed", "").set("long", "", 2 ** 50);
    pass(99);
    cache.set("renewed", "", {});
    expect([cache.size, [...cache.keys()].sort()]).toEqual([6, ["default", "long", "never", "object", "renewed"]]);
    pass(1);
    expect([cache.size, cache.has("default"), cache.size]).toEqual([5, false, 4]);
    pass(99);
    expect([cache.purge(), cache.purge(), [...cache.keys()].sort()]).toEqual([2, 0, ["long", "never"]]);
  });

  test("onRemove is told each reason, after the change", () => {
    const pass = fakeClock();
    const calls = [];
    const cache = cacheFor({
      ...mode,
      maxEntries: 2,
      onRemove: (key, reason) => calls.push([key, reason, cache.peek(key)]),
    });
    cache.set("a", "1").set("b", "1").set("b", "2").set("c", "1", 5);
    pass(5);
    expect([cache.delete("c"), cache.delete("b")]).toEqual([false, true]);
    cache.set("d", "1").clear();
    cache.set("e", "1").dispose();
    expect(calls).toEqual([
      ["b", "replaced", "2"],
      ["a", "evicted", undefined],
      ["c", "expired", undefined],
      ["b", "deleted", undefined],
      ["d", "cleared", undefined],
    ]);
  });

  test("onRemove may delete a chain of any length", () => {
    const cache = cacheFor({ ...mode, maxBytes: 4 * MiB, onRemove: (key) => cache.delete(key + 1) });
    for (const key of range(30_000)) cache.set(key, "");
    cache.delete(0);
    expect(cache.size).toBe(0);
  });

  test("what onRemove throws comes out of the call, whose work is done", () => {
    const cache = cacheFor({
      ...mode,
      onRemove: (key) => {
        throw new Error(key);
      },
    });
    cache.set("a", "1");
    expect(() => cache.set("a", "2")).toThrow("a");
    expect(cache.set("b", "1").get("a")).toBe("2");
    expect([thrown(() => cache.clear()).name, cache.size]).toEqual(["SuppressedError", 0]);
  });

  test("iteration visits each lasting key once, while the index grows and shrinks", () => {
    const cache = cacheFor({ ...mode, maxBytes: 4 * MiB });
    for (const key of range(2000)) cache.set(key, "old");
    const visits = [];
    for (const [key, value] of cache) {
      if (typeof key === "string") continue;
      visits.push([key, value]);
      if (visits.length === 500) for (const added of range(20_000)) cache.set(`${added}`, "");
      if (visits.length === 1000) for (const added of range(20_000)) cache.delete(`${added}`);
      if (visits.length === 1500) for (const old of range(2000)) cache.set(old, "newer");
    }
    expect(visits.map(([key]) => key).sort((a, b) => a - b)).toEqual(range(2000));
    expect(visits.map(([, value]) => value)).toEqual(range(2000).map((turn) => (turn < 1500 ? "old" : "newer")));
  });

  test("only get, getInto and fetch count, and it prints as its stats", async () => {
    const cache = cacheFor({ ...mode, name: "users" }).set("a", "1");
    for (const key of ["a", "b"]) for (const use of ["get", "peek", "has"]) cache[use](key);
    await cache.fetch("c", () => "loaded");
    expect(cache.stats()).toMatchObject({ entries: 2, maxBytes: MiB, hits: 1, misses: 2, evictions: 0 });
    expect(inspect(cache)).toBe(`cache "users" ${inspect(cache.stats())}`);
  });

  test.each(["cache", "Memory"])("after its %s is disposed, calls throw", async (which) => {
    const cache = createCache({ ...mode, maxBytes: MiB })
      .set("a", "1")
      .set("b", "2");
    const walk = cache.keys();
    walk.next();
    const [memory] = cache.memories;
    (which === "cache" ? cache : memory).dispose();
    for (const use of ["get", "has", "delete", "clear", "purge", "share"])
      expect(codeOf(() => cache[use]("a"))).toBe("ERR_DISPOSED");
    expect([codeOf(() => cache.set("a", "")), codeOf(() => walk.next())]).toEqual(["ERR_DISPOSED", "ERR_DISPOSED"]);
    await expect(cache.fetch("a", () => "")).rejects.toMatchObject({ code: "ERR_DISPOSED" });
    expect([cache.size, cache.memories, memory.usedBytes(), cache.dispose()]).toEqual([0, [], 0, undefined]);
  });

  test.each([0, 255, 2])("bytes overwritten with %i give an error or a miss, and clear mends it", (byte) => {
    const cache = cacheFor(mode);
    for (const key of range(3000)) cache.set(key, pattern(key % 100 ? 100 : 5000));
    cache.memories[0].raw().u8.fill(byte);
    if (debug) expect(verify(cache.memories[0])[0].message).toContain("overwritten");
    const outcomes = new Set();
    for (const key of range(30_000)) {
      try {
        outcomes.add(cache.get(key));
        cache.set(key, pattern(100));
      } catch (error) {
        outcomes.add(error.code);
      }
    }
    expect(outcomes).toEqual(new Set(byte === 0 ? [undefined, "ERR_CORRUPT"] : ["ERR_CORRUPT"]));
    cache.clear();
    expect(cache.set("a", "1").get("a")).toBe("1");
  });

  test("an overflow of the call stack leaves it sound, and no value wrong", () => {
    const cache = cacheFor(mode);
    const valueFor = (key) => pattern(key % 7 ? 300 : 9000, key);
    let overflows = 0;
    function fromFullStack(key, value) {
      try {
        fromFullStack(key, value);
      } catch {
        overflows++;
        cache.set(key, value);
      }
    }
    for (const key of range(3000)) {
      if (key % 20 === 0) fromFullStack(key, valueFor(key));
      else cache.set(key, valueFor(key));
      expect(cache.has(key)).toBe(true);
    }
    expect(overflows).toBeGreaterThan(150);
    for (const [key, value] of cache) expect(same(value, valueFor(key))).toBe(true);
  });
});

test.runIf(debug)("it shows in inspect and in the heap map", () => {
  const cache = cacheFor({ name: "users" });
  for (const key of range(500)) cache.set(key, pattern(1000));
  const [row] = inspectMemory(cache.memories[0]);
  expect(row).toMatchObject({ allocator: 'cache "users"', live: 500 });
  expect(renderHeapMap(cache.memories[0])).toContain("users");
});

test.each([
  [{}, TypeError, "maxBytes must be a whole number from 1048576 to 68719476736, got undefined"],
  [{ maxBytes: MiB - 1 }, RangeError, "maxBytes"],
  [{ maxBytes: MiB, max: 5 }, TypeError, 'Unknown option "max"'],
  [{ maxBytes: MiB, maxEntries: 0 }, RangeError, "maxEntries"],
  [{ maxBytes: MiB, ttl: 0 }, RangeError, "above 0, or Infinity for none, got 0"],
  [{ maxBytes: MiB, ttl: Number.NaN }, RangeError, "ttl"],
  [{ maxBytes: MiB, ttl: "5" }, TypeError, "ttl"],
  [{ maxBytes: MiB, codec: JSON }, TypeError, "A codec's encode must be a function"],
  [{ maxBytes: MiB, onRemove: 1 }, TypeError, "onRemove"],
  [{ maxBytes: MiB, shared: 1 }, TypeError, "shared"],
])("the options %j are refused", (options, type, text) => {
  expect(() => createCache(options)).toThrow(type);
  expect(() => createCache(options)).toThrow(text);
});

test("bad arguments are refused, and change nothing", () => {
  const cache = cacheFor().set("a", "old");
  for (const value of [{}, 1, null, new Uint16Array(1), new ArrayBuffer(1)])
    expect(() => cache.set("a", value)).toThrow("pass a codec");
  for (const ttl of [0, -1, Number.NaN, null, "1", { ttl: 0 }])
    expect(() => cache.set("a", "new", ttl)).toThrow("ttl must be");
  expect(() => cache.set("a", "new", { size: 1 })).toThrow('Unknown option "size"');
  expect(() => cache.set("a", undefined)).toThrow("use delete");
  expect(() => cache.share()).toThrow("Create it with { shared: true }");
  expect(() => attachCache({})).toThrow("token must be what a cache's share() gave");
  expect(cache.get("a")).toBe("old");
});
