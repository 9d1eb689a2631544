import { KEY, wordsOf } from "@offheap/map/keys";
import { MAX_ENTRY_BYTES } from "../layout/geometry.js";
import type { Segments } from "../layout/segments.js";
import { GAP, KIND_SHIFT, LENGTH_SHIFT, LONG, SHAPE_SHIFT, TIMED } from "./format.js";

/** An entry need not start on 8 bytes, so its deadline is copied by words. */
export const deadline = /* @__PURE__ */ new Float64Array(1);
export const deadlineWords = /* @__PURE__ */ new Int32Array(deadline.buffer);

export function gapOf(words: number): number {
  return (words << 1) | GAP;
}

/** The sizes that follow from a header. */
export class Sizes {
  readonly segments: Segments;
  flags = 0;
  shape = 0;
  /** Of the value, in bytes. */
  length = 0;
  keyWords = 0;
  headerWords = 0;
  /** The payload's words that are in the log. */
  inlineWords = 0;
  /** All that it takes in the log. */
  words = 0;
  extents = 0;

  constructor(segments: Segments) {
    this.segments = segments;
  }

  protected measure(flags: number, shape: number, length: number): void {
    const { shift, words, unitShift } = this.segments;
    const keyWords = wordsOf(shape) - KEY;
    const payload = keyWords + ((length + 3) >> 2);
    const header = 2 + (flags & LONG ? 3 : 0) + (flags & TIMED ? 2 : 0);
    const inline = payload & (words - 1);
    this.flags = flags;
    this.shape = shape;
    this.length = length;
    this.keyWords = keyWords;
    this.headerWords = header;
    this.inlineWords = inline;
    this.words = (((header + inline - 1) >> unitShift) + 1) << unitShift;
    this.extents = payload >> shift;
  }

  /** In the log and in its extents. */
  allWords(): number {
    return this.words + (this.extents << this.segments.shift);
  }
}

/** A thread's reader of entries. It shows the one that it opened last. */
export class Entry extends Sizes {
  i32: Int32Array = new Int32Array(0);
  /** The index of its first word in `i32`. */
  at = 0;
  segment = 0;

  /** Returns false for a gap, of which it reads only `words`. */
  open(location: number): boolean {
    const { segments } = this;
    const segment = segments.segmentAt(location);
    const { i32 } = segments.arenaOf(segment);
    const at = segments.wordAt(location);
    const flags = i32[at];
    this.i32 = i32;
    this.at = at;
    this.segment = segment;
    if ((flags & (GAP | LONG)) === 0) this.measure(flags, (flags >> SHAPE_SHIFT) & 1023, flags >>> LENGTH_SHIFT);
    else if ((flags & GAP) === 0) this.measureLong(flags);
    else this.words = flags >> 1;
    return (flags & GAP) === 0;
  }

  hash(): number {
    return this.i32[this.at + 1];
  }

  kind(): number {
    return (this.flags >> KIND_SHIFT) & 3;
  }

  firstExtent(): number {
    return this.extents === 0 ? 0 : this.i32[this.at + 4];
  }

  /** The words from its first to the end of its segment. */
  room(): number {
    return this.segments.words - (this.at & (this.segments.words - 1));
  }

  isExpired(): boolean {
    return (this.flags & TIMED) !== 0 && this.deadline() <= Date.now();
  }

  /** Only a `TIMED` entry has one. */
  deadline(): number {
    const at = this.at + this.headerWords - 2;
    deadlineWords[0] = this.i32[at];
    deadlineWords[1] = this.i32[at + 1];
    return deadline[0];
  }

  private measureLong(flags: number): void {
    const length = this.i32[this.at + 3];
    this.measure(flags, this.i32[this.at + 2], length);
    if (length < 0 || length + 4 * this.keyWords > MAX_ENTRY_BYTES + 4) throw this.segments.corrupt();
  }
}
