import { createSortedMap, createSortedMultimap } from "@offheap/map";
import { createMemory, wrapMemory } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectSound } from "../../../test/support/index.js";
import { carriedOver } from "../../../test/support/snapshot.js";

const byOperators = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const UNITS = ["", "\0", "a", "\x7f", "\x80", "\u3fff", "\u4000", "\ud800", "\udfff", "\uffff"];
const digitsOf = (n) => [...String(n)].map(Number);

/** Each makes keys from whole numbers, so that runs of them can be added and deleted. Many share their first bytes. */
const KEY_TYPES = {
  number: { keyOf: (n) => [-Infinity, Infinity, 0, 5e-324][n] ?? (n - 3000) / 8, compare: byOperators },
  bigint: {
    keyOf: (n) => [2n ** 64n - 1n - BigInt(n), BigInt(n) - 2n ** 63n, BigInt(n - 3000)][n % 3],
    compare: byOperators,
  },
  string: {
    keyOf: (n) =>
      "shared start".slice(0, n % 13) +
      digitsOf(n)
        .map((digit) => UNITS[digit])
        .join(""),
    compare: byOperators,
  },
  bytes: {
    keyOf: (n) => Uint8Array.from([...Array(n % 9).fill(255), ...digitsOf(n).map((digit) => digit * 28)]),
    compare: Buffer.compare,
  },
};

/** A sorted array of pairs. */
class Model {
  pairs = [];

  constructor({ keyOf, compare }, isMulti) {
    Object.assign(this, { keyOf, compareKeys: compare, isMulti });
  }

  compare(a, b) {
    return this.compareKeys(a[0], b[0]) || (this.isMulti ? a[1] - b[1] : 0);
  }

  /** The index of the first pair that is not before this one, and whether it is this one. */
  find(pair) {
    let low = 0;
    for (let high = this.pairs.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.compare(this.pairs[middle], pair) < 0) low = middle + 1;
      else high = middle;
    }
    return [low, low < this.pairs.length && this.compare(this.pairs[low], pair) === 0];
  }

  put(map, pair) {
    const [index, found] = this.find(pair);
    this.pairs.splice(index, found ? 1 : 0, pair);
    map[this.isMulti ? "add" : "set"](...pair);
  }

  delete(map, pair) {
    const [index, found] = this.find(pair);
    if (found) this.pairs.splice(index, 1);
    if (map.delete(...(this.isMulti ? pair : [pair[0]])) !== found) expect.unreachable(`delete of ${pair}`);
  }

  between({ from, to, reverse }) {
    const within = ([key]) =>
      (from === undefined || this.compareKeys(from, key) <= 0) && (to === undefined || this.compareKeys(key, to) < 0);
    return reverse ? this.pairs.filter(within).reverse() : this.pairs.filter(within);
  }

  rangeOf([from, to, reverse]) {
    return {
      from: from === null ? undefined : this.keyOf(from),
      to: to === null ? undefined : this.keyOf(to),
      reverse,
    };
  }
}

const n = fc.nat(6000);
const value = fc.constantFrom(0, 1, 2 ** 31, 2 ** 32 - 1);
const bounds = fc.tuple(fc.option(n, { freq: 3 }), fc.option(n, { freq: 3 }), fc.boolean());

/** `toEqual` is slow on thousands of pairs. */
function expectPairs(model, found, expected) {
  const wrong = found.findIndex(
    (pair, i) =>
      typeof pair[0] !== typeof expected[i]?.[0] ||
      model.compareKeys(pair[0], expected[i][0]) ||
      pair[1] !== expected[i][1],
  );
  expect([found.length, wrong]).toEqual([expected.length, -1]);
}

function command(name, arbitraries, run) {
  return fc.tuple(...arbitraries).map((values) => ({
    check: () => true,
    toString: () => `${name}(${values})`,
    run(model) {
      run(model, model.map, ...values);
      expect(model.map.size).toBe(model.pairs.length);
    },
  }));
}

