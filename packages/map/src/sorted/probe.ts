import type { RawArrays } from "@offheap/pool";
import { AT, BLOCK, BYTES, DISTANCE, LENGTH, LENGTH_MASK, ORDERS, TIES, VALUES } from "./layout.js";

const NO_WORDS = /* @__PURE__ */ new Uint32Array(0);

/** A place in the order of the pairs. It is outside the memory, so it outlasts any change to the tree. */
export class Probe {
  order = 0.5;
  /** A bigint's tie. */
  distance = 0;
  /** A string's or an array's bytes, as its block has them. */
  words: Uint32Array = NO_WORDS;
  length = 0;
  value = 0;
  side = AT;
  private readonly tie: number;
  private readonly ordersValues: boolean;

  constructor(tie: number, ordersValues: boolean) {
    this.tie = tie;
    this.ordersValues = ordersValues;
  }

  /** Makes `words` hold that many, and returns it. */
  reserve(count: number): Uint32Array {
    if (this.words.length < count) this.words = new Uint32Array(2 * count + 8);
    return this.words;
  }

  /** Puts it before or after every pair. */
  toEnd(side: number): void {
    this.order = side * Number.POSITIVE_INFINITY;
    this.side = side;
  }

  /** Puts it on a slot's pair. The caller has checked the slot's block. */
  load({ f64, i32, u32 }: RawArrays, node: number, slot: number): void {
    this.order = f64[((node + ORDERS) >> 1) + slot];
    this.value = u32[node + VALUES + slot];
    this.side = AT;
    if (this.tie === DISTANCE) this.distance = i32[node + TIES + slot];
    else if (this.tie === BLOCK) this.loadBlock(u32, i32[node + TIES + slot]);
  }

  /** Above 0 if it comes after the slot's pair, below 0 if before, and 0 if it is on it. */
  compare(raw: RawArrays, node: number, slot: number): number {
    const order = raw.f64[((node + ORDERS) >> 1) + slot];
    return this.order === order ? this.breakTie(raw, node, slot) : this.order > order ? 1 : -1;
  }

  /** `compare`, for a slot that has the same order. */
  breakTie({ i32, u32 }: RawArrays, node: number, slot: number): number {
    let difference = 0;
    if (this.tie === DISTANCE) difference = this.distance - i32[node + TIES + slot];
    else if (this.tie === BLOCK) difference = this.compareBlock(u32, i32[node + TIES + slot]);
    return difference || this.side || (this.ordersValues ? Math.sign(this.value - u32[node + VALUES + slot]) : 0);
  }

  /** Bytes past a key's end are zero, so of two keys that agree as far as both go, the shorter is first. */
  compareBlock(u32: Uint32Array, block: number): number {
    const { words, length } = this;
    const other = u32[block + LENGTH] & LENGTH_MASK;
    const end = (Math.min(length, other) + 3) >>> 2;
    for (let word = 1; word < end; word++) {
      if (words[word] !== u32[block + BYTES + word]) return words[word] > u32[block + BYTES + word] ? 1 : -1;
    }
    return Math.sign(length - other);
  }

  private loadBlock(u32: Uint32Array, block: number): void {
    this.length = u32[block + LENGTH] & LENGTH_MASK;
    const count = (this.length + 3) >>> 2;
    const words = this.reserve(count);
    for (let word = 0; word < count; word++) words[word] = u32[block + BYTES + word];
  }
}
