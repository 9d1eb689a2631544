import { runInNewContext } from "node:vm";
import { createHeap } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { thrown } from "../../../test/support/index.js";
import { ascending, fill, range, setUp } from "./support.js";

test("keys that look alike or share their bytes stay apart, and come back as they went in", () => {
  const { map } = setUp();
  const keys = [
    ...["", "\0", "\0\0", "\0\0\0\0", "1", "a", "a\0", "ab", "\u6261", "\x80", "\u20ac", "\xff", "\u0100", "\0\x01"],
    ...["\ud800", "\udc00", "\ufffd", "\ud800\udc00", "\udc00\ud800", "\xe9", "e\u0301", "\ufeffa", "__proto__"],
    ...[0, 1, -1, 0.1, 2 ** 53, Number.MIN_VALUE, Number.NaN, Infinity, -Infinity],
    ...[[], [0], [97], [97, 0], [97, 98], [0, 0, 0, 0, 0, 0, 0, 0]].map((bytes) => Uint8Array.from(bytes)),
  ];
  for (const [i, key] of keys.entries()) map.set(key, i);
  expect(keys.map((key) => map.get(key))).toEqual(range(0, keys.length));
  expect(keys.map((key) => map.keyOf(map.entryOf(key)))).toStrictEqual(keys);
});

test("any run of code units comes back exactly", () => {
  const { map } = setUp();
  const units = (max) => fc.array(fc.nat(max), { maxLength: 70, size: "max" });
  fc.assert(
    fc.property(fc.oneof(units(0xff), units(0x101), units(0xffff)), (codes) => {
      const key = String.fromCharCode(...codes);
      expect(map.keyOf(map.set(key, 1).entryOf(key))).toBe(key);
    }),
  );
});

test("-0 is 0 and every NaN is one key, as in Map", () => {
  const { map } = setUp();
  const [oddNaN] = new Float64Array(Uint32Array.of(123, 0xfff80000).buffer);
  map.set(-0, 1).set(Number.NaN, 2);
  expect([map.get(0), map.get(oddNaN), map.keyOf(map.entryOf(-0))]).toEqual([1, 2, 0]);
});

test("a Buffer, a subarray and an array from another realm are keys by content", () => {
  const { map } = setUp();
  map.set(Buffer.from("abc"), 7);
  expect(map.get(Uint8Array.of(0, 97, 98, 99, 0).subarray(1, 4))).toBe(7);
  expect(map.get(runInNewContext("Uint8Array.of(97, 98, 99)"))).toBe(7);
});

test("a byte key is copied on the way in and on the way out", () => {
  const { memory, map } = setUp();
  const key = memory.bytes(createHeap(memory).alloc(3), 3).fill(5);
  const entry = map.set(key, 1).entryOf(key);
  key.fill(6);
  map.keyOf(entry).fill(7);
  expect(map.has(key)).toBe(false);
  expect([...map.keys()]).toEqual([Uint8Array.of(5, 5, 5)]);
});

test("a string is found again whatever key came between", () => {
  const { map } = setUp();
  for (const between of [
    1,
    "",
    "kez",
    Uint8Array.of(1),
    "x".repeat(500),
    "\u0100".repeat(40_000),
    "y".repeat(99_999),
  ]) {
    map.set("key", 1);
    expect(map.has(between)).toBe(false);
    expect(map.get("key")).toBe(1);
  }
});

test.each([4095, 4096, 4097, 32_762, 32_763, 65_524, 65_525, 1_000_001])("keys of length %i work", (length) => {
  const { map } = setUp();
  const stem = "0123456".repeat(length).slice(0, length - 1);
  const texts = ["a", "b", "\ud800", "\ud801"].map((end) => stem + end);
  const bytes = texts.slice(0, 2).map((text) => Buffer.from(text));
  for (const [i, key] of [...texts, ...bytes].entries()) map.set(key, i);
  expect([...texts, ...bytes].map((key) => map.get(key))).toEqual(range(0, 6));
  expect(texts.every((key) => map.keyOf(map.entryOf(key)) === key)).toBe(true);
  expect(bytes.every((key) => key.equals(map.keyOf(map.entryOf(key))))).toBe(true);
});

test("a huge key leaves no buffer behind", () => {
  const { map } = setUp();
  const key = new Uint8Array(2 ** 24);
  const settled = () => {
    // Buffers are swept in the background, at the latest when the next collection starts.
    gc();
    gc();
    return process.memoryUsage().arrayBuffers;
  };
  const before = settled();
  map.has(key);
  expect(settled() - before).toBeLessThan(key.length / 4);
  expect(map.size).toBe(0);
});

test("keys whose hashes collide are told apart", () => {
  // With this many keys, about 19 pairs share all 32 bits.
  const count = 400_000;
  const { map } = setUp();
  fill(map, 0, count);
  expect(map.size).toBe(count);
  expect(range(0, count).filter((i) => map.get(i) !== i)).toEqual([]);
});

test("each map has a hash of its own", () => {
  const [first, second] = [setUp(), setUp()].map(({ map }) => {
    fill(map, 0, 100);
    return [...map.keys()];
  });
  expect(first).not.toEqual(second);
  expect(ascending(first)).toEqual(ascending(second));
});

test.each([
  [undefined, "undefined"],
  [null, "null"],
  [true, "true"],
  [Symbol("s"), "Symbol(s)"],
  [[1], "an array"],
  [new Uint16Array(1), "an object"],
  [new ArrayBuffer(1), "an object"],
  [{ [Symbol.toStringTag]: "Uint8Array", length: 1 }, "an object"],
])("a key of another kind is refused: %#", (key, shown) => {
  const { map } = setUp({ name: "users" });
  for (const method of ["get", "set", "has", "delete", "entryOf"]) {
    expect(thrown(() => map[method](key, 1))).toStrictEqual(
      new TypeError(`map "users": a key must be a string, a number, a bigint or a Uint8Array, got ${shown}`),
    );
  }
  expect(map.size).toBe(0);
});

test("a key past the limit of length is refused", () => {
  const { map } = setUp();
  expect(thrown(() => map.set(new Uint8Array(2 ** 30), 1))).toStrictEqual(
    new RangeError("map: a key's length must be a whole number from 0 to 1073741823, got 1073741824"),
  );
});

test("a detached array is refused, not taken for the empty key", () => {
  const { map } = setUp();
  const key = Uint8Array.of(1);
  structuredClone(key, { transfer: [key.buffer] });
  expect(() => map.set(key, 1)).toThrow(/detached/);
});

test("a bigint of 64 bits is a key of its own, and comes back as it went in", () => {
  const { map } = setUp();
  const keys = [0n, 0, 1n, 1, -1n, 2n ** 64n - 1n, 2n ** 63n, -(2n ** 63n)];
  for (const [index, key] of keys.entries()) map.set(key, index);
  expect([...map].sort((a, b) => a[1] - b[1]).map(([key]) => key)).toEqual(keys);
  for (const key of [2n ** 64n, -(2n ** 63n) - 1n]) expect(() => map.has(key)).toThrow(RangeError);
});
