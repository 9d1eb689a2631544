import type { Backing } from "../bytes/backing.js";
import { zeroWords } from "../bytes/zero.js";
import { checkStackRoom } from "../call-stack.js";
import { disposedError } from "../disposal.js";
import { OffheapError, showAddress, smashed } from "../errors.js";
import { type Account, CLOSED } from "../pages/accounts.js";
import { badHandle } from "../pages/bad-handle.js";
import { maskLink, PAGE_SHIFT, PAGE_SIZE, pagesFor } from "../pages/layout.js";
import type { PageOwner } from "../pages/owner.js";
import type { Space } from "../pages/space.js";
import type { Struct } from "../struct/api.js";
import type { FieldStorage } from "../struct/storage-api.js";
import { freeLogIn } from "../view/free-log.js";
import type { FreeLog } from "../view/guard-api.js";
import type { HeapStats } from "./api.js";
import { Bin, Chunk } from "./chunk.js";
import { CLASSES, classOf, MAX_CLASS_BYTES, sizeOfClass } from "./size-classes.js";

export const MIN_ALIGN = 8;
/** A bin's new chunk is a quarter of what it holds, up to this many pages or, if that is more, blocks. */
const CHUNK_PAGES = 16;
const CHUNK_BLOCKS = 16;
const MAX_TYPES = 65535;

/**
 * A heap's blocks. Sizes and alignments reach it checked. A run's tag is its chunk's index in `chunks`.
 *
 * Each step makes its calls first and its stores last, so an overflow of the call stack can only leave a block
 * unused.
 */
export class HeapCore implements PageOwner {
  readonly name: string;
  readonly sealed = true;
  readonly account: Account;
  readonly chunks: (Chunk | null)[] = [];
  /** It is told only of structs, since a raw block has no views. */
  readonly log: FreeLog;
  /** By their number in a chunk's `types`, less 1. */
  readonly structs: Struct[] = [];
  readonly space: Space;
  private readonly backing: Backing;
  private readonly accountIds: Int32Array;
  private readonly first: Int32Array;
  private readonly tags: Int32Array;
  /** CLASSES + 1 for each alignment in use; the last of them is for large blocks. */
  private readonly bins: (Bin | null)[] = [];
  private readonly freeTags: number[] = [];
  /** The chunk emptied last. It is kept until pages are wanted, so that one block can come and go cheaply. */
  private spare: Chunk | null = null;
  /** A run that has been taken but is not yet a chunk. Only an overflow of the call stack leaves one. */
  private unclaimed = 0;
  /** It is made for the first struct that owns something. */
  storage: FieldStorage | undefined = undefined;
  protected live = 0;
  protected liveBytes = 0;

  constructor(space: Space, name: string, owner: PageOwner | undefined) {
    this.name = name;
    this.space = space;
    this.backing = space.backing;
    this.accountIds = space.table.accountIds;
    this.first = space.table.first;
    this.tags = space.tags;
    this.account = space.open(this, owner);
    this.account.isBlock = (address) => (this.chunkAt(address)?.slotAt(address) ?? -1) >= 0;
    this.account.liveBytes = () =>
      this.chunks.reduce(
        (bytes, chunk) => bytes - (chunk ? (chunk.capacity - chunk.live) * chunk.stride : 0),
        this.account.pages * PAGE_SIZE,
      );
    this.log = freeLogIn(space, this);
  }

  /** Returns the object that users get. The debug build's core instruments it. */
  publish<T extends object>(allocator: T, _blockName: string): T {
    return allocator;
  }

  /** Returns 0 when there is no room. */
  take(bytes: number, align: number, zeroed: boolean): number {
    const bin = this.binFor(bytes, align);
    if (bin.blockSize === 0) return this.takeLarge(bin, bytes, pagesFor(bytes), zeroed);
    const chunk = bin.available ?? this.grow(bin);
    if (chunk === null) return 0;
    const { i32 } = this.backing.raw();
    const nextHead = chunk.head === 0 ? 0 : chunk.nextHead(i32);
    if (nextHead < 0) throw this.repair(chunk);
    const block = this.claim(chunk, nextHead, bytes);
    if (zeroed) zeroWords(i32, block, (bytes + 3) & ~3);
    return block;
  }