const commands = [
  command(
    "put a run",
    [n, fc.nat(3000), fc.constantFrom(1, 6000, 7, 0), value],
    (model, map, start, count, step, value) => {
      for (let i = 0; i < count; i++) model.put(map, [model.keyOf((start + i * step) % 6001), step ? value : i]);
    },
  ),
  command(
    "delete a share",
    [fc.nat(100), fc.nat(100), fc.integer({ min: 1, max: 3 }), fc.boolean()],
    (model, map, from, share, step, reverse) => {
      const { length } = model.pairs;
      const chosen = model.pairs
        .slice((length * Math.min(from, 100 - share)) / 100)
        .filter((_, i) => i % step === 0 && i < (length * share) / 100);
      for (const pair of reverse ? chosen.reverse() : chosen) model.delete(map, pair);
    },
  ),
  command("restart", [], (model, map) => {
    if (!map.memory.fixed) return;
    model.map = carriedOver({ map }, () => ({ map: model.create(createMemory({ maxBytes: 2 ** 24 })) })).map;
    expect(model.map.stats().reservedBytes).toBeLessThanOrEqual(map.stats().reservedBytes);
    expectSound(model.map.memory);
  }),
  command("look up", [n, value], (model, map, n, value) => {
    const key = model.keyOf(n);
    const own = model.pairs.filter((pair) => model.compareKeys(pair[0], key) === 0).map((pair) => pair[1]);
    const floor = model.pairs.findLast((pair) => model.compareKeys(pair[0], key) <= 0);
    const ceiling = model.pairs.find((pair) => model.compareKeys(pair[0], key) >= 0);
    expect([map.first(), map.last(), map.floor(key), map.ceiling(key)]).toEqual([
      model.pairs[0],
      model.pairs.at(-1),
      floor,
      ceiling,
    ]);
    expect(map.has(key)).toBe(own.length > 0);
    if (model.isMulti) expect([[...map.valuesOf(key)], map.has(key, value)]).toEqual([own, own.includes(value)]);
    else expect(map.get(key)).toBe(own[0]);
  }),
  command("delete a key", [fc.nat()], (model, map, index) => {
    const [key] = model.pairs[index % model.pairs.length] ?? [model.keyOf(9)];
    const { length } = model.pairs;
    model.pairs = model.pairs.filter((pair) => model.compareKeys(pair[0], key) !== 0);
    expect(map.delete(key)).toBe(model.pairs.length < length);
  }),
  command("range", [bounds], (model, map, given) => {
    const range = model.rangeOf(given);
    const visited = [];
    map.forEachIn(range, (value, key) => visited.push([key, value]) < 100);
    expectPairs(model, visited, model.between(range).slice(0, 100));
    expectPairs(model, [...map.range(range)], model.between(range));
  }),
  command("delete in forEachIn", [bounds, fc.integer({ min: 1, max: 9 })], (model, map, given, every) => {
    const range = model.rangeOf(given);
    const expected = model.between(range);
    const visited = [];
    map.forEachIn(range, (value, key) => {
      if (visited.push([key, value]) % every === 0) model.delete(map, [key, value]);
    });
    expectPairs(model, visited, expected);
  }),
  command("change in a walk", [bounds, n, fc.nat(400)], (model, map, given, seed, clearAt) => {
    const range = model.rangeOf(given);
    let expected = model.between(range)[0];
    let turn = 0;
    for (const pair of map.range(range)) {
      expect(pair).toEqual(expected);
      if (++turn > 40) return;
      const [index] = model.find(pair);
      if (turn % 3 === 0)
        for (const near of model.pairs.slice(Math.max(index - 20, 0), index + 20)) model.delete(map, near);
      if (turn === clearAt) {
        model.pairs = [];
        map.clear();
      }
      if (turn % 2 === 0) model.put(map, [model.keyOf((seed * turn) % 6001), turn]);
      expected = model.between(range).find((next) => model.compare(next, pair) * (range.reverse ? -1 : 1) > 0);
    }
    expect(expected).toBeUndefined();
  }),
];

test.each(
  Object.keys(KEY_TYPES).flatMap((keyType) => [
    ["map", keyType],
    ["multimap", keyType],
  ]),
)("a sorted %s of %s keys agrees with a sorted array", (kind, keyType) => {
  fc.assert(
    fc.property(
      fc.commands([commands[0], ...commands], { maxCommands: 25, size: "max" }),
      fc.boolean(),
      (sequence, isWrapped) => {
        const first = isWrapped
          ? wrapMemory(new WebAssembly.Memory({ initial: 1 }), { grow: true })
          : createMemory({ maxBytes: 2 ** 24 });
        const model = new Model(KEY_TYPES[keyType], kind === "multimap");
        model.create = (memory) => (kind === "map" ? createSortedMap : createSortedMultimap)(memory, { keyType });
        model.map = model.create(first);
        fc.modelRun(() => ({ model, real: {} }), sequence);
        const { map } = model;
        const { memory } = map;
        expectSound(memory);
        expectPairs(model, [...map], model.pairs);
        for (const pair of [...model.pairs].reverse()) model.delete(map, pair);
        expect(memory.usedBytes()).toBe(0);
      },
    ),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 5) },
  );
});
