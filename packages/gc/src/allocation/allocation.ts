import type { StorageHost } from "@offheap/pool";
import type { Bin } from "../heap/bin.js";
import type { Blocks } from "../heap/blocks.js";
import type { ObjectHeap } from "../heap/heap.js";
import { bitOf, CARD_SHIFT, firstIn } from "../heap/side-tables.js";
import type { Cycles } from "../phases/cycle.js";
import type { Roots } from "../roots/roots.js";

/** Takes blocks from bins, roots them in the top scope, and has each allocation pay for its share of collecting. */
export class Allocation {
  readonly heap: ObjectHeap;
  readonly roots: Roots;
  readonly cycles: Cycles;
  private readonly blocks: Blocks;
  /** The scopes that must be open. */
  private readonly minDepth: number;

  constructor(heap: ObjectHeap, roots: Roots, cycles: Cycles, manualRoots: boolean) {
    this.heap = heap;
    this.roots = roots;
    this.cycles = cycles;
    this.blocks = heap.blocks;
    this.minDepth = manualRoots ? 0 : 1;
  }

  /** A block of `bin`, or 0 when there is no room. `bytes` matters only to a bin of large objects. */
  take(bin: Bin, bytes: number): number {
    const { heap, roots } = this;
    if ((bin.free === 0 || roots.depth < this.minDepth || heap.calling !== undefined) && !this.refill(bin, bytes)) {
      return 0;
    }
    const { card, free } = bin;
    const bit = free & -free;
    const handle = firstIn(card, bit);
    roots.scoped.push(handle);
    bin.free = free ^ bit;
    this.blocks.live[card] |= bit;
    if (heap.marksNew) heap.safe[card] |= bit;
    return handle;
  }

  /** Once the block is filled: does the collector's share of work, and unroots it if no scope is open. */
  finish(): void {
    const { cycles, roots } = this;
    if (cycles.credit < 0) cycles.pay();
    if (roots.depth === 0) roots.cut(roots.scoped.length - 1);
  }

  /** Undoes `take`. */
  takeBack(handle: number): void {
    const { heap } = this;
    this.roots.withdraw(handle);
    if (heap.disposed) return;
    heap.withMarker.set(handle, false);
    heap.withFinalizer.set(handle, false);
    heap.greys.scanned[handle >>> CARD_SHIFT] &= ~bitOf(handle);
    this.blocks.takeBack(handle);
  }

  /** Collects in full, with `handles` rooted meanwhile. */
  collectKeeping(handles: readonly number[]): void {
    this.roots.scope(() => {
      for (const handle of handles) this.roots.protect(handle);
      this.cycles.collect();
    });
  }

  /** What fields own is paced as objects are. */
  storageHost(): StorageHost {
    const { heap, cycles } = this;
    return {
      owner: this.blocks.owner,
      charge(bytes, isResize) {
        if (heap.calling !== undefined) return;
        if (isResize) cycles.chargeSlowly(bytes);
        else cycles.charge(bytes);
      },
      beforeStore: () => cycles.payInStore(),
      makeRoom: (handles, retry) => {
        if (heap.calling !== undefined) return 0;
        this.collectKeeping(handles);
        return retry();
      },
    };
  }

  full(bytes: number): Error {
    const { memory, blocks } = this.heap;
    const advice =
      `A full collection left ${blocks.usage().live} objects. Drop roots (dump() lists them). An inner scope's ` +
      "result stays rooted, so in a loop write scope(() => void alloc())";
    return memory.outOfMemory(blocks.owner, bytes, advice);
  }

  private refill(bin: Bin, bytes: number): boolean {
    const { heap, blocks } = this;
    heap.checkIdle("allocate");
    if (this.roots.depth < this.minDepth) {
      throw heap.misuse("nothing would root the new object. Allocate inside scope(), or pass { manualRoots: true }");
    }
    const counted = bin.size === 0 ? blocks.refillLarge(bin, bytes) : blocks.refill(bin);
    if (counted !== 0) this.cycles.charge(counted);
    return counted !== 0;
  }
}
