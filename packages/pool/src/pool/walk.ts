import { PAGE_SIZE } from "../pages/layout.js";
import type { Chunk, Slots } from "./slots.js";

/** A walk over the live blocks, ascending. It reads the bitmap as it goes, so the pool may change under it. */
export class Walk {
  private readonly slots: Slots;
  private readonly chunks: readonly Chunk[];
  private index: number;
  private from = 0;
  private end = 0;

  constructor(slots: Slots) {
    this.slots = slots;
    this.chunks = slots.chunks;
    // Skipping the empty pages for good keeps a series of short walks linear.
    const start = slots.firstPage * PAGE_SIZE;
    for (this.index = slots.chunkIndexFrom(start); this.index < this.chunks.length && this.from === 0; this.index++) {
      const chunk = this.chunks[this.index];
      this.from = slots.nextLive(Math.max(chunk.start, start), chunk.end);
      this.end = this.from && chunk.end;
      slots.firstPage = Math.floor((this.from || chunk.end) / PAGE_SIZE);
    }
  }

  /** The next live block, or 0. */
  step(): number {
    const { slots } = this;
    for (;;) {
      const block = slots.nextLive(this.from, this.end);
      if (block !== 0) {
        this.from = block + (1 << slots.shift);
        // A chunk that was trimmed during the walk may now hold another pool's blocks.
        if (slots.isLive(block)) return block;
      } else {
        if (this.index === this.chunks.length) return 0;
        ({ start: this.from, end: this.end } = this.chunks[this.index++]);
      }
    }
  }
}

/** Its state is private, since users get it. */
class Handles implements IterableIterator<number> {
  readonly #walk: Walk;

  constructor(walk: Walk) {
    this.#walk = walk;
  }

  next(): IteratorResult<number> {
    const block = this.#walk.step();
    return { done: block === 0, value: block === 0 ? undefined : block } as IteratorResult<number>;
  }

  [Symbol.iterator](): this {
    return this;
  }
}

export function iterate(walk: Walk): IterableIterator<number> {
  return new Handles(walk);
}
