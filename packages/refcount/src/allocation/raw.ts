import { checkInteger, checkStackRoom, type Handle, type OffheapError } from "@offheap/pool";
import { noteAlloc, noteFree } from "@offheap/pool/debug";
import type { Blocks } from "../blocks/blocks.js";
import { blockError } from "../blocks/errors.js";
import { EMPTY, HEADER_BYTES, LEAF, META, WEAK } from "../blocks/header.js";
import { collectAndRetry, collectCycles } from "../destruction/cycles.js";
import type { Destroyer } from "../destruction/destroyer.js";

function blockBytes(bytes: number): number {
  return Math.min(HEADER_BYTES + (checkInteger("A block's size", bytes) || 1), 2 ** 32);
}

function begin(blocks: Blocks, block: number, bytes: number): number {
  const handle = blocks.addHeader(block, bytes === 0 ? LEAF | EMPTY : LEAF);
  if (handle === 0) return 0;
  blocks.begin(handle);
  if (DEBUG) noteAlloc(blocks.memory, handle, bytes, "bytes");
  return handle;
}

export function tryAllocRaw(destroyer: Destroyer, bytes: number): number {
  const { blocks } = destroyer;
  const size = blockBytes(bytes);
  const block = blocks.heap.tryAlloc(size);
  return block !== 0 ? begin(blocks, block, bytes) : retryRaw(destroyer, size, bytes);
}

function retryRaw(destroyer: Destroyer, size: number, bytes: number): number {
  const { blocks } = destroyer;
  return collectAndRetry(destroyer, [], () => begin(blocks, blocks.heap.tryAlloc(size), bytes));
}

export function allocRaw(destroyer: Destroyer, bytes: number): number {
  const handle = tryAllocRaw(destroyer, bytes);
  if (handle === 0) throw destroyer.blocks.full(bytes);
  return handle;
}

export function sizeOf(blocks: Blocks, handle: number): number {
  blocks.countAt(handle);
  const { struct } = blocks.typeOf(handle);
  if (blocks.memory.raw().i32[(handle >>> 2) + META] & EMPTY) return 0;
  return struct === undefined || struct.tail ? blocks.sizeOf(handle) : struct.size;
}

function checkResizable(blocks: Blocks, handle: number): void {
  const count = blocks.memory.raw().i32[blocks.countAt(handle)];
  const { struct } = blocks.typeOf(handle);
  const refusal = (what: string): Error => blockError(blocks.name, "ERR_INVALID_HANDLE", handle, what);
  if (struct !== undefined) throw refusal(`is a ${struct.name}. Only raw blocks resize`);
  if (count !== 1) throw refusal(`has ${count} owners, and realloc needs one. Copy it instead`);
}

function resize(blocks: Blocks, handle: number, bytes: number): number {
  const { memory, heap } = blocks;
  checkResizable(blocks, handle);
  const meta = memory.raw().i32[(handle >>> 2) + META];
  const size = blockBytes(bytes);
  if (meta & WEAK) checkStackRoom();
  // It is not live while the heap may move it, so an overflow of the call stack cannot leave a live handle to free bytes.
  const { bits } = blocks.handles;
  bits[handle >>> 8] &= ~(1 << (handle >>> 3));
  blocks.live--;
  let block: number;
  try {
    block = heap.realloc((handle - HEADER_BYTES) as Handle<"bytes">, size);
  } catch (error) {
    bits[handle >>> 8] |= 1 << (handle >>> 3);
    blocks.live++;
    throw error;
  }
  if (meta & WEAK) memory.expire(handle);
  // The one byte of a block that had shrunk to none holds old data.
  if (meta & EMPTY) memory.raw().u8[block + HEADER_BYTES] = 0;
  if (DEBUG) noteFree(memory, handle);
  return begin(blocks, block, bytes);
}

export function realloc(destroyer: Destroyer, handle: number, bytes: number): number {
  if (handle === 0) return allocRaw(destroyer, bytes);
  try {
    return resize(destroyer.blocks, handle, bytes);
  } catch (error) {
    if ((error as OffheapError).code !== "ERR_OUT_OF_MEMORY" || destroyer.destroying) throw error;
    // The caller's own reference keeps the block through this.
    collectCycles(destroyer);
    return resize(destroyer.blocks, handle, bytes);
  }
}
