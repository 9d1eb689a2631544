// An entry is one heap block, which never moves:
//
//   0         4         8                     12
//   +---------+---------+---------------------+----------------------------------+
//   | value   | hash    | length << 2 | kind  | key, zero-padded to whole words  |
//   +---------+---------+---------------------+----------------------------------+
//
// A key has one encoding only, so two keys are the same exactly when their words from SHAPE on are.

/** Offsets, in words. An image of a key has the same layout. */
export const VALUE = 0;
export const HASH = 1;
export const SHAPE = 2;
export const KEY = 3;

/** Kinds. `length` counts bytes, but code units in UTF16, which is only for strings that LATIN1 cannot hold. */
export const LATIN1 = 0;
export const BYTES = 1;
/** A double, or else the 64 bits of a bigint and a byte for its sign. */
export const NUMERIC = 2;
export const UTF16 = 3;

export const BIGINT_BYTES = 9;
export const KIND_BITS = 2;
export const KIND_MASK = 3;
export const MAX_KEY_LENGTH = 0x3fffffff;

/** The bytes that the key takes, without padding. */
export function keyBytesOf(shape: number): number {
  return (shape >>> KIND_BITS) * ((shape & KIND_MASK) === UTF16 ? 2 : 1);
}

/** The size of a whole entry or image, in words. */
export function wordsOf(shape: number): number {
  const length = shape >>> KIND_BITS;
  return KEY + ((shape & KIND_MASK) === UTF16 ? (length + 1) >>> 1 : (length + 3) >>> 2);
}

/** Whether the entry at word `at` has the key of `image`, which is an entry outside the memory. */
export function hasKey(i32: Int32Array, at: number, image: Int32Array): boolean {
  const shape = image[SHAPE];
  if (i32[at + SHAPE] !== shape) return false;
  const end = wordsOf(shape);
  for (let i = KEY; i < end; i++) if (i32[at + i] !== image[i]) return false;
  return true;
}
