import { spawnSync } from "node:child_process";
import { readFileSync, truncateSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createMemory } from "@offheap/pool";
import { expect, test } from "vitest";
import { debug, expectSound } from "../../../test/support/index.js";
import { snapshotPath } from "../../../test/support/snapshot.js";
import { realCities } from "../dist/city.js";
import { createStore } from "../dist/offheap.js";
import { createStore as createPlainStore } from "../dist/plain.js";

const OSLO = 3143244;
const cities = [...realCities()].filter(({ id }, index) => index % 8 === 0 || id === OSLO);
const byId = (found) => found.toSorted((a, b) => a.id - b.id);

function answers(store) {
  return {
    named: ["Os", "Sao P", "São P", "Ż", "no such", "Kristiania"].map((prefix) => byId(store.withPrefix(prefix))),
    sized: byId(store.withPopulation(5000, 5500)),
    order: store.withPopulation(1e6, 1e9).map(({ population }) => population),
    all: [...store.export()].sort().join("\n"),
  };
}

test("both stores give the same answers, before and after updates and deletes", () => {
  const memory = createMemory();
  const stores = [createStore(memory), createPlainStore()];
  for (const store of stores) for (const city of cities) store.put(city);
  expect(answers(stores[0])).toEqual(answers(stores[1]));

  for (const store of stores) {
    cities.forEach(({ id, name }, index) => {
      if (id === OSLO) store.update(id, { otherNames: ["Kristiania", "Oslo"], population: null });
      else if (index % 3 === 0) store.delete(id);
      else if (index % 3 === 1) store.update(id, { name: `Os ${name}`, population: index });
    });
    expect([store.get(1), store.update(1, {}), store.delete(1)]).toEqual([undefined, false, false]);
  }
  expect(answers(stores[0])).toEqual(answers(stores[1]));
  expect(stores[0].withPrefix("Kristiania")).toMatchObject([{ name: "Oslo", country: "NO", population: null }]);

  expect(() => stores[0].update(OSLO, { population: -1 })).toThrow(RangeError);
  expect(stores[0].get(OSLO)).toEqual(stores[1].get(OSLO));
  for (const { id } of cities) stores[0].delete(id);
  expect(memory.stats().live).toBe(0);
  expectSound(memory);
});

test("the off-heap store has at most 1.3 times the lines of the plain one", () => {
  const linesOf = (name) => readFileSync(new URL(`../src/${name}.ts`, import.meta.url), "utf8").split("\n").length;
  expect(linesOf("offheap") / linesOf("plain")).toBeLessThanOrEqual(1.3);
});

test.skipIf(debug)("the program answers a query cold and warm, and explains a bad one", () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const run = (...args) => spawnSync(process.execPath, [main, ...args], { encoding: "utf8" });
  const path = snapshotPath();
  const ask = () => run("--snapshot", path, "prefix", "Reykjavik");
  for (const { stdout } of [ask(), ask()])
    expect(JSON.parse(stdout)).toMatchObject({ name: "Reykjavík", country: "IS" });
  truncateSync(path, 100);
  expect([ask(), readFileSync(path).length]).toMatchObject([
    { status: 1, stderr: expect.stringContaining("is damaged") },
    100,
  ]);
  expect(run("id", "x")).toMatchObject({ status: 1, stderr: expect.stringContaining('"x" is not a whole number') });
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining("Usage") });
});
