import type { RawArrays } from "../bytes/backing.js";
import type { Handle, Null, Pointer, PointerView, Weak } from "../handle.js";
import type { ViewGuard } from "../view/guard-api.js";
import type { FieldStorage, OwnedParts, Owning } from "./storage-api.js";

declare const VIEW: unique symbol;
declare const TYPES: unique symbol;

interface Layout<Kind extends string> {
  readonly kind: Kind;
  /** Bytes, padding included. */
  readonly size: number;
  readonly align: number;
}

export type NumberField = Layout<"u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "f32" | "f64">;
export type BigIntField = Layout<"u64" | "i64">;
export type BoolField = Layout<"bool">;
export type Utf8Field = Layout<"utf8">;
export type TaggedField = Layout<"tagged">;

export interface LinkField<Kind extends "ref" | "ptr" | "weakRef", Name extends string = string> extends Layout<Kind> {
  /** The structs that it may point at; any, when empty. */
  readonly names: readonly Name[];
}

export interface ArrayField<Element extends Field = Field> extends Layout<"array"> {
  readonly element: Element;
  readonly length: number;
}

export interface TailField<Element extends Field = Field> extends Layout<"tail"> {
  readonly element: Element;
}

/** What an owning field reads as, and is filled from. In both, `this["kind"]` is the `Kind` of the allocator. */
export interface OwningTypes {
  readonly kind: unknown;
  readonly value: unknown;
  readonly input: unknown;
}

/** A field that owns something, which is freed with its block. @offheap/fields has them. */
export interface OwningField<Types extends OwningTypes = OwningTypes> extends Layout<"owning"> {
  readonly [TYPES]?: Types;
}

/** The type of a struct's member. */
export type Field =
  | NumberField
  | BigIntField
  | BoolField
  | Utf8Field
  | TaggedField
  | LinkField<"ref">
  | LinkField<"ptr">
  | LinkField<"weakRef">
  | ArrayField
  | TailField
  | OwningField
  | Struct;

export type Fields = { readonly [name: string]: Field };

/** Where a struct's tail lies. In C it is `uint32_t length; T elements[];`. */
export interface TailLayout {
  /** Of the u32 that counts the elements. */
  readonly lengthOffset: number;
  /** Of the first element. */
  readonly offset: number;
  readonly elementSize: number;
  /** Of the `ref` and `tagged` words within one element. */
  readonly refOffsets: readonly number[];
}

/** A named C layout. Its `size` leaves out the elements of a tail. */
export interface Struct<Name extends string = string, F extends Fields = Fields> extends Layout<"struct"> {
  readonly name: Name;
  readonly fields: F;
  offsetOf(field: keyof F & string): number;
  /** The bytes of a block with that many tail elements. It refuses a bad length. */
  sizeWith(tailLength?: number): number;
  /** Of every `ref` and `tagged` word outside the tail, nested ones too, ascending. An odd word is no address. */
  readonly refOffsets: readonly number[];
  readonly tail: TailLayout | undefined;
  /** It is there if a field owns something, at any depth. */
  readonly owning: Owning | undefined;
}

/** What a field reads as. */
export type Value<F, Kind> = F extends NumberField | TaggedField
  ? number
  : F extends BigIntField
    ? bigint
    : F extends BoolField
      ? boolean
      : F extends Utf8Field
        ? string
        : F extends LinkField<"ref", infer Name>
          ? Handle<Name, Kind> | Null
          : F extends LinkField<"ptr", infer Name>
            ? Pointer<Name> | Null
            : F extends LinkField<"weakRef", infer Name>
              ? Weak<Name> | Null
              : F extends OwningField<infer Types>
                ? (Types & { readonly kind: Kind })["value"]
                : F extends { readonly element: infer Element }
                  ? ArrayView<Element, Kind>
                  : F extends Struct
                    ? View<F, Kind>
                    : never;

/** What a field is filled from. */
export type Input<F, Kind> =
  F extends OwningField<infer Types>
    ? (Types & { readonly kind: Kind })["input"]
    : F extends { readonly element: infer Element }
      ? Iterable<Input<Element, Kind>> & object
      : F extends Struct
        ? Init<F, Kind>
        : F extends LinkField<"ptr", infer Name>
          ? Value<F, Kind> | (string extends Name ? PointerView : never)
          : Value<F, Kind>;

/** The fields of one block, read and written in place. */
export type View<S extends Struct, Kind = "manual"> = {
  -readonly [Name in keyof S["fields"]]: Value<S["fields"][Name], Kind>;
} & { readonly [VIEW]?: S["name"] };

/** A block's first values. What is left out is zero. */
export type Init<S extends Struct, Kind = "manual"> = {
  readonly [Name in keyof S["fields"]]?: Input<S["fields"][Name], Kind> | undefined;
};

/** An `array` or `tail` field. An index out of bounds is a RangeError in both builds. */
export interface ArrayView<Element, Kind = "manual"> extends Iterable<Value<Element, Kind>> {
  readonly length: number;
  get(index: number): Value<Element, Kind>;
  /** Replaces the whole element: of a struct or an array, what `value` leaves out becomes zero. */
  set(index: number, value: Input<Element, Kind>): void;
}

