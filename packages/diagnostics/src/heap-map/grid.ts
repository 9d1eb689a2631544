import { type Census, NOBODY, UNKNOWN } from "./census.js";
import { escapeHtml, hex, percent, shorten, size } from "./text.js";

export const COLUMNS = 64;
/** With COLUMNS, this bounds the size of the page, whatever the size of the Memory. */
const MAX_ROWS = 32;

/** The class of the owner at an index of the census, which gives its colour. */
export type ClassOf = (owner: number) => string;

/** The finest scale at which the rows that hold any page fit, and the first page of each of those rows. */
function layOut(ownerIndexes: Int32Array): { pagesPerCell: number; starts: number[] } {
  for (let pagesPerCell = 1; ; pagesPerCell *= 2) {
    const perRow = pagesPerCell * COLUMNS;
    const starts: number[] = [];
    for (let start = 0; start < ownerIndexes.length && starts.length <= MAX_ROWS; start += perRow) {
      if (ownerIndexes.subarray(start, start + perRow).some((owner) => owner !== NOBODY)) starts.push(start);
    }
    if (starts.length <= MAX_ROWS) return { pagesPerCell, starts };
  }
}

function cell({ pageSize, rows, ownerIndexes, used }: Census, start: number, pages: number, classOf: ClassOf): string {
  const pagesOf = new Map<number, number>();
  let held = 0;
  let unknown = 0;
  let bytes = 0;
  for (let page = start; page < start + pages && page < ownerIndexes.length; page++) {
    if (ownerIndexes[page] === NOBODY) continue;
    pagesOf.set(ownerIndexes[page], (pagesOf.get(ownerIndexes[page]) ?? 0) + 1);
    held++;
    if (used[page] === UNKNOWN) unknown++;
    else bytes += used[page];
  }
  if (held === 0) return "<i></i>";

  const [owner] = [...pagesOf].reduce((most, each) => (each[1] > most[1] ? each : most));
  const fill = unknown === held ? 0 : bytes / ((held - unknown) * pageSize);
  const title = [
    shorten(rows[owner].allocator, 48) + (pagesOf.size > 1 ? ` and ${pagesOf.size - 1} more` : ""),
    hex(start * pageSize),
    unknown === held ? "fill unknown" : `${percent(fill)}% full${unknown > 0 ? " where known" : ""}`,
    ...(held < pages ? [`${held} of ${pages} pages`] : []),
  ].join(", ");
  // A lone block or page would otherwise be thinner than a pixel.
  const height = (share: number): number => share && Math.max(10, percent(share));
  const style = `--used:${height((fill * held) / pages)}%${held < pages ? `;--held:${height(held / pages)}%` : ""}`;
  const classes = classOf(owner) + (unknown * 2 > held ? " unknown" : "");
  return `<i class="${classes}" style="${style}" title="${escapeHtml(title)}"></i>`;
}

/** The pages in address order. Stretches in which no allocator holds a page are folded into a line. */
export function grid(census: Census, classOf: ClassOf): string {
  const { pageSize, ownerIndexes } = census;
  const { pagesPerCell, starts } = layOut(ownerIndexes);
  if (starts.length === 0) return `<p class="note">No allocator holds a page.</p>`;

  let html = "";
  let drawn = 0;
  const skipTo = (page: number): string =>
    page > drawn ? `<p class="gap">${size((page - drawn) * pageSize)} held by no allocator</p>` : "";
  for (const start of starts) {
    html += `${skipTo(start)}<code>${hex(start * pageSize)}</code>`;
    for (drawn = start; drawn < start + pagesPerCell * COLUMNS && drawn < ownerIndexes.length; drawn += pagesPerCell) {
      html += cell(census, drawn, pagesPerCell, classOf);
    }
    html += "\n";
  }
  const scale =
    pagesPerCell === 1
      ? `one page of ${size(pageSize)}`
      : `${pagesPerCell} pages, ${size(pagesPerCell * pageSize)}, in the colour of the allocator that holds most`;
  return `<div id="map">${html}${skipTo(ownerIndexes.length)}</div>
<p class="note">A cell is ${scale}. Point at one for its details, or at an allocator to pick out its cells.</p>`;
}
