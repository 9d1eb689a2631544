import type { Figure, Result } from "./run.js";

function round(value: number): string {
  return value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

function cell(figure: Figure | undefined): string {
  if (figure === undefined) return "";
  const { median, min, max } = figure;
  return max > min * 1.1 ? `${round(median)} (${round(min)}-${round(max)})` : round(median);
}

/** A table of medians, with the range where the runs differ by more than a tenth, and a line for each target. */
export function report({ name, title, figures, skipped, targets }: Result): string {
  const metrics = [...new Set(Object.values(figures).flatMap(Object.keys))];
  const rows = [
    ["", ...metrics],
    ...Object.entries(figures).map(([label, own]) => [label, ...metrics.map((metric) => cell(own[metric]))]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const lines = rows.map((row) =>
    row.map((text, column) => (column === 0 ? text.padEnd(widths[0]) : text.padStart(widths[column]))).join("   "),
  );

  for (const [label, reason] of Object.entries(skipped)) lines.push(`${label}: skipped, ${reason}`);
  for (const target of targets) {
    const verdict = (target.met === undefined ? "" : target.met ? "met" : "MISSED").padEnd(7);
    const value = round(target.value);
    if ("below" in target) {
      lines.push(`${verdict}${target.metric}: ${target.ours} = ${value} (target: below ${target.below})`);
    } else {
      const goal = target.atLeast === undefined ? "" : ` (target: ${round(target.atLeast)} or more)`;
      lines.push(`${verdict}${target.metric}: ${target.peer} / ${target.ours} = ${value}${goal}`);
    }
  }
  return `${name}: ${title}\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
