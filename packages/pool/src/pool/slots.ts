import type { Backing } from "../bytes/backing.js";
import { checkStackRoom } from "../call-stack.js";
import { OffheapError, smashed } from "../errors.js";
import type { Account } from "../pages/accounts.js";
import { badHandle } from "../pages/bad-handle.js";
import { maskLink, PAGE_SHIFT, PAGE_SIZE, pagesFor } from "../pages/layout.js";
import { outOfMemory } from "../pages/out-of-memory.js";
import type { Space } from "../pages/space.js";
import type { BlockSource } from "../struct/api.js";
import { freeLogIn } from "../view/free-log.js";
import type { FreeLog, LoggedBlocks } from "../view/guard-api.js";
import { liveBitmap } from "./bitmaps.js";

/** Chunks double up to this many pages, or to CHUNK_BLOCKS blocks when those are large. */
const CHUNK_PAGES = 16;
const CHUNK_BLOCKS = 32;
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
 *
 * No list is threaded through a new chunk, so opening one takes constant time and the OS commits only what is used.
 */
export class Slots implements BlockSource, LoggedBlocks {
  readonly space: Space;
  readonly account: Account;
  readonly blockSize: number;
  /** The bitmap has a bit for every 2^shift bytes: the largest power of two that divides every address. */
  readonly shift: number;
  /** A raw pool has no views, and so no log. */
  readonly log: FreeLog | undefined;
  private readonly backing: Backing;
  private readonly accountIds: Int32Array;
  private readonly first: Int32Array;
  private readonly tags: Int32Array;
  readonly bits: Int32Array;
  private readonly canGrow: boolean;
  head = 0;
  cursor = 0;
  limit = 0;
  live = 0;
  /** Slots in the opened chunks. */
  opened = 0;
  private earlierPeak = 0;
  /** The chunk that the pool grew by, until a reset. */
  private grownAt = 0;
  capacity = 0;
  /** By address. It is replaced, never changed, so a walk needs no copy. */
  chunks: readonly Chunk[] = [];
  /** No block is live below this page, so a walk starts there. */
  firstPage = 0;
  /** Whether it is asking the Memory for pages. */
  growing = false;
  /** The last is opened next. */
  unopened: Chunk[] = [];

  constructor(space: Space, account: Account, blockSize: number, canGrow: boolean, hasViews: boolean) {
    this.space = space;
    this.account = account;
    this.blockSize = blockSize;
    this.shift = Math.min(31 - Math.clz32(blockSize & -blockSize), MAX_SHIFT);
    this.backing = space.backing;
    this.accountIds = space.table.accountIds;
    this.first = space.table.first;
    this.tags = space.tags;
    this.bits = liveBitmap(space, this.shift);
    this.canGrow = canGrow;
    this.log = hasViews ? freeLogIn(space, this) : undefined;
    account.isBlock = (address) => this.isSlot(address);
    account.liveBytes = () => account.pages * PAGE_SIZE - (canGrow ? this.capacity - this.live : 0) * blockSize;
  }

  get name(): string {
    return this.account.outer.name;
  }

  get mark(): number {
    return this.cursor;
  }

  // The optimiser inlines about 900 bytes of bytecode into a caller. `take`, `give` and a struct's `init` must
  // fit in that together, so what is rare is kept out of them, and `give` does not call `isLive`. Neither makes
  // a call after its first change, so an overflow of the call stack cannot stop it halfway.

  /** Makes a slot live. Returns 0 when there is no room. */
  take(): number {
    let block = this.head;
    if (block !== 0) {
      const next = maskLink(this.backing.raw().i32[block >>> 2], block);
      if (next !== 0) this.checkLink(block, next);
      this.head = next;
    } else {
      block = this.bump();
      if (block === 0) return 0;
    }
    const bit = block >>> this.shift;
    this.bits[bit >>> 5] |= 1 << bit;
    this.live++;
    if (block >>> PAGE_SHIFT < this.firstPage) this.firstPage = block >>> PAGE_SHIFT;
    return block >>> 0;
  }

