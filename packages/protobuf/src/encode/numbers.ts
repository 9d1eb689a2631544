import type { RawArrays } from "@offheap/pool";
import { BATCH, BOOL, FIXED32, FIXED64, INT32, INT64, MAX_VARINT_BYTES, SINT32, SINT64, UINT32 } from "../codes.js";
import { sizeOf } from "../schema/scalars.js";
import { shortVarint, type Writer } from "./writer.js";

export function encodeNumber(writer: Writer, { u8, i32 }: RawArrays, kind: number, address: number): void {
  const word = address >>> 2;
  const low = i32[word];
  switch (kind) {
    case UINT32:
      writer.varint32(low);
      break;
    case INT32:
      if (low >= 0) writer.varint32(low);
      else writer.varint64(low, -1);
      break;
    case SINT32:
      writer.varint32((low << 1) ^ (low >> 31));
      break;
    case BOOL:
      writer.varint32(u8[address] === 0 ? 0 : 1);
      break;
    case INT64:
      writer.varint64(low, i32[word + 1]);
      break;
    case SINT64: {
      const high = i32[word + 1];
      writer.varint64((low << 1) ^ (high >> 31), ((high << 1) | (low >>> 31)) ^ (high >> 31));
      break;
    }
    case FIXED64:
      writer.fixed32(i32[word + 1]);
      writer.fixed32(low);
      break;
    case FIXED32:
      writer.fixed32(low);
  }
}

/** Writes the `count` numbers at `data`, with nothing between them. */
export function encodePacked(writer: Writer, raw: RawArrays, kind: number, data: number, count: number): void {
  for (let end = count; end > 0; end -= BATCH) {
    const start = end > BATCH ? end - BATCH : 0;
    writer.reserve((end - start) * MAX_VARINT_BYTES);
    if (kind <= INT32) encodeWords(writer, raw.i32, kind, ((data >>> 2) + start) | 0, ((data >>> 2) + end) | 0);
    else
      for (let index = end - 1; index >= start; index--) encodeNumber(writer, raw, kind, data + index * sizeOf(kind));
  }
}

/** The caller has reserved room for each at its longest. */
export function encodeWords(writer: Writer, i32: Int32Array, kind: number, first: number, end: number): void {
  const { view } = writer.block;
  let at = writer.at | 0;
  for (let word = (end - 1) | 0; word >= first; word = (word - 1) | 0) {
    const value = i32[word];
    if (value >>> 14 === 0) {
      // One byte or two follows no pattern, so no branch tells them apart. The byte before a single one is spoilt.
      const long = (127 - value) >> 31;
      view.setUint16(
        (at - 2) | 0,
        ((((value << 1) & 0x7f00) | (value & 0x7f) | 0x80) & long) | ((value << 8) & ~long),
        true,
      );
      at = (at - 1 + long) | 0;
    } else if (value >>> 28 === 0) {
      at = shortVarint(view, at, value);
    } else {
      writer.at = at;
      writer.varint64(value, kind === INT32 ? value >> 31 : 0);
      at = writer.at | 0;
    }
  }
  writer.at = at;
}
