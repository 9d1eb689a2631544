import type { Memory } from "../memory/api.js";

declare const COPY: unique symbol;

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
  /** Whether it stands for its address, in a call into WebAssembly and in a `ptr` field. Any other view is refused there. */
  readonly isPointer?: boolean;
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
