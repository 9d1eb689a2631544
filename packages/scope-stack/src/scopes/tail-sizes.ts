/**
 * The sizes of the blocks that have a tail, by position. They are stored outside the memory, so that a tail's length
 * can be checked against them. A pair whose scope has ended stays until a new block takes its place.
 */
export class TailSizes {
  /** A position and a size for each block. The positions rise. */
  private pairs = new Uint32Array(0);
  private count = 0;

  add(position: number, bytes: number): void {
    const count = this.countBelow(position);
    if (2 * count === this.pairs.length) {
      const grown = new Uint32Array(4 * count + 16);
      grown.set(this.pairs);
      this.pairs = grown;
    }
    this.pairs[2 * count] = position;
    this.pairs[2 * count + 1] = bytes;
    this.count = count + 1;
  }

  /** It is 0 if no such block starts there. */
  sizeAt(position: number): number {
    const index = this.countBelow(position);
    return index < this.count && this.pairs[2 * index] === position ? this.pairs[2 * index + 1] : 0;
  }

  private countBelow(position: number): number {
    const { pairs, count } = this;
    // The newest block is the one most often asked for.
    let low = count > 1 && pairs[2 * count - 4] < position ? count - 1 : 0;
    for (let high = count; low < high; ) {
      const middle = (low + high) >>> 1;
      if (pairs[2 * middle] < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
