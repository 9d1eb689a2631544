import type { MapKey } from "@offheap/map";
import type { Memory } from "@offheap/pool";

declare const TOKEN: unique symbol;

/** A string, a number, a bigint or a `Uint8Array`, compared as a map compares them. */
export type CacheKey = MapKey;

/** What a cache holds. Each comes back as the kind that it was stored as. */
export type Stored = string | Uint8Array;

/** Turns values of your own into strings or into bytes, and back. */
export type Codec<V> =
  | { encode(value: V): string; decode(text: string): V }
  | { encode(value: V): Uint8Array; decode(bytes: Uint8Array): V };

export type RemovalReason = "evicted" | "expired" | "deleted" | "replaced" | "cleared";

/** What each thread chooses for itself. */
export interface AttachOptions<V, K extends CacheKey = CacheKey> {
  codec?: Codec<V> | undefined;
  /**
   * Is called once for each entry that this thread removes, after the change is complete, so it may call the cache.
   * What it throws comes out of the call that removed the entry.
   */
  onRemove?: ((key: K, reason: RemovalReason) => void) | undefined;
}

export interface CacheOptions<V, K extends CacheKey = CacheKey> extends AttachOptions<V, K> {
  /** From 1 MiB to 64 GiB. It covers the index, the keys, the values and the bookkeeping. RAM is taken as it fills. */
  maxBytes: number;
  /** At most 2^28, which is the default. */
  maxEntries?: number | undefined;
  /** How long an entry lasts, in milliseconds. The default is `Infinity`. */
  ttl?: number | undefined;
  /** What errors and reports call it. */
  name?: string | undefined;
  /** Lets other threads attach. A browser page must be cross-origin isolated. */
  shared?: boolean | undefined;
}

export interface FetchOptions {
  /** For the value that this call's `load` gives. It counts from when that is stored. */
  ttl?: number | undefined;
  /** Ends this caller's wait. The load goes on. */
  signal?: AbortSignal | undefined;
}

/** Of all threads together. */
export interface CacheStats {
  entries: number;
  /** The part of `maxBytes` that the entries, the index and the bookkeeping need. */
  usedBytes: number;
  maxBytes: number;
  /** Of `get`, `getInto` and `fetch`. */
  hits: number;
  misses: number;
  /** Entries removed to make room, before they had expired. */
  evictions: number;
}

/** What `postMessage` or `workerData` carries to one other thread, for `attachCache`. */
export interface CacheToken {
  readonly [TOKEN]: true;
}

/**
 * A cache with nothing for each entry on the JS heap. As on `Map`, its members are methods. An expired entry is never seen.
 *
 * It iterates in no set order, and may be changed meanwhile. A key that is present throughout is visited once, one
 * that is absent when its turn comes is skipped, and one that is added may be visited. None is visited twice.
 */
export interface Cache<V = Stored, K extends CacheKey = CacheKey> extends Iterable<[K, V]>, Disposable {
  /** It counts an expired entry until that is removed. */
  readonly size: number;
  /** The Memories that this thread made for it, for diagnostics. An attachment has none. */
  readonly memories: readonly Memory[];
  /** A copy of the value. */
  get(key: K): V | undefined;
  /** As `get`, but it does not count as a use. */
  peek(key: K): V | undefined;
  /** Copies a byte value to `offset` in `target`, with no garbage. Returns its length, or -1 for a miss. */
  getInto(key: K, target: Uint8Array, offset?: number): number;
  /** It does not count as a use. */
  has(key: K): boolean;
  /** Stores a copy. The key and the value together may take an eighth of `maxBytes`, up to 256 MiB. */
  set(key: K, value: V, ttl?: number | { ttl?: number | undefined }): this;
  /** Whether the key was there. */
  delete(key: K): boolean;
  clear(): void;
  /**
   * The value, or else that of one `load(key)`, which all of this thread's callers share. Nothing is stored if the load
   * throws, gives `undefined`, or is overtaken by a `set`, `delete` or `clear` in any thread.
   */
  fetch<R extends V | undefined>(key: K, load: (key: K) => R | PromiseLike<R>, options?: FetchOptions): Promise<V | R>;
  /** Removes the entries that have expired, and returns their number. */
  purge(): number;
  keys(): IterableIterator<K>;
  values(): IterableIterator<V>;
  entries(): IterableIterator<[K, V]>;
  [Symbol.iterator](): IterableIterator<[K, V]>;
  stats(): CacheStats;
  /** A new token, which attaches once. The cache must be `shared`. */
  share(): CacheToken;
  /** Call it once the token's worker has ended. It mends what that worker held, and may drop one shard's entries. */
  reclaim(token: CacheToken): void;
  /** In an attachment it only detaches. The creator's ends the cache for every thread. It does not call `onRemove`. */
  dispose(): void;
}
