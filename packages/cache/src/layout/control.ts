import { type Geometry, LINE } from "./geometry.js";
import { BLOCK_WORDS, HEADER_WORDS, SETTINGS } from "./words.js";

// All of a cache's state but its segments is in one buffer outside the Memories. Nothing is kept in a thread's own
// objects, so any thread that holds a lock can go on where another left off.

function sizesOf({ maxSegments, shardBits, directoryShift, watchWords }: Geometry) {
  return {
    header: HEADER_WORDS,
    /** For each shard, the entries that it may have. */
    permits: LINE,
    /** One for each shard, and one more for the staging of large values. */
    blocks: (2 ** shardBits + 1) * BLOCK_WORDS,
    directories: 2 ** (shardBits + directoryShift),
    /** For each segment: who has it, or 0. */
    owners: maxSegments,
    /** The next in its log, stash or value. For a table, its depth. */
    links: maxSegments,
    /** When a log opened it. For a table, its entries. */
    marks: maxSegments,
    freeBits: Math.ceil(maxSegments / 32),
    watches: watchWords,
  };
}

export type Control = Record<keyof ReturnType<typeof sizesOf>, Int32Array>;

const wholeLines = (words: number): number => Math.ceil(words / LINE) * LINE;

export function controlBytes(geometry: Geometry): number {
  return Object.values(sizesOf(geometry)).reduce((bytes, words) => bytes + 4 * wholeLines(words), 0);
}

export function controlOver(buffer: ArrayBufferLike, geometry: Geometry): Control {
  let end = 0;
  const parts = Object.entries(sizesOf(geometry)).map(([name, words]) => {
    const part = new Int32Array(buffer, 4 * end, words);
    end += wholeLines(words);
    return [name, part];
  });
  return Object.fromEntries(parts);
}

export function settingsIn(buffer: ArrayBufferLike): Float64Array {
  return new Float64Array(buffer, 4 * SETTINGS, 3);
}

/** The same bytes as `words`, for counts that can pass 2^31. */
export function doublesOver(words: Int32Array): Float64Array {
  return new Float64Array(words.buffer, words.byteOffset, words.length / 2);
}

/** A Memory hands out whole pages of this size, and keeps its first for `NULL`. */
export const PAGE_BYTES = 16384;

/** The segments that fit in `maxBytes` beside the bookkeeping. Segment 0 is counted, but stands for none. */
export function segmentCount(geometry: Geometry): number {
  const pages = Math.floor((geometry.maxBytes - controlBytes(geometry)) / PAGE_BYTES);
  return Math.floor((pages * PAGE_BYTES) / (4 << geometry.segmentShift));
}
