import type { Memory } from "../memory/api.js";
import type { Field } from "../struct/api.js";
import type { ViewGuard } from "../view/guard-api.js";

/**
 * A kind of field that owns something: a block of its allocator's storage, a run of elements, or both. Bytes that are
 * zero own nothing. pool frees the block, and frees, counts and traces what the elements hold.
 */
export interface OwningDefinition {
  readonly size: number;
  readonly align: number;
  /** How a snapshot names its type, given its elements': `vector(u32)`. Give another name when its layout changes. */
  readonly describe: (element: string) => string;
  /** The block that the field at `address` holds, or 0. */
  readonly block?: (u32: Uint32Array, address: number) => number;
  /** Whether views point into its blocks. They then have the context's `guard`, hold one element, and cannot be resized. */
  readonly viewed?: boolean;
  readonly elements?: OwnedElements;
  /**
   * A plain copy of a value, made with `element` for each element in it. It is the only step of a store that may run the
   * user's code.
   */
  readonly capture: (label: string, value: unknown, element: (value: unknown) => unknown) => unknown;
  /** Makes the accessors for one place in one allocator. */
  readonly bind: (context: OwningContext) => Pick<FieldAccess, "read" | "fill">;
}

/** Where an owning field's elements lie, one after another. A field that can have several must never be moved. */
export interface OwnedElements {
  readonly field: Field;
  readonly count: (u32: Uint32Array, address: number) => number;
  /** The address of the first. */
  readonly first: (u32: Uint32Array, address: number) => number;
  /** What errors call one. The default is the field's own label. */
  readonly label?: (label: string) => string;
  /** The elements in what `capture` made. */
  readonly inCopy: (copy: never) => Iterable<unknown>;
}

/** How a field of any kind is read and stored. An address may be given signed. */
export interface FieldAccess {
  /** The value, or a view that lives as long as `block` does under `guard`. */
  readonly read: (address: number, block: number, guard: ViewGuard, stamp: number) => unknown;
  /** A plain copy of a value. It may run the user's code. */
  readonly capture: (value: unknown) => unknown;
  /** Stores a copy in bytes that are zero. After a throw, `clear` must find all that it took. */
  readonly fill: (address: number, copy: unknown) => void;
  /** Stores a copy in place of what is there, or throws and changes nothing. */
  readonly replace: (address: number, copy: unknown) => void;
  /** Gives up all that `count` values in a row own, and zeroes them. */
  readonly clear: (address: number, count: number) => void;
}

/** What `bind` is given. Whatever takes or gives up anything must be called from `fill` or from a `change`. */
export interface OwningContext {
  readonly memory: Memory;
  /** For errors: `City.name`. */
  readonly label: string;
  /** The access to the field's elements. It is there if the definition has any. */
  readonly element: FieldAccess;
  /** Of the blocks of a `viewed` field. Its `stamp` is the one for a new view. */
  readonly guard: ViewGuard;
  /** A zeroed block, aligned to 8. It throws when there is no room. */
  readonly alloc: (bytes: number) => number;
  /** Resizes a block, and zeroes what it gains. With `NULL` it allocates, and with 0 bytes it frees. */
  readonly resize: (block: number, bytes: number) => number;
  /** It throws unless this is a block of the storage. */
  readonly sizeOf: (block: number) => number;
  /**
   * Runs `action`, once the view that has this block, guard and stamp is known to be good. The action must run none of
   * the user's code, and change nothing if it throws. If it finds no room, it runs again after the allocator has
   * collected, keeping the handles in `copy`, a value for the whole field. Its dropped references are released last.
   */
  readonly change: (block: number, guard: ViewGuard, stamp: number, copy: unknown, action: () => void) => void;
  /**
   * Call it when elements have moved up, by at most `distance`, into the indexes from `start` up to `end`. A collector
   * that is halfway through the field at `address` would otherwise miss them.
   */
  readonly moved: (address: number, start: number, end: number, distance: number) => void;
}
