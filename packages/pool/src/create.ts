import { DebugHeapCore } from "./debug/heap.js";
import { DebugPoolCore } from "./debug/pool.js";
import { traceMembers } from "./debug/watch.js";
import type { Heap } from "./heap/api.js";
import { HeapCore } from "./heap/core.js";
import { heapWith } from "./heap/heap.js";
import type { Memory, MemoryOptions, WrapOptions } from "./memory/api.js";
import { reservedMemory } from "./memory/memory.js";
import { wrappedMemory } from "./memory/wrap.js";
import type { AllocatorOptions } from "./pages/owner.js";
import type { WasmMemory } from "./pages/page-source.js";
import type { Pool, PoolOptions, RawPool, RawPoolOptions, StructPoolOptions } from "./pool/api.js";
import { PoolCore } from "./pool/core.js";
import { poolWith } from "./pool/pool.js";
import type { Struct } from "./struct/api.js";

// The public factories. This is the one place where the debug build's versions are plugged in.

function withTracing(memory: Memory): Memory {
  if (DEBUG) traceMembers(memory, ["dispose", Symbol.dispose]);
  return memory;
}

/** Reserves one linear memory that never moves. The OS commits a page when it is first touched. */
export function createMemory(options: MemoryOptions = {}): Memory {
  return withTracing(reservedMemory(options));
}

/**
 * A Memory inside a WebAssembly module's. It touches only the pages that it gets from the module's `malloc`, or with
 * `{ grow: true }` those that it adds itself. Anyone may grow the memory at any time: struct views follow, but a
 * typed array lasts only until the next allocation or call into the module.
 */
export function wrapMemory(wasm: WasmMemory, options: WrapOptions): Memory {
  return withTracing(wrappedMemory(wasm, options));
}

/** A pool of one struct, with O(1) `alloc` and `free`. */
export function createPool<S extends Struct>(memory: Memory, struct: S, options?: StructPoolOptions<S>): Pool<S>;
/** A pool of raw blocks of `bytes` bytes. */
export function createPool(memory: Memory, bytes: number, options?: RawPoolOptions): RawPool;
export function createPool(memory: Memory, type: Struct | number, options: PoolOptions<never, never> = {}): object {
  return poolWith(DEBUG ? DebugPoolCore : PoolCore, memory, type, options);
}

/** A heap of blocks of any size: size classes, and runs of pages for large blocks. */
export function createHeap(memory: Memory, options: AllocatorOptions = {}): Heap {
  return heapWith(DEBUG ? DebugHeapCore : HeapCore, memory, options);
}
