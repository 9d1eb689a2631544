import { createHeap } from "../create.js";
import { OffheapError, showAddress } from "../errors.js";
import type { Handle } from "../handle.js";
import type { Heap } from "../heap/api.js";
import type { Memory } from "../memory/api.js";
import type { StorageHost } from "../struct/storage-api.js";
import type { ViewGuard } from "../view/guard-api.js";

/** A viewed block has this many bytes before it: the guard's stamp at its allocation, as an f64. */
const HEADER = 8;
const MAX_BYTES = 2 ** 32;

type Bytes = Handle<"bytes">;

/**
 * The blocks of one allocator's storage, and the guard of those that have views. `stamp` counts the frees of these, so a
 * block that was allocated after a view got its stamp is not that view's. One record can own any number of them, which
 * is why there is no window here.
 */
export class StorageBlocks implements ViewGuard {
  stamp = 0;
  liveBytes = 0;
  /** What the last allocation that found no room threw. */
  refusal: Error | undefined = undefined;
  private plain: Heap | undefined = undefined;
  /** A heap of their own, so that no other block's bytes can pass for a header. */
  private viewed: Heap | undefined = undefined;
  private readonly memory: Memory;
  private readonly host: StorageHost;

  constructor(memory: Memory, host: StorageHost) {
    this.memory = memory;
    this.host = host;
  }

  alloc(bytes: number): number {
    this.plain ??= createHeap(this.memory, { owner: this.host.owner });
    return this.take(this.plain, bytes);
  }

  allocViewed(bytes: number): number {
    this.viewed ??= createHeap(this.memory, { owner: this.host.owner });
    const start = this.take(this.viewed, HEADER + (bytes || 1));
    this.memory.raw().f64[start >>> 3] = this.stamp;
    return start + HEADER;
  }

  resize(block: number, bytes: number): number {
    if (block === 0) return bytes === 0 ? 0 : this.alloc(bytes);
    if (bytes === 0) {
      this.free(block, false);
      return 0;
    }
    const old = this.bytesOf(block, false);
    let moved: number;
    try {
      moved = (this.plain as Heap).realloc(block as Bytes, Math.min(bytes, MAX_BYTES));
    } catch (error) {
      if ((error as OffheapError).code === "ERR_OUT_OF_MEMORY") this.refusal = error as Error;
      throw error;
    }
    this.grown(bytes - old, true);
    return moved;
  }

  bytesOf(block: number, viewed: boolean): number {
    const header = viewed ? HEADER : 0;
    try {
      return ((viewed ? this.viewed : this.plain) as Heap).sizeOf((block - header) as Bytes) - header;
    } catch (error) {
      // A RangeError is an overflow of the call stack.
      if (error instanceof RangeError) throw error;
      throw new OffheapError(
        "ERR_CORRUPT",
        `${this.host.owner.name}: a field points at ${showAddress(block)}, which is not its storage. ` +
          "Look for a stale handle, or a write past a block's end.",
      );
    }
  }

  free(block: number, viewed: boolean): void {
    const header = viewed ? HEADER : 0;
    this.liveBytes -= header + this.bytesOf(block, viewed);
    if (viewed) this.stamp++;
    (viewed ? this.viewed : this.plain)?.free((block - header) as Bytes);
  }

  endViews(block: number): void {
    this.bytesOf(block, true);
    this.memory.raw().f64[(block - HEADER) >>> 3] = Number.POSITIVE_INFINITY;
    this.stamp++;
  }

  stampOf(): number {
    return this.stamp;
  }

  renew(block: number, stamp: number): number {
    const start = block - HEADER;
    if (this.viewed?.has(start) && this.memory.raw().f64[start >>> 3] <= stamp) return this.stamp;
    throw new OffheapError(
      "ERR_USE_AFTER_FREE",
      `${this.host.owner.name}: since this view was made, its value has been removed or overwritten, or its record has ` +
        "been freed. Get it again; toObject(view) makes a copy.",
    );
  }

  reservedBytes(): number {
    return (this.plain?.stats().reservedBytes ?? 0) + (this.viewed?.stats().reservedBytes ?? 0);
  }

  heaps(): Heap[] {
    this.plain ??= createHeap(this.memory, { owner: this.host.owner });
    this.viewed ??= createHeap(this.memory, { owner: this.host.owner });
    return [this.plain, this.viewed];
  }

  /** Takes over the blocks that were put in its heaps. Their stamps were another guard's. */
  restored(forEachViewed: (visit: (start: number) => void) => void): void {
    const { f64 } = this.memory.raw();
    this.liveBytes = this.heaps().reduce((bytes, heap) => bytes + heap.stats().liveBytes, 0);
    forEachViewed((start) => {
      f64[start >>> 3] = this.stamp;
    });
  }

  clear(): void {
    const { plain, viewed } = this;
    this.stamp++;
    this.liveBytes = 0;
    this.plain = this.viewed = undefined;
    plain?.dispose();
    viewed?.dispose();
  }

  private take(heap: Heap, bytes: number): number {
    const block = heap.tryAlloc(Math.min(bytes, MAX_BYTES));
    if (block === 0) {
      this.refusal = this.memory.outOfMemory(this.host.owner, bytes, "Free records, or shorten their fields");
      throw this.refusal;
    }
    this.grown(bytes, false);
    return block;
  }

  private grown(bytes: number, isResize: boolean): void {
    this.liveBytes += bytes;
    if (bytes > 0) this.host.charge?.(bytes, isResize);
  }
}
