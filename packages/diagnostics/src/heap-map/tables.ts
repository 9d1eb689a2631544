import type { Leak } from "../track/api.js";
import type { AllocatorUsage } from "./census.js";
import { count, escapeHtml, percent, size } from "./text.js";

const MAX_LINES = 15;

export function sum<T>(items: readonly T[], of: (item: T) => number): number {
  return items.reduce((total, item) => total + of(item), 0);
}

function table(id: string, heads: string[], rows: string[]): string {
  const head = heads.map((text) => `<th>${text}</th>`).join("");
  return `<div class="scroll"><table id="${id}"><thead><tr>${head}</tr></thead><tbody>
${rows.join("\n")}</tbody></table></div>`;
}

function cells(...contents: string[]): string {
  return contents.map((html) => `<td>${html}</td>`).join("");
}

function known(value: number | null, format: (value: number) => string): string {
  return value === null ? `<span class="note">unknown</span>` : format(value);
}

function bar(share: number): string {
  return `${percent(share)}%<span class="bar" style="--used:${percent(share)}%"></span>`;
}

/** `listed` are in the order of their classes. */
export function allocatorTable(listed: readonly AllocatorUsage[], rest: readonly AllocatorUsage[]): string {
  const rows = listed.map((row, rank) => {
    const unknown = row.unknownBytes > 0 ? `<small>${size(row.unknownBytes)} unknown +</small> ` : "";
    return `<tr class="o${rank}">${cells(
      `<i></i>${escapeHtml(row.allocator)}`,
      count(row.live),
      size(row.reservedBytes),
      known(row.usedBytes, (bytes) => unknown + size(bytes)),
      known(row.emptyBytes, size),
      known(row.fill, bar),
      known(row.fragmentation, bar),
    )}</tr>`;
  });
  if (rest.length > 0) {
    const totals = [count(sum(rest, (row) => row.live)), size(sum(rest, (row) => row.reservedBytes))];
    rows.push(`<tr class="rest">${cells(`<i></i>${count(rest.length)} more`, ...totals, "", "", "", "")}</tr>`);
  }
  const heads = ["Allocator", "Blocks", "Reserved", "Used", "Empty pages", "Fill", "Fragmentation"];
  return `${table("allocators", heads, rows)}
<p class="note">Fragmentation is the share of occupied pages that would be empty if the blocks lay side by side.</p>`;
}

/** `lines` are largest first, or `undefined` when nothing tracks the Memory. */
export function lineTable(lines: readonly Leak[] | undefined): string {
  if (lines === undefined) {
    return `<p class="note">Call <code>track(memory)</code> before allocating to see which lines hold the blocks.</p>`;
  }
  if (lines.length === 0) return `<p class="note">No tracked block is live.</p>`;

  const total = sum(lines, (line) => line.bytes);
  const row = (place: string, name: string, blocks: number, bytes: number): string =>
    `<tr>${cells(place, escapeHtml(name), count(blocks), size(bytes), bar(bytes / (total || 1)))}</tr>`;
  const rows = lines
    .slice(0, MAX_LINES)
    .map((each) => row(`<code>${escapeHtml(`${each.file}:${each.line}`)}</code>`, each.name, each.count, each.bytes));
  const rest = lines.slice(MAX_LINES);
  if (rest.length > 0) {
    const [blocks, bytes] = [sum(rest, (line) => line.count), sum(rest, (line) => line.bytes)];
    rows.push(row(`${count(rest.length)} more`, "", blocks, bytes));
  }
  return table("lines", ["Line", "Name", "Blocks", "Bytes", "Share"], rows);
}
