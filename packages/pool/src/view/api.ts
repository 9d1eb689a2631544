import type { Memory } from "../memory/api.js";

declare const COPY: unique symbol;

/**
 * How an allocator keeps its views from outliving their blocks. A view holds a stamp, and each use of it compares
 * that with the guard's. Only when they differ does it call `renew`.
 */
export interface ViewGuard {
  /** Keep it a plain property, which the optimiser can lift out of a loop. */
  readonly stamp: number;
  /** The stamp for a new view. It throws unless `handle`, which may be any value, is a live block. */
  stampOf(handle: number): number;
  /** The view's next stamp. It throws if the block has ended since a view of it got `stamp`. */
  renew(handle: number, stamp: number): number;
  /** The most bytes that this live block can have. With it, a tail's length that was overwritten is `ERR_CORRUPT`. */
  sizeOf?(handle: number): number;
}

/** An allocator's blocks, as its `FreeLog` sees them. */
export interface LoggedBlocks {
  /** What errors call the allocator. */
  readonly name: string;
  /** It may be asked about any value. */
  isLive(handle: number): boolean;
  /** The error for a handle that is not live. */
  badHandle(handle: number): Error;
  /** As a `ViewGuard`'s. */
  sizeOf?(handle: number): number;
}

/** The guard of an allocator that frees its blocks in any order. Tell it of every free. */
export interface FreeLog extends ViewGuard {
  freed(handle: number): void;
  /** For a sweep: the block at `start + 8 * n` is free for each bit `n` that is set. */
  freedAmong(start: number, bits: number): void;
  /** Ends every view that has been made so far. */
  freedAll(): void;
}

/** What `defineView` needs to know of a class of views. Give `keys`, `indexed` or `toObject`. */
export interface ViewKind<V = never> {
  /** Of the struct or the message. */
  readonly name: string;
  readonly memoryOf: (view: V) => Memory;
  /** It throws if the view has ended. */
  readonly addressOf: (view: V) => number;
  /** The properties that a copy has. */
  readonly keys?: readonly string[];
  /** Whether it has `length`, `get(index)` and `set(index, value)`. Then `view[index]` works too, and a copy is an array. */
  readonly indexed?: boolean;
  /** Makes the deep copy, in place of those two. */
  readonly toObject?: (view: V) => unknown;
  /** What `JSON.stringify` is given, where that is not the copy. */
  readonly toJSON?: (view: V) => unknown;
}

/** Marks the type of a view whose `toObject` copy is a `Copy`. It is not there at run time. */
export interface CopiesAs<Copy> {
  readonly [COPY]?: { copy: Copy };
}

/** What `toObject` makes of a view. */
export type Plain<T> = T extends number | bigint | boolean | string | null | undefined | ArrayBufferView
  ? T
  : typeof COPY extends keyof T
    ? NonNullable<T[typeof COPY]> extends { copy: infer Copy }
      ? Copy
      : never
    : T extends Iterable<infer Element>
      ? Plain<Element>[]
      : { -readonly [Key in keyof T as Key extends symbol ? never : Key]: Plain<T[Key]> };

/** A scope that is about to end, for `checkSynchronous`. */
export interface EndingScope {
  readonly memory: Memory;
  /** Whether the byte at `address` goes with the scope. */
  holds(address: number): boolean;
}
