import { expect, test } from "vitest";
import { ascending, fill, range, setUp } from "./support.js";

const COUNT = 8000;

function filled() {
  const { map } = setUp();
  fill(map, 0, COUNT);
  return map;
}

test("every form of iteration gives the same entries in the same order", () => {
  const { map } = setUp();
  expect([...map]).toEqual([]);
  const entries = [
    ...map
      .set("a", 1)
      .set(2, 2)
      .set(Uint8Array.of(3), 2 ** 31),
  ];
  expect(entries.toSorted((a, b) => a[1] - b[1])).toEqual([
    ["a", 1],
    [2, 2],
    [Uint8Array.of(3), 2 ** 31],
  ]);
  expect([...map.entries()]).toEqual(entries);
  expect([...map.keys()]).toEqual(entries.map(([key]) => key));
  expect([...map.values()]).toEqual(entries.map(([, value]) => value));
  const calls = [];
  map.forEach(function (value, key, self) {
    this.push([key, value]);
    expect(self).toBe(map);
  }, calls);
  expect(calls).toEqual(entries);
});

test("forEach refuses what is not a function, even on an empty map", () => {
  expect(() => setUp().map.forEach(1)).toThrow("must be a function, got 1");
});

test("deleting each key as it is visited misses none", () => {
  const map = filled();
  const seen = [];
  for (const key of map.keys()) if (map.delete(key)) seen.push(key);
  expect(ascending(seen)).toEqual(range(0, COUNT));
});

test("a key deleted before its turn is skipped, though another takes its block", () => {
  const map = filled();
  const seen = [];
  for (const key of map.keys()) {
    seen.push(key);
    if (key < COUNT && map.delete(key ^ 1)) map.set(key + COUNT, 0);
  }
  expect(new Set(seen).size).toBe(seen.length);
  expect(ascending(seen.filter((key) => key < COUNT).map((key) => key >> 1))).toEqual(range(0, COUNT / 2));
});

test("keys that stay are visited once while the map grows and shrinks around them", () => {
  const { map } = setUp();
  fill(map, 0, 40);
  const seen = [];
  for (const key of map.keys()) {
    if (key >= 40) continue;
    if (seen.push(key) % 2 === 1) fill(map, 40, COUNT);
    else for (const i of range(40, COUNT)) map.delete(i);
  }
  expect(ascending(seen)).toEqual(range(0, 40));
});

test("a key that is deleted and set again at its turn is not visited again", () => {
  const map = filled();
  let visits = 0;
  for (const [key, value] of map) {
    map.delete(key);
    map.set(key, value);
    if (++visits > COUNT) break;
  }
  expect(visits).toBe(COUNT);
});

test("a value is read at its turn", () => {
  const map = filled();
  const walk = map.values();
  walk.next();
  for (const i of range(0, COUNT)) map.set(i, 7);
  expect([...walk]).toEqual(Array(COUNT - 1).fill(7));
});

test("after clear a walk gives nothing old", () => {
  const map = filled();
  const [first, second] = [map.keys(), map.keys()];
  first.next();
  second.next();
  map.clear();
  expect([...first]).toEqual([]);
  fill(map, COUNT, 2 * COUNT);
  expect([...second].filter((key) => key < COUNT)).toEqual([]);
});

test("taking the first key again and again drains a map whose reserved index is mostly empty", () => {
  const { map } = setUp({ capacity: 100_000 });
  fill(map, 0, 200);
  const taken = [];
  while (map.size > 0) {
    const [key] = map.keys();
    map.delete(key);
    taken.push(key);
  }
  expect(ascending(taken)).toEqual(range(0, 200));
});
