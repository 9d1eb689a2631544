import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  cacheFor,
  expectCacheSound,
  fakeClock,
  KiB,
  MiB,
  MODES,
  pattern,
  range,
  same,
  seededRandom,
} from "./support.js";

describe.each(MODES)("shared: $shared", (mode) => {
  test.each([1, 8])("in %i MiB the room follows shifting sizes, and a set evicts about what it needs", (size) => {
    const maxBytes = size * MiB;
    const lengths = new Map();
    let held = 0;
    let evicted = [];
    function onRemove(key) {
      evicted.push(lengths.get(key));
      held -= lengths.get(key);
      lengths.delete(key);
    }
    const cache = cacheFor({ ...mode, maxBytes, onRemove });
    const random = seededRandom();
    let key = 0;
    for (const length of [40, 1000, 3000, 70 * KiB, maxBytes / 8 - 8, 40, maxBytes / 8 - 8, 1000]) {
      const value = pattern(length);
      for (let written = 0; written < 2.5 * maxBytes; written += length + 30) {
        evicted = [];
        lengths.set(key, length);
        held += length;
        cache.set(key++, value);
        const bytes =
          evicted.reduce((sum, each) => sum + each, 0) - evicted.reduce((most, each) => Math.max(most, each), 0);
        if (bytes > 2 * length + 0.02 * maxBytes || !cache.has(key - 1))
          expect.unreachable(`${length} bytes evicted ${bytes}`);
        if (random(50) === 0) cache.get(key - 1 - random(20));
      }
      expect(cache.stats().usedBytes).toBeGreaterThan(0.8 * maxBytes);
      expect(held).toBeGreaterThan((length === 40 ? 0.45 : 0.72) * maxBytes);
      expect(cache.memories[0].usedBytes()).toBeLessThan(maxBytes);
      expect(same(cache.get(key - 1), value)).toBe(true);
      expectCacheSound(cache);
    }
  });

  test.each([300, 5000, 100 * KiB])(
    "overwrites and deletes of up to %i bytes evict nothing while half is free",
    (most) => {
      const cache = cacheFor(mode);
      for (let key = 0; cache.stats().usedBytes < MiB / 2 - 3 * most; key++) cache.set(`cold ${key}`, pattern(100));
      const random = seededRandom();
      const value = pattern(most);
      for (let written = 0; written < 20 * MiB; written += most / 2) {
        if (random(4) === 0) cache.delete(random(3));
        else cache.set(random(3), value.subarray(random(most)));
      }
      expect(cache.stats().evictions).toBe(0);
    },
  );

  test("the room of the newest entries, once deleted, is used before an old one is evicted", () => {
    const cache = cacheFor({ ...mode, maxBytes: 4 * MiB });
    let count = 0;
    while (cache.stats().evictions === 0) cache.set(count++, pattern(200));
    for (let key = count >> 2; key < count; key++) cache.delete(key);
    const { evictions } = cache.stats();
    for (let key = 0; cache.stats().usedBytes < 2 * MiB; key++)
      cache.set(`new ${key}`, pattern(key % 100 ? 200 : 100 * KiB));
    expect(cache.stats().evictions).toBe(evictions);
  });

  test.each([{ maxBytes: 8 * MiB }, { maxBytes: 64 * MiB, maxEntries: 30_000 }])(
    "a scan leaves the keys that are used (%j)",
    (limits) => {
      const cache = cacheFor({ ...mode, ...limits });
      const value = pattern(200);
      const hot = range(15_000);
      for (const key of hot) cache.set(key, value).get(key);
      for (const key of range(150_000)) cache.set(`scan ${key}`, value);
      expect(hot.filter((key) => cache.has(key)).length).toBeGreaterThan(0.99 * hot.length);
    },
  );

  test("peek and has are no uses", () => {
    const cache = cacheFor({ ...mode, maxEntries: 100 });
    for (const key of range(100)) cache.set(key, "");
    expect([cache.peek(1), cache.has(2), cache.get(3), cache.set(4, "").size]).toEqual(["", true, "", 100]);
    for (const key of range(1000)) cache.set(`scan ${key}`, "");
    expect(range(100).filter((key) => cache.has(key))).toEqual([3, 4]);
  });

  test("keys that come back soon after their eviction outlast a scan", () => {
    const cache = cacheFor({ ...mode, maxBytes: 64 * MiB, maxEntries: 400 });
    for (const key of [...range(440), ...range(40)]) cache.set(key, "");
    for (const key of range(4000)) cache.set(`scan ${key}`, "");
    // One ghost can take another's place.
    expect(range(40).filter((key) => cache.has(key)).length).toBeGreaterThan(25);
  });

  test.each([1, 100, 5000])("a maxEntries of %i is one budget, and is used to the last", (maxEntries) => {
    const cache = cacheFor({ ...mode, maxBytes: 16 * MiB, maxEntries });
    for (const key of range(3 * maxEntries)) {
      if (cache.set(key, "").size !== Math.min(key + 1, maxEntries)) expect.unreachable(`${cache.size} at ${key}`);
    }
    expect([cache.stats().evictions, [...cache].length]).toEqual([2 * maxEntries, maxEntries]);
  });

  test.each([{ maxBytes: 8 * MiB }, { maxBytes: 64 * MiB, maxEntries: 15_000 }])(
    "used entries that have expired go before new ones (%j)",
    (limits) => {
      const pass = fakeClock();
      const cache = cacheFor({ ...mode, ...limits });
      for (const key of range(20_000)) cache.set(key, pattern(500), 10).get(key);
      pass(10);
      const { evictions } = cache.stats();
      for (const key of range(7000)) cache.set(`new ${key}`, pattern(500));
      expect(cache.stats().evictions).toBe(evictions);
    },
  );

  function trimByIteration(cache) {
    for (const key of range(260_000)) {
      if (cache.set(key, "").size < 5000) continue;
      for (const first of cache.keys()) if (cache.delete(first) && cache.size <= 4000) break;
    }
  }

  test("deleting the first keys again and again evicts nothing", () => {
    const cache = cacheFor(mode);
    trimByIteration(cache);
    expect(cache.stats().evictions).toBe(0);
  });

  test("keys that all fall in one table evict each other, and no set fails", () => {
    const random = vi.spyOn(Math, "random").mockReturnValue(0);
    onTestFinished(() => random.mockRestore());
    let removals = 0;
    const cache = cacheFor({ ...mode, onRemove: () => removals++ });
    trimByIteration(cache);
    expect([cache.stats().evictions > 0, removals + cache.size]).toEqual([true, 260_000]);
  });

  test("the index gives its room back as the entries go", () => {
    const cache = cacheFor({ ...mode, maxBytes: 8 * MiB });
    const empty = cache.stats().usedBytes;
    for (const key of range(100_000)) cache.set(key, "");
    for (const key of range(100_000)) cache.delete(key);
    expect(cache.stats().usedBytes).toBe(empty);
  });

  test.each([5, 20])("a cache of %i GiB has several Memories, and takes RAM only as it fills", (size) => {
    const before = process.memoryUsage.rss();
    const cache = cacheFor({ ...mode, maxBytes: size * 2 ** 30 });
    for (const key of range(20_000)) cache.set(key % 5000, pattern(key % 1000 ? key % 300 : 200 * KiB, key));
    for (const key of range(20_000).slice(-5000)) {
      expect(same(cache.get(key % 5000), pattern(key % 1000 ? key % 300 : 200 * KiB, key))).toBe(true);
    }
    expect(cache.memories.length).toBe(Math.ceil(size / 2));
    expect(process.memoryUsage.rss() - before).toBeLessThan(200 * MiB);
  });

  test.runIf(process.env.OFFHEAP_LONG)(
    "a cache of 6 GiB fills, evicts and gives every value back",
    () => {
      const cache = cacheFor({ ...mode, maxBytes: 6 * 2 ** 30 });
      const bytes = pattern(256 * MiB);
      const valueFor = (key) => bytes.subarray(key % 251, (key % 251) + (key % 20_000 ? key % 100_000 : 255 * MiB));
      for (const key of range(130_000)) cache.set(key, valueFor(key)).get(key - (key % 3));
      expect(cache.stats().usedBytes).toBeGreaterThan(5.7 * 2 ** 30);
      expect(cache.stats().evictions).toBeGreaterThan(0);
      for (const [key, value] of cache) expect(same(value, valueFor(key))).toBe(true);
    },
    600_000,
  );
});
