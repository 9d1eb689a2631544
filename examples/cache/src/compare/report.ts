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
];

export function digits(value: number, decimals = 0): string {
  return value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** A column for each contender. Beside a peer's figure stands its ratio to offheap's. */
export function table(results: Record<string, Outcome>): string {
  const labels = ["", ...ROWS.map(({ label }) => label)];
  const columns = Object.entries(results).map(([name, outcome]) => [
    name,
    ...ROWS.map(({ of, decimals }) => {
      const ratio = of(outcome) / of(results.offheap);
      const beside = outcome === results.offheap ? "" : `(${digits(ratio, ratio < 10 ? 2 : 0)}x)`.padStart(8);
      return digits(of(outcome), decimals) + beside;
    }),
  ]);
  const width = (cells: string[]): number => Math.max(...cells.map((cell) => cell.length));
  return labels
    .map((label, row) => [label.padEnd(width(labels)), ...columns.map((cells) => cells[row].padStart(width(cells)))])
    .map((cells) => cells.join("   "))
    .join("\n");
}

/** Shows progress on standard error: a bar that is redrawn on a terminal, and plain lines anywhere else. */
export async function withProgress<T>(
  label: string,
  work: (onProgress: (percent: number) => void) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  function show(percent: number): void {
    const bar = "#".repeat(percent / 5).padEnd(20, ".");
    if (stderr.isTTY) stderr.write(`\r${label.padEnd(20)} [${bar}] ${percent}%`);
    else if (percent % 25 === 0) stderr.write(`${label}: ${percent}%\n`);
  }

  try {
    const result = await work(show);
    show(100);
    return result;
  } finally {
    if (stderr.isTTY) stderr.write("\n");
  }
}
