import type { SharedPool, Struct } from "@offheap/pool";

// A shared counter's words are in a buffer beside its pool:
//
//     | header | an unused cache line | 32 counts | an unused cache line | 32 counts | ...
//
// A pool gives fresh blocks to a thread 32 at a time, so threads that keep to their own write to no common line.

export const DISPOSED = 0;
/** The pool's address, which ties the buffer to it. */
const ADDRESS = 1;
/** 1 if the creator gave a destructor. */
export const HAS_DESTRUCTOR = 2;
const FIRST_COUNT = 32;

/** It changes with this layout, so that two versions of this package never share a buffer wrongly. */
export const PROTOCOL = "@offheap/refcount shared 2";

/** Where the count of the pool's `index`th block is. */
export function countAt(index: number): number {
  return FIRST_COUNT + index + ((index >>> 5) << 4);
}

/** Browsers hide the `SharedArrayBuffer` global from a page that is not isolated. */
function bufferType(pool: SharedPool<Struct>): SharedArrayBufferConstructor {
  return pool.memory.raw().buffer.constructor as SharedArrayBufferConstructor;
}

export function createWords(pool: SharedPool<Struct>, capacity: number): Int32Array {
  const words = new Int32Array(new (bufferType(pool))(4 * countAt(capacity)));
  words[ADDRESS] = pool.address;
  return words;
}

export function areWordsOf(pool: SharedPool<Struct>, capacity: number, words: Int32Array): boolean {
  return (
    words?.buffer instanceof bufferType(pool) &&
    words.length === countAt(capacity) &&
    words[ADDRESS] >>> 0 === pool.address
  );
}
