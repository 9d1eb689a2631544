import {
  disposedError,
  type Memory,
  OffheapError,
  type PageOwner,
  showAddress,
  throwChained,
  wrongType,
} from "@offheap/pool";
import { noteFree } from "@offheap/pool/debug";
import { CardSet, HandleList, HandleSet } from "./address-sets.js";
import type { RefCounterStats } from "./api.js";
import { BlockType } from "./block-type.js";
import {
  CANDIDATE,
  COUNT,
  GARBAGE,
  HEADER_BYTES,
  LEAF,
  MAX_COUNT,
  MAX_TYPES,
  META,
  SUSPECT,
  TYPE_SHIFT,
  WEAK,
} from "./header.js";
import { Stores } from "./stores.js";
import { sweep } from "./sweep.js";

/** A counter's blocks and their counts. `handles` lies outside the memory, and decides what is a live block. */
export class Counts implements PageOwner {
  readonly name: string;
  readonly memory: Memory;
  readonly stores: Stores;
  readonly handles: HandleSet;
  /** The cards in which a block has become a candidate. */
  readonly cards: CardSet;
  /** Type 0 is the raw block. */
  readonly types: BlockType[] = [];
  /** For the debug build: how often the block at each 8 bytes has been freed. */
  readonly lives: Uint32Array;
  /** Blocks whose count is 0, waiting for their turn. This list is what keeps release from recursing. */
  readonly doomed = new HandleList();
  /** Whether a caller further out is destroying blocks, and will see to `doomed`. */
  destroying = false;
  private errors: unknown[] | null = null;
  live = 0;
  disposed = false;

  constructor(memory: Memory, name: string) {
    const { maxBytes } = memory.stats();
    this.name = name;
    this.memory = memory;
    this.handles = new HandleSet(maxBytes);
    this.cards = new CardSet(maxBytes);
    this.lives = new Uint32Array(DEBUG ? maxBytes / 8 : 0);
    this.stores = new Stores(this);
    this.addType(new BlockType(undefined, undefined, undefined));
  }

  /** Returns the first word of its blocks' headers. */
  addType(type: BlockType): number {
    if (this.types.length === MAX_TYPES) throw new RangeError(`${this.name}: of() was called ${MAX_TYPES} times`);
    return ((this.types.push(type) - 1) << TYPE_SHIFT) | (type.isLeaf() ? LEAF : 0);
  }

  /** Gives a block from a pool or the heap its header, with a count of 1. Returns its handle, or 0 for no block. */
  stamp(block: number, meta: number): number {
    if (block === 0) return 0;
    const { i32 } = this.memory.raw();
    const handle = block + HEADER_BYTES;
    i32[(handle >>> 2) + META] = meta;
    i32[(handle >>> 2) + COUNT] = 1;
    return handle;
  }

  /** Makes a block live, once it is filled: until then, a stale handle to its slot must be refused. */
  begin(handle: number): void {
    this.handles.add(handle);
    this.live++;
  }

  retain(handle: number): void {
    const { i32 } = this.memory.raw();
    const count = this.handles.has(handle) ? i32[(handle >>> 2) + COUNT] : 0;
    if (count > 0 && count < MAX_COUNT) i32[(handle >>> 2) + COUNT] = count + 1;
    else if (handle !== 0) throw this.cannotRetain(handle);
  }

  release(handle: number): void {
    if (this.drop(handle)) this.destroyDoomed();
  }

  /** Takes one from a count. Returns true if that has doomed the block. */
  drop(handle: number): boolean {
    const { i32 } = this.memory.raw();
    const at = handle >>> 2;
    const count = this.handles.has(handle) ? i32[at + COUNT] : 0;
    if (count <= 0) return this.dropNothing(handle);
    const meta = i32[at + META];
    i32[at + COUNT] = count - 1;
    if (count === 1) {
      if (meta & WEAK) this.memory.expire(handle);
      this.doomed.push(handle);
      return true;
    }
    // Only the loss of a reference can leave a cycle that nothing else refers to.
    if ((meta & (CANDIDATE | LEAF)) === 0) {
      i32[at + META] = meta | CANDIDATE;
      this.cards.add(handle >>> 8);
    }
    return false;
  }

  /**
   * Destroys the doomed blocks and those that they doom in turn, and then throws what destructors threw.
   * Returns the number freed.
   */
  destroyDoomed(): number {
    if (this.destroying) return 0;
    const { doomed } = this;
    let freed = 0;
    this.destroying = true;
    try {
      for (; doomed.length > 0; freed++) {
        if (!DEBUG) freed += sweep(this);
        if (doomed.length === 0) break;
        const handle = doomed.pop();
        try {
          const type = this.typeOf(handle);
          if (type.destroy !== undefined) this.runDestructor(handle);
          this.dropChildren(type, handle);
          this.free(type, handle);
        } catch (error) {
          this.fail(error);
        }
      }
    } finally {
      this.destroying = false;
    }
    const { errors } = this;
    this.errors = null;
    if (errors !== null) throwChained(errors);
    return freed;
  }

  typeOf(handle: number): BlockType {
    const type = this.types[this.memory.raw().i32[(handle >>> 2) + META] >>> TYPE_SHIFT];
    if (type === undefined) throw this.corrupt(handle, "has a header that was overwritten");
    return type;
  }

