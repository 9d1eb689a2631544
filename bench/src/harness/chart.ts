import type { Result } from "./race.js";

/** What the chart shows: for each benchmark, its first ratio against that peer, or against any. */
const ROWS: [benchmark: string, label: string, peer?: string][] = [
  ["cache", "cache: 3M entries"],
  ["map", "map: 5M string keys"],
  ["fields-1m", "pool: update 1M records"],
  ["churn-100k-random", "pool: free a random record", "objects"],
  ["churn-100k-newest", "pool: free the newest record", "objects"],
  ["trees-stack", "scope-stack: binary-trees"],
  ["trees-counted", "refcount: binary-trees"],
  ["trees-collected", "gc: binary-trees"],
  ["graph", "gc: mutate 5M nodes", "objects"],
  ["reply", "reusable: build and read a reply"],
  ["protobuf-decode", "protobuf: decode map tiles", "protobufjs"],
];

const WIDTH = 760;
const ROW = 26;
const TOP = 52;
/** Where a tie lies, and the pixels for each doubling. */
const TIE = 450;
const OCTAVE = 70;

function text(x: number, y: number, anchor: string, content: string): string {
  const escaped = content.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${Math.round(x)}" y="${y}" text-anchor="${anchor}">${escaped}</text>`;
}

/** A bar chart in SVG of offheap's speed beside its peers', on a scale of doublings. It leaves out what was not run. */
export function chart(results: readonly Result[]): string {
  const rows = ROWS.flatMap(([benchmark, label, peer]) => {
    const { targets = [] } = results.findLast(({ name }) => name === benchmark) ?? {};
    const times = targets.flatMap((target) => ("peer" in target && /^(ms$|[nµ]s\b)/.test(target.metric) ? target : []));
    const ratio = times.find((target) => peer === undefined || target.peer === peer);
    return ratio ? { label: `${label}, beside ${ratio.peer}`, value: ratio.value } : [];
  });
  const bottom = TOP + rows.length * ROW;
  const xOf = (ratio: number): number => TIE + Math.round(Math.min(Math.max(Math.log2(ratio), -1), 3.7) * OCTAVE);

  const grid = [0.5, 1, 2, 4, 8].map(
    (ratio) =>
      `<path d="M${xOf(ratio)} ${TOP - 6}V${bottom}" stroke="${ratio === 1 ? "#555" : "#ddd"}"/>` +
      text(xOf(ratio), bottom + 16, "middle", `${ratio}×`),
  );
  const bars = rows.map(({ label, value }, index) => {
    const y = TOP + index * ROW;
    const x = xOf(value);
    const fill = value >= 1 ? "#2b6cb0" : "#c05621";
    return (
      text(TIE - OCTAVE - 12, y + 13, "end", label) +
      `<rect x="${Math.min(x, TIE)}" y="${y}" width="${Math.abs(x - TIE)}" height="18" fill="${fill}"/>` +
      text(Math.max(x, TIE) + 6, y + 13, "start", `${value.toPrecision(2)}×`)
    );
  });
  const title = "offheap's speed as a multiple of its peer's. Above 1×, offheap is faster.";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}" font-family="sans-serif" font-size="13">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    text(WIDTH / 2, 26, "middle", title),
    ...grid,
    ...bars,
    "</svg>\n",
  ].join("\n");
}