  free(handle: number): void {
    const chunk = this.chunkAt(handle);
    const slot = chunk === null ? -1 : chunk.slotAt(handle);
    if (chunk === null || slot < 0 || chunk.slack[slot] === 0) {
      if (handle === 0) return;
      throw this.badHandle(handle, true);
    }
    const { i32 } = this.backing.raw();
    const bytes = chunk.sizeOf(slot);
    const link = maskLink(chunk.head, handle);
    const { types } = chunk;
    if (types !== null && types[slot] !== 0) this.log.freed(handle);
    if (chunk.live === chunk.capacity) chunk.bin.link(chunk);
    if (types !== null) types[slot] = 0;
    i32[handle >>> 2] = link;
    chunk.head = slot + 1;
    chunk.slack[slot] = 0;
    chunk.live--;
    this.live--;
    this.liveBytes -= bytes;
    if (chunk.live === 0) this.emptied(chunk);
  }

  isLive(handle: number): boolean {
    const chunk = this.chunkAt(handle);
    const slot = chunk === null ? -1 : chunk.slotAt(handle);
    return chunk !== null && slot >= 0 && chunk.slack[slot] !== 0;
  }

  /** The number that marks the blocks of `struct`. */
  typeFor(struct: Struct): number {
    const known = this.structs.indexOf(struct);
    if (known >= 0) return known + 1;
    if (this.structs.length === MAX_TYPES)
      throw new RangeError(`${this.name} holds at most ${MAX_TYPES} kinds of struct`);
    return this.structs.push(struct);
  }

  setType(block: number, type: number): void {
    const chunk = this.chunkAt(block) as Chunk;
    chunk.types ??= new Uint16Array(chunk.capacity);
    chunk.types[chunk.slotAt(block)] = type;
  }

  /** It is 0 for anything but a live struct. */
  typeOf(handle: number): number {
    const chunk = this.chunkAt(handle);
    const slot = chunk === null ? -1 : chunk.slotAt(handle);
    return chunk === null || chunk.types === null || slot < 0 ? 0 : chunk.types[slot];
  }

  badHandle(handle: number, freeing = false): Error {
    const allocatedAs = this.isLive(handle) ? (this.structs[this.typeOf(handle) - 1]?.name ?? "bytes") : undefined;
    return badHandle(this.space, this, handle, { freeing, allocatedAs });
  }

  /** A struct's size is part of its type, so only raw blocks resize. */
  checkResizable(handle: number): void {
    const type = this.typeOf(handle);
    if (type === 0) return;
    const what = `${showAddress(handle)} is a ${this.structs[type - 1].name}`;
    throw new OffheapError("ERR_INVALID_HANDLE", `${this.name}: ${what}. Only raw blocks resize; allocate a new one.`);
  }

  sizeOf(handle: number): number {
    const chunk = this.liveChunkAt(handle);
    return chunk.sizeOf(chunk.slotAt(handle));
  }

  /** Returns 0, with the block untouched, when there is no room. */
  realloc(handle: number, bytes: number): number {
    const chunk = this.liveChunkAt(handle);
    const slot = chunk.slotAt(handle);
    const bin = this.binFor(bytes, chunk.bin.align);
    if (bin === chunk.bin && this.resizeInPlace(chunk, slot, bytes)) return handle;
    // Room to grow keeps a series of small steps linear, as the size classes do for small blocks.
    const roomy = bin === chunk.bin ? this.takeLarge(bin, bytes, pagesFor(bytes * 1.25), false) : 0;
    const block = roomy || this.take(bytes, bin.align, false);
    // With nowhere to go, the block stays if it fits. So shrinking never fails.
    if (block === 0) return this.resizeInPlace(chunk, slot, bytes) ? handle : 0;

    const old = chunk.sizeOf(slot);
    const { u8 } = this.backing.raw();
    u8.copyWithin(block, handle, handle + Math.min(old, bytes));
    if (bytes > old) u8.fill(0, block + old, block + bytes);
    try {
      this.free(handle);
    } catch (error) {
      // Once the old block is free the caller must get the new one, even if the old one's pages could not go back.
      if (chunk.slack[slot] !== 0) throw error;
    }
    return block;
  }

