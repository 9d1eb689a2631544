const SHIFT = 12;
const SEGMENT = 4096;

/** A stack of 32-bit words off the JS heap. It grows by segments, so no push copies anything. */
export class WordStack {
  length = 0;
  private readonly segments = [new Int32Array(SEGMENT)];

  push(word: number): void {
    const { length } = this;
    if (((length + 1) & (SEGMENT - 1)) === 0) this.grow();
    this.segments[length >>> SHIFT][length & (SEGMENT - 1)] = word;
    this.length = length + 1;
  }

  pop(): number {
    return this.at(--this.length);
  }

  at(index: number): number {
    return this.segments[index >>> SHIFT][index & (SEGMENT - 1)] >>> 0;
  }

  /** It searches downwards from `end`. */
  includes(word: number, start: number, end: number): boolean {
    for (let index = end - 1; index >= start; index--) if (this.at(index) === word) return true;
    return false;
  }

  set(index: number, word: number): void {
    this.segments[index >>> SHIFT][index & (SEGMENT - 1)] = word;
  }

  /** Lets go of what is far above the top. */
  trim(): void {
    this.segments.length = Math.min(this.segments.length, 2 * (this.length >>> SHIFT) + 256);
  }

  *[Symbol.iterator](): Iterator<number> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  private grow(): void {
    if ((this.length + 1) >>> SHIFT === this.segments.length) this.segments.push(new Int32Array(SEGMENT));
  }
}
