// Every member has a slot of fixed size in its message. Text, a blob and a list keep their items elsewhere in the
// arena, and their slot is a run:
//
//     | length | life | data | room | capacity |        length <= room <= capacity
//
// `room` is the greatest length so far, so one comparison tells whether to grow and whether to record a new high.
// Every slot that can have a view keeps `life` in its second word; lives.ts explains it. The first word of an optional
// or a oneof is 0 when it is absent. Clearing a slot zeroes only first words and plain fields.
//
// This file imports nothing, so that the build inlines its numbers.

export const LENGTH = 0;
export const LIFE = 1;
export const DATA = 2;
export const ROOM = 3;
export const CAPACITY = 4;
export const RUN_BYTES = 20;
/** The contents of a message or a struct begin after this many bytes of its slot. */
export const HEADER_BYTES = 8;

/** A list sets this bit of its `life` word while the element just past its end may have views, from `pop`. */
export const POPPED = 0x80000000;

/** Copying refuses values nested deeper than this, and measuring does not look past it. */
export const MAX_DEPTH = 400;

/** Every block of an arena is a multiple of 8 bytes, so that sizes add up. */
export function padded(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}
