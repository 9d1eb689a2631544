import { checkStackRoom } from "../call-stack.js";
import { createErrorChain, type ErrorChain } from "../error-chain.js";

/** Destructors that free other blocks nest up to this deep, counted over all pools. Deeper ones wait their turn. */
const MAX_DEPTH = 100;
let depth = 0;
/** While one loop runs the destructors that wait: the pools that have a queue, and those whose queue has work. */
let loop: { readonly queued: Destructors[]; readonly due: Set<Destructors> } | undefined;

const SEGMENT_SHIFT = 16;

/** Blocks in the order that they were added, with a bit for each. A `Set` could not hold a long enough chain. */
class Queue {
  readonly blocks: number[] = [];
  /** The blocks before this index have had their destructor called. */
  started = 0;
  private readonly segments = new Map<number, Int32Array>();

  add(block: number): void {
    const bits = this.segments.get(block >>> SEGMENT_SHIFT) ?? new Int32Array(2 ** SEGMENT_SHIFT / 128);
    this.segments.set(block >>> SEGMENT_SHIFT, bits);
    this.blocks.push(block);
    bits[(block & 0xffff) >>> 7] |= 1 << (block >>> 2);
  }

  has(block: number): boolean {
    return ((this.segments.get(block >>> SEGMENT_SHIFT)?.[(block & 0xffff) >>> 7] ?? 0) & (1 << (block >>> 2))) !== 0;
  }
}

/**
 * Runs a pool's destructor on a block, and then has it freed. A block stays readable until the destructors of all the
 * blocks that it freed have run, however long their chain.
 */
export class Destructors {
  /** Counts the blocks that have been through their destructor. */
  completed = 0;
  private readonly destroy: (block: number) => void;
  private readonly free: (block: number) => void;
  /** The blocks whose destructors are on the call stack. */
  private readonly running: number[] = [];
  /** Past `MAX_DEPTH`: its blocks that the loop is destroying. */
  private queue: Queue | undefined = undefined;

  constructor(destroy: (block: number) => void, free: (block: number) => void) {
    this.destroy = destroy;
    this.free = free;
  }

  /** How many blocks are dying: still live, but past the point where they can be freed again. */
  dying(): number {
    return this.running.length + (this.queue?.blocks.length ?? 0);
  }

  isDying(block: number): boolean {
    return (this.running.length > 0 && this.running.includes(block)) || this.queue?.has(block) === true;
  }

  run(block: number): void {
    if (loop !== undefined) this.enqueue(block, loop);
    else if (depth < MAX_DEPTH) this.runNested(block);
    else this.runQueued(block);
  }

  /** Runs the destructors that wait in the queue now. A pool that a destructor disposes must not skip them. */
  runWaiting(errors: ErrorChain): void {
    const { queue } = this;
    while (queue !== undefined && queue.started < queue.blocks.length) {
      try {
        this.destroy(queue.blocks[queue.started++]);
      } catch (error) {
        errors.add(error);
      }
      this.completed++;
    }
  }

  private runNested(block: number): void {
    this.running.push(block);
    depth++;
    try {
      this.destroy(block);
    } finally {
      depth--;
      // After an overflow of the call stack, even a call to `pop()` can fail.
      this.running.length--;
      this.completed++;
      this.free(block);
    }
  }

  private enqueue(block: number, { queued, due }: NonNullable<typeof loop>): void {
    if (this.queue === undefined) {
      queued.push(this);
      this.queue = new Queue();
    }
    due.add(this);
    this.queue.add(block);
  }

  /** A chain may pass through several pools, so none frees a block until all their queues have been run. */
  private runQueued(first: number): void {
    checkStackRoom();
    const errors = createErrorChain();
    loop = { queued: [], due: new Set() };
    const { queued, due } = loop;
    try {
      this.enqueue(first, loop);
      for (const pool of due) {
        due.delete(pool);
        pool.runWaiting(errors);
      }
    } finally {
      loop = undefined;
      for (const pool of queued) {
        const blocks = pool.queue?.blocks ?? [];
        pool.queue = undefined;
        errors.tryEach(blocks.reverse(), pool.free);
      }
    }
    errors.throwIfAny();
  }
}
