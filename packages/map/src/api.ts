import type { Handle, Memory, Null } from "@offheap/pool";

/**
 * Two keys are the same when they are of one kind and equal: strings by code unit, byte arrays by content, and
 * numbers as in `Map`, so `NaN` is itself and `-0` is `0`. A key is shorter than 2^30 code units or bytes. A bigint fits
 * an `i64` or a `u64`.
 */
export type MapKey = string | number | bigint | Uint8Array;

/** Stands for one key of one map, until that key is deleted. It fits a `ptr("MapEntry")` field. */
export type MapEntry = Handle<"MapEntry", "map">;

/** A counter or a collector. */
export interface Holder<V> {
  retain(value: V): unknown;
  release(value: V): unknown;
  stats(): { live: number };
  collect?(): unknown;
  collectCycles?(): unknown;
}

export interface CommonOptions<V extends number> {
  /** What errors and reports call it. */
  name?: string;
  /** Has the map keep its values alive: it retains each that it stores, and releases each that leaves. A read borrows. */
  holds?: Holder<NoInfer<V>>;
}

export interface MapOptions<V extends number = number> extends CommonOptions<V> {
  /** Entries to reserve the index for, at most 2^28. It is no limit: the map grows past it. */
  capacity?: number;
}

export interface MapStats {
  /** The same as `size`. */
  live: number;
  /** In the pages of the index and of the entries. */
  reservedBytes: number;
}

/**
 * A hash map from keys to u32 values, with nothing per entry on the JS heap. As on `Map`, its members are methods.
 *
 * It iterates in no set order, and may be changed meanwhile. A key that is present throughout is visited once,
 * one that is absent when its turn comes is skipped, and one that is added may be visited. None is visited twice.
 */
export interface OffheapMap<in out V extends number = number> extends Iterable<[MapKey, V]>, Disposable {
  readonly memory: Memory;
  readonly size: number;
  get(key: MapKey): V | undefined;
  /** Copies the key. `value` is a whole number from 0 to 2^32 - 1. If it throws, the entries are as they were. */
  set(key: MapKey, value: V): this;
  has(key: MapKey): boolean;
  /** Whether the key was there. Without `holds`, the map never frees what a value points at. */
  delete(key: MapKey): boolean;
  /** Deletes every entry, and gives back all pages but those that the map started with. */
  clear(): void;
  /** The key's entry, or `NULL`. A string that was the key of the last call is not hashed again. */
  entryOf(key: MapKey): MapEntry | Null;
  /** Deletes an entry without reading its key. `NULL` is ignored; anything else but an entry of this map throws. */
  deleteEntry(entry: MapEntry | Null): void;
  /** A copy of the entry's key. */
  keyOf(entry: MapEntry): MapKey;
  /** Copies of the keys. */
  keys(): IterableIterator<MapKey>;
  /** It decodes no keys, so it is the fastest walk. */
  values(): IterableIterator<V>;
  entries(): IterableIterator<[MapKey, V]>;
  [Symbol.iterator](): IterableIterator<[MapKey, V]>;
  forEach(visit: (value: V, key: MapKey, map: this) => void, thisArg?: unknown): void;
  stats(): MapStats;
  /** Gives the pages back. */
  dispose(): void;
}
