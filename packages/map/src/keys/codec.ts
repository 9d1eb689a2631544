import { checkInteger, isBytes, wrongType } from "@offheap/pool";
import type { MapKey } from "../api.js";
import {
  BIGINT_BYTES,
  BYTES,
  HASH,
  KEY,
  KIND_BITS,
  KIND_MASK,
  LATIN1,
  MAX_KEY_LENGTH,
  NUMERIC,
  SHAPE,
  UTF16,
  wordsOf,
} from "./entry.js";
import { hashWords } from "./hash.js";
import { checkBigInt, decodeString } from "./kinds.js";

/** A larger image gets an array for one call, so that a huge key pins nothing. */
const MAX_SCRATCH_WORDS = 16384;

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);
const wide = new BigUint64Array(float.buffer);

/** Turns keys into images: entries outside the memory, whole but for the value. */
export class KeyEncoder {
  private readonly name: string;
  readonly secret: Int32Array;
  private scratch = new Int32Array(16);
  private scratchBytes = new Uint8Array(this.scratch.buffer);
  /** The string whose image is in `scratch`; "" when there is none. A cache uses one key in several calls running. */
  private last = "";

  constructor(name: string, secret: Int32Array = crypto.getRandomValues(new Int32Array(2))) {
    this.name = name;
    this.secret = secret;
  }

  /** The image is good until the next call. Being a copy, it outlasts a key that is a view on a memory which grows. */
  encode(key: MapKey): Int32Array {
    if (typeof key !== "string") return this.other(key);
    // Comparing two strings is a call, which their last units nearly always make needless.
    const { last } = this;
    const end = key.length - 1;
    if (end >= 0 && end === last.length - 1 && key.charCodeAt(end) === last.charCodeAt(end) && key === last)
      return this.scratch;
    const image = this.latin1(key) ?? this.utf16(key);
    this.last = image === this.scratch ? key : "";
    return image;
  }

  adopt(secret: ArrayLike<number>): void {
    this.secret.set(secret);
    this.last = "";
  }

  rehash(words: Int32Array, at: number): number {
    const end = at + wordsOf(words[at + SHAPE]);
    words[at + HASH] = hashWords(words, at + SHAPE, end, this.secret[0], this.secret[1]);
    return words[at + HASH];
  }

  private latin1(key: string): Int32Array | undefined {
    const { length } = key;
    const image = this.begin(LATIN1, length);
    let at = KEY;
    let seen = 0;
    let i = 0;
    for (; i + 3 < length; i += 4) {
      const a = key.charCodeAt(i);
      const b = key.charCodeAt(i + 1);
      const c = key.charCodeAt(i + 2);
      const d = key.charCodeAt(i + 3);
      seen |= a | b | c | d;
      image[at++] = a | (b << 8) | (c << 16) | (d << 24);
    }
    if (i < length) {
      let word = 0;
      for (let shift = 0; i < length; i++, shift += 8) {
        const unit = key.charCodeAt(i);
        seen |= unit;
        word |= unit << shift;
      }
      image[at++] = word;
    }
    return seen > 0xff ? undefined : this.finish(image, at);
  }

  private utf16(key: string): Int32Array {
    const { length } = key;
    const image = this.begin(UTF16, length);
    let at = KEY;
    for (let i = 1; i < length; i += 2) image[at++] = key.charCodeAt(i - 1) | (key.charCodeAt(i) << 16);
    if (length & 1) image[at++] = key.charCodeAt(length - 1);
    return this.finish(image, at);
  }

  private other(key: Exclude<MapKey, string>): Int32Array {
    return typeof key === "number" ? this.number(key) : typeof key === "bigint" ? this.bigint(key) : this.bytes(key);
  }

  private bigint(key: bigint): Int32Array {
    wide[0] = checkBigInt(this.name, key);
    this.last = "";
    const image = this.begin(NUMERIC, BIGINT_BYTES);
    image[KEY] = floatWords[0];
    image[KEY + 1] = floatWords[1];
    image[KEY + 2] = key < 0n ? 1 : 0;
    return this.finish(image, KEY + 3);
  }

  private number(key: number): Int32Array {
    this.last = "";
    const image = this.begin(NUMERIC, 8);
    // Adding 0 turns -0 into 0. NaN has many bit patterns, and an engine may store any of them.
    float[0] = key + 0;
    const nan = Number.isNaN(key);
    image[KEY] = nan ? 0 : floatWords[0];
    image[KEY + 1] = nan ? 0x7ff80000 : floatWords[1];
    return this.finish(image, KEY + 2);
  }

  private bytes(key: Uint8Array): Int32Array {
    if (!isBytes(key)) {
      throw wrongType(`${this.name}: a key`, "a string, a number, a bigint or a Uint8Array", key);
    }
    this.last = "";
    const image = this.begin(BYTES, key.length);
    const end = wordsOf(image[SHAPE]);
    if (end > KEY) image[end - 1] = 0;
    (image === this.scratch ? this.scratchBytes : new Uint8Array(image.buffer)).set(key, KEY * 4);
    return this.finish(image, end);
  }

  private begin(kind: number, length: number): Int32Array {
    if (length > MAX_KEY_LENGTH) checkInteger(`${this.name}: a key's length`, length, 0, MAX_KEY_LENGTH);
    const shape = (length << KIND_BITS) | kind;
    const words = wordsOf(shape);
    const image = words <= this.scratch.length ? this.scratch : this.larger(words);
    image[SHAPE] = shape;
    return image;
  }

  private larger(words: number): Int32Array {
    this.last = "";
    if (words > MAX_SCRATCH_WORDS) return new Int32Array(words);
    this.scratch = new Int32Array(Math.min(words * 2, MAX_SCRATCH_WORDS));
    this.scratchBytes = new Uint8Array(this.scratch.buffer);
    return this.scratch;
  }

  private finish(image: Int32Array, end: number): Int32Array {
    image[HASH] = hashWords(image, SHAPE, end, this.secret[0], this.secret[1]);
    return image;
  }
}

/** A copy of the key of the entry or the image at word `at`. */
export function decodeKey(i32: Int32Array, at: number): MapKey {
  const length = i32[at + SHAPE] >>> KIND_BITS;
  const start = at + KEY;
  const address = i32.byteOffset + start * 4;
  switch (i32[at + SHAPE] & KIND_MASK) {
    case LATIN1:
      return decodeString(new Uint8Array(i32.buffer, address, length));
    case UTF16:
      return decodeString(new Uint16Array(i32.buffer, address, length));
    case BYTES:
      return new Uint8Array(i32.buffer, address, length).slice();
    default:
      floatWords[0] = i32[start];
      floatWords[1] = i32[start + 1];
      if (length !== BIGINT_BYTES) return float[0];
      return i32[start + 2] === 0 ? wide[0] : BigInt.asIntN(64, wide[0]);
  }
}

/** Hashes and encodes keys as a map does. */
export interface KeyCodec {
  /** The key's image, which is good until the next call. It refuses what is not a key. */
  encode(key: MapKey): Int32Array;
  /** Gives the image at word `at`, which any codec may have made, this one's hash, and returns that. */
  rehash(words: Int32Array, at: number): number;
}

/** `name` is for errors. Codecs that have the same `secret`, of two random words, give the same hashes. */
export function createKeyCodec(name: string, secret: Int32Array): KeyCodec {
  return new KeyEncoder(name, Int32Array.of(secret[0], secret[1]));
}
