// This file imports nothing, so that the build inlines its numbers.

// Wire types: the low three bits of a tag.
export const WIRE_VARINT = 0;
export const WIRE_64 = 1;
export const WIRE_LENGTH = 2;
export const WIRE_START = 3;
export const WIRE_END = 4;
export const WIRE_32 = 5;

// Kinds: how a value goes between the wire and its slot. A float is its bits. Those up to FIXED64 can be packed.
export const UINT32 = 0;
export const INT32 = 1;
export const SINT32 = 2;
export const BOOL = 3;
export const INT64 = 4;
export const SINT64 = 5;
export const FIXED32 = 6;
export const FIXED64 = 7;
export const BYTES = 8;
/** Bytes that must be valid UTF-8. */
export const UTF8 = 9;
export const MESSAGE = 10;
export const GROUP = 11;

// Containers: what holds a field's values in the reusable message.
/** The value itself, which is not written when it is zero. */
export const IMPLICIT = 0;
/** The key or the value of a map's entry, which is always written. */
export const ALWAYS = 1;
/** An optional that is not a message. */
export const OPTIONAL = 2;
export const ONEOF = 3;
/** A list of numbers. */
export const NUMBERS = 4;
/** Any other list. */
export const LIST = 5;
/** An optional message. */
export const BOXED = 6;

// The words of a slot, as `Layout` gives them.
export const LENGTH = 0;
export const DATA = 2;
export const ROOM = 3;

/** Every walk recurses, a map's twice for each level. Before it is optimised, 1000 levels can fill the JS stack. */
export const MAX_DEPTH = 400;
export const MAX_BYTES = 0x7fffffff;
export const MAX_VARINT_BYTES = 10;
/** The encoder reserves room for this many packed numbers at a time, each at its longest. */
export const BATCH = 256;
/** Enough for a tag and a number. */
export const RECORD_BYTES = 15;
/** The decoder copies more bytes than this in chunks, not in words. */
export const LONG_BYTES = 4096;
/** Tags below this are looked up in an array. */
export const NEAR_TAGS = 2048;
/** By default, an input's nested messages may take this many bytes for each of its own, and `FREE_BYTES` more. */
export const EXPANSION = 64;
export const FREE_BYTES = 262144;
