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

/** A view that stands for its address. */
export interface PointerView<Address extends number = number> {
  readonly address: Address;
  [Symbol.toPrimitive](hint: string): number | string;
}
