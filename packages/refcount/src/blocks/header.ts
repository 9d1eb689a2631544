// A handle points just past its block's header, whose words are found from `handle >>> 2`:
//
//     +------------------+-------+-------------
//     | type << 8, flags | count | the user's bytes
//     +------------------+-------+-------------
//      -2                 -1      handle
//
// A count is the references that callers own plus the `ref` words that hold the handle. While the block is being
// destroyed, and only then, that number is 0 or is stored negated.

export const HEADER_BYTES = 8;
export const META = -2;
export const COUNT = -1;
export const MAX_COUNT = 0x3fffffff;
export const TYPE_SHIFT = 8;
export const MAX_TYPES = 0x400000;

/** It has lost a reference since the last `collectCycles`, and its card is listed. */
export const CANDIDATE = 1;
/** Its type has no `ref` words, so it is in no cycle. */
export const LEAF = 2;
/** `weak` has been called on it. */
export const WEAK = 4;
/** During a collection: no reference from outside has been found to reach it yet. */
export const SUSPECT = 8;
/** It is being destroyed together with blocks that still refer to it. */
export const GARBAGE = 16;
/** A raw block of no bytes. It has one all the same, so that its handle lies inside it. */
export const EMPTY = 32;
