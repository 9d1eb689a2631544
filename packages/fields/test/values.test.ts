import { inspect } from "node:util";
import { bytes, nullable, string, vector } from "@offheap/fields";
import { array, createMemory, createPool, f32, struct, tail, toObject, u8, u32, u64 } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeOf, debug, thrown } from "../../../test/support/index.js";
import { blocksIn, long } from "./support.js";

const Point = struct("Point", { x: f32, y: f32 });
const City = struct("City", {
  name: string(),
  people: nullable(u32),
  tags: vector(string()),
  photo: bytes(),
  route: vector(Point),
  centre: nullable(Point),
});

function setUp(values, Type = City) {
  const memory = createMemory({ maxBytes: 1 << 26 });
  const pool = createPool(memory, Type);
  const handle = pool.alloc(values);
  return { memory, pool, handle, city: pool.view(handle) };
}

test("a new record has empty fields, which take no storage", () => {
  const { memory, city } = setUp({ name: "", tags: [], photo: new Uint8Array(0), people: undefined, centre: null });
  expect(toObject(city)).toStrictEqual({
    name: "",
    people: null,
    tags: [],
    photo: new Uint8Array(0),
    route: [],
    centre: null,
  });
  expect(memory.usedBytes()).toBe(memory.pageSize);
});

describe("a string", () => {
  test("comes back as it went in", () => {
    const { city } = setUp();
    const check = (text) => {
      city.name = text;
      expect(city.name).toBe(text);
    };
    fc.assert(fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "binary-ascii" })), check), {
      seed: 15,
      numRuns: 1000,
    });
    for (const text of ["\0", "\0".repeat(7), "\ufeff", "\ufeffa long marked text", "ÿ", "é".repeat(1e6)]) check(text);
  });

  test.each([
    ["\ud800", RangeError],
    [`${long("")}\udc00`, RangeError],
    [7, TypeError],
    [null, TypeError],
    [undefined, TypeError],
    [["a"], TypeError],
    [new String("a"), TypeError],
  ])("refuses %j, and keeps its value", (value, Kind) => {
    const { city } = setUp({ name: long("Oslo") });
    const error = thrown(() => Object.assign(city, { name: value }));
    expect([error.constructor, error.message.split(" ")[0], city.name]).toEqual([Kind, "City.name", long("Oslo")]);
  });
});

describe("a nullable", () => {
  test("tells zero from null, and takes undefined", () => {
    const { city } = setUp({ people: 0, centre: {} });
    expect([city.people, toObject(city.centre)]).toEqual([0, { x: 0, y: 0 }]);
    expect(() => Object.assign(city, { people: -1 })).toThrow(/City.people must be a whole number/);
    expect(city.people).toBe(0);
    Object.assign(city, { people: undefined, centre: undefined });
    expect([city.people, city.centre]).toEqual([null, null]);
  });

  test("ends the view of a value that it has lost", () => {
    const { city } = setUp({ centre: { x: 1 } });
    const { centre } = city;
    city.centre = null;
    city.centre = { x: 2 };
    expect(codeOf(() => centre.x)).toBe("ERR_USE_AFTER_FREE");
  });
});

