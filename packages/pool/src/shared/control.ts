// What the threads agree on lies in a buffer of its own. No write after free can reach it, and it outlives the pages.
//
//     | header | state of each block | next in its batch | next batch | lives, for the debug build |
//
// A block is known here by its number, which counts from 1, so that 0 ends a list.

/** The header's words. The head of the stack is the 64 bits before them, and has a cache line to itself. */
export const DEALT = 16;
export const DISPOSED = 32;
export const ATTACHMENTS = 33;
const HEADER_WORDS = 48;

// A state is a generation, above two flags. The generation goes up only after a life that had a weak reference.
export const LIVE = 1;
export const WEAK = 2;
export const GENERATION_SHIFT = 2;
/** A weak reference is generation * WEAK_SPAN + address / 8, which stays below 2^53. */
export const WEAK_SPAN = 536870912;
/** A block that is freed in this state is never dealt again, so no weak reference is ever dealt twice. */
export const WORN_OUT = 67108863;

export interface Control {
  readonly head: BigUint64Array;
  readonly header: Int32Array;
  readonly states: Int32Array;
  readonly links: Int32Array;
  readonly batches: Int32Array;
  readonly lives: Int32Array;
}

export function controlBytes(capacity: number): number {
  return 4 * (HEADER_WORDS + 4 * (capacity + 1));
}

export function controlOver(buffer: SharedArrayBuffer, capacity: number): Control {
  const table = (index: number): Int32Array =>
    new Int32Array(buffer, 4 * (HEADER_WORDS + index * (capacity + 1)), capacity + 1);
  return {
    head: new BigUint64Array(buffer, 0, 1),
    header: new Int32Array(buffer, 0, HEADER_WORDS),
    states: table(0),
    links: table(1),
    batches: table(2),
    lives: table(3),
  };
}
