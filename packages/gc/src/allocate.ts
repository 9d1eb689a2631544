import { OffheapError } from "@offheap/pool";
import type { Bin } from "./blocks.js";
import type { Cycles } from "./cycle.js";
import type { ObjectHeap } from "./heap.js";
import type { ObjectType } from "./object-type.js";
import type { Roots } from "./roots.js";
import { bitOf, CARD_SHIFT, firstIn } from "./side-tables.js";

export type Alloc = (values?: unknown, length?: number) => number;

/** How the objects of one type are measured and filled. `length` is a tail's, or a raw block's. */
export interface Shape {
  readonly type: ObjectType;
  /** The size of every object, if they are all alike. */
  readonly fixedSize: number | undefined;
  readonly sizeWith: (length?: number) => number;
  readonly init: (handle: number, values?: unknown, length?: number) => void;
  /** A copy of `values` that a collection cannot harm. It has called `root` with each reference in them. */
  readonly pin: (values: unknown, length: number | undefined, root: (value: number) => void) => unknown;
}

/** Deals blocks, rooted in the top scope. */
export class Dealer {
  readonly heap: ObjectHeap;
  readonly roots: Roots;
  readonly cycles: Cycles;
  /** The scopes that must be open. */
  private readonly minDepth: number;
  private readonly live: Int32Array;

  constructor(heap: ObjectHeap, roots: Roots, cycles: Cycles, manualRoots: boolean) {
    this.heap = heap;
    this.roots = roots;
    this.cycles = cycles;
    this.minDepth = manualRoots ? 0 : 1;
    this.live = heap.blocks.live;
  }

  /** A block of `bin`, or 0 when there is no room. `bytes` matters only to a bin of large objects. */
  take(bin: Bin, bytes: number): number {
    const { heap, roots, live } = this;
    if ((bin.free === 0 || roots.depth < this.minDepth || heap.calling !== undefined) && !this.refill(bin, bytes)) {
      return 0;
    }
    const { card, free } = bin;
    const bit = free & -free;
    const handle = firstIn(card, bit);
    bin.free = free ^ bit;
    live[card] |= bit;
    if (heap.marksNew) heap.safe[card] |= bit;
    roots.scoped.push(handle);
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
    this.roots.withdraw(handle);
    if (this.heap.disposed) return;
    this.heap.greys.scanned[handle >>> CARD_SHIFT] &= ~bitOf(handle);
    this.heap.blocks.takeBack(handle);
  }

  private refill(bin: Bin, bytes: number): boolean {
    const { heap } = this;
    heap.checkFree("allocate");
    if (this.roots.depth < this.minDepth) {
      throw heap.misuse("nothing would root the new object. Allocate inside scope(), or pass { manualRoots: true }");
    }
    const dealt = bin.size === 0 ? heap.blocks.refillLarge(bin, bytes) : heap.blocks.refill(bin);
    if (dealt !== 0) this.cycles.charge(dealt);
    return dealt !== 0;
  }
}

/** Sizes go up by 8 to 128, and then by four steps to each doubling. */
function roundSize(bytes: number): number {
  const step = bytes <= 128 ? 8 : 1 << (29 - Math.clz32(bytes - 1));
  return (bytes + step - 1) & -step;
}

/** Finds the bin for an object's size. */
function binsOf({ blocks, memory }: ObjectHeap, type: ObjectType, fixed: boolean): (bytes: number) => Bin {
  const bins: (Bin | undefined)[] = [];
  return (bytes) => {
    const size = bytes > memory.pageSize / 2 ? 0 : fixed ? (bytes + 7) & -8 || 8 : roundSize(bytes || 1);
    bins[size >>> 3] ??= blocks.addBin(type, size);
    return bins[size >>> 3] as Bin;
  };
}

/** `alloc` and `tryAlloc` for one type. */
export function allocatorsOf(dealer: Dealer, shape: Shape): { alloc: Alloc; tryAlloc: Alloc } {
  const { heap, roots, cycles } = dealer;
  const { type, fixedSize, sizeWith, init } = shape;
  const binFor = binsOf(heap, type, fixedSize !== undefined);

  const withRetry = (whenFull: Alloc): Alloc =>
    fixedSize === undefined
      ? allocSized(dealer, binFor, sizeWith, init, whenFull)
      : allocFixed(dealer, binFor(fixedSize), fixedSize, init, whenFull);
  const once = withRetry(() => 0);

  function collectAndRetry(values: unknown, length: number | undefined): number {
    const pins: number[] = [];
    const pinned = shape.pin(values, length, (value) => pins.push(value));
    roots.scope(() => {
      for (const value of pins) roots.protect(value);
      cycles.collect();
    });
    return once(pinned, length);
  }

  function orThrow(values: unknown, length: number | undefined): number {
    const handle = collectAndRetry(values, length);
    if (handle !== 0) return handle;
    const { live, liveBytes } = heap.blocks.usage();
    throw new OffheapError(
      "ERR_OUT_OF_MEMORY",
      `${heap.name}: no room for ${fixedSize ?? sizeWith(length)} bytes after a full collection, which left ${live} ` +
        `objects in ${liveBytes} bytes. Drop roots (dump() lists them), or use a larger Memory.`,
    );
  }

  /** A type's functions never see an object whose handle the program has not yet had. */
  function withCallbacks(alloc: Alloc): Alloc {
    if (!type.mark && !type.finalize) return alloc;
    return (values, length) => {
      const handle = alloc(values, length);
      if (handle === 0) return 0;
      if (type.finalize) heap.withFinalizer.set(handle, true);
      if (type.mark) cycles.marking.addMarker(handle);
      return handle;
    };
  }

  return { alloc: withCallbacks(withRetry(orThrow)), tryAlloc: withCallbacks(withRetry(collectAndRetry)) };
}

// The next two close over parameters, which unlike `const`s cost no check for use before assignment. `values` goes to
// no call but `init` until the Memory is full, so the optimiser need not make the literal.

function allocFixed(dealer: Dealer, bin: Bin, bytes: number, init: Shape["init"], whenFull: Alloc): Alloc {
  return (values) => {
    const handle = dealer.take(bin, bytes);
    if (handle === 0) return whenFull(values);
    try {
      init(handle, values);
      dealer.finish();
    } catch (error) {
      dealer.takeBack(handle);
      throw error;
    }
    return handle;
  };
}

function allocSized(
  dealer: Dealer,
  binFor: (bytes: number) => Bin,
  sizeWith: Shape["sizeWith"],
  init: Shape["init"],
  whenFull: Alloc,
): Alloc {
  return (values, length) => {
    const bytes = sizeWith(length);
    const handle = dealer.take(binFor(bytes), bytes);
    if (handle === 0) return whenFull(values, length);
    try {
      init(handle, values, length);
      dealer.finish();
    } catch (error) {
      dealer.takeBack(handle);
      throw error;
    }
    return handle;
  };
}
