import { disposedError, OffheapError } from "@offheap/pool";
import { CHANGING, DISPOSED } from "../layout/words.js";
import type { Parts } from "../shard/contents.js";
import { Shard } from "../shard/shard.js";
import { Locks } from "../threads/locks.js";
import { ATTACHED, STATE, THREAD } from "../threads/token.js";

/** The way to a shard. A thread holds one shard at a time, so no two threads can wait for each other. */
export class Shards {
  readonly all: readonly Shard[];
  /** A private cache has none. */
  readonly locks: Locks | undefined;
  private readonly shift: number;
  private readonly name: string;
  private readonly header: Int32Array;
  private readonly ticket: Int32Array;

  constructor(parts: Parts, ticket: Int32Array) {
    const { shardBits, shared } = parts.geometry;
    this.all = Array.from({ length: 1 << shardBits }, (_, number) => new Shard(parts, number));
    this.name = parts.segments.name;
    this.locks = shared ? new Locks(this.name, ticket[THREAD]) : undefined;
    this.shift = 31 - shardBits;
    this.header = parts.control.header;
    this.ticket = ticket;
  }

  of(hash: number): Shard {
    return this.all[(hash >>> 1) >>> this.shift];
  }

  /** Unless it throws, the caller must `leave`. */
  enter(shard: Shard): Shard {
    if (this.locks !== undefined) {
      this.checkAttached();
      this.locks.acquire(shard.state);
    }
    if (shard.state[CHANGING] !== 0) this.mend(shard);
    return shard;
  }

  leave(shard: Shard): void {
    this.locks?.release(shard.state);
  }

  /** For the calls that are not hot. */
  within<T>(shard: Shard, action: (shard: Shard) => T): T {
    this.enter(shard);
    try {
      return action(shard);
    } finally {
      this.leave(shard);
    }
  }

  sum(figureOf: (shard: Shard) => number): number {
    return this.all.reduce((sum, shard) => sum + figureOf(shard), 0);
  }

  isAttached(): boolean {
    return this.header[DISPOSED] === 0 && this.ticket[STATE] === ATTACHED;
  }

  checkAttached(): void {
    if (!this.isAttached()) throw this.detached();
  }

  private detached(): Error {
    if (this.header[DISPOSED] !== 0) return disposedError(this.name);
    return new OffheapError(
      "ERR_DISPOSED",
      `${this.name}: this thread's token was reclaimed. Reclaim one only after its worker has ended.`,
    );
  }

  private mend(shard: Shard): void {
    try {
      shard.reset();
    } catch (error) {
      this.leave(shard);
      throw error;
    }
  }
}
