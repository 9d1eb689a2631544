import type { Cost, Limit, Ratio, Target } from "./benchmark.js";
import type { Run, Runs } from "./process-set.js";
import { type Estimate, estimate, median, quotient } from "./statistics.js";

export interface Figure {
  median: number;
  min: number;
  max: number;
}

export type Comparison = (Ratio | Cost) & Estimate & { pairs: number; sets: number; met: boolean | undefined };
export type Verdict = Comparison | (Limit & { value: number; met: boolean });

/** One contender's figures over all of its processes, by metric. */
export function summarise(runs: readonly Run[]): Record<string, Figure> {
  return Object.fromEntries(
    Object.keys(runs[0].metrics).map((metric) => {
      const values = runs.map(({ metrics }) => metrics[metric]);
      return [metric, { median: median(values), min: Math.min(...values), max: Math.max(...values) }];
    }),
  );
}

/** The labels of a ratio's numerator and denominator. */
export function sidesOf(target: Ratio | Cost): [above: string, below: string] {
  return "peer" in target ? [target.peer, target.ours] : [target.ours, target.baseline];
}

/** Whether `value` would meet the target, if there is one. */
export function meets(target: Ratio | Cost, value: number): boolean | undefined {
  if ("peer" in target) return target.atLeast === undefined ? undefined : value >= target.atLeast;
  return target.atMost === undefined ? undefined : value <= target.atMost;
}

/** The times of two loops are paired slice by slice. Anything else makes one pair. */
function pairRatios(above: Run, below: Run, metric: string, time: string): number[] {
  if (metric === time && above.slices.length > 0 && below.slices.length > 0) {
    return above.slices.map((slice, round) => quotient(slice, below.slices[round]));
  }
  return [quotient(above.metrics[metric], below.metrics[metric])];
}

/**
 * The pairs of one set share its compiled code and its layout in memory, so they are not independent. Each set
 * therefore counts once, as the median of its pairs.
 */
function compare(target: Ratio | Cost, sets: readonly Runs[], time: string): Comparison | undefined {
  const ratios = sets.flatMap((runs) => {
    const [above, below] = sidesOf(target).map((label) => runs.get(label));
    return above && below ? [pairRatios(above, below, target.metric, time)] : [];
  });
  if (ratios.length === 0) return undefined;
  const found = estimate(ratios.map(median));
  return { ...target, ...found, pairs: ratios.flat().length, sets: ratios.length, met: meets(target, found.value) };
}

function limit(target: Limit, sets: readonly Runs[]): Verdict | undefined {
  const values = sets.flatMap((runs) => runs.get(target.ours)?.metrics[target.metric] ?? []);
  if (values.length === 0) return undefined;
  const value = median(values);
  return { ...target, value, met: value < target.below };
}

/** A verdict for each target whose contenders ran. */
export function judge(targets: readonly Target[], sets: readonly Runs[], time: string): Verdict[] {
  return targets.flatMap((target) => ("below" in target ? limit(target, sets) : compare(target, sets, time)) ?? []);
}
