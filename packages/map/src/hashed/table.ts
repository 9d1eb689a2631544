// The index: extendible hashing. A hash's top bits choose a segment, which is one page, and its low bits the
// slot there at which linear probing starts.
//
//   directory, 2^depth words          segment
//   +------------------------+        +------+-------+------+-------+-----
//   | page address | depth   | -----> | hash | entry | hash | entry | ...
//   +------------------------+        +------+-------+------+-------+-----
//
// - A segment of depth d holds the hashes that share its top d bits, and fills 2^(depth - d) neighbouring
//   places of the directory. Its count is kept at the first of them.
// - `entry` is an address divided by 4, as are all positions here, so that they stay small integers. An empty
//   slot has entry 0.
// - No empty slot is between an entry and the slot where its probing starts, and no segment is full.
// - The segments are in the memory, where a stray write can fill one. So every search stops after one round.
// - A write splits or merges one segment at most.

import { checkStackRoom, type Memory, type PageOwner } from "@offheap/pool";
import { overwritten } from "../errors.js";
import { HASH, hasKey } from "../keys/entry.js";

const DEPTH_MASK = 31;
const MAX_LOAD = 0.75;
/** Two halves merge when they would be this full together. The gap to MAX_LOAD keeps churn from undoing it. */
const MERGE_LOAD = 0.25;
/** A reserved index leaves room for segments that get more than their share. */
const RESERVED_LOAD = 0.65;
/** Segments that would be this many times too full on average are all too full. */
const SURE_TO_SPLIT = 1.1;

export class Table {
  size = 0;
  pages = 0;
  private readonly memory: Memory;
  private readonly owner: PageOwner;
  /** Words in a segment, less one. */
  private readonly mask: number;
  private readonly splitAt: number;
  private readonly mergeAt: number;
  /** No segment is shallower: that is what `capacity` reserved. */
  private readonly minDepth: number;
  private depth = 0;
  private directory = new Int32Array(0);
  private counts = new Uint16Array(0);

  constructor(memory: Memory, owner: PageOwner, capacity: number) {
    const slots = memory.pageSize / 8;
    this.memory = memory;
    this.owner = owner;
    this.mask = slots * 2 - 1;
    this.splitAt = Math.floor(slots * MAX_LOAD);
    this.mergeAt = Math.floor(slots * MERGE_LOAD);
    this.minDepth = Math.max(0, Math.ceil(Math.log2(capacity / (slots * RESERVED_LOAD)))) | 0;
    this.open(0);
  }

  /** Takes its first pages: as many as that number of entries is sure to split it into, and those that it reserves. */
  open(entries: number): void {
    const depth = Math.max(this.minDepth, Math.ceil(Math.log2(entries / (this.splitAt * SURE_TO_SPLIT))));
    const pages: number[] = [];
    try {
      while (pages.length < 2 ** depth) pages.push(this.memory.allocPages(this.owner, 1));
    } catch (error) {
      for (const page of pages) this.memory.freePages(this.owner, page);
      throw error;
    }
    this.start(pages);
  }

  /** Gives back every page. It cannot be used until `open`. */
  release(): void {
    for (const segment of new Set(this.directory)) this.memory.freePages(this.owner, baseOf(segment) * 4);
    this.directory = new Int32Array(0);
    this.size = this.pages = 0;
  }

  /**
   * Fills a table that has just been opened: `pile` each entry, and then `arrange`. It puts the entry after the others of
   * its segment, which unlike a search never waits for main memory. Returns false if that segment has no room.
   */
  pile(i32: Int32Array, hash: number, entry: number): boolean {
    const place = this.placeOf(hash);
    const count = this.counts[place];
    if (count === this.splitAt) return false;
    const slot = baseOf(this.directory[place]) + 2 * count;
    i32[slot] = hash;
    i32[slot + 1] = entry;
    this.counts[place] = count + 1;
    return true;
  }

  arrange(i32: Int32Array): void {
    const { directory, counts, mask } = this;
    const piled = new Int32Array(mask + 1);
    for (let place = 0; place < directory.length; place++) {
      const base = baseOf(directory[place]);
      const words = 2 * counts[place];
      piled.set(i32.subarray(base, base + words));
      i32.fill(0, base, base + words);
      for (let at = 0; at < words; at += 2) put(i32, base, mask, piled[at], piled[at + 1]);
      this.size += counts[place];
    }
  }

