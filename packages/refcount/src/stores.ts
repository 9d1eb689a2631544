import {
  createHeap,
  createPool,
  type Handle,
  type Heap,
  type Memory,
  OffheapError,
  type PageOwner,
  type RawPool,
} from "@offheap/pool";

/** Where the blocks lie: a pool for each fixed size, and a heap for the rest. */
export class Stores {
  readonly heap: Heap;
  private readonly memory: Memory;
  private readonly owner: PageOwner;
  private readonly pools = new Map<number, RawPool>();

  constructor(memory: Memory, owner: PageOwner) {
    this.memory = memory;
    this.owner = owner;
    this.heap = createHeap(memory, { owner });
  }

  poolFor(bytes: number): RawPool {
    const size = Math.ceil(bytes / 8) * 8;
    const pool = this.pools.get(size) ?? createPool(this.memory, size, { owner: this.owner });
    this.pools.set(size, pool);
    return pool;
  }

  /** Whether a block that is now free starts at `block`. Only the errors of the stores can tell. */
  isFreeBlock(block: number): boolean {
    const probes = [this.heap.sizeOf, ...Array.from(this.pools.values(), (pool) => pool.weak)];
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
    return [this.heap, ...this.pools.values()].reduce((sum, store) => sum + store.stats().reservedBytes, 0);
  }

  trim(): void {
    for (const pool of this.pools.values()) pool.trim();
  }

  dispose(): void {
    for (const store of [this.heap, ...this.pools.values()]) store.dispose();
    this.pools.clear();
  }
}
