import { checkAlign, checkInteger, checkOptions, isU32 } from "../arguments.js";
import type { Handle } from "../handle.js";
import type { Memory } from "../memory/api.js";
import { PAGE_SIZE } from "../pages/layout.js";
import { outOfMemory } from "../pages/out-of-memory.js";
import { type AllocatorOptions, allocatorName } from "../pages/owner.js";
import { spaceOf } from "../pages/registry.js";
import { printAs } from "../print.js";
import { insides } from "../saving/registry.js";
import type { Struct } from "../struct/api.js";
import type { OwnedParts } from "../struct/storage-api.js";
import type { Heap } from "./api.js";
import { type HeapCore, MIN_ALIGN } from "./core.js";
import { structMembers } from "./structs.js";

type Bytes = Handle<"bytes">;

function checkSize(bytes: number): number {
  return isU32(bytes) ? bytes : checkInteger("A block's size", bytes);
}

function alignment(align: number | undefined): number {
  return align === undefined ? MIN_ALIGN : Math.max(checkAlign(align, PAGE_SIZE), MIN_ALIGN);
}

export function heapWith(Core: typeof HeapCore, memory: Memory, options: AllocatorOptions): Heap {
  const space = spaceOf(memory);
  checkOptions(options, ["name", "owner"]);
  const core = new Core(space, allocatorName("heap", options), options.owner);
  /** By a struct's number. */
  const owned: (OwnedParts | undefined)[] = [];
  const free = (handle: number): void => {
    if (core.storage !== undefined) owned[core.typeOf(handle)]?.free(handle);
    core.free(handle);
  };
  const dispose = (): void => core.dispose();

  function orThrow(block: number, bytes: number): Bytes {
    if (block === 0) throw outOfMemory(space, core.name, bytes);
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
    return core.publish({ memory, ...structMembers(core, struct, owned), free }, struct.name);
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
  insides.set(heap, core);
  return core.publish(printAs(core.name, heap), options.name ?? "heap");
}
