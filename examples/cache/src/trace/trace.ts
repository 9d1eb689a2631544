import { MAX_ENTRIES } from "../compare/compare.js";
import type { Records } from "../records.js";
import { aligned, digits, withProgress } from "../report.js";
import { hitRate, type Policy, sizesFor, traceOf } from "./replay.js";

export interface HitRates {
  source: string;
  requests: number;
  keys: number;
  sizes: { entries: number; hitRates: Record<Policy, number> }[];
}

/** Replays the records as keys, at `entries` or else at a few sizes, and prints the hit rates. */
export async function compareHitRates(source: string, records: Records, entries?: number): Promise<HitRates> {
  if (entries !== undefined && entries > MAX_ENTRIES) {
    throw new Error(`--entries can be at most ${MAX_ENTRIES}: more would overflow the Map inside lru-cache`);
  }
  const trace = traceOf(records);
  console.log(`Requests: ${digits(records.count)} from ${source}, for ${digits(trace.keys)} different keys\n`);

  const chosen = new Set(
    entries === undefined ? sizesFor(trace).map((size) => Math.min(size, MAX_ENTRIES)) : [entries],
  );
  const sizes = await withProgress((show) =>
    Array.from(chosen, (size) => {
      const rateOf = (policy: Policy): number =>
        hitRate(policy, trace, size, (percent) => show(`${policy}, ${size}`, percent));
      return { entries: size, hitRates: { offheap: rateOf("offheap"), "lru-cache": rateOf("lru-cache") } };
    }),
  );

  const column = (policy: Policy): string[] => [
    policy,
    ...sizes.map(({ hitRates }) => `${digits(100 * hitRates[policy], 1)}%`),
  ];
  console.log(
    aligned([["Entries", ...sizes.map((size) => digits(size.entries))], column("offheap"), column("lru-cache")]),
  );
  console.log(
    `\nEach key's first request misses, so no cache can pass ${digits(100 - (100 * trace.keys) / records.count, 1)}%.`,
  );
  return { source, requests: records.count, keys: trace.keys, sizes };
}
