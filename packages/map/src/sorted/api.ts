import type { Memory } from "@offheap/pool";
import type { CommonOptions, MapKey, MapStats } from "../api.js";

export type KeyType = "number" | "bigint" | "string" | "bytes";

export interface SortedOptions<T extends KeyType, V extends number = number> extends CommonOptions<V> {
  /** Numbers and bigints are ordered by value, strings as `<` orders them, and bytes as unsigned, from the first on. */
  keyType: T;
}

/** The keys with `from <= key < to`. A bound may be left out. */
export interface KeyRange<K> {
  from?: K | undefined;
  to?: K | undefined;
  /** Gives the same pairs, from the last to the first. */
  reverse?: boolean | undefined;
}

/** Pairs in order. As on `Map`, its members are methods. Iteration allows any change, and goes on after the last pair that it gave. */
interface SortedPairs<K extends MapKey, V extends number> extends Iterable<[K, V]>, Disposable {
  readonly memory: Memory;
  /** The number of pairs. */
  readonly size: number;
  first(): [K, V] | undefined;
  last(): [K, V] | undefined;
  /** The last pair whose key is at most this one. */
  floor(key: K): [K, V] | undefined;
  /** The first pair whose key is at least this one. */
  ceiling(key: K): [K, V] | undefined;
  range(range?: KeyRange<K>): IterableIterator<[K, V]>;
  /** As `range`, with no garbage but the keys themselves. It stops when `visit` returns `false`. */
  forEachIn(range: KeyRange<K>, visit: (value: V, key: K) => unknown): void;
  keys(): IterableIterator<K>;
  values(): IterableIterator<V>;
  entries(): IterableIterator<[K, V]>;
  [Symbol.iterator](): IterableIterator<[K, V]>;
  forEach(visit: (value: V, key: K, map: this) => void, thisArg?: unknown): void;
  /** Deletes every pair, and gives all the pages back. */
  clear(): void;
  stats(): MapStats;
  dispose(): void;
}

/** A B+ tree from keys to u32 values, with nothing for each entry on the JS heap. */
export interface SortedMap<in out K extends MapKey = number, in out V extends number = number>
  extends SortedPairs<K, V> {
  get(key: K): V | undefined;
  /** Copies the key. If it throws, the entries are as they were. */
  set(key: K, value: V): this;
  has(key: K): boolean;
  delete(key: K): boolean;
}

/** A set of pairs, ordered by key and then by value. */
export interface SortedMultimap<in out K extends MapKey = number, in out V extends number = number>
  extends SortedPairs<K, V> {
  /** It does nothing if the pair is there already. */
  add(key: K, value: V): this;
  /** In ascending order. */
  valuesOf(key: K): IterableIterator<V>;
  /** Whether it has that pair or, given only a key, any pair with that key. */
  has(...keyOrPair: [key: K] | [key: K, value: V]): boolean;
  /** Deletes that pair or, given only a key, every pair with that key. Returns whether there was one. */
  delete(...keyOrPair: [key: K] | [key: K, value: V]): boolean;
}
