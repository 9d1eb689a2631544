import type { RawArrays } from "@offheap/pool";
import { DATA, LENGTH } from "../arena/slot.js";
import type { KeyBytes, KeyCodec } from "./keys.js";
import { FEW, HAS_DUPLICATES, INDEXED, MASK, TABLE } from "./layout.js";

// These two are random, so that input cannot be made to put all its keys in one place.
const SEED = /* @__PURE__ */ Math.floor(Math.random() * 2 ** 31);
const FACTOR = /* @__PURE__ */ Math.floor(Math.random() * 2 ** 31) | 0x40000001;

/** The places of a table for that many entries. It is at most two thirds full. */
export function placesFor(entries: number): number {
  return entries <= FEW ? 0 : 2 ** Math.ceil(Math.log2(entries * 1.5));
}

function hashOf({ u8, start, length }: KeyBytes): number {
  let hash = SEED ^ length;
  for (let index = 0; index <= length; index++) {
    hash = Math.imul(hash ^ (index < length ? u8[start + index] : 0), FACTOR);
    hash ^= hash >>> 15;
  }
  return hash;
}

function areSame(a: KeyBytes, b: KeyBytes): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a.u8[a.start + index] !== b.u8[b.start + index]) return false;
  return true;
}

const keyBytes = (): KeyBytes => ({ u8: new Uint8Array(0), start: 0, length: 0 });

/** Finds entries by key. `list` is always a slot's address divided by 4. It runs none of the user's code. */
export class Index {
  private readonly key: KeyCodec;
  private readonly sought = keyBytes();
  private readonly met = keyBytes();

  constructor(key: KeyCodec) {
    this.key = key;
  }

  /** The position of the last entry with this key of the user's, or -1. */
  find(raw: RawArrays, list: number, key: unknown): number {
    const length = raw.u32[list + LENGTH];
    if (length > FEW) this.catchUp(raw, list);
    const sought = this.key.encode(key, this.sought);
    if (length > FEW) return raw.u32[this.placeOf(raw, list, sought, hashOf(sought)) + 1] - 1;
    let position = length - 1;
    while (position >= 0 && !areSame(sought, this.keyAt(raw, list, position, this.met))) position--;
    return position;
  }

  /** Whether an entry may have the key of another. `find` has just been called. */
  mayHaveDuplicates({ u32 }: RawArrays, list: number): boolean {
    return u32[list + LENGTH] <= FEW || (u32[list + MASK] & HAS_DUPLICATES) !== 0;
  }

  /** Whether a later entry has the same key. */
  isHidden(raw: RawArrays, list: number, position: number): boolean {
    const length = raw.u32[list + LENGTH];
    const key = this.keyAt(raw, list, position, this.sought);
    if (length > FEW) return raw.u32[this.placeOf(raw, list, key, hashOf(key)) + 1] - 1 !== position;
    for (let later = position + 1; later < length; later++) {
      if (areSame(key, this.keyAt(raw, list, later, this.met))) return true;
    }
    return false;
  }

  /** Is called before the last entry takes the place of this one. The table covers them all, and no key is there twice. */
  remove(raw: RawArrays, list: number, position: number): void {
    const { u32, i32 } = raw;
    const last = u32[list + LENGTH] - 1;
    const table = u32[list + TABLE] >>> 2;
    const mask = u32[list + MASK];
    let hole = (this.placeOfEntry(raw, list, position) - table) >> 1;
    if (position !== last) u32[this.placeOfEntry(raw, list, last) + 1] = position + 1;
    for (let next = (hole + 1) & mask; u32[table + 2 * next + 1] !== 0; next = (next + 1) & mask) {
      if (((next - i32[table + 2 * next]) & mask) < ((next - hole) & mask)) continue;
      u32[table + 2 * hole] = u32[table + 2 * next];
      u32[table + 2 * hole + 1] = u32[table + 2 * next + 1];
      hole = next;
    }
    u32[table + 2 * hole + 1] = 0;
    u32[list + INDEXED] = last;
  }

  private keyAt(raw: RawArrays, list: number, position: number, into: KeyBytes): KeyBytes {
    return this.key.locate(raw, raw.u32[(raw.u32[list + DATA] >>> 2) + position], into);
  }

  private placeOfEntry(raw: RawArrays, list: number, position: number): number {
    const key = this.keyAt(raw, list, position, this.sought);
    return this.placeOf(raw, list, key, hashOf(key));
  }

  /** The first word of the key's place, or of the empty one where it would go. */
  private placeOf(raw: RawArrays, list: number, key: KeyBytes, hash: number): number {
    const { u32, i32 } = raw;
    const table = u32[list + TABLE] >>> 2;
    const mask = u32[list + MASK] & ~HAS_DUPLICATES;
    for (let place = hash & mask; ; place = (place + 1) & mask) {
      const word = table + 2 * place;
      const position = u32[word + 1] - 1;
      if (position < 0 || (i32[word] === hash && areSame(key, this.keyAt(raw, list, position, this.met)))) return word;
    }
  }

  /** Only as much of the table is used as the length needs, so a small map is quick in a large capacity. */
  private catchUp(raw: RawArrays, list: number): void {
    const { u32, i32 } = raw;
    const length = u32[list + LENGTH];
    if (u32[list + INDEXED] === length) return;
    if (u32[list + INDEXED] === 0 || length * 1.5 > (u32[list + MASK] & ~HAS_DUPLICATES) + 1) {
      const table = u32[list + TABLE] >>> 2;
      u32.fill(0, table, table + 2 * placesFor(length));
      u32[list + MASK] = placesFor(length) - 1;
      u32[list + INDEXED] = 0;
    }
    for (let position = u32[list + INDEXED]; position < length; u32[list + INDEXED] = ++position) {
      const key = this.keyAt(raw, list, position, this.sought);
      const hash = hashOf(key);
      const word = this.placeOf(raw, list, key, hash);
      u32[u32[(u32[list + DATA] >>> 2) + position] >>> 2] = list * 4;
      if (u32[word + 1] !== 0) u32[list + MASK] |= HAS_DUPLICATES;
      i32[word] = hash;
      u32[word + 1] = position + 1;
    }
  }
}
