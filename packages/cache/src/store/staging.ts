import type { Segments } from "../layout/segments.js";
import { BLOCK_WORDS, CHANGING } from "../layout/words.js";
import type { Parts } from "../shard/contents.js";
import type { Locks } from "../threads/locks.js";
import type { Room } from "./room.js";

/**
 * Gathers the extents of a large value, from any shard, before its own is locked. One thread stages at a time, so no
 * more than an eighth of the cache is ever out of reach of eviction.
 */
export class Staging {
  readonly block: Int32Array;
  readonly owner: number;
  private readonly segments: Segments;
  private readonly locks: Locks | undefined;
  private readonly room: Room;

  constructor({ control, segments }: Parts, locks: Locks | undefined, room: Room) {
    this.block = control.blocks.subarray(-BLOCK_WORDS);
    this.owner = control.blocks.length / BLOCK_WORDS;
    this.segments = segments;
    this.locks = locks;
    this.room = room;
  }

  /** Calls `use` with the first of a chain of `count` segments. It returns whether a shard has taken them. */
  stage(count: number, use: (first: number) => boolean): void {
    const { segments, block } = this;
    this.locks?.acquire(block);
    try {
      this.mend();
      block[CHANGING] = 1;
      let first = 0;
      for (let left = count; left > 0; ) {
        const segment = segments.take(this.owner);
        if (segment === 0) {
          this.room.step();
          continue;
        }
        segments.links[segment] = first;
        first = segment;
        left--;
      }
      if (use(first)) block[CHANGING] = 0;
    } finally {
      this.release();
    }
  }

  /** Frees what is still staged, and then the lock. */
  release(): void {
    try {
      this.mend();
    } finally {
      this.locks?.release(this.block);
    }
  }

  private mend(): void {
    const { segments, block } = this;
    if (block[CHANGING] === 0) return;
    segments.forEachOf(this.owner, (segment) => segments.give(segment));
    segments.findFree();
    block[CHANGING] = 0;
  }
}
