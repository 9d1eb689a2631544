import type { Allocator, Null, SharedPoolStats, Struct, View, Weak } from "@offheap/pool";
import type { Rc } from "../api.js";
import type { Held } from "../containers/api.js";

declare const TOKEN: unique symbol;

/** What `postMessage` carries to another thread, for `attachRefCounter`. */
export interface RefCounterToken {
  readonly [TOKEN]: true;
}

export interface AttachOptions<S extends Struct> {
  /** Runs when this thread is the one that drops the last reference. If the creator gave one, an attachment must. */
  destroy?: (view: View<S, "counted">, handle: Rc<S["name"]>) => void;
}

export interface SharedRefCounterOptions<S extends Struct> extends AttachOptions<S> {
  /** The number of blocks, which are reserved at once. */
  capacity: number;
  /** What errors and reports call it. */
  name?: string;
}

/**
 * One thread's access to blocks of one struct that are counted atomically. Its members are as a `RefCounter`'s, and
 * none blocks or waits. Retain a block before you post it, and release it in the thread that receives it.
 */
export interface SharedRefCounter<S extends Struct> extends Allocator<S, "counted">, Disposable {
  retain: <T extends Rc<S["name"]> | Null>(handle: T) => T;
  /** @refcount consumes handle */
  release: (handle: Rc<S["name"]> | Null) => void;
  count: (handle: Rc<S["name"]> | Null) => number;
  /** @refcount consumes handle */
  hold: <T extends Rc<S["name"]> | Null>(handle: T) => Held<T>;
  weak: (handle: Rc<S["name"]> | Null) => Weak<S["name"]> | Null;
  /** An owned reference, or `NULL` for ever once the count has reached 0. */
  upgrade: (weak: Weak<S["name"]> | Null) => Rc<S["name"]> | Null;
  /** Lets other threads have the free blocks that this one holds back. */
  flush: () => void;
  share: () => RefCounterToken;
  stats: () => SharedPoolStats;
  /**
   * An attachment only detaches, and releases nothing. The creator ends the counter for every thread, and runs its own
   * `destroy` on the blocks still live.
   */
  dispose: () => void;
}
