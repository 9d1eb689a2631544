import { inspect } from "node:util";
import { array, bool, f32, f64, i8, i64, u8, u32, u64, utf8 } from "@offheap/pool";
import { blob, bytesOf, ensure, isSet, list, message, oneof, optional, text, unset } from "@offheap/reusable";
import { messageLayoutOf } from "@offheap/reusable/layout";
import { describe, expect, test } from "vitest";
import { BAD_SIZES, byHand, bytes, fill, Hit, json, managed, NOT_NUMBERS } from "./support.js";

describe("text", () => {
  test.each(["a", "é", "\0", "😀", "\ufeff", "\r\n"])("of %j reads back at every length", (unit) => {
    const { value: hit } = byHand(Hit);
    for (const count of [200, 0, 1, 127, 128, 129, 600]) {
      for (const start of ["", "old"]) {
        hit.title = start;
        hit.title = unit.repeat(count);
        expect([hit.title, bytesOf(hit, "title").view()]).toEqual([unit.repeat(count), bytes(unit.repeat(count))]);
      }
    }
  });

  test("is set from bytes, which are kept as they are", () => {
    const { value: hit } = byHand(Hit);
    hit.title = Uint8Array.of(0xff, 0x41);
    hit.tags.push(bytesOf(hit, "title"));
    hit.tags.add().set(bytes("[né]"), 1, 4);
    expect([[...bytesOf(hit.tags, 0).view()], hit.tags.get(1)]).toEqual([[0xff, 0x41], "né"]);
  });
});

test("an optional shows its fallback until it is set, even to that value", () => {
  const fallbacks = { count: 7, flag: true, big: -1n, zero: -0, nan: Number.NaN, name: "né" };
  const types = { count: u8, flag: bool, big: i64, zero: f64, nan: f64, name: text() };
  const members = Object.entries(types).map(([key, type]) => [key, optional(type, fallbacks[key])]);
  managed(message("Defaults", Object.fromEntries(members)), { rebuildEvery: 2 }).repeat(4, (value) => {
    for (const [key, fallback] of Object.entries(fallbacks)) {
      expect([value[key], isSet(value, key)]).toEqual([fallback, false]);
      value[key] = fallback;
      expect([value[key], isSet(value, key)]).toEqual([fallback, true]);
    }
  });
});

test("a blob's fallback cannot be changed through the array given or the view", () => {
  const given = Buffer.of(1, 2, 3);
  const { value } = byHand(message("Defaults", { data: optional(blob(), given) }));
  given.fill(9);
  value.data.view().fill(9);
  expect([json(value.data), value.data.get(2), isSet(value, "data")]).toEqual([[1, 2, 3], 3, false]);
  value.data.resize(4);
  expect([json(value.data), isSet(value, "data")]).toEqual([[1, 2, 3, 0], true]);
  unset(value, "data");
  expect(json(value.data)).toEqual([1, 2, 3]);
});

test.each(["ids", "hits", "body"])("%s refuses a bad index or length", (key) => {
  const reply = fill(byHand().value);
  const items = reply[key];
  const before = json(reply);
  const item = { ids: 1, hits: {} }[key];
  const byIndex = [(i) => items.get(i)];
  if (item)
    byIndex.push(
      (i) => items.set(i, item),
      (i) => items.remove(i),
      (i) => items.insert(i === 3 ? 4 : i, item),
    );
  for (const call of byIndex) expect(() => call(3)).toThrow(RangeError);
  const byLength = [(n) => items.resize(n), item ? (n) => items.reserve(n) : (n) => items.set(bytes("abc"), n)];
  for (const call of [...byIndex, ...byLength]) {
    for (const size of BAD_SIZES) expect(() => call(size)).toThrow(RangeError);
    for (const other of NOT_NUMBERS) expect(() => call(other)).toThrow(TypeError);
  }
  expect(json(reply)).toEqual(before);
});

