import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { allBenchmarks } from "../dist/harness/catalog.js";
import { withFigures } from "../dist/harness/pages.js";

const result = {
  name: "map",
  title: "Keys",
  sets: 5,
  skipped: {},
  figures: {
    offheap: { ns: { median: 1234.5 }, MiB: { median: 10 } },
    Map: { ns: { median: 617 }, MiB: { median: 30 } },
  },
  targets: [
    { metric: "ns", ours: "offheap", peer: "Map", atLeast: 2.5, value: 0.5, spread: 0.04, sets: 5 },
    { metric: "MiB", ours: "offheap", peer: "Map", value: 3.01, spread: 0, sets: 1 },
  ],
};
const page = "Before\n<!-- figures: machine map -->\nold\n<!-- /figures -->\nAfter";

test("the marked part of a page gets each figure once, with a loss in bold and no target", () => {
  const filled = withFigures(page, [result], { machine: "Here." });
  expect(filled.split("\n").filter(Boolean)).toEqual([
    "Before",
    "<!-- figures: machine map -->",
    "Here.",
    "`map` (5 sets): Keys.",
    "|  | ns | MiB |",
    "| --- | --- | --- |",
    "| offheap | 1,235 | 10 |",
    "| Map | 617 (**0.5× ±4%**) | 30 (3×) |",
    "<!-- /figures -->",
    "After",
  ]);
  expect(withFigures(filled, [result], { machine: "Here." })).toBe(filled);
});

test("a benchmark that was not run is an error, not an old figure", () => {
  expect(() => withFigures(page, [], { machine: "" })).toThrow("map, which was not run");
});

test("the performance page has a place for every benchmark, once", async () => {
  const text = readFileSync(new URL("../../docs/performance.md", import.meta.url), "utf8");
  const shown = [...text.matchAll(/<!-- figures: ([^>]*?) -->/g)].flatMap(([, names]) => names.split(/\s+/));
  const all = (await allBenchmarks()).map(({ benchmark }) => benchmark.name);
  expect(shown.sort()).toEqual([...all, "machine", "sizes"].sort());
});
