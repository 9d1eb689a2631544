/** Operations between two readings of the clock. */
const BATCH = 100;

/** Times phases of work, and remembers the longest batch in any of them. */
export class Stalls {
  worstMs = 0;

  /** Calls `action` with each number below `count`, and returns the nanoseconds for each. */
  time(count: number, action: (i: number) => void): number {
    const start = performance.now();
    let last = start;
    for (let from = 0; from < count; from += BATCH) {
      for (let i = from, end = Math.min(from + BATCH, count); i < end; i++) action(i);
      const now = performance.now();
      this.worstMs = Math.max(this.worstMs, now - last);
      last = now;
    }
    return ((last - start) * 1e6) / count;
  }
}