  runDestructor(handle: number): void {
    try {
      this.typeOf(handle).destroy?.(handle);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Last first, so that the first field's block is destroyed first. */
  dropChildren(type: BlockType, handle: number): void {
    const { u32 } = this.memory.raw();
    for (let index = type.refCount(u32, handle >>> 2) - 1; index >= 0; index--) {
      const child = type.child(u32, handle >>> 2, index);
      if (child === 0) continue;
      try {
        this.drop(child);
      } catch (error) {
        this.fail(error);
      }
    }
  }

  free(type: BlockType, handle: number): void {
    this.end(handle);
    this.stores.free(type.slab, handle);
  }

  /** The reverse of `begin`. */
  end(handle: number): void {
    this.handles.delete(handle);
    this.live--;
    if (DEBUG) {
      this.lives[handle >>> 3]++;
      noteFree(this.memory, handle);
    }
  }

  /** The word of the count of a block that is live or dying. */
  countAt(handle: number): number {
    if (!this.handles.has(handle)) throw this.refusal(handle, false);
    return (handle >>> 2) + COUNT;
  }

  /** Every live block. */
  listAll(): HandleList {
    const { memory } = this;
    const list = new HandleList();
    const { maxBytes } = memory.stats();
    for (let page = 0; page < maxBytes && list.length < this.live; page += memory.pageSize) {
      if (memory.ownerOf(page) !== this) continue;
      for (let at = page; at < page + memory.pageSize; at += 256) this.handles.collect(at >>> 8, list);
    }
    return list;
  }

  stats(): RefCounterStats {
    return { live: this.live, reservedBytes: this.stores.reservedBytes() };
  }

  releaseSpare(): void {
    this.stores.trim();
  }

  /**
   * Dooms every block where it lies. None is freed before `dispose`, so the destructors of the Memory's other
   * allocators can still read and release what they hold.
   */
  runDestructors(): void {
    this.checkIdle("dispose");
    const errors: unknown[] = [];
    // A destructor may allocate, and that block's destructor is due too.
    while (this.types.some(({ destroy }) => destroy !== undefined)) {
      const { i32 } = this.memory.raw();
      const due = this.listAll()
        .toArray()
        .filter((handle) => i32[(handle >>> 2) + COUNT] !== 0);
      if (due.length === 0) break;
      this.condemn(due);
      try {
        this.destroyDoomed();
      } catch (error) {
        errors.push(error);
      }
    }
    throwChained(errors);
  }

  /** Runs the destructors of blocks that may refer to each other, once all their weak references have cleared. */
  condemn(garbage: Uint32Array): void {
    const { i32 } = this.memory.raw();
    for (const handle of garbage) {
      i32[(handle >>> 2) + COUNT] = 0;
      i32[(handle >>> 2) + META] = (i32[(handle >>> 2) + META] & ~(CANDIDATE | SUSPECT)) | GARBAGE;
      if (i32[(handle >>> 2) + META] & WEAK) this.memory.expire(handle);
    }
    this.destroying = true;
    try {
      for (const handle of garbage) this.runDestructor(handle);
    } finally {
      this.destroying = false;
    }
  }

  dispose(): void {
    if (this.disposed) return;
    this.checkIdle("dispose");
    try {
      this.runDestructors();
    } finally {
      for (const handle of this.listAll().toArray()) this.handles.delete(handle);
      this.disposed = true;
      this.live = 0;
      this.stores.dispose();
    }
  }

  checkOpen(): void {
    if (!this.disposed) return;
    throw disposedError(this.name);
  }

  checkIdle(action: string): void {
    if (!this.destroying) return;
    throw new OffheapError("ERR_SCOPE", `${this.name}: a destructor cannot call ${action}(). Call it afterwards.`);
  }

  error(code: OffheapError["code"], handle: number, what: string): Error {
    return new OffheapError(code, `${this.name}: ${showAddress(handle)} ${what}.`);
  }

  corrupt(handle: number, what: string): Error {
    return this.error("ERR_CORRUPT", handle, `${what}. Look for a write after free or past a block's end`);
  }

  /** Why `handle` is not a live block. */
  refusal(handle: number, releasing: boolean): Error {
    this.checkOpen();
    if (typeof handle !== "number") return wrongType(`${this.name}: a handle`, "a number", handle);
    if (handle === 0) return this.error("ERR_INVALID_HANDLE", handle, "is NULL. Test the handle first");
    const owner = this.memory.ownerOf(handle);
    if ((owner === this || owner === undefined) && this.stores.isFreeBlock(handle - HEADER_BYTES)) {
      return releasing
        ? this.error("ERR_DOUBLE_FREE", handle, "is already free. Release each reference once")
        : this.error("ERR_USE_AFTER_FREE", handle, "has been freed. Retain a block for as long as it is used");
    }
    const what = owner === this ? "is not the start of a block" : `belongs to ${owner?.name ?? "no allocator"}`;
    return this.error("ERR_INVALID_HANDLE", handle, `${what}. Pass a handle that this counter dealt`);
  }

  fail(error: unknown): void {
    this.errors ??= [];
    this.errors.push(error);
  }

  private cannotRetain(handle: number): Error {
    const count = this.memory.raw().i32[this.countAt(handle)];
    if (count > 0) return new RangeError(`${this.name}: the count of ${handle} is at its limit, ${MAX_COUNT}`);
    return this.error("ERR_USE_AFTER_FREE", handle, "is being destroyed, and cannot be retained or stored");
  }

  private dropNothing(handle: number): false {
    if (handle === 0) return false;
    if (!this.handles.has(handle)) throw this.refusal(handle, true);
    // The blocks of a cycle go together, whatever their destructors do to the references between them.
    if (this.memory.raw().i32[(handle >>> 2) + META] & GARBAGE) return false;
    throw this.error("ERR_DOUBLE_FREE", handle, "is being destroyed. Its last reference has been released");
  }
}
