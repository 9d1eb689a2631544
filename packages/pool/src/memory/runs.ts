/** Runs of fewer pages than this have a list for each length; longer ones, a list for each doubling. */
const EXACT_BINS = 32;
const BINS = 46;

export function binOf(pages: number): number {
  return pages < EXACT_BINS ? pages : EXACT_BINS + 26 - Math.clz32(pages);
}

/**
 * The page table: which pages are free, and which account holds the others. It lies outside the memory, so no
 * stray write reaches it. Page 0 is never dealt, which makes 0 both NULL and the end of a list.
 *
 * - A run is named by its first page, and `length[run]` counts its pages.
 * - In a dealt run, every page has `holder > 0` and `first === run`. The run is on its account's list.
 * - A free page has `holder <= 0`: minus its last holder, which tells a double free from a foreign address.
 * - A free run has `first === run` and `freeEdge` on its first and last page, and is on the list `bins[binOf(length)]`.
 * - No two free runs touch.
 */
export class Runs {
  readonly holder: Int32Array;
  readonly first: Int32Array;
  readonly length: Int32Array;
  /** 1 on the first and last page of each free run. */
  readonly freeEdge: Uint8Array;
  readonly next: Int32Array;
  readonly previous: Int32Array;
  readonly bins = new Int32Array(BINS);

  constructor(pages: number) {
    // One spare entry lets the last run look at its neighbour.
    this.holder = new Int32Array(pages + 1);
    this.first = new Int32Array(pages + 1);
    this.length = new Int32Array(pages + 1);
    this.freeEdge = new Uint8Array(pages + 1);
    this.next = new Int32Array(pages + 1);
    this.previous = new Int32Array(pages + 1);
  }

  /** Cuts `pages` from the front of a short free run that fits. Returns 0 if there is none. */
  take(pages: number, holder: number): number {
    for (let bin = binOf(pages); bin < BINS; bin++) {
      for (let run = this.bins[bin]; run !== 0; run = this.next[run]) {
        if (this.length[run] < pages) continue;
        this.cut(run, pages, run, holder);
        return run;
      }
    }
    return 0;
  }

  /** Changes a dealt run's length in place, if the pages after it allow. */
  resize(run: number, pages: number): boolean {
    const end = run + this.length[run];
    const more = run + pages - end;
    if (more > 0) {
      if (this.freeEdge[end] === 0 || this.length[end] < more) return false;
      this.cut(end, more, run, this.holder[run]);
    } else if (more < 0) {
      this.length[run] = pages;
      this.give(run + pages, -more);
    }
    return true;
  }

  /** Makes pages free, merged with their free neighbours. Returns the merged run. */
  give(run: number, pages: number): number {
    let start = run;
    let end = run + pages;
    for (let page = start; page < end && this.holder[page] > 0; page++) this.holder[page] *= -1;
    if (this.freeEdge[start - 1] === 1) {
      start = this.first[start - 1];
      this.removeFree(start);
    }
    if (this.freeEdge[end] === 1) {
      this.removeFree(end);
      end += this.length[end];
    }
    this.addFree(start, end - start);
    return start;
  }

  /** Puts `run` at the front of the list that starts at `head`, and returns the new head. */
  link(head: number, run: number): number {
    this.next[run] = head;
    this.previous[run] = 0;
    if (head !== 0) this.previous[head] = run;
    return run;
  }

  /** Takes `run` off the list that starts at `head`, and returns the new head. */
  unlink(head: number, run: number): number {
    const next = this.next[run];
    const previous = this.previous[run];
    if (next !== 0) this.previous[next] = previous;
    if (previous === 0) return next;
    this.next[previous] = next;
    return head;
  }

  /** Makes the first `pages` of the free run `from` the end of `run`. */
  private cut(from: number, pages: number, run: number, holder: number): void {
    const end = from + pages;
    const spare = this.length[from] - pages;
    this.removeFree(from);
    if (spare > 0) this.addFree(end, spare);
    this.length[run] = end - run;
    for (let page = from; page < end; page++) {
      this.holder[page] = holder;
      this.first[page] = run;
    }
  }

  private addFree(run: number, pages: number): void {
    const last = run + pages - 1;
    const bin = binOf(pages);
    this.length[run] = pages;
    this.first[run] = this.first[last] = run;
    this.freeEdge[run] = this.freeEdge[last] = 1;
    this.bins[bin] = this.link(this.bins[bin], run);
  }

  removeFree(run: number): void {
    const bin = binOf(this.length[run]);
    this.freeEdge[run] = this.freeEdge[run + this.length[run] - 1] = 0;
    this.bins[bin] = this.unlink(this.bins[bin], run);
  }
}