  /** Takes back a block whose `init` threw, and the pages that were added for it. */
  undo(block: number, pagesBefore: number): void {
    if (this.isLive(block)) this.free(block);
    if (this.account.pages > pagesBefore) this.dropSpare();
  }

  releaseSpare(): void {
    this.dropSpare();
  }

  private dropSpare(): void {
    const { spare, unclaimed } = this;
    if (unclaimed !== 0) this.space.give(this.account, unclaimed);
    this.unclaimed = 0;
    this.spare = null;
    if (spare !== null && spare.live === 0) this.release(spare);
  }

  stats(): HeapStats {
    const reservedBytes = this.account.pages * PAGE_SIZE + (this.storage?.reservedBytes ?? 0);
    return { live: this.live, liveBytes: this.liveBytes, reservedBytes };
  }

  checkOpen(): void {
    if (this.account.id === CLOSED) throw disposedError(this.name);
  }

  dispose(): void {
    this.releaseAll();
    this.space.close(this.account);
  }

  /** Forgets every block, and gives back every page. */
  releaseAll(): void {
    checkStackRoom();
    this.log.freedAll();
    this.space.giveAll(this.account);
    this.chunks.length = this.bins.length = this.freeTags.length = this.live = this.liveBytes = this.unclaimed = 0;
    this.spare = null;
    this.storage?.clear();
  }

  /** Makes a chunk of a run that it holds. A `stride` of 0 is for a large block. `admit` must follow. */
  adopt(start: number, stride: number, align: number): Chunk {
    const bin = this.binFor(stride || MAX_CLASS_BYTES + 1, align);
    const pages = this.space.pagesAt(start);
    if (stride !== 0) bin.pages += pages;
    return this.addChunk(bin, start, stride === 0 ? 1 : Math.floor((pages * PAGE_SIZE) / stride));
  }

  /** Counts the blocks that the caller has marked in an adopted chunk, and lists its other slots. */
  admit(chunk: Chunk): void {
    for (let slot = 0; slot < chunk.touched; slot++) {
      if (chunk.slack[slot] === 0) continue;
      chunk.live++;
      this.liveBytes += chunk.sizeOf(slot);
    }
    this.live += chunk.live;
    if (chunk.live < chunk.touched) chunk.relist(this.backing.raw().i32);
    if (chunk.live === chunk.capacity) chunk.bin.unlink(chunk);
  }

  private binFor(bytes: number, align: number): Bin {
    const sizeClass = bytes > MAX_CLASS_BYTES ? CLASSES : classOf(((bytes || 1) + align - 1) & -align);
    const index = (28 - Math.clz32(align)) * (CLASSES + 1) + sizeClass;
    return (index < this.bins.length && this.bins[index]) || this.addBin(index, sizeClass, align);
  }

  private addBin(index: number, sizeClass: number, align: number): Bin {
    const bin = new Bin(sizeClass === CLASSES ? 0 : sizeOfClass(sizeClass), align);
    while (this.bins.length <= index) this.bins.push(null);
    this.bins[index] = bin;
    return bin;
  }

  protected chunkAt(handle: number): Chunk | null {
    if (typeof handle !== "number" || handle >>> 0 !== handle) return null;
    const page = handle >>> PAGE_SHIFT;
    return this.accountIds[page] === this.account.id ? (this.chunks[this.tags[this.first[page]]] ?? null) : null;
  }

  protected liveChunkAt(handle: number): Chunk {
    if (!this.isLive(handle)) throw this.badHandle(handle);
    return this.chunkAt(handle) as Chunk;
  }

