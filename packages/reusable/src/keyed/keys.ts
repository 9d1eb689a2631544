import { checkFit, type RawArrays, utf8Length } from "@offheap/pool";
import type { Arena } from "../arena/arena.js";
import { DATA, HEADER_BYTES, LENGTH } from "../arena/slot.js";
import { BytesCodec } from "../codecs/bytes.js";
import { ScalarCodec } from "../codecs/field.js";
import type { ViewSource } from "../views/source.js";
import { INDEXED } from "./layout.js";

/** Where a key's bytes are. */
export interface KeyBytes {
  u8: Uint8Array;
  start: number;
  length: number;
}

export interface KeyCodec {
  /** The key in an entry. */
  locate(raw: RawArrays, entry: number, into: KeyBytes): KeyBytes;
  /** A key of the user's, in bytes that are good until the next call. It refuses one of another type. */
  encode(key: unknown, into: KeyBytes): KeyBytes;
}

const scratch = /* @__PURE__ */ new ArrayBuffer(1024);
const scratchBytes = /* @__PURE__ */ new Uint8Array(scratch);
const encoder = /* @__PURE__ */ new TextEncoder();

const WORDS = { u8: Uint8Array, u32: Uint32Array, i32: Int32Array, u64: BigUint64Array, i64: BigInt64Array };

function at(into: KeyBytes, u8: Uint8Array, start: number, length: number): KeyBytes {
  into.u8 = u8;
  into.start = start;
  into.length = length;
  return into;
}

/** Makes the next look-up in the list at `slot` build its index again. */
export function endIndex(arena: Arena, slot: number): void {
  arena.raw().u32[(slot >>> 2) + INDEXED] = 0;
}

function endIndexOfKey(arena: Arena, key: number): void {
  const list = arena.raw().u32[(key - HEADER_BYTES) >>> 2];
  if (list !== 0) endIndex(arena, list);
}

export class NumberKey extends ScalarCodec implements KeyCodec {
  private words: Uint8Array | undefined = undefined;

  locate({ u8 }: RawArrays, entry: number, into: KeyBytes): KeyBytes {
    return at(into, u8, entry + HEADER_BYTES, this.field.size);
  }

  encode(key: unknown, into: KeyBytes): KeyBytes {
    checkFit(this.label, this.field, key);
    this.words ??= new WORDS[this.array as "u8"](scratch);
    this.words[0] = key as number;
    return at(into, scratchBytes, 0, this.field.size);
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    super.write(arena, slot, input);
    endIndexOfKey(arena, slot);
  }

  override reset(arena: Arena, slot: number): void {
    super.reset(arena, slot);
    endIndexOfKey(arena, slot);
  }

  override setterSource(source: ViewSource, offset: number): string {
    return source.delegate(this, "write", offset, "v");
  }
}

export class TextKey extends BytesCodec implements KeyCodec {
  private readonly label: string;

  constructor(label: string) {
    super(true);
    this.label = label;
  }

  locate({ u8, u32 }: RawArrays, entry: number, into: KeyBytes): KeyBytes {
    const run = (entry + HEADER_BYTES) >>> 2;
    return at(into, u8, u32[run + DATA], u32[run + LENGTH]);
  }

  encode(key: unknown, into: KeyBytes): KeyBytes {
    const text = key as string;
    const length = utf8Length(text, this.label);
    if (length !== text.length || length > scratchBytes.length) return at(into, encoder.encode(text), 0, length);
    for (let index = 0; index < length; index++) scratchBytes[index] = text.charCodeAt(index);
    return at(into, scratchBytes, 0, length);
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    endIndexOfKey(arena, slot);
    super.write(arena, slot, input);
  }

  override set(arena: Arena, slot: number, input: unknown, start?: number, end?: number): void {
    endIndexOfKey(arena, slot);
    super.set(arena, slot, input, start, end);
  }

  override resize(arena: Arena, slot: number, length: number): void {
    endIndexOfKey(arena, slot);
    super.resize(arena, slot, length);
  }

  override reset(arena: Arena, slot: number): void {
    endIndexOfKey(arena, slot);
    super.reset(arena, slot);
  }

  /** The caller may write to it. */
  override typedArray(arena: Arena, slot: number): Uint8Array {
    endIndexOfKey(arena, slot);
    return super.typedArray(arena, slot);
  }
}
