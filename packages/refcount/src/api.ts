import type { Allocator, Handle, Memory, Null, Struct, View, Weak } from "@offheap/pool";
import type { OwningContainers } from "./containers/api.js";

/** A counted reference: its block is freed with the last one. */
export type Rc<Name extends string = string> = Handle<Name, "counted">;

export interface RefCounterStats {
  live: number;
  reservedBytes: number;
}

/**
 * Counted blocks. A result is owned by the caller, who must release it; an argument is borrowed, and so is what is
 * read through a view. A `ref` or `tagged` field owns what it holds. `NULL` is ignored. A freed, dying or foreign
 * handle throws, in both builds. An allocation that finds no room collects cycles first, unless it is in a
 * destructor, so it can run destructors. You can destructure the members.
 */
export interface RefCounter extends OwningContainers<Rc, Null, Null>, Disposable {
  readonly memory: Memory;
  /** `destroy` runs once, while the block and all that it refers to can still be read. */
  of: <S extends Struct>(
    struct: S,
    options?: { destroy?: (view: View<S, "counted">, handle: Rc<S["name"]>) => void },
  ) => Allocator<S, "counted">;
  /** Zeroed bytes, aligned to 8. */
  alloc: (bytes: number) => Rc<"bytes">;
  /** As `alloc`, but `NULL` when there is no room. */
  tryAlloc: (bytes: number) => Rc<"bytes"> | Null;
  /**
   * Resizes a raw block that has one owner, perhaps moving it. New bytes are zero, and its weak references clear.
   * If it throws, the old block is whole and still the caller's.
   * @refcount consumes handle
   */
  realloc: (handle: Rc<"bytes"> | Null, bytes: number) => Rc<"bytes">;
  /** The bytes that were asked for, or the struct's, with its tail. */
  sizeOf: (handle: Rc) => number;

  /** Adds a reference, and returns its argument. */
  retain: <T extends Rc | Null>(handle: T) => T;
  /**
   * Drops a reference. With the last, it destroys the block and then releases what that holds, with no recursion.
   * In a destructor, a block that this frees is destroyed once that destructor has returned.
   * @refcount consumes handle
   */
  release: (handle: Rc | Null) => void;
  /** 0 for `NULL`, and for a block that is being destroyed. */
  count: (handle: Rc | Null) => number;

  weak: <Name extends string>(handle: Rc<Name> | Null) => Weak<Name> | Null;
  /** An owned reference, or `NULL` for ever once the count has reached 0. */
  upgrade: <Name extends string>(weak: Weak<Name> | Null) => Rc<Name> | Null;

  /**
   * Frees the cycles that nothing else refers to, and returns the number of blocks freed. It visits only what can
   * be reached from blocks that have lost a reference since the last call.
   */
  collectCycles: () => number;
  stats: () => RefCounterStats;
  /** Runs the destructors of all live blocks, in no set order, and gives the pages back. */
  dispose: () => void;
}