  /** The slot that has the image's key, or else the empty one where it would go. */
  find(i32: Int32Array, image: Int32Array): number {
    const { mask } = this;
    const hash = image[HASH];
    const base = baseOf(this.directory[this.placeOf(hash)]);
    const start = (hash << 1) & mask;
    let offset = start;
    do {
      const slot = base + offset;
      const entry = i32[slot + 1];
      if (entry === 0) return slot;
      if (i32[slot] === hash) {
        if (hasKey(i32, entry, image)) return slot;
        if (i32[entry + HASH] !== hash) break;
      }
      offset = (offset + 2) & mask;
    } while (offset !== start);
    throw this.corrupt();
  }

  /** The slot that has this very entry, or else an empty one. */
  locate(i32: Int32Array, hash: number, entry: number): number {
    const { mask } = this;
    const base = baseOf(this.directory[this.placeOf(hash)]);
    for (let offset = (hash << 1) & mask, left = mask; left > 0; offset = (offset + 2) & mask, left -= 2) {
      const found = i32[base + offset + 1];
      if (found === 0 || (found === entry && i32[base + offset] === hash)) return base + offset;
    }
    throw this.corrupt();
  }

  /** Makes room for one more entry with this hash, and returns its slot. `slot` is the empty one that `find` gave. */
  reserve(hash: number, slot: number): number {
    if (this.countFor(hash) < this.splitAt) return slot;
    do this.split(this.firstPlaceOf(hash));
    while (this.countFor(hash) >= this.splitAt);
    return this.locate(this.memory.raw().i32, hash, 0);
  }

  fill(i32: Int32Array, slot: number, hash: number, entry: number): void {
    this.counts[this.firstPlaceOf(hash)]++;
    i32[slot] = hash;
    i32[slot + 1] = entry;
    this.size++;
  }

  /** Empties a slot, and moves later ones of its run back, so that there are no tombstones to pile up. */
  remove(i32: Int32Array, slot: number): void {
    const { mask } = this;
    const base = slot & ~mask;
    const first = this.firstPlaceOf(i32[slot]);
    let hole = slot & mask;
    let end = (hole + 2) & mask;
    for (; i32[base + end + 1] !== 0; end = (end + 2) & mask) if (end === hole) throw this.corrupt();
    for (let next = (hole + 2) & mask; next !== end; next = (next + 2) & mask) {
      const hash = i32[base + next];
      if (((next - (hash << 1)) & mask) < ((next - hole) & mask)) continue;
      i32[base + hole] = hash;
      i32[base + hole + 1] = i32[base + next + 1];
      hole = next;
    }
    i32[base + hole + 1] = 0;
    this.size--;
    this.counts[first]--;
  }

  /** Merges the segment of this hash with its other half, if a removal has left them sparse. */
  shrink(hash: number): void {
    const first = this.firstPlaceOf(hash);
    if (this.counts[first] <= this.mergeAt) this.merge(this.memory.raw().i32, first);
  }

  /**
   * Replaces the contents of `slots` with the (hash, entry) pairs from the unsigned hash `from` to the end of its
   * segment. Returns the hash after that end, which is 2^32 for the last segment. With `checked`, it refuses a segment
   * that has gained or lost entries.
   */
  collect(from: number, slots: number[], checked: boolean): number {
    const { i32 } = this.memory.raw();
    const segment = this.directory[this.placeOf(from)];
    const base = baseOf(segment);
    slots.length = 0;
    // A reserved index can be mostly empty segments.
    const end = this.countFor(from) === 0 ? base : base + this.mask;
    let count = 0;
    for (let slot = base; slot < end; slot += 2) {
      if (i32[slot + 1] === 0) continue;
      count++;
      if (i32[slot] >>> 0 >= from) slots.push(i32[slot], i32[slot + 1]);
    }
    if (checked && count !== this.countFor(from)) throw this.corrupt();
    const width = 2 ** (32 - (segment & DEPTH_MASK));
    return from - (from % width) + width;
  }

  /** Allocates nothing, so it cannot fail. */
  clear(): void {
    const pages = [...new Set(this.directory)].map((segment) => baseOf(segment) * 4);
    for (const page of pages.splice(2 ** this.minDepth)) this.memory.freePages(this.owner, page);
    this.start(pages);
  }

  /** How many entries have been put in the segment of this hash. */
  private countFor(hash: number): number {
    return this.counts[this.firstPlaceOf(hash)];
  }

  corrupt(): Error {
    return overwritten(this.owner.name, "its index");
  }

