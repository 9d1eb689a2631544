import { type Comparison, type Figure, meets, sidesOf, type Verdict } from "./judge.js";
import type { Result } from "./race.js";
import { CONFIDENCE, WANTED_SPREAD } from "./statistics.js";

export function round(value: number): string {
  return value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

export function percent(fraction: number): string {
  return `${round(Math.round(fraction * 100))}%`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function cell(figure: Figure | undefined): string {
  if (figure === undefined) return "";
  const { median, min, max } = figure;
  return max > min * 1.1 ? `${round(median)} (${round(min)}-${round(max)})` : round(median);
}

/** Every metric that any contender has. */
export function metricsOf(figures: Result["figures"]): string[] {
  return [...new Set(Object.values(figures).flatMap(Object.keys))];
}

/** Medians, with the range where the processes differ by more than a tenth. */
function table(figures: Result["figures"]): string[] {
  const metrics = metricsOf(figures);
  if (metrics.length === 0) return [];
  const rows = [
    ["", ...metrics],
    ...Object.entries(figures).map(([label, own]) => [label, ...metrics.map((metric) => cell(own[metric]))]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row.map((text, column) => (column === 0 ? text.padEnd(widths[0]) : text.padStart(widths[column]))).join("   "),
  );
}

function interval({ low, high, spread, confidence, pairs, sets }: Comparison): string {
  if (sets === 1) return `[${counted(pairs, "pair")}, no interval]`;
  const width = Number.isFinite(spread) ? `±${percent(spread)} ` : "";
  const caveat = confidence < CONFIDENCE ? `, only ${percent(confidence)} confidence` : "";
  return `${width}[${round(low)}-${round(high)}, ${counted(pairs, "pair")}${caveat}]`;
}

function goal(comparison: Comparison): string {
  const [bound, side] = "peer" in comparison ? [comparison.atLeast, "more"] : [comparison.atMost, "less"];
  if (bound === undefined) return "";
  const isOpen = meets(comparison, comparison.low) !== meets(comparison, comparison.high);
  return ` (target: ${round(bound)} or ${side}${isOpen ? ", inside the interval" : ""})`;
}

function verdictLine(verdict: Verdict): string {
  const start = `${(verdict.met === undefined ? "" : verdict.met ? "met" : "MISSED").padEnd(7)}${verdict.metric}:`;
  const value = round(verdict.value);
  if ("below" in verdict) return `${start} ${verdict.ours} = ${value} (target: below ${verdict.below})`;
  return `${start} ${sidesOf(verdict).join(" / ")} = ${value} ${interval(verdict)}${goal(verdict)}`;
}

function closingLine({ sets, seconds, stoppedBy }: Result): string {
  const cap = `; the time cap stopped it before every ratio of times was known to ±${percent(WANTED_SPREAD)}`;
  return `${counted(sets, "set")} of processes in ${round(seconds)} s${stoppedBy === "cap" ? cap : ""}`;
}

export function report(result: Result): string {
  const lines = [
    ...table(result.figures),
    ...Object.entries(result.skipped).map(([label, reason]) => `${label}: skipped, ${reason}`),
    ...result.targets.map(verdictLine),
    ...(result.sets > 0 ? [closingLine(result)] : []),
  ];
  return `${result.name}: ${result.title}\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
