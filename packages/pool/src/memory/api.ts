/// <reference lib="esnext.disposable" preserve="true" />

import type { RawArrays } from "../bytes/backing.js";
import type { Null, Weak } from "../handle.js";
import type { BadHandleOptions, PageOwner } from "../pages/owner.js";
import type { Struct, StructAccess, StructHooks } from "../struct/api.js";
import type { FieldStorage, StorageHost } from "../struct/storage-api.js";

export interface MemoryOptions {
  /** Address space to reserve, rounded up to 64 KiB. The default is 256 MiB, the limit 4 GiB. */
  maxBytes?: number;
  /** Lets other threads reach it, through a shared pool. A browser page must be cross-origin isolated. */
  shared?: boolean;
}

export type WrapOptions =
  /** The module's own allocator. `malloc` returns 0 when it has no room. Rust's needs the further arguments. */
  | {
      malloc: (bytes: number, align: number) => number;
      free: (address: number, bytes: number, align: number) => void;
      grow?: false;
    }
  /** For a memory with no allocator of its own. */
  | { grow: true };

export interface MemoryStats {
  maxBytes: number;
  /** In the pages that allocators hold now. */
  usedBytes: number;
  /** The most that `usedBytes` has been. */
  peakBytes: number;
  /** Blocks, as their owners report them. */
  live: number;
}

export interface TypedArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  readonly prototype: T;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): unknown;
}

/**
 * One linear memory. Its reading and writing members check a range against the Memory's bounds, not against
 * a block's. They take a negative 32-bit address, as WebAssembly gives them, for the unsigned one. Unless it is
 * wrapped, they refuse `NULL` with any length but 0.
 */
export interface Memory extends Disposable {
  /** The most that it can hold. For a wrapped Memory that is all 4 GiB of address space. */
  readonly maxBytes: number;
  /** A typed array on the memory itself. */
  bytes(address: number, length: number): Uint8Array;
  /** The same, of any element type. `length` counts elements. */
  array<T>(type: TypedArrayType<T>, address: number, length: number): T;
  /** A copy that is safe to give away. */
  copy(address: number, length: number): Uint8Array<ArrayBuffer>;
  /** Decodes UTF-8. Bytes that are not UTF-8 read as U+FFFD. */
  readString(address: number, byteLength: number): string;
  /** Returns the bytes written, and adds no NUL. It refuses text that does not fit or has a lone surrogate. */
  writeString(address: number, text: string, maxBytes: number): number;
  /** Decodes UTF-8 up to the first NUL. */
  readCString(address: number): string;
  /**
   * Accessors for a struct that other code owns; they check an address's bounds and alignment. An allocator
   * passes `hooks`, if only `{}`, and its addresses are then trusted.
   */
  of<S extends Struct, Kind = "manual">(struct: S, hooks?: StructHooks): StructAccess<S, Kind>;
  stats(): MemoryStats;
  /** Runs the destructors still due in all its allocators, and disposes them. */
  dispose(): void;

  // The extension surface, for writing an allocator.

  /** Bytes in a page. A run of pages is aligned to it. */
  readonly pageSize: number;
  /** Bytes in the pages that allocators hold now. Unlike `stats()`, it asks no owner. */
  usedBytes(): number;
  /**
   * Registers an owner for `stats()` and `dispose()`, as its first `allocPages` does too. Returns what `ownerOf` gives
   * for its pages.
   */
  addOwner(owner: PageOwner): PageOwner;
  /** Takes back all of the owner's pages, and forgets it. It does nothing for an unknown owner. */
  removeOwner(owner: PageOwner): void;
  /** The address of `count` contiguous pages, not zeroed. */
  allocPages(owner: PageOwner, count: number): number;
  /** As `allocPages`, but `NULL` when there is no room. */
  tryAllocPages(owner: PageOwner, count: number): number;
  /** Takes back the whole run that starts at `address`, and expires the weak references into it. */
  freePages(owner: PageOwner, address: number): void;
  /** The outermost owner of the page that holds `address`, or its stand-in if it is `sealed`. */
  ownerOf(address: number): PageOwner | undefined;
  /** The outermost owners or their stand-ins, oldest first. */
  owners(): PageOwner[];
  /** The error that says why `handle` is not a live block of `owner`. */
  badHandle(owner: PageOwner, handle: unknown, options?: BadHandleOptions): Error;
  /** The error for `bytes` that did not fit. It tells fragmentation from fullness, and ends in `advice`. */
  outOfMemory(owner: PageOwner, bytes: number, advice?: string): Error;
  /**
   * New storage for what fields own, or `undefined` if `struct` has no such field. One storage serves all the structs of an
   * allocator.
   */
  storageFor(struct: Struct, host: StorageHost): FieldStorage | undefined;
  /** Whether `raw()` gives the same arrays for ever. It is false for a wrapped Memory, which can grow. */
  readonly fixed: boolean;
  /** Cheap access to single words. Unless `fixed`, ask again after an allocation, a free or a call to the user's code. */
  raw(): RawArrays;
  /** The weak reference to the block at `address`, which the caller knows to be live, and must `expire`. */
  weak(address: number): Weak;
  /** The address that `weak` was given, or `NULL` for ever after `expire`. */
  upgrade(weak: Weak | Null): number;
  /** Clears the weak reference to a block, if it has one. An allocator calls it when it frees the block. */
  expire(address: number): void;
}
