import type { RawArrays } from "@offheap/pool";
import { MAX_BYTES, RECORD_BYTES } from "../codes.js";
import type { Block } from "../wire/block.js";
import { Scratch } from "../wire/scratch.js";

/**
 * Writes a number below 2 ** 28 so that it ends at `end`, and returns its start. It spoils up to 3 bytes before that.
 * The lengths of numbers follow no pattern, so it has no branch.
 */
export function shortVarint(view: DataView, end: number, value: number): number {
  const spread = (value & 0x7f) | ((value << 1) & 0x7f00) | ((value << 2) & 0x7f0000) | ((value << 3) & 0x7f000000);
  const unused = Math.clz32(spread | 1) & 24;
  view.setInt32((end - 4) | 0, (spread << unused) | 0x808080, true);
  return (end - 4 + (unused >> 3)) | 0;
}

/**
 * Writes the wire format backwards, from the end of a block. A nested message's length is then known by the time that
 * it is written, so one pass is enough. Every write needs a `reserve` before it.
 */
export class Writer {
  private readonly scratch = new Scratch();
  block: Block = this.scratch.take(0);
  /** Where what has been written starts. */
  at = this.block.size;

  get length(): number {
    return this.block.size - this.at;
  }

  reset(): void {
    this.block = this.scratch.take(0);
    this.at = this.block.size;
  }

  reserve(bytes: number): void {
    if (bytes > this.at) this.grow(bytes);
  }

  /** Takes the bits as unsigned. */
  varint32(value: number): void {
    if (value >>> 7 === 0) this.block.u8[--this.at] = value;
    else if (value >>> 28 === 0) this.at = shortVarint(this.block.view, this.at, value);
    else this.varint64(value, 0);
  }

  varint64(lowBits: number, highBits: number): void {
    const bits = highBits === 0 ? 32 - Math.clz32(lowBits | 1) : 64 - Math.clz32(highBits);
    const { u8 } = this.block;
    const last = this.at - 1;
    let low = lowBits;
    let high = highBits;
    this.at -= ((bits + 6) / 7) | 0;
    for (let at = this.at; at < last; at++) {
      u8[at] = low | 0x80;
      low = (low >>> 7) | (high << 25);
      high >>>= 7;
    }
    u8[last] = low;
  }

  /** A tag, and a varint after it. It needs no `reserve`. */
  record(tag: number, value: number): void {
    this.reserve(RECORD_BYTES);
    if ((tag | value) >>> 7 === 0) {
      this.at -= 2;
      this.block.view.setUint16(this.at, tag | (value << 8), true);
    } else {
      this.varint32(value);
      this.varint32(tag);
    }
  }

  fixed32(bits: number): void {
    this.at -= 4;
    this.block.view.setInt32(this.at, bits, true);
  }

  /** Copies from an address that is a multiple of 4. Returns whether all of it is ASCII. */
  bytes({ u8, i32 }: RawArrays, address: number, length: number): boolean {
    this.at -= length;
    const { at, block } = this;
    const { view } = block;
    const first = address >>> 2;
    const words = length >>> 2;
    let seen = 0;
    for (let index = 0; index < words; index++) {
      const bits = i32[first + index];
      view.setInt32(at + index * 4, bits, true);
      seen |= bits;
    }
    for (let index = words * 4; index < length; index++) {
      block.u8[at + index] = u8[address + index];
      seen |= u8[address + index];
    }
    return (seen & 0x80808080) === 0;
  }

  private grow(bytes: number): void {
    const { block: old, at, length } = this;
    if (length + bytes > MAX_BYTES) throw new RangeError("Cannot encode a message of 2 GiB, which is protobuf's limit");
    this.block = this.scratch.take(Math.min(Math.max(length + bytes, old.size * 2), MAX_BYTES));
    this.at = this.block.size - length;
    old.copyTo(this.block.u8, this.at, at, length);
  }
}
