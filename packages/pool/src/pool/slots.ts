import { smashed } from "../errors.js";
import type { Backing } from "../memory/backing.js";
import { maskLink, PAGE_SHIFT, PAGE_SIZE, pagesFor } from "../memory/layout.js";
import type { Account, Space } from "../memory/space.js";

/** Chunks double up to this many pages, or to CHUNK_BLOCKS blocks when those are large. */
const CHUNK_PAGES = 16;
const CHUNK_BLOCKS = 16;
const MAX_SHIFT = 6;

export interface Chunk {
  readonly start: number;
  /** Just past its last block. */
  readonly end: number;
}

/**
 * A pool's slots. Each is in exactly one state:
 *
 *     live      its bit is set
 *     listed    on the free list from `head`, with the masked link to the next in its first word
 *     untouched from `cursor` to `limit` in the chunk opened last, or in a chunk of `unopened`
 *
 * so `capacity = live + listed + untouched`. A bit is set only where a live block starts, and the page table says
 * whose it is: checking a handle takes two loads and no division. An opened chunk's tag is its blocks' bytes; an
 * unopened one's is 0. `head`, `cursor` and `limit` are signed, so that engines keep them unboxed.
 */
export class Slots {
  readonly space: Space;
  readonly account: Account;
  readonly blockSize: number;
  /** The bitmap has a bit for every 2^shift bytes: the largest power of two that divides every address. */
  readonly shift: number;
  private readonly backing: Backing;
  private readonly holder: Int32Array;
  private readonly first: Int32Array;
  private readonly tags: Int32Array;
  private readonly bits: Int32Array;
  private readonly fixed: boolean;
  head = 0;
  cursor = 0;
  limit = 0;
  live = 0;
  peak = 0;
  capacity = 0;
  chunks: Chunk[] = [];
  /** The last is opened next. */
  unopened: Chunk[] = [];

  constructor(space: Space, account: Account, blockSize: number, fixed: boolean) {
    this.space = space;
    this.account = account;
    this.blockSize = blockSize;
    this.shift = Math.min(31 - Math.clz32(blockSize & -blockSize), MAX_SHIFT);
    this.backing = space.backing;
    this.holder = space.runs.holder;
    this.first = space.runs.first;
    this.tags = space.tags;
    this.bits = space.bitmap(this.shift);
    this.fixed = fixed;
  }

  /** Makes a slot live. Returns 0 when there is no room. */
  take(): number {
    let block = this.head;
    if (block !== 0) {
      this.head = this.follow(block);
    } else {
      if (this.cursor === this.limit && !this.openChunk()) return 0;
      block = this.cursor;
      this.cursor = (block + this.blockSize) | 0;
    }
    const bit = block >>> this.shift;
    this.bits[bit >>> 5] |= 1 << bit;
    this.live++;
    return block >>> 0;
  }

  /** Called once an allocation can no longer fail. */
  notePeak(): void {
    if (this.live > this.peak) this.peak = this.live;
  }

  isLive(handle: number): boolean {
    if (typeof handle !== "number") return false;
    const bit = handle >>> this.shift;
    return (
      (bit << this.shift) >>> 0 === handle &&
      this.holder[handle >>> PAGE_SHIFT] === this.account.id &&
      (this.bits[bit >>> 5] & (1 << bit)) !== 0
    );
  }

  /** Lists a live block. */
  give(block: number): void {
    const bit = block >>> this.shift;
    this.bits[bit >>> 5] &= ~(1 << bit);
    this.live--;
    this.push(block | 0);
  }

  /** Takes back a block whose `init` threw, and the chunk that was added for it. */
  undo(block: number, capacityBefore: number): void {
    if (!this.isLive(block)) return;
    this.give(block);
    const newest = this.chunks[this.chunks.length - 1];
    if (this.capacity > capacityBefore && this.nextLive(newest.start, newest.end) === 0) this.release([newest]);
  }

  /** Whether a block starts at `address`, which lies in one of the chunks. */
  isSlot(address: number): boolean {
    const chunk = this.chunks.find(({ start, end }) => start <= address && address < end);
    return chunk !== undefined && (address - chunk.start) % this.blockSize === 0;
  }

  /** Whether `address` may be on the free list: a slot that has been dealt, and is not live. */
  isListable(address: number): boolean {
    const page = address >>> PAGE_SHIFT;
    if (this.holder[page] !== this.account.id) return false;
    const run = this.first[page];
    const offset = (address - (run << PAGE_SHIFT)) >>> 0;
    const bit = address >>> this.shift;
    return (
      offset < this.tags[run] >>> 0 &&
      offset % this.blockSize === 0 &&
      (address - this.cursor) >>> 0 >= (this.limit - this.cursor) >>> 0 &&
      (this.bits[bit >>> 5] & (1 << bit)) === 0
    );
  }

  /** The link in a listed block, unchecked. */
  linkOf(block: number): number {
    return maskLink(this.backing.raw().i32[block >>> 2], block);
  }

