// Every member has a slot of fixed size in its message. Text, a blob and a list keep their contents elsewhere in the
// arena, as a run:
//
//     | length | object | data | room | capacity |        length <= room <= capacity
//
// `room` is the greatest length so far, so one comparison tells whether to grow and whether to note a new high.
// `object` is the index, in the arena's table, of the JS object that stands for the slot; 0 until it is first read.
// Every slot that has such an object keeps it in that word, and the first word of an optional or a oneof is 0 when it
// is absent. A slot of zeros is empty, and clearing zeroes only first words and plain fields.

export const LENGTH = 0;
export const OBJECT = 1;
export const DATA = 2;
export const ROOM = 3;
export const CAPACITY = 4;
export const RUN_BYTES = 20;
/** Where the contents of a message, a struct or a oneof begin. */
export const HEADER_BYTES = 8;

/** Copying refuses values nested deeper than this, and measuring does not look past it. */
export const MAX_DEPTH = 400;

/** Every block of an arena is a multiple of 8 bytes, so that sizes add up. */
export function padded(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}
