import type { Chunk } from "./bump.js";

// Who ends a scope.

/** `scope()`, when its callback returns. */
export const BY_CALLBACK = 0;
/** `leave`, or the frame that `open` gave. */
export const BY_HAND = 1;
/** The same, but it is a scope of `scratch` that has stayed open across an `await`. */
export const OVERDUE = 2;
/** The end of the scope above it, since its own end came while it was overdue and not on top. */
export const BY_NEXT = 3;

/** What the stack was when a scope began. The records are reused, so that a scope is no garbage. */
export class Scope {
  chunk: Chunk;
  offset = 0;
  cleanups = 0;
  live = 0;
  /** Each scope has a higher one than all before it. It is the stamp of the views of its blocks. */
  serial = 0;
  /** The serial of the scope around it, or 0. */
  outerStamp = 0;
  endedBy = BY_HAND;
  keeps = false;
  /** Whether its clean-ups are running. */
  ending = false;

  constructor(chunk: Chunk) {
    this.chunk = chunk;
  }

  /** The position of its first byte. */
  start(): number {
    return this.chunk.below + this.offset;
  }
}
