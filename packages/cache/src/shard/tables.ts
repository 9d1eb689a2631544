import { HASH, KEY, SHAPE } from "@offheap/map/keys";
import type { Entry } from "../entries/entry.js";
import type { Payload } from "../entries/payload.js";
import type { Segments } from "../layout/segments.js";
import type { Stash } from "./stash.js";
import { DEPTH, ENTRIES, TABLES } from "./state.js";

// A shard's index is extendible hashing. The top bits of a hash, after the shard's, choose a table from the directory.
// A table is one segment, which splits when it is full and merges when it is sparse, so no step takes long.
//
// Each cache line of a table has seven slots, and two words for ghosts.ts:
//
//     | hash, uses | location | ... seven times ... | ghosts |
//
// A search starts at the first slot of the hash's own line, and ends at a slot whose location is 0. The hash's lowest
// two bits are replaced by a count of uses, so a hit writes only to the line that it has just read.

export const USES = 3;
/** Where a walk over all hashes ends. */
export const END = 2 ** 32;
const SLOTS_IN_LINE = 7;
const SPLIT_LOAD = 0.875;
/** Of two tables together. */
const MERGE_LOAD = 0.6;

/** The offset after a slot's. The caller wraps it at the table's end. */
function after(offset: number): number {
  return offset + ((offset & 15) === 12 ? 4 : 2);
}

/** A slot is the index of its first word in `i32`, and is good until the next change to the index. */
export class Tables {
  /** The table that was opened last, its arena, and the index of its first word there. */
  table = 0;
  i32: Int32Array = new Int32Array(0);
  base = 0;
  private readonly segments: Segments;
  private readonly stash: Stash;
  private readonly state: Int32Array;
  private readonly directory: Int32Array;
  private readonly shardBits: number;
  private readonly mask: number;
  private readonly splitAt: number;
  private readonly mergeAt: number;

  constructor(segments: Segments, stash: Stash, state: Int32Array, directory: Int32Array, shardBits: number) {
    this.segments = segments;
    this.stash = stash;
    this.state = state;
    this.directory = directory;
    this.shardBits = shardBits;
    this.mask = segments.words - 1;
    const slots = (segments.words / 16) * SLOTS_IN_LINE;
    this.splitAt = Math.floor(slots * SPLIT_LOAD);
    this.mergeAt = Math.floor(slots * MERGE_LOAD);
  }

  /** Opens the hash's table, and returns the offset of the hash's line in it. */
  open(hash: number): number {
    this.use(this.directory[this.placeOf(hash)]);
    return this.lineOf(hash);
  }

  /** The key's slot, or -1. For a slot, `entry` is left on its entry and `payload` at its value. */
  find(image: Int32Array, entry: Entry, payload: Payload): number {
    const hash = image[HASH];
    let offset = this.open(hash);
    const { i32, base, mask } = this;
    for (let left = mask; left > 0; left--, offset = after(offset) & mask) {
      const slot = base + offset;
      const location = i32[slot + 1];
      if (location === 0) return -1;
      if (((i32[slot] ^ hash) & ~USES) !== 0) continue;
      if (!entry.open(location) || ((entry.hash() ^ hash) & ~USES) !== 0) break;
      if (entry.shape === image[SHAPE] && payload.start(entry).matches(image, KEY, entry.keyWords)) return slot;
    }
    throw this.segments.corrupt();
  }

  /** The slot of an entry that is in the index. */
  slotOf(hash: number, location: number): number {
    return this.seek(this.open(hash), location);
  }

  /**
   * A slot to evict before `insert`, or -1. There is one only if the hash's table is full and may split no more, which
   * takes keys that were chosen by their hashes, as deleting in the order of iteration can choose them.
   */
  slotInTheWay(hash: number): number {
    let offset = this.open(hash);
    const { links, marks } = this.segments;
    if (marks[this.table] < this.splitAt || 1 << links[this.table] < this.directory.length) return -1;
    for (let left = this.mask; left > 0; left--, offset = after(offset) & this.mask) {
      if (this.i32[this.base + offset + 1] !== 0) return this.base + offset;
    }
    throw this.segments.corrupt();
  }

  /** It may take a segment from the stash. */
  insert(hash: number, location: number, uses: number): void {
    this.open(hash);
    if (this.segments.marks[this.table] >= this.splitAt) this.split(hash);
    this.open(hash);
    this.place((hash & ~USES) | uses, location);
    this.state[ENTRIES]++;
  }

