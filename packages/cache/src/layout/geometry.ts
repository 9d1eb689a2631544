// A cache's bytes are cut into segments of one size, and any segment can serve as a piece of a log, a table of the index
// or a part of a large value. So room that entries of one size give up is room for any other.

export const MIN_BYTES = 2 ** 20;
export const MAX_BYTES = 2 ** 36;
export const MAX_ENTRIES = 2 ** 28;
export const MAX_ENTRY_BYTES = 2 ** 28;
/** An arena is the part of one Memory that holds segments. Its 2 GiB keep every byte offset a small integer. */
export const ARENA_SHIFT = 29;
/** The words of a cache line. What two threads write is kept on different lines. */
export const LINE = 16;

/** A segment is a 4096th of the cache, from 2 KiB to 64 KiB. */
const SEGMENTS_SHIFT = 12;
const MIN_SEGMENT_SHIFT = 9;
const MAX_SEGMENT_SHIFT = 14;
const MAX_SHARD_BITS = 4;
/** A shard keeps about ten segments part empty, and evicts well only among some hundreds of entries. */
const SHARE_OF_A_SHARD = 256;
/** Loads in flight get a 64th of a shared cache, up to 1 MiB. */
const MAX_WATCH_SHIFT = 18;

/** What is fixed when a cache is created. */
export interface Limits {
  readonly maxBytes: number;
  readonly maxEntries: number;
  readonly shared: boolean;
}

/** Sizes are in words, and a shift is the logarithm of one. */
export interface Geometry extends Limits {
  readonly segmentShift: number;
  /** There are fewer segments than this, since the bookkeeping takes some of `maxBytes`. */
  readonly maxSegments: number;
  /** An entry starts on a multiple of this unit, which lets 32 bits locate it in a cache of more than 16 GiB. */
  readonly unitShift: number;
  readonly shardBits: number;
  /** Of a shard's directory. It has twice the places that its tables would need if all entries were the smallest. */
  readonly directoryShift: number;
  readonly watchWords: number;
}

const floorLog = (value: number): number => Math.floor(Math.log2(value));
const ceilLog = (value: number): number => Math.ceil(Math.log2(value));
const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

export function geometryOf({ maxBytes, maxEntries, shared }: Limits): Geometry {
  const words = maxBytes / 4;
  const segmentShift = clamp(floorLog(words) - SEGMENTS_SHIFT, MIN_SEGMENT_SHIFT, MAX_SEGMENT_SHIFT);
  const maxSegments = Math.floor(words / 2 ** segmentShift);
  const shardBits = shared
    ? clamp(floorLog(Math.min(maxSegments, maxEntries) / SHARE_OF_A_SHARD), 0, MAX_SHARD_BITS)
    : 0;
  return {
    maxBytes,
    maxEntries,
    shared,
    segmentShift,
    maxSegments,
    unitShift: Math.max(ceilLog(words) - 32, 0),
    shardBits,
    directoryShift: ceilLog(maxSegments) + 1 - shardBits,
    watchWords: shared ? 2 ** Math.min(floorLog(words / 64), MAX_WATCH_SHIFT) : 0,
  };
}
