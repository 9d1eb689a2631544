import { inspect } from "node:util";
import { verify } from "@offheap/diagnostics";
import { createSortedMap, createSortedMultimap } from "@offheap/map";
import { createMemory } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, debug, expectSound } from "../../../test/support/index.js";

const shuffled = (i, count) => (i * 15_485_863) % count;

test.each([
  ["ascending", (i) => i],
  ["descending", (i) => 199_999 - i],
  ["shuffled", (i) => shuffled(i, 200_000)],
])("after %s inserts and deletes it is balanced, and its pages follow its size", (_, keyAt) => {
  const memory = createMemory();
  const map = createSortedMap(memory);
  for (let i = 0; i < 200_000; i++) map.set(keyAt(i), i);
  expectSound(memory);
  expect(memory.usedBytes()).toBeLessThan(27 * map.size);
  for (let i = 0; i < 200_000; i++) if (keyAt(i) % 50 !== 0) map.delete(keyAt(i));
  expectSound(memory);
  expect([...map.keys()]).toEqual(Array.from({ length: 4000 }, (_, i) => 50 * i));
  expect(map.stats()).toEqual({ live: 4000, reservedBytes: memory.usedBytes() });
  expect(memory.usedBytes()).toBeLessThan(40 * map.size);
});

test("the blocks of string keys are freed with their pairs, and a multimap's equal keys share them", () => {
  const memory = createMemory();
  const map = createSortedMultimap(memory, { keyType: "string" }).add("stays", 0);
  const keyAt = (i) => `${i}`.padEnd(1000);
  for (let round = 0; round < 3; round++) {
    for (let i = 0; i < 20_000; i++) map.add(keyAt(i % 10), i);
    expect(memory.usedBytes()).toBeLessThan(2 ** 20);
    for (let i = 0; i < 20_000; i++) map.add(keyAt(i), i);
    for (let i = 0; i < 20_000; i++) map.delete(keyAt(shuffled(i, 20_000)));
    expect(memory.usedBytes()).toBeLessThan(2 ** 19);
  }
});

test.each(["string", "bytes"])("a %s key may have a length of 2^20, and is copied in and out", (keyType) => {
  const map = createSortedMap(createMemory(), { keyType });
  const keyOf = (length) => (keyType === "string" ? "\uffff".repeat(length) : new Uint8Array(length).fill(255));
  const given = keyOf(2 ** 20);
  map.set(given, 1).set(keyOf(2 ** 20 - 1), 2);
  if (keyType === "bytes") for (const key of [given, map.last()[0]]) key.fill(0);
  expect([[...map.values()], String(map.last()[0]) === String(keyOf(2 ** 20))]).toEqual([[2, 1], true]);
  expect(() => map.set(keyOf(2 ** 20 + 1), 3)).toThrow("a key's length must be at most 1048576");
});

test.each(["number", "string"])("a set of a %s key that finds no room changes nothing", (keyType) => {
  const keyAt = (i) => (keyType === "number" ? i : `key ${i}`);
  for (let pages = 4; pages <= 20; pages += 4) {
    const memory = createMemory({ maxBytes: pages * 16384 });
    const map = createSortedMap(memory, { keyType });
    let count = 0;
    const fill = () => {
      for (; ; count++) map.set(keyAt(count), count);
    };
    expect([codeOf(fill), map.size, map.has(keyAt(count))]).toEqual(["ERR_OUT_OF_MEMORY", count, false]);
    expectSound(memory);
    for (let i = 0; i < count; i++) if (!map.delete(keyAt(i))) expect.unreachable(`${i} was lost`);
    expect(memory.usedBytes()).toBe(0);
  }
});

test("an overflow of the call stack loses no pair", () => {
  const memory = createMemory();
  const map = createSortedMap(memory, { keyType: "string" });
  function fromFullStack(action) {
    try {
      fromFullStack(action);
    } catch {
      action();
    }
  }
  const keys = Array.from({ length: 300 }, (_, i) => `key ${shuffled(i, 300)}`);
  for (const key of keys) fromFullStack(() => map.set(key, 1));
  for (const key of keys.slice(50)) fromFullStack(() => map.delete(key));
  expect([...map.keys()]).toEqual(keys.slice(0, 50).sort());
  expectSound(memory);
});

