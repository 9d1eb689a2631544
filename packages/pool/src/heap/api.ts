import type { Allocator } from "../allocator.js";
import type { Handle, Null } from "../handle.js";
import type { Memory } from "../memory/api.js";
import type { Struct } from "../struct/api.js";

export interface HeapStats {
  live: number;
  /** The sum of `sizeOf` over the live blocks. */
  liveBytes: number;
  reservedBytes: number;
}

/** Structs in a heap. */
export interface HeapAllocator<S extends Struct> extends Allocator<S> {
  /** The heap's own `free`. */
  free: (handle: Handle<S["name"]> | Null) => void;
}

/** Blocks of any size, 0 included. */
export interface Heap extends Disposable {
  readonly memory: Memory;
  /** A zeroed block. `align` is a power of two up to the page size; no block is aligned to less than 8. */
  alloc: (bytes: number, align?: number) => Handle<"bytes">;
  /** As `alloc`, but `NULL` when there is no room. */
  tryAlloc: (bytes: number, align?: number) => Handle<"bytes"> | Null;
  /** As `alloc`, but not zeroed. */
  allocUnsafe: (bytes: number, align?: number) => Handle<"bytes">;
  /**
   * Resizes a raw block, perhaps moving it. The contents and the alignment are kept, and new bytes are zero. If it
   * throws, the old block is whole. Given `NULL` it allocates. It refuses a struct.
   */
  realloc: (handle: Handle<"bytes"> | Null, bytes: number) => Handle<"bytes">;
  /** `NULL` is ignored. Anything else but a live block of this heap throws, in both builds. */
  free: (handle: Handle | Null) => void;
  /** Whether this is a live block of this heap. It never throws. */
  has: (handle: number) => boolean;
  /** The bytes that were asked for. */
  sizeOf: (handle: Handle) => number;
  of: <S extends Struct>(struct: S) => HeapAllocator<S>;
  stats: () => HeapStats;
  /** Gives the pages back. */
  dispose: () => void;
}
