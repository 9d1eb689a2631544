import type { Account } from "./accounts.js";

/** Runs of fewer pages than this have a list for each length; longer ones, a list for each doubling. */
const EXACT_BINS = 32;
export const BINS = 46;

export function binOf(pages: number): number {
  return pages < EXACT_BINS ? pages : EXACT_BINS + 26 - Math.clz32(pages);
}

/**
 * Which pages are free, and which account has the others. It is stored outside the memory, so no stray write reaches
 * it. Page 0 is never handed out, which makes 0 both NULL and "no run".
 *
 *     page          0      1      2      3      4      5      6
 *                +------+------+-------------+-------------+------+
 *                | NULL | pool |    heap     |    free     | pool |
 *                +------+------+-------------+-------------+------+
 *     accountIds    0      1      2      2     -1     -1      1
 *     first                1      2      2      4      4      6
 *
 * - A run is named by its first page, and `length[run]` counts its pages.
 * - In an account's run, every page has that account's id and `first === run`. The run is on the account's list.
 * - A free page has minus its last account's id, which tells a double free from a foreign address.
 * - A free run has `first === run` and `freeEdge` on its first and last page. It is in the ring of its length's bin.
 * - No two free runs touch.
 */
export class PageTable {
  readonly accountIds: Int32Array;
  readonly first: Int32Array;
  readonly length: Int32Array;
  readonly freeEdge: Uint8Array;
  readonly next: Int32Array;
  private readonly previous: Int32Array;
  /** The ring of bin `n` starts and ends at the index `rings + n` of `next`, which is past every page. */
  readonly rings: number;
  usedPages = 0;
  peakPages = 0;
  /** No page from here up has ever been handed out, so they are all still zero. */
  untouchedPage = 1;

  constructor(pages: number) {
    // One extra entry lets the last run look at its neighbour.
    this.rings = pages + 1;
    this.accountIds = new Int32Array(this.rings);
    this.first = new Int32Array(this.rings);
    this.length = new Int32Array(this.rings);
    this.freeEdge = new Uint8Array(this.rings);
    this.next = new Int32Array(this.rings + BINS);
    this.previous = new Int32Array(this.rings + BINS);
    for (let ring = this.rings; ring < this.rings + BINS; ring++) this.next[ring] = this.previous[ring] = ring;
  }

  /** Cuts `pages` from the front of a short free run that fits. Returns 0 if there is none. */
  take(account: Account, pages: number): number {
    const { next, length, rings } = this;
    for (let ring = rings + binOf(pages); ring < rings + BINS; ring++) {
      for (let run = next[ring]; run !== ring; run = next[run]) {
        if (length[run] < pages) continue;
        this.commit(account, run, 0, pages, run, 0, run + pages, run + length[run]);
        return run;
      }
    }
    return 0;
  }

  /** Takes the pages from `page` on, which are in the table. Returns false unless they are all free. */
  takeAt(account: Account, page: number, pages: number): boolean {
    if (this.accountIds[page] > 0) return false;
    const run = this.first[this.freeEdge.lastIndexOf(1, page)];
    const end = run + this.length[run];
    if (page + pages > end) return false;
    this.commit(account, page, 0, pages, run, 0, page + pages, end);
    this.commit(undefined, 0, 0, 0, 0, 0, run, page);
    return true;
  }

  /**
   * Changes the length of an account's run in place, and frees it at 0 pages. Returns false if the pages after it
   * leave no room.
   */
  resize(account: Account, run: number, pages: number): boolean {
    const old = this.length[run];
    const end = run + old;
    const after = this.freeEdge[end] === 1 ? end : 0;
    const freeEnd = end + this.length[after];
    if (run + pages > freeEnd) return false;
    const before = pages === 0 ? this.freeRunBefore(run) : 0;
    this.commit(account, run, old, pages, before, after, before || run + pages, freeEnd);
    return true;
  }

  /** The first page of the free run that ends just before `page`, or 0. */
  freeRunBefore(page: number): number {
    return this.freeEdge[page - 1] === 1 ? this.first[page - 1] : 0;
  }

  /** Adds pages that were not in the table, merged with their free neighbours. */
  add(start: number, pages: number): void {
    const end = start + pages;
    const before = this.freeRunBefore(start);
    const after = this.freeEdge[end] === 1 ? end : 0;
    this.commit(undefined, 0, 0, 0, before, after, before || start, end + this.length[after]);
  }

  /** Takes a free run out of the table. */
  remove(run: number): void {
    this.commit(undefined, 0, 0, 0, run, 0, 0, 0);
  }

  /**
   * Every change is one call of this. It drops the free runs `dropA` and `dropB`, takes `run` from `old` pages to
   * `pages`, and makes a free run from `start` to `end`. After its first store it has no loop and calls no function of
   * ours, so an overflow of the call stack cannot stop it halfway.
   */
  private commit(
    account: Account | undefined,
    run: number,
    old: number,
    pages: number,
    dropA: number,
    dropB: number,
    start: number,
    end: number,
  ): void {
    const { accountIds, first, length, freeEdge, next, previous } = this;
    const ring = this.rings + binOf(end - start);
    if (dropA !== 0) {
      freeEdge[dropA] = freeEdge[dropA + length[dropA] - 1] = 0;
      next[previous[dropA]] = next[dropA];
      previous[next[dropA]] = previous[dropA];
    }
    if (dropB !== 0) {
      freeEdge[dropB] = freeEdge[dropB + length[dropB] - 1] = 0;
      next[previous[dropB]] = next[dropB];
      previous[next[dropB]] = previous[dropB];
    }

    if (account !== undefined) {
      if (old === 0) {
        next[run] = account.runs;
        previous[account.runs] = run;
        account.runs = run;
      } else if (pages === 0) {
        previous[next[run]] = previous[run];
        if (account.runs === run) account.runs = next[run];
        else next[previous[run]] = next[run];
      }
      if (pages > old) {
        accountIds.fill(account.id, run + old, run + pages);
        first.fill(run, run + old, run + pages);
      } else {
        accountIds.fill(-account.id, run + pages, run + old);
      }
      length[run] = pages;
      account.pages += pages - old;
      this.usedPages += pages - old;
      if (this.usedPages > this.peakPages) this.peakPages = this.usedPages;
      if (run + pages > this.untouchedPage) this.untouchedPage = run + pages;
    }

    if (start === end) return;
    length[start] = end - start;
    first[start] = first[end - 1] = start;
    freeEdge[start] = freeEdge[end - 1] = 1;
    next[start] = next[ring];
    previous[start] = ring;
    previous[next[ring]] = start;
    next[ring] = start;
  }
}
