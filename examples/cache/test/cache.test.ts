import { createMemory } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { codeOf, debug, expectSound, sanitizerSwitch } from "../../../test/support/index.js";
import { createCache } from "../dist/cache.js";

const bytes = (...values) => Uint8Array.from(values);

/** A Map keeps insertion order, so its first key is the oldest. */
function createModel(maxEntries) {
  const entries = new Map();
  function set(key, value) {
    entries.delete(key);
    entries.set(key, value);
    if (entries.size > maxEntries) entries.delete(entries.keys().next().value);
  }
  function get(key) {
    if (entries.has(key)) set(key, entries.get(key));
    return entries.get(key);
  }
  return { entries, set, get };
}

const key = fc.constantFrom("", "a", "b", "c", "d", "é", "東京", "\ud800", "k".repeat(300));
const value = fc.uint8Array({ maxLength: 300, size: "max" });
const command = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("set"), key, value) },
  { weight: 3, arbitrary: fc.tuple(fc.constant("get"), key) },
  { weight: 1, arbitrary: fc.tuple(fc.constant("copy"), key, key) },
  { weight: 1, arbitrary: fc.tuple(fc.constant("delete"), key) },
  { weight: 1, arbitrary: fc.tuple(fc.constant("overflow"), key) },
);

const modes = [{ title: "the cache", sanitize: false }];
if (debug) modes.push({ title: "the cache under the sanitizer", sanitize: true });

describe.each(modes)("$title", ({ sanitize }) => {
  function newMemory(options = {}) {
    const memory = createMemory(options);
    sanitizerSwitch(memory).turn(sanitize);
    onTestFinished(() => expectSound(memory));
    return memory;
  }

  it("behaves as a plain LRU, and leaks nothing", () => {
    const memory = newMemory({ maxBytes: 2 ** 22 });
    const tooLarge = new Uint8Array(2 ** 22);
    const commands = fc.array(command, { maxLength: 80, size: "max" });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 6 }), commands, (maxEntries, steps) => {
        using cache = createCache(memory, maxEntries);
        const model = createModel(maxEntries);
        const liveWhenEmpty = memory.stats().live;
        for (const [kind, name, operand] of steps) {
          if (kind === "set") {
            cache.set(name, operand);
            model.set(name, operand);
          } else if (kind === "get") {
            expect(cache.get(name)).toEqual(model.get(name));
          } else if (kind === "delete") {
            expect(cache.delete(name)).toBe(model.entries.delete(name));
          } else if (kind === "overflow") {
            expect(codeOf(() => cache.set(name, tooLarge))).toBe("ERR_OUT_OF_MEMORY");
          } else if (model.entries.has(operand)) {
            cache.set(name, cache.get(operand));
            model.set(name, model.get(operand));
          }
          expect(cache.size).toBe(model.entries.size);
          expectSound(memory);
        }
        for (const [name, stored] of model.entries) {
          expect(cache.get(name)).toEqual(stored);
          cache.delete(name);
        }
        expect(memory.stats().live).toBe(liveWhenEmpty);
      }),
    );
    expect(memory.stats().usedBytes).toBe(0);
  });

  it("keeps its own copy of a value", () => {
    using cache = createCache(newMemory(), 2);
    const source = bytes(1, 2, 3);
    cache.set("a", source);
    source.fill(0);
    expect(cache.get("a")).toEqual(bytes(1, 2, 3));
  });

  it("loses nothing when the value fits but its key does not", () => {
    const memory = newMemory({ maxBytes: 2 ** 21 });
    const cache = createCache(memory, 1);
    cache.set("a", bytes(1));
    const { live } = memory.stats();
    expect(codeOf(() => cache.set("k".repeat(2 ** 21), bytes(2)))).toBe("ERR_OUT_OF_MEMORY");
    expect([cache.size, cache.get("a"), memory.stats().live]).toEqual([1, bytes(1), live]);
  });

  it("refuses a value that is not bytes, and keeps the old one", () => {
    const cache = createCache(newMemory(), 1);
    cache.set("a", bytes(1));
    for (const bad of ["text", [1], new Uint16Array(1), null]) expect(() => cache.set("a", bad)).toThrow(TypeError);
    expect(cache.get("a")).toEqual(bytes(1));
  });

  it.each([0, -1, 1.5, Number.NaN, "3"])("refuses %s as its size", (size) => {
    expect(() => createCache(newMemory(), size)).toThrow(RangeError);
  });

  it("stops growing once it is full", () => {
    // Small, so that the sanitizer's quarantine fills in the first round.
    const memory = newMemory({ maxBytes: 2 ** 22 });
    const cache = createCache(memory, 500);
    const churn = (from) => {
      for (let i = from; i < from + 10_000; i++) cache.set(`key ${i}`, new Uint8Array(i % 250));
      return memory.stats().usedBytes;
    };
    const settled = churn(100_000);
    expect(churn(110_000)).toBeLessThanOrEqual(settled * 1.1);
  });
});

it("keeps no pages when there is room for its index but not for an item", () => {
  const memory = createMemory({ maxBytes: 65536 });
  createCache(memory, 1);
  const { usedBytes } = memory.stats();
  expect(codeOf(() => createCache(memory, 1))).toBe("ERR_OUT_OF_MEMORY");
  expect(memory.stats().usedBytes).toBe(usedBytes);
});
