import { isBytes, wrongType, wrongValue } from "@offheap/pool";
import type { MapKey } from "../api.js";
import { checkBigInt, decodeString } from "../keys/kinds.js";
import type { KeyType } from "./api.js";
import { BLOCK, DISTANCE, NO_TIE } from "./layout.js";
import type { Probe } from "./probe.js";

/** In code units or bytes. */
const MAX_LENGTH = 2 ** 20;

/** How keys of one type become probes, and come back. */
export interface KeyOrder {
  readonly keyType: KeyType;
  readonly tie: number;
  /** It refuses a key of another type. `name` is the map's. */
  encode(name: string, key: unknown, probe: Probe): void;
  decode(probe: Probe): MapKey;
}

/** Empties the probe for a key of that length, which takes up to `widest` bytes for each of its units. */
function begin(name: string, probe: Probe, length: number, widest: number): void {
  if (length > MAX_LENGTH) throw wrongValue(`${name}: a key's length`, `at most ${MAX_LENGTH}`, length);
  const words = probe.reserve(2 + ((length * widest) >> 2));
  words[0] = words[1] = probe.length = 0;
}

function append(probe: Probe, byte: number): void {
  const at = probe.length++;
  const shifted = byte << (24 - 8 * (at & 3));
  probe.words[at >> 2] = (at & 3) === 0 ? shifted : probe.words[at >> 2] | shifted;
}

/** The order is the first six bytes, which a double holds exactly. */
export function finish(probe: Probe): void {
  probe.order = probe.words[0] * 65536 + (probe.words[1] >>> 16);
}

function byteAt({ words }: Probe, at: number): number {
  return (words[at >> 2] >>> (24 - 8 * (at & 3))) & 255;
}

/** Up to this many bytes, a key is decoded through a plain array, which engines turn into a string fastest. */
const SHORT_BYTES = 256;

export const KEY_ORDERS: Record<KeyType, KeyOrder> = {
  number: {
    keyType: "number",
    tie: NO_TIE,
    encode(name, key, probe) {
      if (typeof key !== "number" || Number.isNaN(key))
        throw wrongValue(
          `${name}: a key`,
          typeof key === "number" ? "a number other than NaN" : "a number, unless keyType says otherwise",
          key,
        );
      // Adding 0 turns -0 into 0.
      probe.order = key + 0;
    },
    decode: (probe) => probe.order,
  },

  bigint: {
    keyType: "bigint",
    tie: DISTANCE,
    encode(name, key, probe) {
      probe.order = Number(checkBigInt(name, key));
      probe.distance = Math.abs(probe.order) < 2 ** 53 ? 0 : Number((key as bigint) - BigInt(probe.order));
    },
    decode: (probe) => BigInt(probe.order) + BigInt(probe.distance),
  },

  // A code unit takes one byte below 0x80, two below 0x4000, and else three. Unlike UTF-8, these bytes sort as `<` does.
  string: {
    keyType: "string",
    tie: BLOCK,
    encode(name, key, probe) {
      if (typeof key !== "string") throw wrongType(`${name}: a key`, "a string", key);
      begin(name, probe, key.length, 3);
      for (let i = 0; i < key.length; i++) {
        const unit = key.charCodeAt(i);
        if (unit >= 0x4000) append(probe, 0xc0);
        if (unit >= 0x80) append(probe, unit >= 0x4000 ? unit >> 8 : 0x80 | (unit >> 8));
        append(probe, unit & 255);
      }
      finish(probe);
    },
    decode(probe) {
      const units: number[] | Uint16Array = probe.length <= SHORT_BYTES ? [] : new Uint16Array(probe.length);
      let count = 0;
      for (let at = 0; at < probe.length; ) {
        const lead = byteAt(probe, at++);
        const high = lead === 0xc0 ? byteAt(probe, at++) : lead & 0x3f;
        units[count++] = lead < 0x80 ? lead : (high << 8) | byteAt(probe, at++);
      }
      return Array.isArray(units) ? String.fromCharCode(...units) : decodeString(units.subarray(0, count));
    },
  },

  bytes: {
    keyType: "bytes",
    tie: BLOCK,
    encode(name, key, probe) {
      if (!isBytes(key)) throw wrongType(`${name}: a key`, "a Uint8Array", key);
      begin(name, probe, key.length, 1);
      for (let i = 0; i < key.length; i++) append(probe, key[i]);
      finish(probe);
    },
    decode(probe) {
      const key = new Uint8Array(probe.length);
      for (let at = 0; at < key.length; at++) key[at] = byteAt(probe, at);
      return key;
    },
  },
};
