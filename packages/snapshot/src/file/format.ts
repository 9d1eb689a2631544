import { OffheapError, wrongType } from "@offheap/pool";

// docs/snapshot-format.md describes the file. It is a header, and then frames of words:
//
//     | magic: 8 bytes | version | CRC |     | length | payload | CRC | ... | 0 | CRC |
//
// Each CRC is of all the bytes before it but the other CRCs, so no frame can be changed, dropped or moved.

export const MAGIC: Uint8Array = /* @__PURE__ */ Uint8Array.of(0x89, 0x4f, 0x46, 0x46, 0x48, 0x50, 0x0d, 0x0a);
export const VERSION = 1;
export const HEADER_WORDS = 4;
export const FRAME_WORDS = 262144;
/** It follows what each part writes, so a part that reads more or less than that is found out. */
export const PART_END = 0x2e444e45;
/** Up to this many words, a loop copies faster than a call. */
const FEW_WORDS = 24;

export function checkWords(array: Int32Array, start: number, count: number): void {
  if (array?.BYTES_PER_ELEMENT !== 4 || array instanceof Float32Array) throw wrongType("words", "an Int32Array", array);
  if (start === start >>> 0 && count === count >>> 0 && start + count <= array.length) return;
  throw new RangeError(`${count} words from ${start} on are not whole words of an array of ${array.length}.`);
}

export function copyWords(source: Int32Array, from: number, target: Int32Array, to: number, count: number): void {
  if (count > FEW_WORDS) target.set(source.subarray(from, from + count), to);
  else for (let word = 0; word < count; word++) target[to + word] = source[from + word];
}

export function snapshotError(path: string, what: string): OffheapError {
  return new OffheapError("ERR_SNAPSHOT", `${path}: ${what}.`);
}
