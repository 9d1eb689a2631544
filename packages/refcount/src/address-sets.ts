const PAGE_SHIFT = 14;
const WORDS_PER_PAGE = 64;

/** A set of handles, a bit for every 8 bytes. The OS commits only the parts in use. */
export class HandleSet {
  protected readonly bits: Int32Array;

  constructor(maxBytes: number) {
    this.bits = new Int32Array(maxBytes / 256);
  }

  /** Any value may be asked about. */
  has(handle: number): boolean {
    return (
      typeof handle === "number" &&
      (handle & -8) >>> 0 === handle &&
      (this.bits[handle >>> 8] & (1 << (handle >>> 3))) !== 0
    );
  }

  add(handle: number): void {
    this.bits[handle >>> 8] |= 1 << (handle >>> 3);
  }

  delete(handle: number): void {
    this.bits[handle >>> 8] &= ~(1 << (handle >>> 3));
  }

  /** Adds the members from `start` up to `end`, which are multiples of 256, to `list`. */
  collect(start: number, end: number, list: HandleList): void {
    for (let word = start / 256; word < end / 256; word++) {
      for (let rest = this.bits[word]; rest !== 0; rest &= rest - 1) {
        list.push(word * 256 + (31 - Math.clz32(rest & -rest)) * 8);
      }
    }
  }
}

/** A set that also lists the stretches of memory that it has members in, so that emptying it skips the rest. */
export class Candidates extends HandleSet {
  private readonly listed: Uint8Array;
  private readonly stretches: number[] = [];

  constructor(maxBytes: number) {
    super(maxBytes);
    this.listed = new Uint8Array(maxBytes / 2 ** PAGE_SHIFT);
  }

  insert(handle: number): void {
    const stretch = handle >>> PAGE_SHIFT;
    this.add(handle);
    if (this.listed[stretch] !== 0) return;
    this.listed[stretch] = 1;
    this.stretches.push(stretch);
  }

  moveTo(list: HandleList): void {
    for (const stretch of this.stretches.splice(0)) {
      this.collect(stretch * 2 ** PAGE_SHIFT, (stretch + 1) * 2 ** PAGE_SHIFT, list);
      this.bits.fill(0, stretch * WORDS_PER_PAGE, (stretch + 1) * WORDS_PER_PAGE);
      this.listed[stretch] = 0;
    }
  }
}

/** A stack of handles outside the JS heap. */
export class HandleList {
  items = new Uint32Array(64);
  length = 0;

  push(handle: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = handle;
  }

  pop(): number {
    return this.items[--this.length];
  }

  toArray(): Uint32Array {
    return this.items.subarray(0, this.length);
  }

  private grow(): void {
    const items = new Uint32Array(2 * this.length);
    items.set(this.items);
    this.items = items;
  }
}
