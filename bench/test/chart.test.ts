import { expect, test } from "vitest";
import { chart } from "../dist/harness/chart.js";

const result = (name, ...targets) => ({ name, targets });

test("the chart draws each benchmark's ratio of times, a loss to the left of a tie", () => {
  const svg = chart([
    result("map", { metric: "ns/key", peer: "Map<K>", value: 2 }),
    result(
      "graph",
      { metric: "worst stall ms", peer: "objects", value: 80 },
      { metric: "ns/op", peer: "objects", value: 0.5 },
    ),
  ]);
  const bars = [...svg.matchAll(/<rect x="(\d+)" y="\d+" width="(\d+)"/g)].map(([, x, width]) => [+x, +x + +width]);
  expect(bars).toEqual([
    [450, 520],
    [380, 450],
  ]);
  expect(svg).toContain("beside Map&#60;K>");
  expect(svg).toContain(">0.50×<");
});
