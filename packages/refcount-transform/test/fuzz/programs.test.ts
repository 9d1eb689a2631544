import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { counted, hooks } from "./dialects.js";
import { Folder } from "./folder.js";
import { Batch } from "./judge.js";

const { numRuns = 0, seed = 0 } = fc.readConfigureGlobal();
const DIALECTS = [counted, hooks];
const BATCH = 50;
const tape = fc.array(fc.noBias(fc.nat(5039)), { maxLength: 900, size: "max" });

/** Ways to break the transform's output, each a mistake that it could make. */
const MUTANTS: [string, RegExp, string][] = [
  ["borrowed arguments are not retained", /\$rc\d+_temporary = \$rc\d+_retain\(/g, "("],
  ["a result leaks when a release throws", /\{ \$rc\d+_release\(\$rc\d+_result\); throw/g, "{ throw"],
  ["a default is never released", /\$rc\d+_release\(\$rc\d+_default\)/g, ""],
  ["a returned variable is released too", /return ([^;\n]*?)\(\$rc\d+_\w+ = 0, /g, "return $1("],
  ["a group is never released", /\$rc\d+_releaseGroup\(\$rc\d+_temporary/g, "(0"],
  ["a pattern's old values are not released", /\$rc\d+_release\(\$rc\d+_old\)/g, ""],
  ["a field's old value is not released", /, \$rc\d+_replaced, /g, ", 0, "],
  ["a constructor that throws is not undone", /\$rc\d+_abandon\?\.\(\)/g, ""],
  ["async parameters are not retained on entry", /\$rc\d+_[ab] = \$rc\d+_retain\([ab]\); /g, ""],
];

describe.each(DIALECTS)("random programs, with $name", (dialect) => {
  let folder: Folder | undefined;
  let first: Batch | undefined;
  afterAll(() => folder?.remove());

  function batchOf(tapes: number[][]): Batch {
    if (folder === undefined) {
      folder = new Folder();
      folder.write("world.ts", dialect.world);
    }
    return new Batch(folder, dialect, tapes);
  }

  // The first batch is always the same, since the mutants must be caught in it.
  const draw = (round: number) => fc.sample(tape, { seed: round === 0 ? 1 : seed + round, numRuns: BATCH });
  const sample = () => (first ??= batchOf(draw(0)));

  test("are well typed, and have pairs to leave out", () => {
    expect(sample().retains.leftOut).toBeGreaterThan(BATCH);
    expect(folder?.typeErrors("main.ts").slice(0, 5)).toEqual([]);
  });

  test("print what plain objects print, and destroy each value once, after its last use", { timeout: 0 }, async () => {
    const alone = fc.asyncProperty(tape, async (numbers) => {
      expect((await batchOf([numbers]).firstFault())?.report).toBeUndefined();
    });
    for (let round = 0; round * BATCH * DIALECTS.length < numRuns; round++) {
      const fault = await (round === 0 ? sample() : batchOf(draw(round))).firstFault();
      if (fault === undefined) continue;
      // Shrinking compiles a file for each step, so it starts only from a program that is known to fail.
      await fc.assert(alone, { examples: [[draw(round)[fault.index]]], numRuns: 1, interruptAfterTimeLimit: 20_000 });
      expect.fail(fault.report);
    }
  });

  test.each(MUTANTS)("go wrong if %s", async (_, pattern, replacement) => {
    expect(await sample().firstFault((code) => code.replace(pattern, replacement))).toBeDefined();
  });

  // Only a counter's allocation runs destructors.
  test.each(dialect === counted ? ["duplicate", "prependOrKeep"] : [])(
    "go wrong if the argument of %s is not retained across its allocation",
    async (callee) => {
      const pattern = new RegExp(`(?<=${callee}\\(\\()\\$rc\\d+_temporary = \\$rc\\d+_retain`, "g");
      expect(await sample().firstFault((code) => code.replace(pattern, ""))).toBeDefined();
    },
  );
});
