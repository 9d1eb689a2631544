import { allocatorName, type Memory, type PageOwner } from "@offheap/pool";
import type { CollectorOptions, CollectorStats } from "./api.js";
import { ObjectHeap } from "./heap/heap.js";
import { Cycles } from "./phases/cycle.js";
import { Roots } from "./roots/roots.js";

/** A collector's parts, and their end. It is the collector as its Memory sees it. */
export class CollectorOwner implements PageOwner {
  readonly name: string;
  readonly sealed = true;
  readonly heap: ObjectHeap;
  readonly roots: Roots;
  readonly cycles: Cycles;

  constructor(memory: Memory, options: CollectorOptions) {
    this.name = allocatorName("collector", options);
    this.heap = new ObjectHeap(memory, this);
    this.roots = new Roots(this.heap);
    this.cycles = new Cycles(this.heap, this.roots, options.stress === true, options.onError);
    memory.addOwner(this);
  }

  stats(): CollectorStats {
    const { completed, longestPauseMs } = this.cycles;
    const { storage } = this.heap.blocks;
    const { live, liveBytes, reservedBytes } = this.heap.blocks.usage();
    return {
      live,
      liveBytes: liveBytes + (storage?.liveBytes ?? 0),
      reservedBytes: reservedBytes + (storage?.reservedBytes ?? 0),
      cycles: completed,
      longestPauseMs,
    };
  }

  checkDispose(): void {
    this.heap.checkIdle("dispose its collector or its Memory");
  }

  runDestructors(): void {
    this.cycles.finalizeAll();
    this.cycles.throwErrors();
  }

  dispose(): void {
    const { heap, roots, cycles } = this;
    if (heap.disposed || (heap.ending && heap.calling)) return;
    this.checkDispose();
    cycles.finalizeAll();
    heap.whiten();
    heap.disposed = true;
    heap.log.freedAll();
    // A getter among an allocation's values may be the caller. This sends that allocation to `pay`, which refuses it.
    cycles.credit = -1;
    heap.ownMarkers.clear();
    roots.cells.clear();
    roots.functions.clear();
    heap.blocks.dispose();
    cycles.throwErrors();
  }
}