  /** Lists `handle` if it is a live block in a page that `id` holds. Otherwise it does nothing and returns false. */
  give(handle: number, id: number): boolean {
    const { bits, shift } = this;
    const bit = handle >>> shift;
    if ((bit << shift) >>> 0 !== handle || this.accountIds[handle >>> PAGE_SHIFT] !== id) return false;
    const word = bits[bit >>> 5];
    if ((word & (1 << bit)) === 0) return false;
    const link = maskLink(this.head, handle);
    const { i32 } = this.backing.raw();
    this.log?.freed(handle);
    i32[handle >>> 2] = link;
    this.head = handle | 0;
    bits[bit >>> 5] = word ^ (1 << bit);
    this.live--;
    return true;
  }

  isLive(handle: number): boolean {
    if (typeof handle !== "number") return false;
    const bit = handle >>> this.shift;
    return (
      (bit << this.shift) >>> 0 === handle &&
      this.accountIds[handle >>> PAGE_SHIFT] === this.account.id &&
      (this.bits[bit >>> 5] & (1 << bit)) !== 0
    );
  }

  badHandle(handle: unknown, freeing = false): Error {
    return badHandle(this.space, this.account.owner, handle, { freeing });
  }

  full(): Error {
    if (this.canGrow) return outOfMemory(this.space, this.name, this.blockSize);
    const message = `${this.name}: all ${this.inUse()} blocks are live. Free one, raise capacity, or use tryAlloc.`;
    return new OffheapError("ERR_OUT_OF_MEMORY", message);
  }

  /** The live blocks that are the user's, which in the release build is all of them. */
  inUse(): number {
    return this.live;
  }

  /** Takes back a block whose `init` threw. `cursor` is from before its `take`. */
  undo(block: number, cursor: number): void {
    if (!this.give(block, this.account.id)) return;
    if (cursor === this.cursor || ((block + this.blockSize) | 0) !== this.cursor) return;
    // It was the newest untouched slot, and becomes that again.
    this.head = this.linkOf(block);
    this.cursor = block | 0;
    if (block === this.grownAt) this.release([this.chunks[this.chunkIndexFrom(block)]]);
  }

  /** The most that `live` has been. A slot is only ever touched when all that were touched before are live. */
  peak(): number {
    return Math.max(this.earlierPeak, this.opened - ((this.limit - this.cursor) >>> 0) / this.blockSize);
  }

  /** Whether a block starts at `address`, which is in one of the chunks. */
  isSlot(address: number): boolean {
    const chunk = this.chunks[this.chunkIndexFrom(address)];
    return chunk !== undefined && address >= chunk.start && (address - chunk.start) % this.blockSize === 0;
  }

