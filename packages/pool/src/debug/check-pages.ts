import { PAGE_SIZE } from "../pages/layout.js";
import { BINS, binOf, type PageTable } from "../pages/page-table.js";
import type { Space } from "../pages/space.js";
import type { Report } from "./report.js";

/** The runs on a list. It ends on a loop. */
export function runsFrom({ next }: PageTable, head: number, end: number): Set<number> {
  const runs = new Set<number>();
  for (let run = head; run !== end && !runs.has(run); run = next[run]) runs.add(run);
  return runs;
}

/** Checks the invariants that stand above `PageTable`, and the Memory's totals. */
export function checkPages(space: Space, report: Report): void {
  const { table } = space;
  let used = 0;
  for (const account of space.accounts.list()) {
    let pages = 0;
    for (const run of runsFrom(table, account.runs, 0)) {
      pages += table.length[run];
      for (let page = run; page < run + table.length[run]; page++) {
        if (table.accountIds[page] === account.id && table.first[page] === run && table.freeEdge[page] === 0) continue;
        report(page * PAGE_SIZE, `is in a run of ${account.outer.name}, but the page table disagrees`);
      }
    }
    if (pages !== account.pages)
      report(0, `counts ${account.pages} pages for ${account.outer.name}, but it has ${pages}`);
    used += pages;
  }
  if (used !== table.usedPages) report(0, `counts ${table.usedPages} pages in use, but ${used} are`);

  let free = 0;
  for (let bin = 0; bin < BINS; bin++) {
    for (const run of runsFrom(table, table.next[table.rings + bin], table.rings + bin)) {
      const last = run + table.length[run] - 1;
      const edgesSound = [run, last].every((page) => table.first[page] === run && table.freeEdge[page] === 1);
      free += table.length[run];
      if (!edgesSound || binOf(table.length[run]) !== bin) report(run * PAGE_SIZE, "starts a misfiled free run");
      if (table.freeEdge[last + 1] === 1)
        report(run * PAGE_SIZE, "starts a free run that was not merged with the next");
    }
  }
  const pages = space.totalPages;
  if (used + free !== pages) report(0, `has ${pages} pages, but ${used} are in use and ${free} are free`);
}