/** How an allocator takes part in what is done through its views. */
export interface StructHooks {
  /** Makes `view` refuse what is not a live block, and a view throw once its block has ended. */
  guard?: ViewGuard | undefined;
  /** For a guard that serves several structs: it is called in place of the guard's own, to refuse the others' blocks. */
  stampOf?: (handle: number) => number;
  /**
   * Called before an address is stored in the `ref` or `tagged` word at `slot`; never for `NULL` or an
   * immediate. `target` is any 32-bit number of the user's. A throw refuses the store.
   */
  retain?: (target: number, slot: number) => void;
  /** Called with the old address once it is overwritten, and to undo `retain` when a store or `init` fails. */
  release?: (target: number, slot: number) => void;
  /**
   * A simpler and slower guard, which is called when a view is made and at each use. It throws unless the block is
   * live, and returns a number that changes when the block is freed, so that an old view never reaches a new block.
   */
  checkLive?: (address: number) => number;
  /** Required for a struct that has `owning`. Free what each block owns, through the access's `owned`. */
  storage?: FieldStorage | undefined;
}

/** Where an allocator's blocks come from. */
export interface BlockSource {
  /** Set it if all blocks have one size. Their padding, which must end on a word, is then zeroed too. */
  readonly blockSize?: number | undefined;
  /** Read before each `take`, and passed to `undo`: where the allocator stood. */
  readonly mark?: number;
  /** A block of that many bytes, not zeroed, or `NULL` when there is no room. */
  take(bytes: number): number;
  /** Called once the block is filled. */
  commit?(block: number, bytes: number): void;
  /** Takes the block back, since filling it or `commit` threw. */
  undo(block: number, mark: number, bytes: number): void;
  /**
   * Called when `take` finds no room, to collect garbage and return what `retry` then does. `handles` are the
   * references among the new block's values, unchecked, and must survive.
   */
  makeRoom?(handles: readonly number[], retry: () => number): number;
  /** What `alloc` throws when there is no room. */
  full(bytes: number): Error;
}

/** Finds the `ref` and `tagged` words of a struct's blocks. They are numbered from 0, in the order of their addresses. */
export interface RefWalker {
  /** Where those outside the tail are, in words from the handle. */
  readonly offsets: Int32Array;
  /** Whether the tail has any. */
  readonly inTail: boolean;
  /** How many this block has. If the tail has any, and a length that `blockBytes` cannot hold, it is `ERR_CORRUPT`. */
  count(u32: Uint32Array, handle: number, blockBytes: number): number;
  /** The handle in the `index`th, or `NULL` for an immediate. */
  target(u32: Uint32Array, handle: number, index: number): number;
}

/**
 * Source under construction. Put only numbers, `JSON.stringify` of names, and what these members return into it.
 * Their variables begin with `$`.
 */
export interface CodeBuilder {
  /** The variable that holds `constant`. */
  use: (constant: unknown) => string;
  /** An expression for that member of `memory.raw()`. */
  array: (name: keyof RawArrays) => string;
  /** A statement that does what `checkFit` does to the value of `variable`. */
  checkFit: (label: string, field: Field, variable: string) => string;
  /** Runs a function's body, and returns its result. It is `undefined` where the host forbids generated code. */
  compile: <T>(body: string) => T | undefined;
}

/** The two ways to allocate a struct. */
export interface StructAlloc<S extends Struct, Kind = "manual"> {
  /** A block, zeroed and then filled from `init`. `tailLength` counts the elements of a `tail` field. */
  alloc: (init?: Init<S, Kind>, tailLength?: number) => Handle<S["name"], Kind>;
  /** As `alloc`, but `NULL` when there is no room. */
  tryAlloc: (init?: Init<S, Kind>, tailLength?: number) => Handle<S["name"], Kind> | Null;
}

/** A struct's accessors in one Memory. */
export interface StructAccess<S extends Struct, Kind = "manual"> {
  view: (address: number, reuse?: View<S, Kind>) => View<S, Kind>;
  /** A C array: `length` structs in a row. Its address may be NULL if it is empty. */
  array: (address: number, length: number) => ArrayView<S, Kind>;
  /** An allocator's `alloc` and `tryAlloc`. They take a block, check and store the values, and undo it all on a throw. */
  allocWith: (source: BlockSource) => StructAlloc<S, Kind>;
  /** A plain copy of `init`, which stays good whatever happens to the views and typed arrays in it. */
  capture: (init?: Init<S, Kind>, tailLength?: number) => Init<S, Kind> | undefined;
  /** Whether to `capture` before taking a block: that may grow a wrapped memory, and empty a typed array in `init`. */
  readonly mustCapture: boolean;
  /** It is there if the struct has `owning`. */
  readonly owned: OwnedParts | undefined;
  /** Zeroes `struct.sizeWith(tailLength)` bytes and fills them. If it throws, nothing stays retained. */
  init: (address: number, init?: Init<S, Kind>, tailLength?: number) => void;
}
