import { type Field, type Memory, type RawArrays, wrongType } from "@offheap/pool";
import type { Arena } from "./arena/arena.js";
import { BoxedListCodec } from "./codecs/boxed-list.js";
import type { Codec } from "./codecs/codec.js";
import { type Conversion, ConvertedCodec } from "./codecs/converted.js";
import { type FieldCodec, fieldCodec, type ScalarCodec } from "./codecs/field.js";
import type { ListCodec } from "./codecs/list.js";
import { MessageCodec } from "./codecs/message.js";
import type { OneofCodec } from "./codecs/oneof.js";
import { InlineOptional } from "./codecs/optional.js";
import { UnwrappedOptional } from "./codecs/unwrapped.js";
import { NumberKey, TextKey } from "./keyed/keys.js";
import { KeyedListCodec } from "./keyed/list.js";
import { codecLater } from "./types/built-in.js";
import { codecOf, typeOf } from "./types/traits.js";
import { BytesView } from "./views/bytes.js";
import { checkView } from "./views/view.js";

// For the author of a decoder or an encoder: a message's bytes, with no object in between and nothing checked.

/** The resource that a value is stored in. Only pass it on. */
export interface Store {
  /** As the Memory's. Ask again after `add` or `reserve`. */
  raw(): RawArrays;
  readonly memory: Memory;
  /** For a codec to keep what it has looked up. Another codec may replace it. */
  memo: unknown;
  /** From now on, taking more than `bytes` is refused with the error that `refusal` makes. `Infinity` ends that. */
  limit(bytes: number, refusal?: () => Error): void;
  /** Throws that error. A manager then starts the instance again, empty. */
  refuse(): never;
}

/**
 * How a type is stored in its slot, which starts at a multiple of 4. A field is stored there as it is. The first u32 of any other
 * slot is a length, 1 for an optional that is present, or a oneof's case counted from 1. Text, a blob and a list keep
 * the address of their items in the third u32, and in the fourth how many fit without `reserve`. The items start at a
 * multiple of 8 and are padded to one. Those of a list are its plain fields, or else the addresses of its elements'
 * slots, which you may swap. An optional message is stored as a list of at most one.
 * A method works only for the types that it names.
 */
export interface Layout {
  /** Any type: makes it read as new, and ends the views of its elements. */
  clear(store: Store, slot: number): void;
  /**
   * Text, a blob or a list of plain fields: makes room for `count` items, and returns the address of the first. They
   * hold old data, so fill them, and then set the length. Any other list takes it too, but only `add` may lengthen
   * one, since that is what empties an element.
   */
  reserve(store: Store, slot: number, count: number): number;
  /**
   * A list: appends an empty element. An optional, or a oneof given a case's index: makes it present, and empty unless
   * it already was. Returns the slot of that value.
   */
  add(store: Store, slot: number, index?: number): number;
  /** A list, an optional or a oneof: the slot of the value at that index, which must be there. */
  at(store: Store, slot: number, index: number): number;
}

export interface MessageLayout extends Pick<Layout, "clear"> {
  /** From the message's slot to the member's. */
  offsetOf(key: string): number;
  /** These two refuse what is not a live value of this message. */
  storeOf(value: unknown): Store;
  slotOf(value: unknown): number;
  /** Replaces the contents with a copy of `input`, as a store to a member does. */
  write(store: Store, slot: number, input: unknown): void;
}

let arenaIn: (store: Store) => Arena;

/** It shows nothing of its arena but the Memory's arrays. */
class ArenaStore implements Store {
  /** The arena's own function, so that a decoder's hot loop makes one call. Closing the arena replaces it. */
  raw: () => RawArrays;
  readonly memory: Memory;
  memo: unknown = undefined;
  readonly #arena: Arena;

  constructor(arena: Arena) {
    this.raw = arena.raw;
    this.memory = arena.memory;
    this.#arena = arena;
  }

  limit(bytes: number, refusal?: () => Error): void {
    this.#arena.ceiling = this.#arena.usedBytes + bytes;
    this.#arena.refusal = refusal;
  }

