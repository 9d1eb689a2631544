import {
  allocatorName,
  checkMemory,
  checkOptional,
  checkOptions,
  type Memory,
  type PageOwner,
  type Struct,
  wrongType,
  wrongValue,
} from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";
import { type Alloc, allocatorsOf, Dealer } from "./allocate.js";
import type { Collector, CollectorOptions, CollectorStats } from "./api.js";
import { Cycles } from "./cycle.js";
import { Births, enrol } from "./debug.js";
import { dump } from "./dump.js";
import { ObjectHeap } from "./heap.js";
import type { Callback } from "./object-type.js";
import { Cell, Roots } from "./roots.js";
import { barrierOf, rawShape, type StructOptions, structShape } from "./shapes.js";

function checkCollectorOptions(options: CollectorOptions): void {
  checkOptions(options, ["name", "manualRoots", "stress", "sites", "onError"]);
  for (const key of ["manualRoots", "stress", "sites"] as const) checkOptional(key, options[key], "boolean");
  checkOptional("onError", options.onError, "function");
}

function checkDuration(milliseconds: number): number {
  if (typeof milliseconds === "number" && milliseconds >= 0) return milliseconds;
  throw wrongValue("step's milliseconds", "a number from 0 up", milliseconds);
}

/** Objects that are freed once no root reaches them. */
export function createCollector(memory: Memory, options: CollectorOptions = {}): Collector {
  checkMemory(memory);
  checkCollectorOptions(options);
  const owner: PageOwner = { name: allocatorName("collector", options), stats, runDestructors, dispose: close };
  const heap = new ObjectHeap(memory, owner);
  const roots = new Roots(heap);
  const cycles = new Cycles(heap, roots, options.stress === true, options.onError);
  const dealer = new Dealer(heap, roots, cycles, options.manualRoots === true);
  const { blocks } = heap;
  const { marking } = cycles;
  const births = DEBUG ? new Births(heap, options.sites === true) : undefined;
  const hooks = { retain: barrierOf(heap), checkLive: births?.checkLive };
  /** An allocator takes pages of its own, so asking twice for a plain one gives the same. */
  const plainAllocators = new Map<Struct, object>();
  memory.addOwner(owner);

  function stats(): CollectorStats {
    return { ...blocks.usage(), cycles: cycles.completed, longestPauseMs: cycles.longestPauseMs };
  }

  function runDestructors(): void {
    heap.checkFree("dispose its Memory");
    cycles.finalizeAll();
    cycles.throwErrors();
  }

  /** The Memory takes the pages whatever this throws, so it cannot refuse. */
  function close(): void {
    if (heap.disposed) return;
    if (!heap.calling) cycles.finalizeAll();
    heap.whiten();
    heap.disposed = true;
    // A getter in `init` may be the caller. This sends its allocation to `pay`, which refuses it.
    cycles.credit = -1;
    heap.ownMarkers.clear();
    roots.cells.clear();
    roots.functions.clear();
    blocks.dispose();
    cycles.throwErrors();
  }

  function dispose(): void {
    if (heap.disposed || (cycles.ending && heap.calling)) return;
    heap.checkFree("dispose its collector");
    close();
  }

  function of(struct: Struct, structOptions: StructOptions = {}): object {
    heap.checkOpen();
    checkOptions(structOptions, ["mark", "finalize"]);
    const isPlain = structOptions.mark === undefined && structOptions.finalize === undefined;
    const known = isPlain && plainAllocators.get(struct);
    if (known) return known;

    const shape = structShape(heap, hooks, struct, structOptions);
    const { view, captureFirst } = shape;
    const finished = (plain: Alloc): Alloc => {
      const alloc: Alloc = captureFirst ? (values, length) => plain(captureFirst(values, length), length) : plain;
      return births ? births.noting(alloc, shape) : alloc;
    };
    const { alloc, tryAlloc } = allocatorsOf(dealer, shape);
    const allocator = { memory, view, alloc: finished(alloc), tryAlloc: finished(tryAlloc) };
    if (isPlain) plainAllocators.set(struct, allocator);
    return allocator;
  }

  const raw = rawShape(heap);
  const rawAllocators = allocatorsOf(dealer, raw);
  function rawAlloc(alloc: Alloc): (bytes: number) => never {
    const sized: Alloc = (bytes) => alloc(undefined, bytes as number);
    return (births ? births.noting(sized, raw) : sized) as never;
  }

  /** Returns whether the object now has one. */
  function setCallback(callbacks: Map<number, Callback>, what: string, handle: number, callback: unknown): boolean {
    if (callback !== null && typeof callback !== "function") throw wrongType(what, "a function or null", callback);
    heap.checkAlive(handle);
    if (callback === null) callbacks.delete(handle);
    else callbacks.set(handle, callback as Callback);
    return callback !== null;
  }

  const collector: Collector = {
    memory,
    of: of as never,
    alloc: rawAlloc(rawAllocators.alloc),
    tryAlloc: rawAlloc(rawAllocators.tryAlloc),
    is: ((value: unknown, struct: Struct) => {
      if (struct?.kind !== "struct") throw wrongType("The type", "a struct", struct);
      return heap.isAlive(value) && blocks.binOf(value).type.struct === struct;
    }) as Collector["is"],

    scope: (body) => roots.scope(body),
    protect(value) {
      roots.protect(value);
      return value;
    },
    keep(value) {
      roots.keep(value);
      return value;
    },
    retain(value) {
      roots.retain(value);
      return value;
    },
    release: (value) => roots.release(value),
    root: ((initial = 0) => new Cell(heap, roots.cells, initial)) as Collector["root"],
    addRoots: (markRoots) => roots.addFunction(markRoots),

    mark: (value) => marking.mark(value),
    setMarker(handle, marker) {
      if (marker !== null) heap.checkNotMarking("set a marker");
      if (setCallback(heap.ownMarkers, "A marker", handle, marker)) marking.addMarker(handle);
    },
    setFinalizer(handle, finalizer) {
      heap.checkOpen();
      if (cycles.ending) throw heap.misuse("it is being disposed, and takes no more finalizers");
      const hasOwn = setCallback(heap.ownFinalizers, "A finalizer", handle, finalizer);
      heap.withFinalizer.set(handle, hasOwn || blocks.binOf(handle).type.finalize !== undefined);
    },

    weak(handle) {
      if (handle === 0) return 0;
      heap.checkReadable(handle);
      if (cycles.ending || heap.isDoomed(handle)) return 0;
      heap.withWeak.set(handle, true);
      return memory.weak(handle) as never;
    },
    upgrade(weak) {
      const handle = memory.upgrade(weak);
      if (handle === 0) return 0;
      if (!blocks.isLive(handle)) throw heap.refusal(handle);
      return (cycles.ending || heap.isDoomed(handle) ? 0 : handle) as never;
    },

    step(milliseconds) {
      heap.checkFree("collect");
      return cycles.step(checkDuration(milliseconds));
    },
    collect() {
      heap.checkFree("collect");
      cycles.collect();
      cycles.throwErrors();
    },
    dump() {
      heap.checkFree("dump the heap");
      return dump(heap, roots, marking, births?.siteOf());
    },
    stats,
    dispose,
    [Symbol.dispose]: dispose,
  };

  if (DEBUG) {
    enrol(heap, roots, marking);
    traceMembers(collector, ["step", "collect", "dispose", Symbol.dispose]);
  }
  return collector;
}
