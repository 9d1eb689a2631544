import type { Allocator } from "../allocator.js";
import type { Handle, Null, Weak } from "../handle.js";
import type { AllocatorOptions } from "../pages/owner.js";
import type { Struct } from "../struct/api.js";

declare const TOKEN: unique symbol;

export interface SharedPoolOptions extends AllocatorOptions {
  /** The number of blocks, which are reserved at once. */
  capacity: number;
  /** A power of two up to the page size, and at least 8. With 64, no two blocks share a cache line. */
  align?: number;
}

/** What `postMessage` carries to another thread, for `attachPool`. */
export interface PoolToken {
  readonly [TOKEN]: true;
}

export interface SharedPoolStats {
  /** In all threads. It is counted block by block, and is exact only while they are quiet. */
  live: number;
  capacity: number;
  reservedBytes: number;
}

/** One thread's access to a pool that any thread may allocate from and free to. No member blocks or waits. */
export interface SharedPool<S extends Struct> extends Allocator<S>, Disposable {
  /** The first block's address. The others follow it, `blockSize` apart. */
  readonly address: number;
  readonly blockSize: number;
  /** A block that is not zeroed. */
  allocUnsafe: () => Handle<S["name"]>;
  /** `NULL` is ignored. Of two frees of one block, in any threads, exactly one throws. */
  free: (handle: Handle<S["name"]> | Null) => void;
  /** Whether this is a live block of this pool. It never throws. */
  has: (handle: number) => boolean;
  /** It is good in every thread, but only with this pool. */
  weak: (handle: Handle<S["name"]> | Null) => Weak<S["name"]> | Null;
  upgrade: (weak: Weak<S["name"]> | Null) => Handle<S["name"]> | Null;
  /** Lets other threads have the free blocks that this one holds back: at most 64, and a 32nd of the capacity. */
  flush: () => void;
  share: () => PoolToken;
  stats: () => SharedPoolStats;
  /**
   * An attachment flushes and detaches. The creator ends the pool for every thread, and its Memory can reuse the pages
   * once all have detached.
   */
  dispose: () => void;
}
