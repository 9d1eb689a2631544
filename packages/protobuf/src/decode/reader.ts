import { MAX_VARINT_BYTES, WIRE_32, WIRE_64, WIRE_END, WIRE_LENGTH, WIRE_START, WIRE_VARINT } from "../codes.js";
import type { Block } from "../wire/block.js";
import { Scratch } from "../wire/scratch.js";
import { closingOf } from "../wire/tags.js";

/** Zeros after the input. They end any varint, and let a whole word be read at any byte. */
const PADDING = 4;

/** What an error names: a field, or else its message. */
export interface Place {
  readonly name: string;
}

export function malformed(place: Place, offset: number, cause: string): TypeError {
  return new TypeError(`Cannot decode ${place.name} at byte ${offset}: ${cause}`);
}

/**
 * Reads the wire format from a copy of the input, which therefore may be anywhere, even in the message that it replaces.
 * A method takes a position and the `end` of what encloses it, and returns the position after what it has read.
 */
export class Reader {
  private readonly scratch = new Scratch();
  block: Block = this.scratch.take(0);
  maxDepth = 0;
  /** The two halves of the number last read. */
  low = 0;
  high = 0;

  open(bytes: Uint8Array, maxDepth: number): void {
    const { length } = bytes;
    this.block = this.scratch.take(length + PADDING);
    this.block.u8.set(bytes);
    this.block.view.setInt32(length, 0);
    this.maxDepth = maxDepth;
  }

  close(): void {
    this.block = this.scratch.take(0);
  }

  varint(place: Place, start: number, end: number): number {
    const { u8 } = this.block;
    let at = start;
    let low = 0;
    let high = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = u8[at++];
      if (shift < 32) low |= (byte & 0x7f) << shift;
      if (shift === 28) high = (byte & 0x7f) >> 4;
      else if (shift > 28) high |= (byte & 0x7f) << (shift - 32);
      if (byte < 0x80 || at - start > MAX_VARINT_BYTES) break;
    }
    if (at > end || at - start > MAX_VARINT_BYTES) throw badVarint(place, start, end);
    this.low = low;
    this.high = high;
    return at;
  }

  /** Of 4 or 8 bytes. */
  fixed(place: Place, at: number, end: number, bytes: number): number {
    if (bytes > end - at) throw malformed(place, at, `a number of ${bytes} bytes is truncated`);
    const { view } = this.block;
    this.low = view.getInt32(at, true);
    if (bytes === 8) this.high = view.getInt32(at + 4, true);
    return at + bytes;
  }

  /** Reads into `low` a length that fits before `end`. */
  length(place: Place, start: number, end: number): number {
    const at = this.varint(place, start, end);
    if (this.high !== 0 || this.low < 0 || this.low > end - at) throw this.tooLong(place, start, end - at);
    return at;
  }

  /** Reads a tag into `low`. */
  tag(place: Place, start: number, end: number): number {
    const at = this.varint(place, start, end);
    if (this.high !== 0 || at - start > 5) throw malformed(place, start, "a tag has more than 32 bits");
    return at;
  }

  /** Passes the value of a field that the schema lacks, whose tag runs from `start` to `at`. */
  skip(place: Place, tag: number, start: number, at: number, end: number, depth: number): number {
    if (tag >>> 3 === 0) throw malformed(place, start, "a tag has the field number 0");
    switch (tag & 7) {
      case WIRE_VARINT:
        return this.varint(place, at, end);
      case WIRE_32:
        return this.fixed(place, at, end, 4);
      case WIRE_64:
        return this.fixed(place, at, end, 8);
      case WIRE_LENGTH:
        return this.length(place, at, end) + this.low;
      case WIRE_START:
        return this.skipGroup(place, tag, at, end, depth + 1);
      case WIRE_END:
        throw malformed(place, start, `a tag ends group ${tag >>> 3}, which is not the one that is open`);
      default:
        throw malformed(place, start, `field ${tag >>> 3} has wire type ${tag & 7}, which does not exist`);
    }
  }

  tooDeep(place: Place, at: number): RangeError {
    return new RangeError(malformed(place, at, `messages nest more than ${this.maxDepth} deep (maxDepth)`).message);
  }

  private skipGroup(place: Place, opening: number, first: number, end: number, depth: number): number {
    if (depth > this.maxDepth) throw this.tooDeep(place, first);
    for (let start = first; start < end; ) {
      const at = this.tag(place, start, end);
      if (this.low === closingOf(opening)) return at;
      start = this.skip(place, this.low, start, at, end, depth);
    }
    throw unclosed(place, opening, end);
  }

  private tooLong(place: Place, start: number, left: number): Error {
    const length = (BigInt(this.high >>> 0) << 32n) + BigInt(this.low >>> 0);
    return malformed(place, start, `its length is ${length}, but it is truncated after ${left} bytes`);
  }
}

export function unclosed(place: Place, tag: number, end: number): Error {
  return malformed(place, end, `group ${tag >>> 3} is truncated: it has no end tag`);
}

function badVarint(place: Place, start: number, end: number): Error {
  const cause = end - start < MAX_VARINT_BYTES ? "is truncated" : `is longer than ${MAX_VARINT_BYTES} bytes`;
  return malformed(place, start, `a varint ${cause}`);
}