  /** Makes the chunk's next slot live. `nextHead` follows it on the free list. */
  private claim(chunk: Chunk, nextHead: number, bytes: number): number {
    const slot = chunk.head === 0 ? chunk.touched : chunk.head - 1;
    const block = chunk.addressOf(slot);
    if (chunk.live + 1 === chunk.capacity) chunk.bin.unlink(chunk);
    if (chunk.head === 0) chunk.touched++;
    chunk.head = nextHead;
    chunk.slack[slot] = chunk.room + 1 - bytes;
    chunk.live++;
    this.live++;
    this.liveBytes += bytes;
    return block;
  }

  /** Changes a live block's size within its slot or run, and zeroes what it gains. Returns false if there is no room. */
  private resizeInPlace(chunk: Chunk, slot: number, bytes: number): boolean {
    const block = chunk.addressOf(slot);
    const old = chunk.sizeOf(slot);
    const { u8 } = this.backing.raw();
    if (chunk.bin.blockSize === 0) {
      if (!this.resizeRun(chunk, bytes)) return false;
      chunk.room = bytes;
    }
    if (bytes > chunk.room) return false;
    chunk.slack[slot] = chunk.room + 1 - bytes;
    this.liveBytes += bytes - old;
    if (bytes > old) u8.fill(0, block + old, block + bytes);
    return true;
  }

  private takeLarge(bin: Bin, bytes: number, pages: number, zeroed: boolean): number {
    this.dropSpare();
    const untouched = this.space.table.untouchedPage * PAGE_SIZE;
    const start = this.space.take(this.account, pages);
    if (start === 0) return 0;
    this.unclaimed = start;
    // Zeroing pages that were never handed out would only make the OS commit them.
    if (zeroed) this.backing.raw().u8.fill(0, start, Math.min(start + bytes, untouched));
    const chunk = this.addChunk(bin, start, 1);
    chunk.room = bytes;
    return this.claim(chunk, 0, bytes);
  }

  /** Makes a large block's run fit `bytes`, in place. A block that grows keeps its room to grow. */
  private resizeRun({ start, room }: Chunk, bytes: number): boolean {
    const pages = pagesFor(bytes) || 1;
    if (bytes >= room && pages <= this.space.pagesAt(start)) return true;
    return this.space.table.resize(this.account, start >>> PAGE_SHIFT, pages);
  }

  private grow(bin: Bin): Chunk | null {
    this.dropSpare();
    const { blockSize } = bin;
    const most = Math.max(CHUNK_PAGES, pagesFor(CHUNK_BLOCKS * blockSize));
    const start = this.space.takeChunk(this.account, blockSize, Math.min(1 + (bin.pages >> 2), most));
    if (start === 0) return null;
    this.unclaimed = start;
    const pages = this.space.pagesAt(start);
    const chunk = this.addChunk(bin, start, Math.floor((pages * PAGE_SIZE) / blockSize));
    bin.pages += pages;
    return chunk;
  }

  private addChunk(bin: Bin, start: number, capacity: number): Chunk {
    const chunk = bin.retired?.capacity === capacity ? bin.retired : new Chunk(bin, capacity);
    const tag = this.freeTags.pop() ?? this.chunks.length;
    bin.retired = null;
    chunk.start = start | 0;
    chunk.touched = chunk.head = 0;
    bin.link(chunk);
    this.unclaimed = 0;
    this.chunks[tag] = chunk;
    this.tags[start >>> PAGE_SHIFT] = tag;
    return chunk;
  }

  private emptied(chunk: Chunk): void {
    if (chunk.bin.blockSize === 0) {
      this.release(chunk);
    } else if (chunk !== this.spare) {
      this.dropSpare();
      this.spare = chunk;
    }
  }

  private release(chunk: Chunk): void {
    const { bin, start } = chunk;
    const tag = this.tags[start >>> PAGE_SHIFT];
    const pages = this.space.pagesAt(start);
    bin.unlink(chunk);
    bin.retired = chunk;
    if (bin.blockSize !== 0) bin.pages -= pages;
    this.chunks[tag] = null;
    this.freeTags.push(tag);
    this.space.give(this.account, start >>> 0);
  }

  private repair(chunk: Chunk): Error {
    checkStackRoom();
    const block = chunk.addressOf(chunk.head - 1);
    chunk.relist(this.backing.raw().i32);
    return smashed(this.name, block);
  }
}
