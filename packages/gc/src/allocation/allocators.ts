import {
  checkDestructor,
  checkInteger,
  checkOptions,
  type FreeLog,
  type Null,
  type Struct,
  wrongType,
} from "@offheap/pool";
import type { EntryPoint } from "@offheap/pool/debug";
import type { Collector, Gc } from "../api.js";
import type { Blocks } from "../heap/blocks.js";
import type { ObjectHeap } from "../heap/heap.js";
import { type Callback, ObjectType } from "../heap/object-type.js";
import { has } from "../heap/side-tables.js";
import type { Allocation } from "./allocation.js";
import { ObjectSource, type OnAlloc } from "./source.js";

type ViewCallback = (view: object, handle: number) => void;

export interface StructOptions {
  mark?: ViewCallback;
  finalize?: ViewCallback;
}

/** How the debug build follows allocations. */
export interface AllocWatcher {
  readonly onNewObject: OnAlloc;
  /** Wraps a public function that allocates. */
  entry<F extends EntryPoint>(alloc: F): F;
}

/** `heap.admit`, with its common case small enough to inline at every store. */
function barrierOf(heap: ObjectHeap): Callback {
  return (handle) => {
    if (!has(heap.safe, handle)) heap.admit(handle);
  };
}

function checkIs(heap: ObjectHeap, struct: Struct, handle: number): void {
  if (!has(heap.readable, handle)) heap.checkReadable(handle);
  const { type } = heap.blocks.binOf(handle);
  if (type.struct !== struct) throw heap.memory.badHandle(heap.blocks.owner, handle, { allocatedAs: type.name });
}

/** `binId` is the bin of nearly all the struct's objects, if they have one size. */
function stamperFor(heap: ObjectHeap, blocks: Blocks, log: FreeLog, struct: Struct, binId: number) {
  return (handle: number): number => {
    const isKnown = has(heap.readable, handle) && blocks.binIds[handle >>> blocks.pageShift] === binId;
    if (!isKnown) checkIs(heap, struct, handle);
    return log.stamp;
  };
}

function structAllocator(
  allocation: Allocation,
  struct: Struct,
  options: StructOptions,
  watcher?: AllocWatcher,
): object {
  const { heap } = allocation;
  const { memory, blocks, log } = heap;
  const withView = (callback?: ViewCallback): Callback | undefined =>
    callback && ((handle) => callback(view(handle), handle));
  const type = new ObjectType(struct, withView(options.mark), withView(options.finalize));
  const source = new ObjectSource(allocation, type, watcher?.onNewObject);
  const stampOf = stamperFor(heap, blocks, log, struct, source.onlyBin?.id ?? -1);
  blocks.storage ??= memory.storageFor(struct, allocation.storageHost());
  const { storage } = blocks;
  const { view, allocWith, owned } = memory.of(struct, { guard: log, stampOf, retain: barrierOf(heap), storage });
  type.owned = owned;
  const { alloc, tryAlloc } = allocWith(source);
  return { memory, view, alloc: watcher?.entry(alloc) ?? alloc, tryAlloc: watcher?.entry(tryAlloc) ?? tryAlloc };
}

function rawAllocators(allocation: Allocation, watcher?: AllocWatcher): Pick<Collector, "alloc" | "tryAlloc"> {
  const { memory } = allocation.heap;
  const source = new ObjectSource(allocation, new ObjectType(), watcher?.onNewObject);

  function tryAlloc(bytes: number): Gc<"bytes"> | Null {
    checkInteger("A block's size", bytes);
    const handle = source.take(bytes) || source.makeRoom([], () => source.take(bytes));
    if (handle === 0) return 0;
    try {
      memory.raw().u8.fill(0, handle, handle + bytes);
      source.commit(handle, bytes);
    } catch (error) {
      source.undo(handle);
      throw error;
    }
    return handle as Gc<"bytes">;
  }

  function alloc(bytes: number): Gc<"bytes"> {
    const handle = tryAlloc(bytes);
    if (handle === 0) throw source.full(bytes);
    return handle;
  }
  return { alloc: watcher?.entry(alloc) ?? alloc, tryAlloc: watcher?.entry(tryAlloc) ?? tryAlloc };
}

/** The collector's members that allocate. */
export function allocatingMembers(
  allocation: Allocation,
  watcher: AllocWatcher | undefined,
): Pick<Collector, "of" | "alloc" | "tryAlloc"> {
  /** An allocator takes pages of its own, so asking twice for a plain one gives the same. */
  const plainAllocators = new Map<Struct, object>();

  function of(struct: Struct, options: StructOptions = {}): object {
    allocation.heap.checkOpen();
    if (struct?.kind !== "struct") throw wrongType("The type", "a struct", struct);
    checkOptions(options, ["mark", "finalize"]);
    checkDestructor("mark", options.mark);
    checkDestructor("finalize", options.finalize);
    if (options.mark || options.finalize) return structAllocator(allocation, struct, options, watcher);
    const allocator = plainAllocators.get(struct) ?? structAllocator(allocation, struct, options, watcher);
    plainAllocators.set(struct, allocator);
    return allocator;
  }
  return { of: of as never, ...rawAllocators(allocation, watcher) };
}
