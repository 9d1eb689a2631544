import type { RawArrays } from "@offheap/pool";
import type { Store } from "@offheap/reusable/layout";
import { BOOL, DATA, FIXED32, FIXED64, INT32, INT64, LENGTH, ROOM, SINT32, SINT64 } from "../codes.js";
import type { Field } from "../schema/plan.js";
import { sizeOf } from "../schema/scalars.js";
import { malformed, type Reader } from "./reader.js";

/** Stores the two halves that came from the wire. */
export function storeNumber({ u8, i32 }: RawArrays, address: number, kind: number, low: number, high: number): void {
  const word = address >>> 2;
  switch (kind) {
    case SINT32:
      i32[word] = (low >>> 1) ^ -(low & 1);
      break;
    case BOOL:
      u8[address] = (low | high) === 0 ? 0 : 1;
      break;
    case INT64:
    case FIXED64:
      i32[word] = low;
      i32[word + 1] = high;
      break;
    case SINT64:
      i32[word] = ((low >>> 1) | (high << 31)) ^ -(low & 1);
      i32[word + 1] = (high >>> 1) ^ -(low & 1);
      break;
    default:
      i32[word] = low;
  }
}

/** Appends the numbers from `start` to `end` to the list at `slot`. */
export function decodePacked(
  reader: Reader,
  store: Store,
  field: Field,
  slot: number,
  start: number,
  end: number,
): void {
  if (field.kind >= FIXED32) decodeFixed(reader, store, field, slot, start, end);
  else if (field.kind <= INT32 && reader.block.u8[end - 1] < 0x80) decodeWords(reader, store, field, slot, start, end);
  else decodeVarints(reader, store, field, slot, start, end);
}

/** Varints of 32 bits, of which the last is whole. One byte or two follows no pattern, so no branch tells them apart. */
export function decodeWords(
  reader: Reader,
  store: Store,
  field: Field,
  slot: number,
  start: number,
  end: number,
): void {
  const { view } = reader.block;
  const list = slot >>> 2;
  let { i32 } = store.raw();
  const length = i32[list + LENGTH];
  if (end - start > i32[list + ROOM] - length) {
    const count = length + countVarints(reader, start, end);
    if (count > i32[list + ROOM]) {
      field.layout.reserve(store, slot, count);
      ({ i32 } = store.raw());
    }
  }

  const first = i32[list + DATA] >>> 2;
  let next = (first + length) | 0;
  for (let at = start | 0; at < end; next = (next + 1) | 0) {
    const bits = view.getInt32(at, true);
    if ((bits & 0x8080) !== 0x8080) {
      const long = (bits << 24) >> 31;
      i32[next] = (bits & 0x7f) | ((bits >> 1) & 0x3f80 & long);
      at = (at + 1 - long) | 0;
      // Each load waits for the one before it, so the next number is taken from this one too.
      const rest = bits >> (8 + (long & 8));
      if (at >= end || (rest & 0x8080) === 0x8080) continue;
      const nextLong = (rest << 24) >> 31;
      next = (next + 1) | 0;
      i32[next] = (rest & 0x7f) | ((rest >> 1) & 0x3f80 & nextLong);
      at = (at + 1 - nextLong) | 0;
    } else if ((bits & 0x800000) === 0) {
      i32[next] = (bits & 0x7f) | ((bits >> 1) & 0x3f80) | ((bits >> 2) & 0x1fc000);
      at = (at + 3) | 0;
    } else {
      at = reader.varint(field, at, end) | 0;
      i32[next] = reader.low;
    }
  }
  i32[list + LENGTH] = next - first;
}

/** The bytes that end a varint. */
function countVarints({ block: { u8, view } }: Reader, start: number, end: number): number {
  let count = end - start;
  let at = start;
  // The product adds up the four top bits.
  for (; at + 4 <= end; at += 4) count -= Math.imul((view.getInt32(at, true) >>> 7) & 0x01010101, 0x01010101) >>> 24;
  for (; at < end; at++) count -= u8[at] >> 7;
  return count;
}

function decodeVarints(reader: Reader, store: Store, field: Field, slot: number, start: number, end: number): void {
  const { kind } = field;
  const size = sizeOf(kind);
  let address = extend(store, field, slot, countVarints(reader, start, end));
  const raw = store.raw();
  // Each varint that is not refused ends with one of the bytes counted.
  for (let at = start; at < end; address += size) {
    at = reader.varint(field, at, end);
    storeNumber(raw, address, kind, reader.low, reader.high);
  }
}

function decodeFixed(reader: Reader, store: Store, field: Field, slot: number, start: number, end: number): void {
  const size = sizeOf(field.kind);
  if ((end - start) % size !== 0) {
    throw malformed(field, start, `its ${end - start} packed bytes are not a whole number of ${size}-byte values`);
  }
  let word = extend(store, field, slot, (end - start) / size) >>> 2;
  const { i32 } = store.raw();
  const { view } = reader.block;
  for (let at = start; at < end; at += 4) i32[word++] = view.getInt32(at, true);
}

/** Lengthens a list by `count` items, and returns the address of the first. */
function extend(store: Store, field: Field, slot: number, count: number): number {
  const length = store.raw().u32[(slot >>> 2) + LENGTH];
  const data = field.layout.reserve(store, slot, length + count);
  store.raw().u32[(slot >>> 2) + LENGTH] = length + count;
  return data + length * sizeOf(field.kind);
}
