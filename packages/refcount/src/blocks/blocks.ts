import {
  createFreeLog,
  createHeap,
  disposedError,
  type FieldStorage,
  type FreeLog,
  growSideTable,
  type Handle,
  type Heap,
  type LoggedBlocks,
  type Memory,
  type PageOwner,
} from "@offheap/pool";
import { noteFree } from "@offheap/pool/debug";
import { CARD_BYTES, CardSet, HandleList, HandleSet } from "./address-sets.js";
import { BlockType } from "./block-type.js";
import { corruptBlock } from "./errors.js";
import { COUNT, HEADER_BYTES, LEAF, MAX_TYPES, META, TYPE_SHIFT } from "./header.js";
import { Slab } from "./slab.js";

/**
 * A counter's blocks: where they are stored, what type each has, and which are live. `handles` decides that, and is
 * outside the memory. There is a slab for each size of struct, and a heap for the rest.
 */
export class Blocks implements LoggedBlocks {
  readonly name: string;
  readonly memory: Memory;
  readonly heap: Heap;
  readonly log: FreeLog;
  readonly handles = new HandleSet();
  /** The cards in which a block has become a candidate for `collectCycles`. */
  readonly cards = new CardSet();
  /** Type 0 is the raw block. */
  readonly types: BlockType[] = [];
  /** It is made for the first struct that owns something. */
  storage: FieldStorage | undefined = undefined;
  live = 0;
  disposed = false;
  readonly owner: PageOwner;
  private readonly slabs = new Map<number, Slab>();

  constructor(memory: Memory, owner: PageOwner) {
    this.name = owner.name;
    this.memory = memory;
    this.owner = owner;
    this.heap = createHeap(memory, { owner });
    this.log = createFreeLog(memory, this);
    this.addType(new BlockType(undefined, undefined, undefined));
  }

  /** Returns the first word of its blocks' headers. */
  addType(type: BlockType): number {
    if (this.types.length === MAX_TYPES) throw new RangeError(`${this.name}: of() was called ${MAX_TYPES} times`);
    return ((this.types.push(type) - 1) << TYPE_SHIFT) | (type.isLeaf() ? LEAF : 0);
  }

  /** The size is not rounded, so that the sanitizer's guard starts at a block's true end. */
  slabFor(blockBytes: number): Slab {
    const slab = this.slabs.get(blockBytes) ?? new Slab(this.memory, this.owner, this.handles, blockBytes);
    this.slabs.set(blockBytes, slab);
    return slab;
  }

  /** Makes the side tables long enough for `handle`. */
  readonly cover = (handle: number): void => {
    const { memory, handles, cards } = this;
    if (handle >>> 8 < handles.bits.length) return;
    cards.listed = growSideTable(memory, cards.listed, CARD_BYTES, handle);
    handles.bits = growSideTable(memory, handles.bits, CARD_BYTES, handle);
  };

  /** Gives a block from a pool or the heap its header, with a count of 1. Returns its handle, or 0 for no block. */
  addHeader(block: number, meta: number): number {
    if (block === 0) return 0;
    const { i32 } = this.memory.raw();
    const handle = block + HEADER_BYTES;
    this.cover(handle);
    i32[(handle >>> 2) + META] = meta;
    i32[(handle >>> 2) + COUNT] = 1;
    return handle;
  }

  /** Makes a block live, once it is filled: until then, a stale handle to its slot must be refused. */
  begin(handle: number): void {
    this.handles.add(handle);
    this.live++;
  }

  /** The reverse of `begin`. */
  end(handle: number): void {
    this.log.freed(handle);
    this.handles.delete(handle);
    this.live--;
    if (DEBUG) noteFree(this.memory, handle);
  }

  /** Gives the bytes of a block that is not live back to its slab or the heap. */
  giveBack(slab: Slab | undefined, handle: number): void {
    if (slab !== undefined) slab.free(this.memory.raw().i32, handle);
    else this.heap.free((handle - HEADER_BYTES) as Handle);
  }

  free(handle: number): void {
    const { slab } = this.typeOf(handle);
    this.end(handle);
    this.giveBack(slab, handle);
  }

  /** A block that is being destroyed counts. */
  isLive(handle: number): boolean {
    return this.handles.has(handle);
  }

  typeOf(handle: number): BlockType {
    const type = this.types[this.memory.raw().i32[(handle >>> 2) + META] >>> TYPE_SHIFT];
    if (type === undefined) throw corruptBlock(this.name, handle, "has a header that was overwritten");
    return type;
  }

  /** The bytes after the header of a live block in the heap. */
  sizeOf(handle: number): number {
    return this.heap.sizeOf((handle - HEADER_BYTES) as Handle) - HEADER_BYTES;
  }

  /** How many `ref` and `tagged` words a live block has. */
  refCount({ refs }: BlockType, handle: number): number {
    return refs.inTail ? refs.count(this.memory.raw().u32, handle, this.sizeOf(handle)) : refs.offsets.length;
  }

  /** The word of a live block's count. */
  countAt(handle: number): number {
    if (!this.handles.has(handle)) throw this.badHandle(handle);
    return (handle >>> 2) + COUNT;
  }

  badHandle(handle: number, freeing = false, allocatedAs?: string): Error {
    const advice = freeing ? "Release each reference once" : "Retain a block for as long as it is used";
    return this.memory.badHandle(this.owner, handle, { freeing, advice, allocatedAs, offset: HEADER_BYTES });
  }

  full(bytes: number): Error {
    return this.memory.outOfMemory(this.owner, bytes, "Release blocks");
  }

  /** Every live block, ascending. */
  listAll(): Uint32Array {
    const list = new HandleList();
    for (let card = 0; card < this.handles.bits.length && list.length < this.live; card++) {
      if (this.handles.bits[card] !== 0) this.handles.collect(card, list);
    }
    return list.toArray();
  }

  reservedBytes(): number {
    let bytes = this.heap.stats().reservedBytes + (this.storage?.reservedBytes ?? 0);
    for (const { pool } of this.slabs.values()) bytes += pool.stats().reservedBytes;
    return bytes;
  }

  trim(): void {
    for (const slab of this.slabs.values()) slab.trim();
  }

  checkOpen(): void {
    if (this.disposed) throw disposedError(this.name);
  }

  dispose(): void {
    this.log.freedAll();
    this.handles.bits = new Int32Array(0);
    this.disposed = true;
    this.live = 0;
    for (const store of [this.heap, ...this.slabs.values()]) store.dispose();
    this.slabs.clear();
    this.storage?.clear();
  }
}