  refuse(): never {
    return this.#arena.refuse();
  }

  static {
    arenaIn = (store) => (store as ArenaStore).#arena;
  }
}

/** It shows nothing of its codec. */
class CodecLayout implements Layout {
  readonly #codec: Codec;

  constructor(codec: Codec) {
    this.#codec = codec;
  }

  clear(store: Store, slot: number): void {
    this.#codec.reset(arenaIn(store), slot);
  }

  reserve(store: Store, slot: number, count: number): number {
    return (this.#codec as ListCodec).reserveItems(arenaIn(store), slot, count);
  }

  add(store: Store, slot: number, index = 0): number {
    return (this.#codec as OneofCodec).append(arenaIn(store), slot, index);
  }

  at(store: Store, slot: number, index: number): number {
    return (this.#codec as OneofCodec).at(arenaIn(store), slot, index);
  }
}

/** The layout of a built-in type. */
export function layoutOf(type: object): Layout {
  return new CodecLayout(codecOf("type", type));
}

/** For an optional field, text or blob: from its slot to its value's. With it, `add` is setting the first u32 to 1. */
export function valueOffsetOf(type: object): number {
  const codec = codecOf("type", type);
  if (codec instanceof InlineOptional) return codec.offset;
  throw wrongType("type", "an optional field, text or blob", type);
}

/**
 * The u32s of a slot to zero, in place of `add`, when a list that you have cleared has room and takes one more element
 * of this type. It is undefined where that is not enough, as for a type of the user's own.
 */
export function clearedWordsOf(type: object): Int32Array | undefined {
  const codec = codecOf("type", type);
  return codec.otherClearing ? undefined : codec.zeroWords.slice();
}

export function messageLayoutOf(type: object): MessageLayout {
  const codec = codecOf("type", type);
  if (!(codec instanceof MessageCodec)) throw wrongType("type", "a message", type);
  return {
    clear: (store, slot) => codec.reset(arenaIn(store), slot),
    write: (store, slot, input) => codec.write(arenaIn(store), slot, input),
    offsetOf: (key) => codec.member(key).offset,
    storeOf(value) {
      const { arenaOf, slotOf } = checkView(codec, value, codec.name);
      const arena = arenaOf(value as object);
      slotOf(value as object);
      arena.store ??= new ArenaStore(arena);
      return arena.store as Store;
    },
    slotOf: (value) => checkView(codec, value, codec.name).slotOf(value as object),
  };
}

/** The bytes that each element of this type takes in a list or a boxed optional, before anything is stored in it. */
export function elementBytesOf(type: object): number {
  return 4 + new BoxedListCodec(codecOf("type", type)).stride();
}

/** The bytes of a `Bytes` in place, or `undefined` for any other value. */
export function bytesInPlace(value: unknown): Uint8Array | undefined {
  return value instanceof BytesView ? value.view() : undefined;
}

// Types that show a wire format's values as its users expect them. `label` is what errors call one.

export { messageTaking } from "./types/built-in.js";

/** A number that is stored as `field`, and is read and written as a string. */
export function numberAsText(label: string, field: Field, conversion: Conversion): object {
  return typeOf(new ConvertedCodec(fieldCodec(field, label) as FieldCodec, conversion), label);
}

/** An optional message, which `type` returns, that is read and written as its member `value`. */
export function unwrapped(type: () => object): object {
  return typeOf(new UnwrappedOptional(() => codecLater("A wrapper", type)), "wrapper");
}

/** The key of a `keyedList`: an integer or a bool or, with no `field`, text. */
export function entryKey(label: string, field?: Field): object {
  if (field === undefined) return typeOf(new TextKey(label), label);
  return typeOf(new NumberKey(field, label, (fieldCodec(field, label) as ScalarCodec).array), label);
}

/** A `KeyedList`. `entry` returns a message whose first member, `key`, is an `entryKey`, and which has a `value`. */
export function keyedList(entry: () => object): object {
  return typeOf(new KeyedListCodec(() => codecLater("An entry", entry) as MessageCodec), "map");
}
