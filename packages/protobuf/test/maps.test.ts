import { create } from "@bufbuild/protobuf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { allTypes } from "./schemas.js";
import { open } from "./support.js";

const { proto3 } = allTypes();
const entriesOf = (map) => new Map(Array.from(map, ({ key, value }) => [key, value]));

// Each takes the map, the model, a key, a value and the opened message.
const STEPS = [
  (map, model, key, value) => [map.put(key, value), model.set(key, value)],
  (map, model, key, value) => [map.put(key, value), model.set(key, value)],
  (map, model, key) => expect(map.delete(key)).toBe(model.delete(key)),
  (map, model, key, value) => model.has(key) || [map.push({ key, value }), model.set(key, value)],
  (map, model, key, value) => model.has(key) || [Object.assign(map.add(), { key, value }), model.set(key, value)],
  (map, model) => map.length > 0 && model.delete(map.pop().key),
  (map, model) => map.length > 0 && [model.delete(map.get(0).key), map.remove(0)],
  (map) => map.length > 0 && map.swap(0, map.length - 1),
  (map, model, key) => {
    if (map.length === 0 || model.has(key)) return;
    const entry = map.get(0);
    model.set(key, entry.value).delete(entry.key);
    entry.key = key;
  },
  (_map, _model, _key, _value, { type, value }) => type.decode(type.encode(value), value),
];

test.each([
  ["mapInt32Int32", (n) => n - 20, (n) => n],
  ["mapUint64Uint64", (n) => BigInt(n) << 40n, BigInt],
  ["mapBoolBool", (n) => n % 2 === 0, (n) => n > 9],
  ["mapStringString", (n) => "é".repeat(n % 3) + n, String],
])("%s agrees with a Map, however its list is changed", (name, toKey, toValue) => {
  const opened = open(proto3);
  const step = fc.tuple(fc.constantFrom(...STEPS), fc.nat(60), fc.nat(99), fc.boolean());
  const run = (size, steps) => {
    opened.type.clear(opened.value);
    const [map, model] = [opened.value[name], new Map()];
    for (let n = 0; n < size; n++) STEPS[0](map, model, toKey(n), toValue(n));
    for (const [change, n, value, looks] of steps) {
      change(map, model, toKey(n), toValue(value), opened);
      if (looks) expect([map.has(toKey(n)), map.lookup(toKey(n))]).toEqual([model.has(toKey(n)), model.get(toKey(n))]);
    }
    expect([map.length, entriesOf(map)]).toEqual([model.size, model]);
    for (const [key, value] of model) expect(map.lookup(key)).toBe(value);
  };
  fc.assert(fc.property(fc.nat(40), fc.array(step, { maxLength: 60, size: "max" }), run), { seed: 1, numRuns: 80 });
});

test("a key of the wrong type, or that does not fit, is refused", () => {
  const { value } = open(proto3);
  for (const [name, key] of [
    ["mapInt32Int32", "1"],
    ["mapInt32Int32", 2 ** 31],
    ["mapInt64Int64", "1"],
    ["mapBoolBool", "true"],
    ["mapStringString", 1],
  ]) {
    for (const method of ["lookup", "has", "delete", "put"])
      expect(() => value[name][method](key), name).toThrow(/key/);
    expect(value[name].length).toBe(0);
  }
});

test("a put that is refused changes nothing, and a message's value is a place", () => {
  const { mapStringNestedMessage: map } = open(proto3).value;
  map.put("a", { a: 1 });
  for (const key of ["a", "b"]) expect(() => map.put(key, { a: "x" })).toThrow(TypeError);
  const place = map.lookup("a");
  place.a++;
  expect([map.length, map.lookup("a").a, map.has("b")]).toEqual([1, 2, false]);
  map.delete("a");
  expect(() => place.a).toThrow(expect.objectContaining({ code: "ERR_USE_AFTER_FREE" }));
});

test("a large map that is filled and emptied again takes no more memory", () => {
  const { value, resource } = open(proto3);
  const map = value.mapInt32Int32;
  const rounds = [0, 1, 2].map((round) => {
    for (let key = 0; key < 30_000; key++) map.put(key << 10, round);
    let found = 0;
    for (let key = 0; key < 30_000; key++) found += Number(map.delete(key << 10));
    expect([found, map.length]).toEqual([30_000, 0]);
    return resource.stats().usedBytes;
  });
  expect(rounds[2]).toBe(rounds[1]);
});

test("a loop may delete any entry and put others, and meets each that stays once", () => {
  const map = open(proto3).value.mapInt32Int32;
  for (let key = 0; key < 20; key++) map.put(key, 0);
  const met = [];
  for (const { key } of map) {
    met.push(key);
    for (const gone of key % 4 === 1 ? [key, key - 1, key + 1] : []) map.delete(gone);
    map.put(100 + key, 0);
  }
  expect(met).toEqual(Array.from({ length: 20 }, (_, key) => key).filter((key) => key % 4 !== 2));
});

test("what is no entry is refused", () => {
  const { value } = open(proto3);
  value.mapInt32Int32.put(7, 1);
  expect(() => value.mapInt32Int32.set(0, create(proto3))).toThrow("use put");
  expect(() => value.mapInt32Int32.push({ k: 1, v: 2 })).toThrow('has no "k"');
  expect(() => value.repeatedStruct.push({ fields: [{ name: "a" }] })).toThrow('has no "name"');
  expect(() => value.repeatedNestedMessage.push({ corecursive: { mapInt32Int32: { 1: 2 } } })).toThrow(
    "map_int32_int32",
  );
  expect(entriesOf(value.mapInt32Int32)).toEqual(new Map([[7, 1]]));
});
