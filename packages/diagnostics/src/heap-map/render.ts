import type { Memory } from "@offheap/pool";
import { notCompiled } from "../gate.js";
import { activeLeaks } from "../track/active.js";
import { type AllocatorUsage, takeCensus } from "./census.js";
import { grid } from "./grid.js";
import { COLOURS, style } from "./style.js";
import { allocatorTable, lineTable, sum } from "./tables.js";
import { count, escapeHtml, shorten, size } from "./text.js";

const MAX_LISTED = 40;

function totals(memory: Memory, rows: readonly AllocatorUsage[]): string {
  const { maxBytes, usedBytes, peakBytes, live } = memory.stats();
  const used = size(sum(rows, (row) => row.usedBytes ?? 0));
  const figures = {
    Reserved: `${size(usedBytes)} <small>of ${size(maxBytes)}</small>`,
    Used: rows.some((row) => row.unknownBytes > 0) ? `${used} <small>or more</small>` : used,
    "Peak reserved": size(peakBytes),
    Blocks: count(live),
    Allocators: count(rows.length),
  };
  const items = Object.entries(figures).map(([name, html]) => `<div><dt>${name}</dt><dd>${html}</dd></div>`);
  return `<dl>${items.join("")}</dl>`;
}

function legend(largestFirst: readonly AllocatorUsage[]): string {
  const withPages = largestFirst.filter((row) => row.reservedBytes > 0);
  if (withPages.length === 0) return "";
  const items = withPages
    .slice(0, COLOURS.length)
    .map((row, rank) => `<li class="o${rank}"><i></i>${escapeHtml(shorten(row.allocator, 48))}</li>`);
  if (withPages.length > items.length) items.push(`<li><i></i>${count(withPages.length - items.length)} more</li>`);
  return `<ul id="legend">${items.join("")}</ul>
<ul id="key"><li><i></i>full</li><li><i style="--used:50%"></i>half full</li><li><i style="--used:0%"></i>empty</li>
<li><i class="unknown"></i>fill unknown</li><li><i class="free"></i>no allocator</li></ul>`;
}

function render(memory: Memory): string {
  const census = takeCensus(memory);
  const { rows } = census;
  const largestFirst = [...rows].sort((a, b) => b.reservedBytes - a.reservedBytes);
  const listed = largestFirst.slice(0, MAX_LISTED);
  const classes = new Map(listed.map((row, rank) => [row, `o${rank}`]));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Heap map</title>
<style>${style([...classes.values(), "rest"])}</style>
</head>
<body>
<h1>Heap map</h1>
${totals(memory, rows)}
<h2>Pages</h2>
${legend(largestFirst)}
${grid(census, (owner) => classes.get(rows[owner]) ?? "rest")}
${rows.length > 0 ? `<h2>Allocators</h2>\n${allocatorTable(listed, largestFirst.slice(MAX_LISTED))}` : ""}
<h2>Top allocating lines</h2>
${lineTable(activeLeaks(memory))}
</body>
</html>
`;
}

/** One self-contained HTML page: pages by owner and fill, fragmentation and, while tracking, the top lines. */
export const renderHeapMap: (memory: Memory) => string = DEBUG ? render : /* @__PURE__ */ notCompiled("renderHeapMap");
