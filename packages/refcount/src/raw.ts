import { checkInteger, type Handle } from "@offheap/pool";
import { noteAlloc } from "@offheap/pool/debug";
import type { Counts } from "./counts.js";
import { EMPTY, HEADER_BYTES, LEAF, META, WEAK } from "./header.js";

function blockBytes(bytes: number): number {
  return Math.min(HEADER_BYTES + (checkInteger("A block's size", bytes) || 1), 2 ** 32);
}

function begin(counts: Counts, block: number, bytes: number): number {
  const handle = counts.stamp(block, bytes === 0 ? LEAF | EMPTY : LEAF);
  if (handle === 0) return 0;
  counts.begin(handle);
  if (DEBUG) noteAlloc(counts.memory, handle, bytes, "bytes");
  return handle;
}

export function allocRaw(counts: Counts, bytes: number, how: "alloc" | "tryAlloc"): number {
  return begin(counts, counts.stores.heap[how](blockBytes(bytes)), bytes);
}

export function sizeOf(counts: Counts, handle: number): number {
  counts.countAt(handle);
  const { struct } = counts.typeOf(handle);
  if (counts.memory.raw().i32[(handle >>> 2) + META] & EMPTY) return 0;
  if (struct === undefined) return counts.stores.heap.sizeOf((handle - HEADER_BYTES) as Handle) - HEADER_BYTES;
  return struct.tail
    ? struct.sizeWith(counts.memory.raw().u32[(handle + struct.tail.lengthOffset) >>> 2])
    : struct.size;
}

export function realloc(counts: Counts, handle: number, bytes: number): number {
  if (handle === 0) return allocRaw(counts, bytes, "alloc");
  const { memory, stores } = counts;
  const count = memory.raw().i32[counts.countAt(handle)];
  const { struct } = counts.typeOf(handle);
  if (struct !== undefined)
    throw counts.error("ERR_INVALID_HANDLE", handle, `is a ${struct.name}. Only raw blocks resize`);
  if (count !== 1) {
    throw counts.error("ERR_INVALID_HANDLE", handle, `has ${count} owners, and realloc needs one. Copy it instead`);
  }

  const meta = memory.raw().i32[(handle >>> 2) + META];
  const block = stores.heap.realloc((handle - HEADER_BYTES) as Handle<"bytes">, blockBytes(bytes));
  if (meta & WEAK) memory.expire(handle);
  // The one byte of a block that had shrunk to none holds old data.
  if (meta & EMPTY) memory.raw().u8[block + HEADER_BYTES] = 0;
  counts.end(handle);
  return begin(counts, block, bytes);
}