test.each([0, 255])("nodes that were overwritten with %i are ERR_CORRUPT, until a clear", (byte) => {
  const memory = createMemory({ maxBytes: 2 ** 20 });
  const map = createSortedMap(memory);
  for (let i = 0; i < 1000; i++) map.set(i, i);
  memory.raw().u8.fill(byte);
  for (const use of [() => map.get(1), () => map.set(1, 1), () => map.delete(1), () => [...map]])
    expect(codeOf(use)).toBe("ERR_CORRUPT");
  if (debug) expect(verify(memory)[0].message).toContain("overwritten");
  map.clear();
  expect(map.set(1, 2).get(1)).toBe(2);
});

test("a key whose length was overwritten is not read", () => {
  const memory = createMemory({ maxBytes: 2 ** 20 });
  const map = createSortedMap(memory, { keyType: "string" }).set("aaaaaaaa", 1).set("secret", 2);
  const { u32 } = memory.raw();
  u32[u32.indexOf(0x61616161) - 1] = 40;
  expect(codeOf(() => map.first())).toBe("ERR_CORRUPT");
});

test("bad arguments are refused, and change nothing", () => {
  const memory = createMemory();
  const map = createSortedMap(memory).set(-0, 1);
  const multi = createSortedMultimap(memory).add(0, 1);
  for (const [use, type, text] of [
    [() => map.set(Number.NaN, 1), RangeError, "a number other than NaN"],
    [() => map.get("1"), TypeError, 'got "1"'],
    [() => map.floor(undefined), TypeError, "got undefined"],
    [() => map.set(1, -1), RangeError, "a value"],
    [() => map.range({ form: 1 }), TypeError, 'Unknown option "form"'],
    [() => map.range({ from: null }), TypeError, "got null"],
    [() => map.range(5), TypeError, "a range"],
    [() => map.forEachIn({}), TypeError, "a function"],
    [() => multi.delete(0, undefined), TypeError, "a value"],
    [() => multi.delete(undefined), TypeError, "a key"],
    [() => createSortedMap(memory, { keyType: "bigint" }).set(2n ** 64n, 1), RangeError, "2^64 - 1"],
    [() => createSortedMap(memory, { keyType: "toString" }), RangeError, "keyType"],
    [() => createSortedMap(memory, { holds: {} }), TypeError, "a counter or a collector"],
  ]) {
    expect(use).toThrow(type);
    expect(use).toThrow(text);
  }
  expect([...map, ...multi]).toEqual([
    [0, 1],
    [0, 1],
  ]);
});

test("walks nest, and forEach is as on Map", () => {
  const map = createSortedMap(createMemory(), { name: "ranks" }).set(1, 10).set(2, 20);
  const seen = [];
  function visit(value, key, self) {
    self.forEachIn({ reverse: true }, (inner) => this.push([key, value, inner, map.first()[0]]));
    return false;
  }
  map.forEach(visit, seen);
  expect(seen.map(String)).toEqual(["1,10,20,1", "1,10,10,1", "2,20,20,1", "2,20,10,1"]);
  expect(inspect(map)).toBe('sorted map "ranks" { live: 2, reservedBytes: 16384 }');
});

test.each(["map", "Memory"])("after its %s is disposed, calls and walks throw", (which) => {
  const memory = createMemory();
  const map = createSortedMap(memory, { keyType: "string" }).set("a", 1).set("b", 2);
  const walk = map.entries();
  expect(codeOf(() => map.forEachIn({}, () => (which === "map" ? map : memory).dispose()))).toBe("ERR_DISPOSED");
  for (const use of [() => walk.next(), () => map.get("a"), () => map.first(), () => map.clear()])
    expect(codeOf(use)).toBe("ERR_DISPOSED");
  expect([map.size, memory.usedBytes(), map.dispose()]).toEqual([0, 0, undefined]);
});
