// A shard's block of words. What a hit reads and writes shares a cache line with the lock.
// This file imports nothing, so that the build inlines its numbers.

/** How many bits of a hash its directory uses. */
export const DEPTH = 2;
export const ENTRIES = 3;
/** These three are indexes of doubles. */
export const HITS = 2;
export const MISSES = 3;
export const EVICTIONS = 7;
export const STASH = 8;
export const STASHED = 9;
export const TABLES = 10;
export const GHOST_EPOCH = 11;
export const GHOSTS_IN_EPOCH = 12;
/** Where the words of its two logs start. */
export const SMALL_LOG = 16;
export const MAIN_LOG = 32;
