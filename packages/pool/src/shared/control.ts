// What the threads agree on is stored in a buffer of its own. No write after free can reach it, and it outlives the pages.
//
//     | header | next in its batch | next batch | state of each block | lives of each block |
//
// A block is known here by its number, which counts from 1, so that 0 ends a list. Nothing says how a buffer is
// aligned, so words that must not share a cache line are kept at least a whole line apart.

// The header's words. The head of the stack is its first 64 bits, and changes with every batch.
export const HANDED_OUT = 32;
/** Every call reads it, so nothing near it changes often. */
export const DISPOSED = 64;
export const ATTACHMENTS = 65;
/** The address, the block size and the capacity, as three doubles, against which a token is checked. */
export const GEOMETRY = 66;
const HEADER_WORDS = 96;

/** The most blocks that move between a thread and the stack at a time. */
export const MAX_BATCH = 32;

// A state is a generation, above two flags. The generation goes up only after a life that had a weak reference.
export const LIVE = 1;
export const WEAK = 2;
export const GENERATION_SHIFT = 2;
/** A weak reference is generation * WEAK_SPAN + address / 8, which stays below 2^53. */
export const WEAK_SPAN = 536870912;
/** A block that is freed in this state is never handed out again, so no weak reference is ever handed out twice. */
export const WORN_OUT = 67108863;

export interface Control {
  readonly head: BigUint64Array;
  readonly header: Int32Array;
  readonly states: Int32Array;
  readonly links: Int32Array;
  readonly batches: Int32Array;
  /** How often each block has been freed, which is its views' stamp. It is indexed as `states` is. */
  readonly lives: Int32Array;
}

/**
 * Where a block's state is. An unused cache line comes before each batch of fresh blocks, so that threads which keep
 * to their own batches write to no common line.
 */
export function stateAt(block: number): number {
  return block + (((block + MAX_BATCH - 1) >>> 5) << 4);
}

export function controlBytes(capacity: number): number {
  return 4 * (HEADER_WORDS + 2 * (capacity + 1) + 2 * (stateAt(capacity) + 1));
}

export function controlOver(buffer: SharedArrayBuffer, capacity: number): Control {
  const table = (start: number, length: number): Int32Array =>
    new Int32Array(buffer, 4 * (HEADER_WORDS + start), length);
  const blocks = capacity + 1;
  const padded = stateAt(capacity) + 1;
  return {
    head: new BigUint64Array(buffer, 0, 1),
    header: new Int32Array(buffer, 0, HEADER_WORDS),
    links: table(0, blocks),
    batches: table(blocks, blocks),
    states: table(2 * blocks, padded),
    lives: table(2 * blocks + padded, padded),
  };
}
