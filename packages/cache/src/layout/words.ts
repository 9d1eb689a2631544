// Offsets in the control buffer. This file imports nothing, so that the build inlines its numbers.

/** The header's words. Every call reads the first line, so nothing there changes often. */
export const DISPOSED = 0;
/** Two random words, which key the hash and tell this cache's tokens from another's. */
export const SECRET = 1;
export const LAST_THREAD = 3;
/** Set by the first `fetch` that loads. Until then a write need not look for watches. */
export const WATCHED = 4;
export const CLEARS = 5;
export const HAS_CODEC = 6;
/** `maxBytes`, `maxEntries` and `ttl`, as three doubles. */
export const SETTINGS = 8;
/** Only a hint, which `Segments` corrects. */
export const FREE_SEGMENTS = 16;
export const LAST_STAMP = 17;
export const LAST_WATCH = 32;
export const HEADER_WORDS = 48;

/** A lock's block of words begins with these two. */
export const LOCK = 0;
/** Set while the holder changes what the lock guards. A holder that finds it set knows that the last one stopped halfway. */
export const CHANGING = 1;
/** A holder that is saving changes this as it goes on, so that those who wait know that it is alive. */
export const PULSE = 13;
export const BLOCK_WORDS = 64;
