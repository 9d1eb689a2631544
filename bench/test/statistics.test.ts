import fc from "fast-check";
import { expect, test } from "vitest";
import { estimate, isPrecise, median, quotient } from "../dist/harness/statistics.js";

const ranks = (count: number): number[] => Array.from({ length: count }, (_, i) => count - i);

test("the median is the middle value, or halfway between the middle two", () => {
  expect([median([10, 2, 9]), median([10, 1, 2, 4]), median([7])]).toEqual([9, 3, 7]);
});

test.each([
  [1, 1, 1, 0],
  [3, 1, 3, 1 - 2 / 8],
  [5, 1, 5, 1 - 2 / 32],
  [7, 1, 7, 1 - 2 / 128],
  [8, 2, 7, 1 - 18 / 256],
  [11, 3, 9, 1 - 134 / 2048],
  [20, 6, 15, 1 - 43_400 / 2 ** 20],
])("the interval of %i values runs from rank %i to rank %i", (count, low, high, confidence) => {
  expect(estimate(ranks(count))).toMatchObject({ low, high, confidence: expect.closeTo(confidence, 10) });
});

test("thousands of values still give a narrow interval", () => {
  // The normal approximation gives 1.645 * sqrt(2000) / 2 = 37 ranks on each side.
  expect(estimate(ranks(2000))).toMatchObject({ low: 963, high: 1038 });
});

test("the interval holds the true median as often as its confidence says", () => {
  const count = 11;
  let held = 0;
  // Each bit puts one value above or below the true median of 1, and all patterns are equally likely.
  for (let signs = 0; signs < 2 ** count; signs++) {
    const { low, high } = estimate(ranks(count).map((rank) => ((signs >> (rank - 1)) & 1 ? 1 + rank : 1 / (1 + rank))));
    if (low < 1 && 1 < high) held++;
  }
  expect(held / 2 ** count).toBeCloseTo(estimate(ranks(count)).confidence, 10);
});

test("the interval holds the estimate, and inverting the ratios leaves the spread as it is", () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0.01, max: 100, noNaN: true }), { minLength: 1 }), (ratios) => {
      const { low, value, high, spread } = estimate(ratios);
      expect(low <= value && value <= high).toBe(true);
      expect(estimate(ratios.map((ratio) => 1 / ratio)).spread).toBeCloseTo(spread, 8);
    }),
  );
});

test("an estimate is precise with five values within a tenth, and outlasts an outlier with eight", () => {
  expect(isPrecise(estimate([1, 1, 1, 1]))).toBe(false);
  expect(isPrecise(estimate([0.92, 1, 1, 1, 1.09]))).toBe(true);
  expect(isPrecise(estimate([1, 1, 1, 1, 1, 1, 3]))).toBe(false);
  expect(isPrecise(estimate([1, 1, 1, 1, 1, 1, 1, 3]))).toBe(true);
});

test("two counts of zero are a tie", () => {
  expect([quotient(0, 0), quotient(0, 4), quotient(6, 4)]).toEqual([1, 0, 1.5]);
  expect(estimate([0, 0, 0, 0, 0]).spread).toBe(0);
});