  /** The first live block from `from` up to `end`, or 0. */
  nextLive(from: number, end: number): number {
    const { bits, shift } = this;
    const last = (end - 1) >>> shift;
    for (let bit = from < end ? from >>> shift : last + 1; bit <= last; bit = (bit | 31) + 1) {
      const rest = bits[bit >>> 5] >> bit;
      if (rest === 0) continue;
      const found = bit + 31 - Math.clz32(rest & -rest);
      return found <= last ? (found << shift) >>> 0 : 0;
    }
    return 0;
  }

  /** A copy of the chunks, by address. */
  ascending(): Chunk[] {
    return this.chunks.slice().sort((a, b) => a.start - b.start);
  }

  /** Adds an unopened chunk of exactly `blocks`. */
  reserve(blocks: number): boolean {
    return this.addChunk(this.space.take(this.account, pagesFor(blocks * this.blockSize)), blocks);
  }

  /** Makes every slot untouched. */
  reset(): void {
    for (const { start, end } of this.chunks) {
      if (this.live > 0) this.bits.fill(0, start >>> (this.shift + 5), ((end - 1) >>> (this.shift + 5)) + 1);
      this.tags[start >>> PAGE_SHIFT] = 0;
      this.space.expire(start, end);
    }
    this.unopened = this.ascending().reverse();
    this.head = this.cursor = this.limit = this.live = 0;
  }

  trim(): void {
    if (!this.fixed) this.release(this.chunks.filter(({ start, end }) => this.nextLive(start, end) === 0));
  }

  close(): void {
    this.reset();
    this.chunks = [];
    this.unopened = [];
    this.capacity = 0;
    this.space.close(this.account);
  }

  private push(block: number): void {
    this.backing.raw().i32[block >>> 2] = maskLink(this.head, block);
    this.head = block;
  }

  /** The block listed after `block`. A link is never followed unless it leads to a free slot. */
  private follow(block: number): number {
    const next = this.linkOf(block);
    if (next !== 0 && (next === block || !this.isListable(next))) throw this.repair(block);
    return next;
  }

  /** Lists the free slots afresh from the bitmap, and returns the error to throw. */
  private repair(block: number): Error {
    this.head = 0;
    for (const { start, end } of this.ascending().reverse()) {
      for (let slot = end - this.blockSize; slot >= start; slot -= this.blockSize) {
        if (this.isListable(slot)) this.push(slot | 0);
      }
    }
    return smashed(this.account.outer.name, block >>> 0);
  }

  private openChunk(): boolean {
    if (this.unopened.length === 0) {
      // Only a link that was overwritten with another valid one can lose slots.
      if (this.live < this.capacity) throw this.repair(0);
      if (!this.grow()) return false;
    }
    const { start, end } = this.unopened.pop() as Chunk;
    this.tags[start >>> PAGE_SHIFT] = end - start;
    this.cursor = start | 0;
    this.limit = end | 0;
    return true;
  }

  private grow(): boolean {
    const { space, account, blockSize } = this;
    if (this.fixed && this.capacity > 0) return false;
    const most = Math.max(CHUNK_PAGES, blockSize < CHUNK_PAGES * PAGE_SIZE ? pagesFor(CHUNK_BLOCKS * blockSize) : 0);
    const start = space.takeChunk(account, blockSize, Math.min(account.pages || 1, most));
    return this.addChunk(start, Math.floor((space.pagesAt(start) * PAGE_SIZE) / blockSize));
  }

  private addChunk(start: number, blocks: number): boolean {
    if (start === 0) return false;
    const chunk = { start, end: start + blocks * this.blockSize };
    this.tags[start >>> PAGE_SHIFT] = 0;
    this.chunks.push(chunk);
    this.unopened.push(chunk);
    this.capacity += blocks;
    return true;
  }

  /** Gives back chunks that have no live block. The slots that stay listed keep their order. */
  private release(empty: readonly Chunk[]): void {
    if (empty.length === 0) return;
    const going = new Set(empty.map(({ start }) => start >>> PAGE_SHIFT));
    const isGoing = (address: number): boolean => going.has(this.first[address >>> PAGE_SHIFT]);
    const { i32 } = this.backing.raw();

    let kept = 0;
    let steps = this.capacity - this.live;
    for (let block = this.head; block !== 0; ) {
      if (steps-- === 0) throw this.repair(block);
      const next = this.follow(block);
      if (!isGoing(block)) kept = block;
      else if (kept === 0) this.head = next;
      else i32[kept >>> 2] = maskLink(next, kept);
      block = next;
    }

    if (isGoing(this.limit - 1)) this.cursor = this.limit = 0;
    this.chunks = this.chunks.filter(({ start }) => !isGoing(start));
    this.unopened = this.unopened.filter(({ start }) => !isGoing(start));
    for (const { start, end } of empty) {
      this.capacity -= (end - start) / this.blockSize;
      this.space.give(this.account, start);
    }
  }
}