describe("a vector", () => {
  test("has a view that follows it as it grows, shrinks and is replaced", () => {
    const { city, pool, handle } = setUp({ route: [{ x: 7 }] });
    const { route } = city;
    const first = route.get(0);
    for (let x = 0; x < 5000; x++) pool.view(handle).route.insert(0, { x });
    first.y = 8;
    expect([route.length, route.pop()]).toEqual([5001, { x: 7, y: 8 }]);
    city.route = [{ x: 1 }];
    expect(toObject(route)).toEqual([{ x: 1, y: 0 }]);
    pool.free(handle);
    pool.alloc();
    const uses = [() => route.length, () => route.pop(), () => route.clear(), () => route.swap(0, 0), () => [...route]];
    for (const use of uses) expect(codeOf(use)).toBe("ERR_USE_AFTER_FREE");
  });

  test("gives storage back as it shrinks, and shows no old values when it grows again", () => {
    const { memory, city } = setUp({ photo: new Uint8Array(1 << 24).fill(9), tags: [long("a"), long("b")] });
    city.photo.resize(2);
    city.photo.resize(4);
    expect([memory.usedBytes() < 1 << 17, city.photo.copy()]).toEqual([true, Uint8Array.of(9, 9, 0, 0)]);
    city.photo.clear();
    while (city.tags.pop());
    if (debug) expect(blocksIn(memory)).toBe(1);
  });

  test("can take most of its Memory", () => {
    const pool = createPool(createMemory({ maxBytes: 1 << 20 }), struct("Log", { times: vector(u32) }));
    const { times } = pool.view(pool.alloc());
    expect(
      codeOf(() => {
        for (;;) times.push(times.length);
      }),
    ).toBe("ERR_OUT_OF_MEMORY");
    expect([times.length > 100_000, times.get(times.length - 1)]).toEqual([true, times.length - 1]);
  });

  test("takes any iterable, itself included", () => {
    const { city, pool } = setUp({ tags: new Set(["a", "b"]), photo: Buffer.from("hi") });
    city.tags.assign(
      (function* () {
        for (const tag of city.tags) yield* [tag, tag];
      })(),
    );
    city.photo.assign(city.photo);
    expect(toObject(pool.view(pool.alloc(city)))).toMatchObject({ tags: [..."aabb"], photo: Uint8Array.of(104, 105) });
  });

  test.each([
    ["get(2)", ({ tags }) => tags.get(2), RangeError, "An index of City.tags"],
    ["get(0.5)", ({ tags }) => tags.get(0.5), RangeError, "An index of City.tags"],
    ['get("0")', ({ tags }) => tags.get("0"), TypeError, "An index of City.tags"],
    ["set(-1)", ({ tags }) => tags.set(-1, "x"), RangeError, "An index of City.tags"],
    ["insert(3)", ({ tags }) => tags.insert(3, "x"), RangeError, "An index of City.tags"],
    ["remove(2)", ({ tags }) => tags.remove(2), RangeError, "An index of City.tags"],
    ["swap(0, 2)", ({ tags }) => tags.swap(0, 2), RangeError, "An index of City.tags"],
    ["resize(NaN)", ({ tags }) => tags.resize(Number.NaN), RangeError, "The length of City.tags"],
    ["push(a, b)", ({ tags }) => tags.push("x", "y"), TypeError, "for one element"],
    ["remove(0, 2)", ({ tags }) => tags.remove(0, 2), TypeError, "for one element"],
    ["push()", ({ tags }) => tags.push(), TypeError, "An element of City.tags"],
    ["push() of a struct", ({ route }) => route.push(), TypeError, "Point"],
    ["push(null) of a struct", ({ route }) => route.push(null), TypeError, "Point"],
    ["push of a spread view", ({ route }) => route.push({ ...route.get(0) }), TypeError, "toObject"],
    ["a hole", ({ tags }) => tags.assign(Array(1)), TypeError, "An element of City.tags"],
    ["a string for its values", (city) => Object.assign(city, { tags: "ab" }), TypeError, "iterable"],
    ["undefined for its values", (city) => Object.assign(city, { tags: undefined }), TypeError, "iterable"],
    ["too many values", ({ photo }) => photo.assign(Array(2 ** 31)), RangeError, "at most"],
    ["a byte of 256", ({ photo }) => photo.assign(Uint16Array.of(1, 256)), RangeError, "An element of City.photo"],
    ["sort()", ({ tags }) => tags.sort(), TypeError, "compare"],
    ["a store to length", ({ tags }) => Object.assign(tags, { length: 0 }), TypeError, "length"],
    ["a misspelt store", ({ tags }) => Object.assign(tags, { lenght: 0 }), TypeError, "lenght"],
    ["structuredClone", ({ tags }) => structuredClone(tags), Error, "toObject"],
  ])("refuses %s, and stays as it was", (_, misuse, Kind, text) => {
    const values = { tags: ["b", "a"], photo: Uint8Array.of(1), route: [{ x: 1, y: 2 }] };
    const { city } = setUp(values);
    const error = thrown(() => misuse(city));
    expect([error instanceof Kind, error.message]).toEqual([true, expect.stringContaining(text)]);
    expect(toObject(city)).toMatchObject(values);
  });

  test("is left as compare left it, if that throws or changes it", () => {
    const { tags } = setUp({ tags: ["b", "a"] }).city;
    expect(() => tags.sort(() => JSON.parse("{"))).toThrow(SyntaxError);
    expect(() => tags.sort(() => tags.push("c") ?? -1)).toThrow(/changed while it was being sorted/);
    expect(toObject(tags)).toEqual(["b", "a", "c"]);
  });

  test("can be indexed, copied and printed as an array can", () => {
    const { city } = setUp(
      { ids: [1n], tags: ["a"], data: [1, 2] },
      struct("Row", { ids: vector(u64), tags: vector(string()), data: bytes() }),
    );
    city.tags[0] = "b";
    expect([city.tags[0], [...Buffer.from(city.data)], [...new Uint8Array(city.data)]]).toEqual(["b", [1, 2], [1, 2]]);
    expect(JSON.stringify(city)).toBe('{"ids":["1"],"tags":["b"],"data":[1,2]}');
    expect(inspect(city)).toBe("Row { ids: [ 1n ], tags: [ 'b' ], data: [ 1, 2 ] }");
  });

  test("whose field was overwritten is not written through", () => {
    const { memory, city, handle } = setUp({ photo: [1] });
    memory.raw().u32[(handle + City.offsetOf("photo")) >>> 2] = handle;
    for (const use of [() => city.photo.set(0, 1), () => city.photo.push(1)]) expect(codeOf(use)).toBe("ERR_CORRUPT");
  });
});

test("a field may have any name that a struct allows", () => {
  const values = { ["__proto__"]: "a", constructor: "b", 'x"}': "c" };
  const { city } = setUp(
    values,
    struct("Odd", { ["__proto__"]: string(), constructor: string(), 'x"}': string(), toString: string() }),
  );
  expect(Object.entries(toObject(city))).toEqual([...Object.entries(values), ["toString", ""]]);
});

test.each([vector, nullable])("%o refuses what is no field, a tail, and nesting past the limit", (wrap) => {
  for (const field of [undefined, string, "u8", tail(u8), struct("Tailed", { rest: tail(u8) })]) {
    expect(() => wrap(field)).toThrow(new RegExp(`${wrap.name}.* (must be a field|has a tail|Call it)`));
  }
  expect(() =>
    Array(70)
      .fill()
      .reduce((inner) => wrap(array(inner, 1)), u8),
  ).toThrow(/at most 64 deep/);
});
