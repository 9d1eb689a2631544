import type { Memory } from "./memory/api.js";
import type { Init, Struct, View } from "./struct/api.js";

declare const ADDRESS: unique symbol;
declare const WEAK: unique symbol;
declare const NAME: unique symbol;
declare const KIND: unique symbol;

/** The type of {@link NULL}. It is a literal, so `if (handle)` narrows it away. */
export type Null = 0;

/** The handle of no block. */
export const NULL: Null = 0;

/**
 * A block's byte address: a whole number below 2^32. `Name` is its struct's name, or `"bytes"` for a raw
 * block. `Kind` says who frees it; `"manual"` is you.
 */
export type Handle<Name extends string = string, Kind = "manual"> = number & {
  readonly [ADDRESS]: true;
  readonly [NAME]?: Name;
  readonly [KIND]?: Kind;
};

/** What a `ptr` field holds: a handle of any kind, and of any struct when the field names none. */
export type Pointer<Name extends string> = string extends Name
  ? number & { readonly [ADDRESS]: true }
  : number & { readonly [ADDRESS]: true; readonly [NAME]?: Name };

/** A weak reference: a whole number below 2^53 that needs no release. It means nothing in another Memory. */
export type Weak<Name extends string = string> = number & { readonly [WEAK]: Name };

/** What every strategy hands out for a struct. The members are properties, so they work detached. */
export interface Allocator<S extends Struct, Kind = "manual"> {
  readonly memory: Memory;
  /** A block, zeroed and then filled from `init`. `tailLength` counts the elements of a `tail` field. */
  alloc: (init?: Init<S, Kind>, tailLength?: number) => Handle<S["name"], Kind>;
  /** As `alloc`, but `NULL` when there is no room. */
  tryAlloc: (init?: Init<S, Kind>, tailLength?: number) => Handle<S["name"], Kind> | Null;
  /** A new view of the block, or `reuse` aimed at it. It throws unless the block is live, and so does each use. */
  view: (handle: Handle<S["name"], Kind>, reuse?: View<S, Kind>) => View<S, Kind>;
}
