// In each container a store retains, a removal releases and a read borrows. A removed value is released last, so its
// destructor finds the container sound, and may change it. After `dispose`, any other use throws `ERR_DISPOSED`.

/** Owns one reference, for `using`. */
export interface Held<T> extends Disposable {
  /** It throws once the reference has been released. */
  readonly value: T;
}

/** A variable that owns its reference. */
export interface OwningCell<T> extends Disposable {
  /** A read borrows. A store retains the new value, and releases the old one. */
  value: T;
  /** Releases the value. */
  dispose(): void;
}

/** A list on the JS heap that owns its references. Iteration borrows each element. */
export interface OwningArray<T> extends Disposable, Iterable<T> {
  readonly length: number;
  /**
   * Borrows an element. An index outside the array is a `RangeError`.
   * @refcount borrowed
   */
  get(index: number): T;
  /**
   * Borrows an element, if there is one. A negative index counts from the end.
   * @refcount borrowed
   */
  at(index: number): T | undefined;
  set(index: number, value: T): void;
  /** Returns the new length. */
  push(...values: T[]): number;
  /** Takes the last element out. The caller owns it. */
  pop(): T | undefined;
  /** Takes the first element out, in constant time. The caller owns it. */
  shift(): T | undefined;
  insert(index: number, value: T): void;
  remove(index: number): void;
  indexOf(value: T): number;
  includes(value: T): boolean;
  /** Each element stays alive while it is being visited, even if `visit` removes it. */
  forEach(visit: (value: T, index: number) => void): void;
  /** `compare` cannot change the array. */
  sort(compare: (a: T, b: T) => number): void;
  clear(): void;
  /** Releases every element. */
  dispose(): void;
}

/** A `Map` that owns the references in its values. Its keys are not counted. Iteration borrows each value. */
export interface OwningMap<K, V> extends Disposable, Iterable<[K, V]> {
  readonly size: number;
  /** @refcount borrowed */
  get(key: K): V | undefined;
  set(key: K, value: V): this;
  has(key: K): boolean;
  delete(key: K): boolean;
  keys(): IterableIterator<K>;
  values(): IterableIterator<V>;
  entries(): IterableIterator<[K, V]>;
  /** Each value stays alive while it is being visited, even if `visit` removes it. */
  forEach(visit: (value: V, key: K) => void): void;
  clear(): void;
  /** Releases every value. */
  dispose(): void;
}

/** Makes JS objects that own references of the type `R`. `Empty` is the type of no reference, and `Unset` is one such. */
export interface OwningContainers<R, Empty = null | undefined, Unset = undefined> {
  /** A cell, which retains `initial`. */
  cell<T extends R | Empty>(initial: T): OwningCell<T>;
  /** An empty cell. */
  cell<T extends R | Empty = R>(): OwningCell<T | Unset>;
  array: <T extends R | Empty = R>() => OwningArray<T>;
  map: <K = unknown, V extends R | Empty = R>() => OwningMap<K, V>;
  /**
   * Takes over one reference, and releases it when disposed.
   * @refcount consumes handle
   */
  hold: <T extends R | Empty>(handle: T) => Held<T>;
}

/** How a type of your own is counted. The hooks are never called with `null`, `undefined` or 0. */
export interface RefcountHooks<T> {
  retain(value: T): unknown;
  release(value: T): unknown;
}