  /** Moving entries between segments ends only if they have the empty slots that their counts promise. */
  private checkCount(first: number): void {
    const { i32 } = this.memory.raw();
    const base = baseOf(this.directory[first]);
    let count = 0;
    for (let slot = base; slot < base + this.mask; slot += 2) count += i32[slot + 1] === 0 ? 0 : 1;
    if (count !== this.counts[first]) throw this.corrupt();
  }

  private start(pages: readonly number[]): void {
    const { u8 } = this.memory.raw();
    for (const page of pages) u8.fill(0, page, page + this.memory.pageSize);
    this.depth = 31 - Math.clz32(pages.length);
    this.directory = Int32Array.from(pages, (page) => page | this.depth);
    this.counts = new Uint16Array(pages.length);
    this.pages = pages.length;
    this.size = 0;
  }

  /** Two shifts, since one of 32 bits would shift by none. */
  private placeOf(hash: number): number {
    return (hash >>> 1) >>> (31 - this.depth);
  }

  private firstPlaceOf(hash: number): number {
    const place = this.placeOf(hash);
    return place & -this.spanAt(place);
  }

  private spanAt(place: number): number {
    return 1 << (this.depth - (this.directory[place] & DEPTH_MASK));
  }

  /** Moves the upper half of a segment's hashes to a new page. */
  private split(place: number): void {
    checkStackRoom();
    this.checkCount(place);
    const page = this.memory.allocPages(this.owner, 1);
    const { i32 } = this.memory.raw();
    const { mask } = this;
    const segment = this.directory[place];
    const depth = segment & DEPTH_MASK;
    const first = depth === this.depth ? this.deepen(place) : place;
    const half = this.spanAt(first) >> 1;
    const low = baseOf(segment);
    const high = page >>> 2;
    i32.fill(0, high, high + mask + 1);

    // Going round from an empty slot meets each run from its start, so an entry that stays only ever moves back.
    let offset = 0;
    while (i32[low + offset + 1] !== 0) offset += 2;
    let moved = 0;
    for (let left = mask >> 1; left > 0; left--) {
      offset = (offset + 2) & mask;
      const hash = i32[low + offset];
      const entry = i32[low + offset + 1];
      if (entry === 0) continue;
      const upper = (hash << depth) >>> 31;
      i32[low + offset + 1] = 0;
      put(i32, low + Math.imul(upper, high - low), mask, hash, entry);
      moved += upper;
    }

    this.directory.fill(segment + 1, first, first + half);
    this.directory.fill(page | (depth + 1), first + half, first + 2 * half);
    this.counts[first] -= moved;
    this.counts[first + half] = moved;
    this.pages++;
  }

  /** Doubles the directory, and returns what `place` has become. */
  private deepen(place: number): number {
    const { length } = this.directory;
    const directory = new Int32Array(length * 2);
    const counts = new Uint16Array(length * 2);
    for (let i = 0; i < length; i++) {
      directory[2 * i] = directory[2 * i + 1] = this.directory[i];
      counts[2 * i] = this.counts[i];
    }
    this.directory = directory;
    this.counts = counts;
    this.depth++;
    return place * 2;
  }

  /** Joins a segment and its other half, if that is in one piece and they are sparse enough. */
  private merge(i32: Int32Array, first: number): void {
    const { directory, counts, mask } = this;
    const depth = directory[first] & DEPTH_MASK;
    if (depth === this.minDepth) return;
    const span = this.spanAt(first);
    const other = first ^ span;
    const count = counts[first] + counts[other];
    if ((directory[other] & DEPTH_MASK) !== depth || count > this.mergeAt) return;

    checkStackRoom();
    this.checkCount(first);
    this.checkCount(other);
    const from = baseOf(directory[first]);
    const kept = directory[other];
    for (let slot = from; slot < from + mask; slot += 2) {
      if (i32[slot + 1] !== 0) put(i32, baseOf(kept), mask, i32[slot], i32[slot + 1]);
    }
    const joined = first & other;
    directory.fill(kept - 1, joined, joined + 2 * span);
    counts[joined] = count;
    this.pages--;
    this.memory.freePages(this.owner, from * 4);
  }
}

function baseOf(segment: number): number {
  return (segment & ~DEPTH_MASK) >>> 2;
}

function put(i32: Int32Array, base: number, mask: number, hash: number, entry: number): void {
  let offset = (hash << 1) & mask;
  while (i32[base + offset + 1] !== 0) offset = (offset + 2) & mask;
  i32[base + offset] = hash;
  i32[base + offset + 1] = entry;
}