test.each([
  [() => message(5, {}), /name/],
  [() => message("M", null), /members/],
  [() => message("M", { a: 5 }), /M\.a/],
  [() => message("M", { a: text }), /M\.a is a function/],
  [() => message("M", { toJSON: u8 }), /M\.toJSON cannot be a member/],
  [() => list(undefined), /element/],
  [() => byHand(list(() => u32)).value.add(), /must return a message/],
  [() => optional(optional(u8)), /optional already/],
  [() => optional(u8, "1"), /fallback/],
  [() => optional(i64, 1), /bigint/],
  [() => optional(blob(), "1"), /Uint8Array/],
  [() => optional(Hit, 1), /fallback/],
  [() => oneof({ a: null }), /Case a/],
  [() => isSet(byHand().value, "id"), /optional member/],
  [() => ensure(byHand().value, "nothing"), /member of Reply/],
  [() => ensure(byHand(message("M", { code: optional(utf8(2)) })).value, "code"), /code is a utf8/],
  [() => byHand().value.hits.push([1, 2]), /values for Hit/],
  [() => byHand().value.hits.push(new Map([["score", 1]])), /values for Hit/],
  [() => byHand().value.hits.push(byHand().value.body), /values for Hit/],
  [() => messageLayoutOf(text()), /a message/],
  [() => messageLayoutOf(oneof({ a: u8 })), /a message/],
  [() => bytesOf(byHand().value, "id"), /text or a blob/],
  [() => unset({}, "id"), /message/],
])("%s is refused", (call, reason) => {
  expect(call).toThrow(TypeError);
  expect(call).toThrow(reason);
});

test.each([
  [u8, 255, 256],
  [u32, 0, -1],
  [u32, 1, 1.5],
  [i8, -128, -129],
  [u64, 2n ** 64n - 1n, -1n],
  [i64, -(2n ** 63n), 2n ** 63n],
  [f32, Number.POSITIVE_INFINITY, 1e39],
  [utf8(2), "é", "éa"],
  [utf8(2), "a", "a\0"],
])("a fallback must fit its field (%#)", (field, fits, misfit) => {
  expect(byHand(optional(field, fits)).value.value).toBe(fits);
  expect(() => optional(field, misfit)).toThrow(RangeError);
});

test("a store that pool refuses names the member", () => {
  const { value } = byHand(message("Row", { code: utf8(2), pair: array(u8, 2), codes: list(utf8(2)) }));
  expect(() => (value.code = "long")).toThrow(/^Row\.code /);
  expect(() => (value.pair = [1, 2, 3])).toThrow(/^Row\.pair has room/);
  expect(() => value.codes.push("long")).toThrow(/^A list's element /);
});

test("a number that does not fit is refused, by name", () => {
  const { value } = byHand();
  expect(() => (value.id = -1)).toThrow(RangeError);
  expect(() => (value.id = "1")).toThrow(TypeError);
  expect(() => (value.id = -1)).toThrow(/^Reply\.id must be/);
  expect(() => value.result.set("code", -1)).toThrow(/^Case code must be/);
  expect(() => value.ids.push(1.5)).toThrow(RangeError);
  expect(value.ids.length).toBe(0);
});

test("a value prints its members", () => {
  const { value } = byHand(message("Row", { big: i64, all: list(i64), data: blob(), one: oneof({ n: i64 }) }));
  Object.assign(value, { big: -1n, all: [2n], data: Uint8Array.of(3), one: { case: "n", value: 4n } });
  expect(json(value)).toEqual({ big: "-1", all: ["2"], data: [3], one: { case: "n", value: "4" } });
  expect(inspect(value, { breakLength: 200 })).toBe(
    "Row { big: -1n, all: [ 2n ], data: Uint8Array(1) [ 3 ], one: { case: 'n', value: 4n } }",
  );
});

const NAMES = [
  ...["__proto__", "constructor", "toString", "hasOwnProperty", "then", "length", "case", "value"],
  ...[
    "",
    "0",
    "A",
    "c0",
    "a b",
    "\u2028",
    "\ud800",
    "\\",
    "*/",
    "`\u0024{leaked = 1}`",
    '"](){globalThis.leaked=1}get["x',
  ],
];

test.each(NAMES)("%j is a name like any other", (name) => {
  const Inner = message(name, { [name]: text(), other: f64 });
  const Outer = message(name, {
    [name]: list(Inner),
    one: oneof({ [name]: text() }),
    number: message("N", { [name]: u32 }),
  });
  const { manager, repeat } = managed(Outer, { rebuildEvery: 1 });
  repeat(2, (outer) => {
    outer[name].push({});
    outer[name].push({ [name]: "text" });
    outer[name].push(outer[name].get(1));
    outer.one.set(name, "chosen");
    outer.number[name] += 5;
    expect(Array.from(outer[name], (inner) => inner[name])).toEqual(["", "text", "text"]);
    expect([outer.one.case, outer.one.value, outer.number[name]]).toEqual([name, "chosen", 5]);
    expect(inspect(outer, { depth: 5 })).toContain("'chosen'");
  });
  const saved = JSON.stringify(manager.capacity());
  const warm = managed(Outer, { capacity: JSON.parse(saved) });
  expect([warm.use((outer) => outer[name].capacity), JSON.stringify(warm.manager.capacity())]).toEqual([3, saved]);
  expect(globalThis.leaked).toBeUndefined();
});
