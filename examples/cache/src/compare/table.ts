import { aligned, digits } from "../report.js";
import type { Outcome } from "./workload.js";

interface Row {
  label: string;
  decimals: number;
  of(outcome: Outcome): number;
}

const ROWS: Row[] = [
  { label: "Operations a second", decimals: 0, of: ({ operations, seconds }) => operations / seconds },
  { label: "Worst stall, ms", decimals: 1, of: ({ worstStallMs }) => worstStallMs },
  { label: "Peak memory, MiB", decimals: 0, of: ({ peakMiB }) => peakMiB },
  { label: "Hit rate, %", decimals: 1, of: ({ hitRate }) => 100 * hitRate },
];

/** A column for each contender. Beside a peer's figure stands its ratio to offheap's. */
export function table(results: Record<string, Outcome>): string {
  const labels = ["", ...ROWS.map(({ label }) => label)];
  const columns = Object.entries(results).map(([name, outcome]) => [
    name,
    ...ROWS.map(({ of, decimals }) => {
      const ratio = of(outcome) / of(results.offheap);
      const beside =
        outcome === results.offheap || !Number.isFinite(ratio)
          ? ""
          : `(${digits(ratio, ratio < 10 ? 2 : 0)}x)`.padStart(8);
      return digits(of(outcome), decimals) + beside;
    }),
  ]);
  return aligned([labels, ...columns]);
}
