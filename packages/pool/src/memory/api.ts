/// <reference lib="esnext.disposable" preserve="true" />
import type { Null, Weak } from "../handle.js";
import type { Struct, StructAccess, StructHooks } from "../struct/api.js";

export interface MemoryOptions {
  /** Address space to reserve, rounded up to 64 KiB. The default is 256 MiB, the limit 4 GiB. */
  maxBytes?: number;
  /** Lets other threads reach it, through a shared pool. A browser page must be cross-origin isolated. */
  shared?: boolean;
}

/** A `WebAssembly.Memory` with 32-bit addresses. */
export interface WasmMemory {
  readonly buffer: ArrayBufferLike;
  grow(pages: number): number;
}

export type WrapOptions =
  /** The module's own allocator. `malloc` returns 0 when it has no room. */
  | { malloc: (bytes: number) => number; free: (address: number) => void; grow?: false }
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

/** An allocator, as its Memory sees it. */
export interface PageOwner {
  /** How errors and reports refer to it, such as `pool "Particle"`. */
  readonly name: string;
  /** `live` is the number of blocks that it has handed out and not got back. */
  stats(): { readonly live: number };
  /** Called by the Memory's `dispose()` on every owner, newest first, while all of them still work. */
  runDestructors?(): void;
  /** Called by the Memory's `dispose()` after that. */
  dispose(): void;
  /** Called when the Memory is full, perhaps inside this owner's own `allocPages`. It may only free spare pages. */
  releaseSpare?(): void;
}

/** What `badHandle` cannot know by itself. */
export interface BadHandleOptions {
  /** Whether the call frees, which makes a free block `ERR_DOUBLE_FREE` rather than `ERR_USE_AFTER_FREE`. */
  freeing?: boolean;
  /** Whether a free block starts there. A pool or a heap that was made with `{ owner }` answers for its own pages. */
  wasBlock?: (handle: number) => boolean;
  /** The bytes of header between such a pool's or heap's block and its handle. */
  offset?: number;
  /** The way out, for a free block. */
  advice?: string;
  /** For a live block of another struct: that struct's name. */
  allocatedAs?: string | undefined;
}

/** Typed arrays that cover every page dealt. Nothing checks them. Index with `address >>> 2`, never `>>`. */
export interface RawArrays {
  /** Reading a typed array's own `buffer` is a slow call. */
  readonly buffer: ArrayBufferLike;
  readonly u8: Uint8Array;
  readonly i8: Int8Array;
  readonly u16: Uint16Array;
  readonly i16: Int16Array;
  readonly u32: Uint32Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
  readonly u64: BigUint64Array;
  readonly i64: BigInt64Array;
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
  /** Enrols an owner in `stats()` and `dispose()`. Its first `allocPages` does so too. */
  addOwner(owner: PageOwner): void;
  /** Takes back all of the owner's pages, and forgets it. It does nothing for an unknown owner. */
  removeOwner(owner: PageOwner): void;
  /** The address of `count` contiguous pages, not zeroed. */
  allocPages(owner: PageOwner, count: number): number;
  /** As `allocPages`, but `NULL` when there is no room. */
  tryAllocPages(owner: PageOwner, count: number): number;
  /** Takes back the whole run that starts at `address`, and expires the weak references into it. */
  freePages(owner: PageOwner, address: number): void;
  /** The outermost owner of the page that holds `address`. */
  ownerOf(address: number): PageOwner | undefined;
  /** The outermost owners, oldest first. */
  owners(): PageOwner[];
  /** The error that says why `handle` is not a live block of `owner`. */
  badHandle(owner: PageOwner, handle: unknown, options?: BadHandleOptions): Error;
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

export interface AllocatorOptions {
  /** What errors and reports call it. */
  name?: string;
  /**
   * The allocator that is built on this one. Its name is then on the pages and in errors, and it alone reports
   * the blocks and disposes this one.
   */
  owner?: PageOwner;
}
