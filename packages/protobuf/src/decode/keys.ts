import type { RawArrays } from "@offheap/pool";
import { BYTES, DATA, LENGTH } from "../codes.js";
import type { Field } from "../schema/plan.js";
import { sizeOf } from "../schema/scalars.js";
import type { Block } from "../wire/block.js";
import { Scratch } from "../wire/scratch.js";

// One chained hash table serves all the maps of an input, since a map may be continued much later, when its
// message occurs a second time. Row n holds the nth record, and the head of the nth chain. Links are row offsets plus 1.
const MAP = 0;
const INDEX = 1;
const HASH = 2;
const NEXT = 3;
const HEAD = 4;
const ROW = 5;
const FIRST_ROWS = 16;

/** Removes duplicate keys from maps while they are decoded. */
export class Keys {
  private readonly scratch = new Scratch();
  private block: Block | undefined = undefined;
  private count = 0;
  private rows = 0;
  // These two are random, so that input cannot be made to put all its keys on one chain.
  private readonly seed = (Math.random() * 2 ** 32) | 0;
  private readonly factor = (Math.random() * 2 ** 32) | 0x40000001;

  reset(): void {
    this.block = undefined;
    this.count = this.rows = 0;
  }

  /** If the last entry of the list at `slot` has an earlier one's key, it takes that one's place. */
  replaceDuplicate(raw: RawArrays, slot: number, key: Field): void {
    if (this.count === this.rows) this.grow();
    const table = (this.block as Block).i32;
    const { u32 } = raw;
    const map = slot >>> 2;
    const entries = u32[map + DATA] >>> 2;
    const last = u32[map + LENGTH] - 1;
    const entry = u32[entries + last];
    const hash = this.hash(raw, map, entry, key);

    for (let link = table[(hash & (this.rows - 1)) * ROW + HEAD]; link !== 0; link = table[link - 1 + NEXT]) {
      const row = link - 1;
      if (table[row + HASH] !== hash || table[row + MAP] !== map) continue;
      const index = table[row + INDEX];
      const other = u32[entries + index];
      if (index < last && haveSameKey(raw, entry, other, key)) {
        u32[entries + index] = entry;
        u32[entries + last] = other;
        u32[map + LENGTH] = last;
        return;
      }
      // A oneof that changes its case empties the maps in it, and their records stay behind.
      if (index >= last || this.hash(raw, map, other, key) !== hash) {
        table[row + INDEX] = last;
        return;
      }
    }
    const row = this.count++ * ROW;
    table[row + MAP] = map;
    table[row + INDEX] = last;
    table[row + HASH] = hash;
    this.link(table, row);
  }

  private hash({ u8, u32 }: RawArrays, map: number, entry: number, key: Field): number {
    const { factor } = this;
    const start = keyStart(u32, entry, key);
    const length = keyLength(u32, entry, key);
    let hash = mix(this.seed ^ map, factor);
    for (let index = 0; index < length; index++) hash = mix(hash ^ u8[start + index], factor);
    return mix(hash ^ length, 0x2c1b3c6d) >> 1;
  }

  private link(table: Int32Array, row: number): void {
    const head = (table[row + HASH] & (this.rows - 1)) * ROW + HEAD;
    table[row + NEXT] = table[head];
    table[head] = row + 1;
  }

  private grow(): void {
    const old = this.block;
    this.rows = Math.max(FIRST_ROWS, this.rows * 2);
    this.block = this.scratch.take(this.rows * ROW * 4);
    const table = this.block.i32;
    if (old !== undefined && old !== this.block) for (let at = 0; at < this.count * ROW; at++) table[at] = old.i32[at];
    for (let row = 0; row < this.rows; row++) table[row * ROW + HEAD] = 0;
    for (let row = 0; row < this.count; row++) this.link(table, row * ROW);
  }
}

function mix(value: number, factor: number): number {
  const product = Math.imul(value, factor);
  return product ^ (product >>> 15);
}

function keyStart(u32: Uint32Array, entry: number, { kind, offset }: Field): number {
  return kind >= BYTES ? u32[((entry + offset) >>> 2) + DATA] : entry + offset;
}

function keyLength(u32: Uint32Array, entry: number, { kind, offset }: Field): number {
  return kind >= BYTES ? u32[((entry + offset) >>> 2) + LENGTH] : sizeOf(kind);
}

function haveSameKey({ u8, u32 }: RawArrays, entry: number, other: number, key: Field): boolean {
  const length = keyLength(u32, entry, key);
  if (length !== keyLength(u32, other, key)) return false;
  const start = keyStart(u32, entry, key);
  const otherStart = keyStart(u32, other, key);
  for (let index = 0; index < length; index++) if (u8[start + index] !== u8[otherStart + index]) return false;
  return true;
}
