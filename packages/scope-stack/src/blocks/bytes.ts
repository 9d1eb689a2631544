import { checkAlign, checkInteger, utf8Length, wrongType } from "@offheap/pool";
import { guardBlock, noteAlloc } from "@offheap/pool/debug";
import { type Bump, MIN_ALIGN } from "../scopes/bump.js";
import type { Scopes } from "../scopes/scopes.js";

export const ALIGN = 8;

/** Tells the tools of a block that is ready, and returns it. */
export function noted(scopes: Scopes, block: number, bytes: number, name: string): number {
  if (DEBUG && block !== 0) {
    if (scopes.guarded === block) guardBlock(scopes.memory, block, bytes);
    scopes.guarded = 0;
    noteAlloc(scopes.memory, block, bytes, name);
  }
  return block;
}

export function orFull(scopes: Scopes, block: number, bytes: number): number {
  if (block === 0) throw scopes.bump.full(bytes);
  return block;
}

/** Returns 0 when there is no room. */
export function takeZeroed(scopes: Scopes, bytes: number, align: number): number {
  const block = scopes.take(bytes, align);
  if (block === 0) return 0;
  // The rest of the last word is free, since the next block starts on a word too.
  const { i32 } = scopes.memory.raw();
  const start = block >>> 2;
  const end = start + ((bytes + 3) >>> 2);
  if (bytes > 128) i32.fill(0, start, end);
  else for (let word = start; word < end; word++) i32[word] = 0;
  return block;
}

/** Checks both, and returns the alignment to use. */
function alignmentFor(scopes: Scopes, bytes: number, align: number | undefined): number {
  if (typeof bytes !== "number" || bytes >>> 0 !== bytes) checkInteger("A block's size", bytes);
  return align === undefined ? ALIGN : Math.max(checkAlign(align, scopes.memory.pageSize), MIN_ALIGN);
}

export function allocUnsafe(scopes: Scopes, bytes: number, align: number | undefined): number {
  return noted(scopes, orFull(scopes, scopes.take(bytes, alignmentFor(scopes, bytes, align)), bytes), bytes, "bytes");
}

export function tryAllocBytes(scopes: Scopes, bytes: number, align: number | undefined): number {
  const block = takeZeroed(scopes, bytes, alignmentFor(scopes, bytes, align));
  return DEBUG ? noted(scopes, block, bytes, "bytes") : block;
}

/**
 * The stack's `alloc`. A small block comes from bytes that were zeroed ahead, which leaves a path short enough for
 * the optimiser to inline several times in one caller.
 */
export function bytesAllocator(scopes: Scopes, bump: Bump): (bytes: number, align?: number) => number {
  return (bytes, align) => {
    if (!DEBUG && align === undefined && typeof bytes === "number" && ((bytes - 1) & 63) + 1 === bytes) {
      const at = ((bump.offset + 7) & -8) >>> 0;
      if (at + bytes <= bump.zeroed || (scopes.depth !== scopes.overdue && bump.zeroAhead(at))) {
        bump.offset = at + bytes;
        scopes.live++;
        return bump.chunk.start + at;
      }
    }
    return allocBytes(scopes, bytes, align);
  };
}

function allocBytes(scopes: Scopes, bytes: number, align: number | undefined): number {
  return orFull(scopes, tryAllocBytes(scopes, bytes, align), bytes);
}

export function copyString(scopes: Scopes, text: string): number {
  if (typeof text !== "string") throw wrongType("cString's argument", "a string", text);
  const nul = text.indexOf("\0");
  if (nul >= 0) throw new RangeError(`A C string cannot hold a NUL, and this text has one at index ${nul}`);
  const { memory, bump } = scopes;

  // With room for the longest that it could be, the text is written first and need not be measured.
  let bytes = 3 * text.length;
  let block = DEBUG || scopes.depth === scopes.overdue ? 0 : bump.peek(bytes + 1, MIN_ALIGN);
  if (block !== 0) {
    bytes = memory.writeString(block, text, bytes);
    scopes.take(bytes + 1, MIN_ALIGN);
  } else {
    bytes = utf8Length(text);
    block = orFull(scopes, scopes.take(bytes + 1, MIN_ALIGN), bytes + 1);
    memory.writeString(block, text, bytes);
  }
  memory.raw().u8[block + bytes] = 0;
  return noted(scopes, block, bytes + 1, "cString");
}

export function copyBytes(scopes: Scopes, source: ArrayBufferView): number {
  if (!ArrayBuffer.isView(source)) throw wrongType("copy's argument", "a typed array or a DataView", source);
  const { memory } = scopes;
  const { byteLength } = source;
  // Taking pages may grow the memory and detach a source that is in it, but its address stays good.
  const mayGrow = DEBUG || scopes.bump.peek(byteLength || 1, ALIGN) === 0;
  const from = mayGrow && source.buffer === memory.raw().buffer ? source.byteOffset : -1;
  // The constructor refuses a source that is detached already, which has no bytes.
  const isUsable = source instanceof Uint8Array && byteLength > 0;
  const bytes = isUsable ? source : new Uint8Array(source.buffer, source.byteOffset, byteLength);

  const block = orFull(scopes, scopes.take(byteLength, ALIGN), byteLength);
  if (from < 0) memory.raw().u8.set(bytes, block);
  else memory.raw().u8.copyWithin(block, from, from + byteLength);
  return noted(scopes, block, byteLength, "copy");
}
