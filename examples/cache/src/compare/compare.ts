import { type ContenderName, contenders, MEMORY_BYTES } from "./contenders.js";
import { measure } from "./measure.js";
import type { Records } from "./records.js";
import { digits, table, withProgress } from "./report.js";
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
/** What the default number of entries may take. */
const DEFAULT_BYTES = 2 ** 29;

/** A high estimate: size classes round a value up by an eighth, and the rest is its key, item and slot in the index. */
function entriesWithin(bytes: number, { meanBytes }: Records): number {
  return Math.max(1, Math.floor(bytes / (meanBytes * 1.2 + 128)));
}

function checkEntries(entries: number, records: Records): void {
  const fit = entriesWithin(MEMORY_BYTES, records);
  if (entries <= Math.min(fit, MAX_ENTRIES)) return;
  const cause =
    fit < MAX_ENTRIES
      ? `${fit} for records of about ${digits(records.meanBytes)} bytes: more would not fit in a Memory's 4 GiB`
      : `${MAX_ENTRIES}: more would overflow the Map inside lru-cache`;
  throw new Error(`--entries can be at most ${cause}`);
}

export function checkAgreement(results: Record<string, Outcome>): void {
  const summary = ({ hits, checksum }: Outcome): string => `${hits} hits with checksum ${checksum}`;
  if (new Set(Object.values(results).map(summary)).size === 1) return;
  const each = Object.entries(results).map(([name, outcome]) => `${name} gave ${summary(outcome)}`);
  throw new Error(`The caches disagree: ${each.join("; ")}`);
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
  for (const name of Object.keys(contenders) as ContenderName[]) {
    results[name] = await withProgress(name, (onProgress) => measure(name, records, entries, onProgress));
  }
  checkAgreement(results);

  const { operations, hits, checksum } = results.offheap;
  console.log(`\n${table(results)}\n`);
  console.log(
    `Same results: ${digits(hits)} hits in ${digits(operations)} operations, and the same bytes (CRC-32 ${checksum}).`,
  );
  return { source, records: records.count, entries, results };
}
