import type { Allocator } from "../allocator.js";
import type { Handle, Null, Weak } from "../handle.js";
import type { Memory } from "../memory/api.js";
import type { AllocatorOptions } from "../pages/owner.js";
import type { BigIntField, NumberField, Struct, View } from "../struct/api.js";

export interface PoolOptions<Name extends string, BlockView> extends AllocatorOptions {
  /** Fixes the pool as this many contiguous blocks, reserved at once. Without it the pool grows. */
  capacity?: number;
  /** A power of two up to the page size. The default is the struct's own, or 8 for raw blocks. */
  align?: number;
  /** Runs once for each block that is freed, while it can still be read. A raw block's view is its bytes. */
  destroy?: (view: BlockView, handle: Handle<Name>) => void;
}

export interface PoolStats {
  live: number;
  /** Blocks that fit in the chunks that it holds. */
  capacity: number;
  /** The most that `live` has been. */
  peak: number;
  reservedBytes: number;
}

interface PoolBase<Name extends string> extends Iterable<Handle<Name>>, Disposable {
  readonly memory: Memory;
  /** The distance between blocks: the size rounded up to the alignment, and to 4. */
  readonly blockSize: number;
  /** A block that is not zeroed. */
  allocUnsafe: () => Handle<Name>;
  /** `NULL` is ignored. Anything else but a live block of this pool throws, in both builds. */
  free: (handle: Handle<Name> | Null) => void;
  /** Whether this is a live block of this pool, and its destructor has not begun. It never throws. */
  has: (handle: number) => boolean;
  /** Live handles, ascending. A block freed during the walk is skipped; one allocated may be. */
  forEach: (visit: (handle: Handle<Name>) => void) => void;
  /** Frees every block and keeps the chunks. */
  clear: () => void;
  /** Gives empty chunks back to the Memory. A pool with a fixed capacity keeps its one chunk. */
  trim: () => void;
  weak: (handle: Handle<Name> | Null) => Weak<Name> | Null;
  /** The block, or `NULL` for ever once it is freed, however often its slot is reused. */
  upgrade: (weak: Weak<Name> | Null) => Handle<Name> | Null;
  stats: () => PoolStats;
  /** Runs the destructors still due and gives the pages back. */
  dispose: () => void;
}

type KeysOf<S extends Struct, F> = {
  [Key in keyof S["fields"]]: S["fields"][Key] extends F ? Key : never;
}[keyof S["fields"]];

type NumberArray =
  | Uint8Array
  | Uint8ClampedArray
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array;

/** Blocks of one struct. */
export interface Pool<S extends Struct> extends PoolBase<S["name"]>, Allocator<S> {
  /** As `forEach`, with a view of each block. It is the fastest way through them all, since it checks no handle. */
  forEachView: (visit: (view: View<S>, handle: Handle<S["name"]>) => void) => void;
  /**
   * Copies one field of every live block to the start of `target`, in `forEach`'s order, and returns their number.
   * If `target` is too short, or its type cannot hold one of the values, it is a RangeError and nothing is copied.
   */
  gather: {
    (field: KeysOf<S, NumberField>, target: NumberArray): number;
    (field: KeysOf<S, BigIntField>, target: BigInt64Array | BigUint64Array): number;
  };
}

/** Blocks of one size. */
export interface RawPool extends PoolBase<"bytes"> {
  /** A zeroed block. */
  alloc: () => Handle<"bytes">;
  /** As `alloc`, but `NULL` when there is no room. */
  tryAlloc: () => Handle<"bytes"> | Null;
}

export type StructPoolOptions<S extends Struct> = PoolOptions<S["name"], View<S>>;
export type RawPoolOptions = PoolOptions<"bytes", Uint8Array>;
