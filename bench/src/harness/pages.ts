// The manual's figures. A page marks where they go, as `<!-- figures: map graph -->` … `<!-- /figures -->`, and the text
// between the marks is replaced.

import { type Comparison, sidesOf } from "./judge.js";
import type { Result } from "./race.js";
import { counted, metricsOf, percent, round } from "./report.js";

const MARKED = /(<!-- figures: ([^>]*?) -->).*?(<!-- \/figures -->)/gs;
/** A benchmark with more metrics than this has a row for each. */
const MAX_COLUMNS = 6;

/** Two digits, since a ratio is seldom known better. */
function times(ratio: number): string {
  return Number.isFinite(ratio) ? `${round(Number(ratio.toPrecision(2)))}×` : "∞";
}

const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
const table = (head: readonly string[], rows: readonly string[][]): string =>
  [head, head.map(() => "---"), ...rows].map(row).join("\n");

function comparisonsIn({ targets }: Result): Comparison[] {
  return targets.filter((verdict): verdict is Comparison => "spread" in verdict);
}

/** It follows the figure that is its numerator, and names its denominator unless that is offheap. */
function ratioText(comparison: Comparison): string {
  const { value, spread, sets } = comparison;
  const [, below] = sidesOf(comparison);
  const width = sets > 1 && Number.isFinite(spread) ? ` ±${percent(spread)}` : "";
  const text = `${times(value)}${below === "offheap" ? "" : ` that of ${below}`}${width}`;
  return "peer" in comparison && Number(value.toPrecision(2)) < 1 ? `**${text}**` : text;
}

function section(result: Result): string {
  const { name, title, figures, skipped, sets } = result;
  const metrics = metricsOf(figures);
  const rows = Object.entries(figures).map(([label, own]) => [
    label,
    ...metrics.map((metric) => {
      const ratios = comparisonsIn(result).filter((each) => each.metric === metric && sidesOf(each)[0] === label);
      const figure = own[metric] ? round(own[metric].median) : "";
      return ratios.length > 0 ? `${figure} (${ratios.map(ratioText).join("; ")})` : figure;
    }),
  ]);
  const left = Object.entries(skipped).map(([label, reason]) => `${label} was not run: ${reason}.`);
  const grid = [["", ...metrics], ...rows];
  const [head, ...body] = metrics.length > MAX_COLUMNS ? grid[0].map((_, at) => grid.map((cells) => cells[at])) : grid;
  return [`\`${name}\` (${counted(sets, "set")}): ${title}.`, table(head, body), ...left].join("\n\n");
}

/** The README's rows: a benchmark, the peer to show, and the work. */
const HEADLINES = [
  ["cache", /strings/, "A cache of 3 million entries, beside `lru-cache` of strings"],
  ["map", /Map/, "A map of 5 million string keys, beside `Map`"],
  ["records", /objects/, "Parsing and keeping a million records, beside objects"],
  ["graph", /objects/, "A cyclic graph of 5 million nodes, beside objects"],
  ["reply", /objects/, "Small messages that die at once, beside objects"],
] as const;

function headlines(find: (name: string) => Result): string {
  const rows = HEADLINES.map(([name, pattern, work]) => {
    const result = find(name);
    const peer = Object.keys(result.figures).find((label) => pattern.test(label)) ?? "";
    const pair = (metric: string, unit: string): string => {
      const [ours, theirs] = ["offheap", peer].map((label) => result.figures[label]?.[metric]?.median);
      return ours === undefined || theirs === undefined ? "" : `${round(ours)} against ${round(theirs)} ${unit}`;
    };
    const speed = comparisonsIn(result).find((each) => each.metric === result.time && sidesOf(each)[0] === peer);
    return [work, speed ? times(speed.value) : "", pair("worst stall ms", "ms"), pair("peak MiB", "MiB")];
  });
  return table(["Work", "Speed, where 1× is a tie", "Longest pause", "Peak memory"], rows);
}

/** `page` with its figures filled in. A mark lists benchmarks, or `headlines`, or a key of `texts`. */
export function withFigures(page: string, results: readonly Result[], texts: Record<string, string>): string {
  const find = (name: string): Result => {
    const result = results.find((each) => each.name === name);
    if (result === undefined) throw new Error(`The manual shows ${name}, which was not run`);
    return result;
  };
  const textFor = (name: string): string =>
    texts[name] ?? (name === "headlines" ? headlines(find) : section(find(name)));
  return page.replace(MARKED, (_, open, names: string, close) =>
    [open, ...names.split(/\s+/).map(textFor), close].join("\n\n"),
  );
}
