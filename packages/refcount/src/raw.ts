import { checkInteger, type Handle } from "@offheap/pool";
import { noteAlloc } from "@offheap/pool/debug";
import type { Counts } from "./counts.js";
import { HEADER_BYTES, LEAF, META, WEAK } from "./header.js";

// An empty raw block's handle would lie just past its block, so every raw block has a byte more than it asks for.
const OVERHEAD = HEADER_BYTES + 1;

function blockBytes(bytes: number): number {
  return Math.min(checkInteger("A block's size", bytes) + OVERHEAD, 2 ** 32);
}

function begin(counts: Counts, block: number, bytes: number): number {
  if (block === 0) return 0;
  counts.begin(block + HEADER_BYTES, LEAF);
  if (DEBUG) noteAlloc(counts.memory, block + HEADER_BYTES, bytes, "bytes");
  return block + HEADER_BYTES;
}

export function allocRaw(counts: Counts, bytes: number, how: "alloc" | "tryAlloc"): number {
  return begin(counts, counts.stores.heap[how](blockBytes(bytes)), bytes);
}

export function sizeOf(counts: Counts, handle: number): number {
  counts.countAt(handle);
  const { struct } = counts.typeOf(handle);
  if (struct === undefined) return counts.stores.heap.sizeOf((handle - HEADER_BYTES) as Handle) - OVERHEAD;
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

  const old = sizeOf(counts, handle);
  const weak = memory.raw().i32[(handle >>> 2) + META] & WEAK;
  const block = stores.heap.realloc((handle - HEADER_BYTES) as Handle<"bytes">, blockBytes(bytes));
  if (weak) memory.expire(handle);
  // The spare byte of a block that has shrunk holds old data, which growing again must not show.
  memory.raw().u8[block + HEADER_BYTES + Math.min(old, bytes)] = 0;
  counts.end(handle);
  return begin(counts, block, bytes);
}
