import type { RawArrays } from "@offheap/pool";
import type { Store } from "@offheap/reusable/layout";
import { BOOL, DATA, FIXED32, FIXED64, INT32, INT64, LENGTH, ROOM, SINT32, SINT64 } from "./codes.js";
import type { Field } from "./plan.js";
import { malformed, type Reader } from "./reader.js";
import { sizeOf } from "./scalars.js";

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
  if (field.kind <= INT32) decodeWords(reader, store, field, slot, start, end);
  else if (field.kind >= FIXED32) decodeFixed(reader, store, field, slot, start, end);
  else decodeVarints(reader, store, field, slot, start, end);
}

/** The usual case: varints of 32 bits, most of them short, for which the list has room already. */
function decodeWords(reader: Reader, store: Store, field: Field, slot: number, start: number, end: number): void {
  const { u8 } = reader.block;
  const { i32 } = store.raw();
  const list = slot >>> 2;
  const first = i32[list + DATA] >>> 2;
  const limit = (first + i32[list + ROOM]) | 0;
  let next = (first + i32[list + LENGTH]) | 0;
  let at = start;
  while (at < end && next < limit) {
    const low = u8[at];
    if (low < 0x80) {
      i32[next] = low;
      at = (at + 1) | 0;
    } else {
      const high = u8[(at + 1) | 0];
      if (high < 0x80 && ((at + 1) | 0) < end) {
        i32[next] = (low & 0x7f) | (high << 7);
        at = (at + 2) | 0;
      } else {
        at = reader.varint(field, at, end);
        i32[next] = reader.low;
      }
    }
    next = (next + 1) | 0;
  }
  i32[list + LENGTH] = next - first;
  if (at < end) decodeVarints(reader, store, field, slot, at, end);
}

function decodeVarints(reader: Reader, store: Store, field: Field, slot: number, start: number, end: number): void {
  const { u8 } = reader.block;
  let count = 0;
  for (let at = start; at < end; at++) count += (u8[at] >> 7) ^ 1;
  const { kind } = field;
  const size = sizeOf(kind);
  let address = extend(store, field, slot, count);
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
