import { checkAlign, checkInteger, checkOptions, isU32 } from "../arguments.js";
import { DebugHeapCore } from "../debug/heap.js";
import type { Handle } from "../handle.js";
import type { AllocatorOptions, Memory } from "../memory/api.js";
import { PAGE_SIZE } from "../memory/layout.js";
import { allocatorName, spaceOf } from "../memory/space.js";
import type { Struct } from "../struct/api.js";
import type { Heap } from "./api.js";
import { HeapCore, MIN_ALIGN } from "./core.js";
import { structMembers } from "./structs.js";

type Bytes = Handle<"bytes">;

function checkSize(bytes: number): number {
  return isU32(bytes) ? bytes : checkInteger("A block's size", bytes);
}

function alignment(align: number | undefined): number {
  return align === undefined ? MIN_ALIGN : Math.max(checkAlign(align, PAGE_SIZE), MIN_ALIGN);
}

/** A heap of blocks of any size: size classes, and runs of pages for large blocks. */
export function createHeap(memory: Memory, options: AllocatorOptions = {}): Heap {
  const space = spaceOf(memory);
  checkOptions(options, ["name", "owner"]);
  const core = new (DEBUG ? DebugHeapCore : HeapCore)(space, allocatorName("heap", options), options.owner);
  const free = (handle: number): void => core.free(handle);
  const dispose = (): void => core.dispose();

  function orThrow(block: number, bytes: number): Bytes {
    if (block === 0) throw space.outOfMemory(core.name, bytes);
    return block as Bytes;
  }

  function alloc(bytes: number, align?: number): Bytes {
    return orThrow(core.take(checkSize(bytes), alignment(align), true), bytes);
  }

  function of(struct: Struct, structOptions?: unknown): object {
    core.checkOpen();
    // Every other `of` takes a destructor here, and one that never ran would go unnoticed.
    if (structOptions !== undefined)
      throw new TypeError("A heap's of() takes no options. For a destructor, use a pool");
    const allocator = { memory, ...structMembers(core, struct), free };
    return DEBUG ? (core as DebugHeapCore).instrument(allocator, struct.name) : allocator;
  }

  const heap: Heap = {
    memory,
    alloc,
    tryAlloc: (bytes, align) => core.take(checkSize(bytes), alignment(align), true) as Bytes,
    allocUnsafe: (bytes, align) => orThrow(core.take(checkSize(bytes), alignment(align), false), bytes),
    realloc(handle, bytes) {
      if (handle === 0) return alloc(bytes);
      core.checkResizable(handle);
      return orThrow(core.realloc(handle, checkSize(bytes)), bytes);
    },
    free,
    has: (handle) => core.isLive(handle),
    sizeOf: (handle) => core.sizeOf(handle),
    of: of as Heap["of"],
    stats: () => core.stats(),
    dispose,
    [Symbol.dispose]: dispose,
  };
  return DEBUG ? (core as DebugHeapCore).instrument(heap, options.name ?? "heap") : heap;
}
