// An entry is a header and a payload. The payload is the key, padded to whole words, and then the value.
//
//     | flags | hash | shape, length, extent | deadline | payload ...
//                      if LONG                 if TIMED
//
//     flags:  | length: 16 bits | shape: 10 | kind: 2 | LONG | TIMED | MAIN | 0 |
//
// The header is never split. The payload may run on into the log's next segment. Of a payload as long as a segment, the
// log holds only the remainder, and the rest is in a chain of whole segments, its extents. So no entry takes much more
// than a segment of a log, and a large value is never copied when its entry moves.
//
// A gap in a log is one word, `words << 1 | 1`.
//
// This file imports nothing, so that the build inlines its numbers.

export const GAP = 1;
/** Which of its shard's two logs it is in. */
export const MAIN = 2;
export const TIMED = 4;
export const LONG = 8;
export const KIND_SHIFT = 4;
export const SHAPE_SHIFT = 6;
export const LENGTH_SHIFT = 16;