  /** Empties a slot of the open table, and moves later ones back, so that there are no tombstones. */
  remove(slot: number): void {
    const { i32, base, mask } = this;
    const hash = i32[slot];
    let hole = slot - base;
    for (let offset = after(hole) & mask, left = mask; i32[base + offset + 1] !== 0; offset = after(offset) & mask) {
      if (left-- === 0) throw this.segments.corrupt();
      if (((offset - this.lineOf(i32[base + offset])) & mask) < ((offset - hole) & mask)) continue;
      i32[base + hole] = i32[base + offset];
      i32[base + hole + 1] = i32[base + offset + 1];
      hole = offset;
    }
    i32[base + hole + 1] = 0;
    this.state[ENTRIES]--;
    if (--this.segments.marks[this.table] < this.mergeAt) while (this.merge(hash));
  }

  /**
   * Visits the slots with hashes from `from` up to `to`, or up to the end of the first one's table if that is sooner.
   * Returns where it ended. All three are unsigned multiples of 4. `visit` must not change the index.
   */
  scan(from: number, to: number, visit: (hash: number, location: number) => void): number {
    this.open(from | 0);
    const span = 2 ** (32 - this.shardBits - this.segments.links[this.table]);
    const end = Math.min(from - (from % span) + span, to);
    this.forEachSlot(
      this.i32,
      this.base,
      (hash, location) => hash >>> 0 >= from && hash >>> 0 < end && visit(hash, location),
    );
    return end;
  }

  /** Forgets its tables, and takes an empty one from the stash. */
  reset(): void {
    this.state[DEPTH] = this.state[ENTRIES] = 0;
    this.state[TABLES] = 1;
    this.directory[0] = this.stash.take();
    this.use(this.directory[0]);
    this.i32.fill(0, this.base, this.base + this.segments.words);
    this.segments.links[this.table] = this.segments.marks[this.table] = 0;
  }

  private use(table: number): void {
    this.table = table;
    this.i32 = this.segments.arenaOf(table).i32;
    this.base = this.segments.startOf(table);
  }

  /** Two shifts, since one of 32 bits would shift by none. */
  private placeOf(hash: number): number {
    return ((hash << this.shardBits) >>> 1) >>> (31 - this.state[DEPTH]);
  }

  private lineOf(hash: number): number {
    return (hash << 2) & this.mask & ~15;
  }

  /** The first slot of the open table that has this location, from `start` on. */
  private seek(start: number, location: number): number {
    const { i32, base, mask } = this;
    for (let offset = start, left = mask; left > 0; left--, offset = after(offset) & mask) {
      if (i32[base + offset + 1] === location) return base + offset;
    }
    throw this.segments.corrupt();
  }

  private place(hashAndUses: number, location: number): void {
    const slot = this.seek(this.lineOf(hashAndUses), 0);
    this.i32[slot] = hashAndUses;
    this.i32[slot + 1] = location;
    this.segments.marks[this.table]++;
  }

  private forEachSlot(i32: Int32Array, base: number, visit: (hashAndUses: number, location: number) => void): void {
    for (let offset = 0; offset <= this.mask; offset = after(offset)) {
      if (i32[base + offset + 1] !== 0) visit(i32[base + offset], i32[base + offset + 1]);
    }
  }

  /** Both halves keep all the ghosts, which age out by themselves. */
  private split(hash: number): void {
    const { segments, state, directory, table } = this;
    const depth = segments.links[table] + 1;
    if (depth > state[DEPTH]) this.doubleDirectory();
    const old = this.i32.slice(this.base, this.base + segments.words);
    const upper = this.stash.take();
    for (const half of [table, upper]) {
      this.use(half);
      this.i32.set(old, this.base);
      for (let offset = 0; offset <= this.mask; offset = after(offset)) this.i32[this.base + offset + 1] = 0;
      segments.links[half] = depth;
      segments.marks[half] = 0;
    }
    const places = 1 << (state[DEPTH] - depth);
    const first = (this.placeOf(hash) & -places) | places;
    directory.fill(upper, first, first + places);
    state[TABLES]++;
    this.forEachSlot(old, 0, (hashAndUses, location) => {
      this.open(hashAndUses);
      this.place(hashAndUses, location);
    });
  }

  private doubleDirectory(): void {
    const { state, directory } = this;
    const places = 1 << state[DEPTH];
    for (let place = places - 1; place >= 0; place--)
      directory[2 * place] = directory[2 * place + 1] = directory[place];
    state[DEPTH]++;
  }

  /** Moves the other half of the hash's table into it, if both are sparse. Returns whether it did. */
  private merge(hash: number): boolean {
    const { segments, state, directory, table } = this;
    const { links, marks } = segments;
    if (links[table] === 0) return false;
    const places = 1 << (state[DEPTH] - links[table]);
    const first = (this.placeOf(hash) & -places) ^ places;
    const other = directory[first];
    if (links[other] !== links[table] || marks[table] + marks[other] >= this.mergeAt) return false;
    this.forEachSlot(segments.arenaOf(other).i32, segments.startOf(other), (word, location) =>
      this.place(word, location),
    );
    directory.fill(table, first, first + places);
    links[table]--;
    state[TABLES]--;
    this.stash.put(other);
    return true;
  }
}
