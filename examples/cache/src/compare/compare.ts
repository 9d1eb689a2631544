import type { Records } from "../records.js";
import { digits, withProgress } from "../report.js";
import { type ContenderName, contenders } from "./contenders.js";
import { measure } from "./measure.js";
import { table } from "./table.js";
import type { Outcome } from "./workload.js";

export interface Comparison {
  source: string;
  records: number;
  entries: number;
  results: Record<string, Outcome>;
}

export const DEFAULT_ENTRIES = 1_000_000;
/** Under churn, the `Map` inside lru-cache fails above 2^23 entries. */
export const MAX_ENTRIES = 8_000_000;
/** What the entries may take in each contender: at most, and by default. */
const MAX_BYTES = 2 ** 32;
const DEFAULT_BYTES = 2 ** 29;

/** A high estimate of what an entry takes, with its key and its bookkeeping. */
function entriesWithin(bytes: number, { meanBytes }: Records): number {
  return Math.max(1, Math.floor(bytes / (meanBytes * 1.2 + 128)));
}

function checkEntries(entries: number, records: Records): void {
  const fit = entriesWithin(MAX_BYTES, records);
  if (entries <= Math.min(fit, MAX_ENTRIES)) return;
  const cause =
    fit < MAX_ENTRIES
      ? `${fit} for records of about ${digits(records.meanBytes)} bytes: more would take over 4 GiB`
      : `${MAX_ENTRIES}: more would overflow the Map inside lru-cache`;
  throw new Error(`--entries can be at most ${cause}`);
}

/** Runs the contenders one after the other, and prints how they did. */
export async function compare(
  source: string,
  records: Records,
  entries = Math.min(DEFAULT_ENTRIES, entriesWithin(DEFAULT_BYTES, records)),
): Promise<Comparison> {
  checkEntries(entries, records);
  console.log(`Records: ${digits(records.count)} from ${source}, of ${digits(records.meanBytes)} bytes on average`);
  console.log(`Entries: ${digits(entries)}, filled and then put under a load of gets, sets and evictions\n`);

  const results: Comparison["results"] = {};
  await withProgress(async (show) => {
    for (const name of Object.keys(contenders) as ContenderName[]) {
      results[name] = await measure(name, records, entries, (percent) => show(name, percent));
      show(name, 100);
    }
  });

  const hits = Object.values(results).reduce((sum, outcome) => sum + outcome.hits, 0);
  console.log(`${table(results)}\n`);
  console.log(`Checked: each of the ${digits(hits)} hits gave the bytes that were last stored under its key.`);
  return { source, records: records.count, entries, results };
}
