import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { withScheme } from "./support.js";

const folder = new URL("../programs/", import.meta.url);

const answers = {
  "cycles.scm": ["#0=(1 2 3 . #0#)", "#t", "#f", '#0=#(#f "first" #(#0# "second" #f))', "31"],
  "derivative.scm": [
    "(+ (* 3 x) y) => 3",
    "(* x (+ x y)) => (+ (+ x y) x)",
    "(+ (^ x 3) (* a (^ x 2))) => (+ (* 3 (^ x 2)) (* a (* 2 x)))",
    "(^ (+ (* 2 x) 1) 4) => (* (* 4 (^ (+ (* 2 x) 1) 3)) 2)",
  ],
  "queens.scm": ["4 queens: 2", "5 queens: 10", "6 queens: 4"],
  "sort.scm": [
    `(${Array.from({ length: 28 }, (_, index) => index + 1).join(" ")})`,
    "#(-5 -1 1 2 3 4 6 9)",
    '("apple" "date" "fig" "pear" "quince")',
  ],
};

describe.each(readdirSync(folder))("%s", (name) => {
  const source = readFileSync(new URL(name, folder), "utf8");

  it.each([false, true])("gives its known answers, with stress %s", (stress) => {
    withScheme({ stress }, ({ run, gc }) => {
      const before = gc.stats().cycles;
      expect(run(source)).toBe(`${answers[name].join("\n")}\n`);
      if (stress) expect(gc.stats().cycles - before).toBeGreaterThan(500);
    });
  });
});
