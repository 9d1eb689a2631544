import { OffheapError } from "@offheap/pool";
import { type Control, segmentCount } from "./control.js";
import { ARENA_SHIFT, type Geometry } from "./geometry.js";
import { FREE_SEGMENTS, LAST_STAMP } from "./words.js";

const ARENA_MASK = 0x1fffffff;

/** One Memory's segments. */
export interface Arena {
  readonly i32: Int32Array;
  readonly u8: Uint8Array;
}

/**
 * Where the segments are, and which are free. A location names a word of one: its number and the offset in it.
 *
 * A segment is free exactly when its owner is 0, and changes hands in one atomic step. `freeBits` only says where to
 * look. So no lock is needed, and what a terminated thread had can always be found again.
 */
export class Segments {
  readonly name: string;
  readonly count: number;
  readonly shift: number;
  readonly words: number;
  readonly unitShift: number;
  readonly links: Int32Array;
  readonly marks: Int32Array;
  readonly owners: Int32Array;
  readonly freeBits: Int32Array;
  private readonly arenas: readonly Arena[];
  private readonly header: Int32Array;
  /** Eviction begins when fewer than this many are free, so that it can go in short steps. */
  private readonly reserve: number;
  /** The word of `freeBits` where a search starts. The lowest segments go first, so the rest take no RAM. */
  private hint = 0;

  constructor(name: string, geometry: Geometry, control: Control, arenas: readonly Int32Array[]) {
    this.name = name;
    this.count = segmentCount(geometry);
    this.shift = geometry.segmentShift;
    this.words = 1 << this.shift;
    this.unitShift = geometry.unitShift;
    this.links = control.links;
    this.marks = control.marks;
    this.owners = control.owners;
    this.freeBits = control.freeBits;
    this.arenas = arenas.map((i32) => ({ i32, u8: new Uint8Array(i32.buffer, i32.byteOffset, i32.byteLength) }));
    this.header = control.header;
    this.reserve = this.count >> 8;
  }

  arenaOf(segment: number): Arena {
    const arena = this.arenas[segment >>> (ARENA_SHIFT - this.shift)];
    if (arena === undefined) throw this.corrupt();
    return arena;
  }

  /** The index of its first word in its arena. */
  startOf(segment: number): number {
    return (segment << this.shift) & ARENA_MASK;
  }

  locate(segment: number, offset: number): number {
    return (segment << (this.shift - this.unitShift)) | (offset >> this.unitShift);
  }

  segmentAt(location: number): number {
    return location >>> (this.shift - this.unitShift);
  }

  /** The index of that word in its arena. */
  wordAt(location: number): number {
    return (location << this.unitShift) & ARENA_MASK;
  }

  free(): number {
    return this.header[FREE_SEGMENTS];
  }

  isLow(): boolean {
    return this.header[FREE_SEGMENTS] <= this.reserve && this.recount() <= this.reserve;
  }

  /** The count can drift when threads race or are terminated, so nothing is evicted on its word alone. */
  private recount(): number {
    const { freeBits } = this;
    let free = 0;
    for (let word = 0; word < freeBits.length; word++)
      for (let bits = freeBits[word]; bits !== 0; bits &= bits - 1) free++;
    if (free !== this.header[FREE_SEGMENTS]) Atomics.store(this.header, FREE_SEGMENTS, free);
    return free;
  }

  /** Returns 0 when none is free. */
  take(owner: number): number {
    const { freeBits } = this;
    for (
      let left = freeBits.length, word = this.hint;
      left > 0;
      left--, word = word + 1 < freeBits.length ? word + 1 : 0
    ) {
      for (let bits = freeBits[word]; bits !== 0; bits &= bits - 1) {
        const segment = 32 * word + 31 - Math.clz32(bits & -bits);
        Atomics.and(freeBits, word, ~(bits & -bits));
        if (Atomics.compareExchange(this.owners, segment, 0, owner) !== 0) continue;
        Atomics.sub(this.header, FREE_SEGMENTS, 1);
        this.hint = word;
        return segment;
      }
    }
    Atomics.store(this.header, FREE_SEGMENTS, 0);
    return 0;
  }

  give(segment: number): void {
    Atomics.store(this.owners, segment, 0);
    Atomics.or(this.freeBits, segment >> 5, 1 << segment);
    Atomics.add(this.header, FREE_SEGMENTS, 1);
    this.hint = Math.min(this.hint, segment >> 5);
  }

  forEachOf(owner: number, visit: (segment: number) => void): void {
    for (let segment = 1; segment < this.count; segment++) if (this.owners[segment] === owner) visit(segment);
  }

  /** Sets the bit of every free segment. Other threads may go on meanwhile, since a bit too many does no harm. */
  findFree(): void {
    this.forEachOf(0, (segment) => Atomics.or(this.freeBits, segment >> 5, 1 << segment));
    this.recount();
  }

  /** A number that is later than those before it, when compared by their difference in 32 bits. */
  nextStamp(): number {
    return Atomics.add(this.header, LAST_STAMP, 1);
  }

  corrupt(): OffheapError {
    return new OffheapError(
      "ERR_CORRUPT",
      `${this.name}: its bytes were overwritten. Look for a write to one of its memories, and clear it.`,
    );
  }
}
