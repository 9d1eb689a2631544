import type { Benchmark } from "./benchmark.js";
import { checkAgreement } from "./checksums.js";
import { type Figure, judge, sidesOf, summarise, type Verdict } from "./judge.js";
import type { Lineup } from "./lineup.js";
import { type Runs, runSet } from "./process-set.js";
import { isPrecise } from "./statistics.js";

const MIN_SETS = 5;

export interface Result {
  name: string;
  title: string;
  /** The metric that is its time. */
  time: string;
  /** By contender, then by metric. */
  figures: Record<string, Record<string, Figure>>;
  skipped: Record<string, string>;
  targets: Verdict[];
  sets: number;
  seconds: number;
  /** What ended the race: every ratio of times was precise, the time was up, or the sets asked for had run. */
  stoppedBy: "spread" | "cap" | "runs";
}

export interface RaceOptions {
  scale: number;
  /** Runs exactly this many sets. */
  runs: number | undefined;
  /** No set beyond the minimum starts after this time. */
  capSeconds: number;
  /** No set but the first starts after this time. */
  budgetSeconds?: number;
}

/** The contenders in a ratio of times that is not yet precise. */
function unsettled(verdicts: readonly Verdict[], time: string): string[] {
  return verdicts.flatMap((verdict) =>
    "spread" in verdict && verdict.metric === time && !isPrecise(verdict) ? sidesOf(verdict) : [],
  );
}

/** Runs set after set of fresh processes. Beyond the minimum, a set holds only the contenders that are unsettled. */
export async function race(
  benchmark: Benchmark,
  { entrants, targets, skipped: unavailable }: Lineup,
  { scale, runs, capSeconds, budgetSeconds = Number.POSITIVE_INFINITY }: RaceOptions,
): Promise<Result> {
  const { name, title, time } = benchmark;
  const minimum = runs ?? benchmark.runs ?? MIN_SETS;
  const start = performance.now();
  const seconds = (): number => (performance.now() - start) / 1000;
  const skipped = { ...unavailable };
  const sets: Runs[] = [];
  let stoppedBy: Result["stoppedBy"] | undefined;
  let next = entrants;

  while (stoppedBy === undefined) {
    const set = await runSet(benchmark, sets.length % 2 === 0 ? next : next.toReversed(), scale);
    if (set.runs.size > 0) sets.push(set.runs);
    Object.assign(skipped, set.skipped);
    checkAgreement(name, entrants, sets);

    next = entrants.filter(({ label }) => !(label in skipped));
    if (sets.length < minimum && next.length > 0 && seconds() < budgetSeconds) continue;
    const labels = unsettled(judge(targets, sets, time), time);
    next = next.filter(({ label }) => labels.includes(label));
    if (runs !== undefined) stoppedBy = "runs";
    else if (next.length === 0) stoppedBy = "spread";
    else if (seconds() >= Math.min(capSeconds, budgetSeconds)) stoppedBy = "cap";
  }

  const figures: Result["figures"] = {};
  for (const { label } of entrants) {
    const own = sets.flatMap((set) => set.get(label) ?? []);
    if (own.length > 0) figures[label] = summarise(own);
  }
  const verdicts = judge(targets, sets, time);
  return { name, title, time, figures, skipped, targets: verdicts, sets: sets.length, seconds: seconds(), stoppedBy };
}
