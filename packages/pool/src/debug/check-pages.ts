import { PAGE_SIZE } from "../memory/layout.js";
import { binOf, type Runs } from "../memory/runs.js";
import type { Space } from "../memory/space.js";
import type { Report } from "./checks.js";

/** The runs on a list. It ends on a loop. */
export function runsFrom({ next }: Runs, head: number): Set<number> {
  const runs = new Set<number>();
  for (let run = head; run !== 0 && !runs.has(run); run = next[run]) runs.add(run);
  return runs;
}

/** Checks the invariants that stand above `Runs`, and the Memory's totals. */
export function checkPages(space: Space, report: Report): void {
  const { runs } = space;
  let used = 0;
  for (const account of space.accounts.values()) {
    let pages = 0;
    for (const run of runsFrom(runs, account.runs)) {
      pages += runs.length[run];
      for (let page = run; page < run + runs.length[run]; page++) {
        if (runs.holder[page] === account.id && runs.first[page] === run && runs.freeEdge[page] === 0) continue;
        report(page * PAGE_SIZE, `is in a run of ${account.outer.name}, but the page table disagrees`);
      }
    }
    if (pages !== account.pages)
      report(0, `counts ${account.pages} pages for ${account.outer.name}, but it has ${pages}`);
    used += pages;
  }
  if (used !== space.usedPages) report(0, `counts ${space.usedPages} pages in use, but ${used} are`);

  let free = 0;
  runs.bins.forEach((head, bin) => {
    for (const run of runsFrom(runs, head)) {
      const last = run + runs.length[run] - 1;
      const edgesSound = [run, last].every((page) => runs.first[page] === run && runs.freeEdge[page] === 1);
      free += runs.length[run];
      if (!edgesSound || binOf(runs.length[run]) !== bin) report(run * PAGE_SIZE, "starts a misfiled free run");
      if (runs.freeEdge[last + 1] === 1) report(run * PAGE_SIZE, "starts a free run that was not merged with the next");
    }
  });
  const pages = space.totalPages;
  if (used + free !== pages) report(0, `has ${pages} pages, but ${used} are in use and ${free} are free`);
}
