import { createHeap, type Handle, type Heap, OffheapError } from "@offheap/pool";
import type { Counts } from "./counts.js";
import { HEADER_BYTES } from "./header.js";
import { Slab } from "./slab.js";

/** Where the blocks lie: a slab for each fixed size, and a heap for the rest. */
export class Stores {
  readonly heap: Heap;
  private readonly counts: Counts;
  private readonly slabs = new Map<number, Slab>();

  constructor(counts: Counts) {
    this.counts = counts;
    this.heap = createHeap(counts.memory, { owner: counts });
  }

  /** The size is not rounded, so that the sanitizer's guard starts at a block's true end. */
  slabFor(blockBytes: number): Slab {
    const slab = this.slabs.get(blockBytes) ?? new Slab(this.counts, blockBytes);
    this.slabs.set(blockBytes, slab);
    return slab;
  }

  free(slab: Slab | undefined, handle: number): void {
    if (slab !== undefined) slab.free(this.counts.memory.raw().i32, handle);
    else this.heap.free((handle - HEADER_BYTES) as Handle);
  }

  /** Whether a block starts at `block`, which is known not to be live. Only the errors of the stores can tell. */
  isFreeBlock(block: number): boolean {
    const pools = Array.from(this.slabs.values(), ({ pool }) => pool);
    if (pools.some((pool) => pool.has(block))) return true;
    const probes = [this.heap.sizeOf, ...pools.map((pool) => pool.weak)];
    return probes.some((probe) => {
      try {
        probe(block as Handle<"bytes">);
        return false;
      } catch (error) {
        return error instanceof OffheapError && error.code === "ERR_USE_AFTER_FREE";
      }
    });
  }

  reservedBytes(): number {
    let bytes = this.heap.stats().reservedBytes;
    for (const { pool } of this.slabs.values()) bytes += pool.stats().reservedBytes;
    return bytes;
  }

  trim(): void {
    for (const slab of this.slabs.values()) slab.trim();
  }

  dispose(): void {
    for (const store of [this.heap, ...this.slabs.values()]) store.dispose();
    this.slabs.clear();
  }
}