  /** The index of the first chunk that ends after `address`. */
  chunkIndexFrom(address: number): number {
    let low = 0;
    for (let high = this.chunks.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.chunks[middle].end <= address) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Whether `address` may be on the free list: a slot that has been handed out, and is not live. */
  isListable(address: number): boolean {
    const page = address >>> PAGE_SHIFT;
    if (this.accountIds[page] !== this.account.id) return false;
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

  /** Adds an unopened chunk of exactly `blocks`. */
  reserve(blocks: number): boolean {
    return this.addChunk(this.space.take(this.account, pagesFor(blocks * this.blockSize)), blocks);
  }

  /** Makes every slot untouched. */
  reset(): void {
    checkStackRoom();
    this.log?.freedAll();
    this.earlierPeak = this.peak();
    for (const { start, end } of this.chunks) {
      if (this.live > 0) this.bits.fill(0, start >>> (this.shift + 5), ((end - 1) >>> (this.shift + 5)) + 1);
      this.tags[start >>> PAGE_SHIFT] = 0;
      this.space.weaks.expire(start, end);
    }
    this.unopened = [...this.chunks].reverse();
    this.head = this.cursor = this.limit = this.live = this.opened = this.grownAt = 0;
  }

  trim(): void {
    if (!this.canGrow || this.live === this.capacity) return;
    this.release(this.chunks.filter(({ start, end }) => this.nextLive(start, end) === 0));
  }

  close(): void {
    this.reset();
    this.chunks = [];
    this.unopened = [];
    this.capacity = 0;
    this.space.close(this.account);
  }

  protected nextChunkPages(): number {
    const { blockSize } = this;
    const most = Math.max(CHUNK_PAGES, blockSize < CHUNK_PAGES * PAGE_SIZE ? pagesFor(CHUNK_BLOCKS * blockSize) : 0);
    return Math.min(this.account.pages || 1, most);
  }

  private bump(): number {
    if (this.cursor === this.limit && !this.openChunk()) return 0;
    const block = this.cursor;
    this.cursor = (block + this.blockSize) | 0;
    return block;
  }

  /** A link is never followed unless it leads to another free slot. */
  private checkLink(block: number, next: number): void {
    if (next === block || !this.isListable(next)) throw this.repair(block);
  }

  /** Lists the free slots afresh from the bitmap, and returns the error to throw. */
  private repair(block: number): Error {
    checkStackRoom();
    this.head = 0;
    for (const { start, end } of [...this.chunks].reverse()) {
      for (let slot = end - this.blockSize; slot >= start; slot -= this.blockSize) {
        if (!this.isListable(slot)) continue;
        this.backing.raw().i32[slot >>> 2] = maskLink(this.head, slot);
        this.head = slot | 0;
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
    this.opened += (end - start) / this.blockSize;
    this.cursor = start | 0;
    this.limit = end | 0;
    return true;
  }

  private grow(): boolean {
    const { space, account, blockSize } = this;
    if (!this.canGrow && this.capacity > 0) return false;
    checkStackRoom();
    let start: number;
    this.growing = true;
    try {
      start = space.takeChunk(account, blockSize, this.nextChunkPages());
    } finally {
      this.growing = false;
    }
    this.grownAt = start;
    return this.addChunk(start, Math.floor((space.pagesAt(start) * PAGE_SIZE) / blockSize));
  }

  private addChunk(start: number, blocks: number): boolean {
    if (start === 0) return false;
    const chunk = { start, end: start + blocks * this.blockSize };
    this.tags[start >>> PAGE_SHIFT] = 0;
    const index = this.chunkIndexFrom(start);
    this.chunks = this.chunks.slice(0, index).concat(chunk, this.chunks.slice(index));
    this.unopened.push(chunk);
    this.capacity += blocks;
    return true;
  }

  /** Gives back chunks that have no live block. The slots that stay listed keep their order. */
  private release(empty: readonly Chunk[]): void {
    if (empty.length === 0) return;
    checkStackRoom();
    const going = new Set(empty.map(({ start }) => start >>> PAGE_SHIFT));
    const isGoing = (address: number): boolean => going.has(this.first[address >>> PAGE_SHIFT]);
    const { i32 } = this.backing.raw();

    let kept = 0;
    let steps = this.capacity - this.live;
    for (let block = this.head; block !== 0; ) {
      if (steps-- === 0) throw this.repair(block);
      const next = this.linkOf(block);
      if (next !== 0) this.checkLink(block, next);
      if (!isGoing(block)) kept = block;
      else if (kept === 0) this.head = next;
      else i32[kept >>> 2] = maskLink(next, kept);
      block = next;
    }

    this.earlierPeak = this.peak();
    if (isGoing(this.limit - 1)) this.cursor = this.limit = 0;
    this.chunks = this.chunks.filter(({ start }) => !isGoing(start));
    this.unopened = this.unopened.filter(({ start }) => !isGoing(start));
    for (const { start, end } of empty) {
      const blocks = (end - start) / this.blockSize;
      this.capacity -= blocks;
      if (this.tags[start >>> PAGE_SHIFT] !== 0) this.opened -= blocks;
      this.space.give(this.account, start);
    }
  }
}
