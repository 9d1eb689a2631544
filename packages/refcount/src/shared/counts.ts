import {
  disposedError,
  type ErrorCode,
  type Handle,
  OffheapError,
  type SharedPool,
  type Struct,
  showAddress,
  throwChained,
  wrongType,
} from "@offheap/pool";
import { MAX_COUNT } from "../header.js";

/** The word before the counts. */
const DISPOSED = 0;

/**
 * The counts of a shared pool's blocks, in a buffer beside it. A count changes only by a compare-and-swap from a value
 * above 0, so it never comes back from 0, and exactly one thread takes it there.
 */
export class SharedCounts {
  readonly name: string;
  readonly pool: SharedPool<Struct>;
  readonly words: Int32Array;
  detached = false;
  private readonly destroy: ((handle: number) => void) | undefined;

  constructor(name: string, pool: SharedPool<Struct>, buffer: SharedArrayBuffer, destroy: SharedCounts["destroy"]) {
    this.name = name;
    this.pool = pool;
    this.words = new Int32Array(buffer);
    this.destroy = destroy;
  }

  checkOpen(): void {
    if (this.detached || this.words[DISPOSED] !== 0) throw disposedError(this.name);
  }

  /** Gives a new block its one reference. */
  begin(handle: number): number {
    if (handle !== 0) this.words[this.indexOf(handle)] = 1;
    return handle;
  }

  count(handle: number): number {
    const count = Atomics.load(this.words, this.indexOf(handle));
    if (count === 0 && !this.pool.has(handle)) throw this.dead(handle);
    return count;
  }

  retain(handle: number): void {
    if (this.add(handle, 1) === 0) throw this.dead(handle);
  }

  release(handle: number): void {
    const count = this.add(handle, -1);
    if (count === 0) throw this.error("ERR_DOUBLE_FREE", handle, "has no reference left. Release each one once");
    if (count === 1) this.end(handle);
  }

  upgrade(weak: number): number {
    const { upgrade } = this.pool;
    const handle = upgrade(weak as never);
    if (handle === 0 || this.add(handle, 1) === 0) return 0;
    if (upgrade(weak as never) === handle) return handle;
    // The block was freed and dealt again just before the count went up.
    this.release(handle);
    return 0;
  }

  /** Closes it for every thread, and destroys what is live. */
  endAll(): void {
    if (Atomics.exchange(this.words, DISPOSED, 1) !== 0 || this.destroy === undefined) return;
    const { address, blockSize } = this.pool;
    const errors: unknown[] = [];
    for (let index = 1; index < this.words.length; index++) {
      try {
        if (this.words[index] !== 0 && Atomics.exchange(this.words, index, 0) !== 0)
          this.destroy(address + (index - 1) * blockSize);
      } catch (error) {
        errors.push(error);
      }
    }
    throwChained(errors);
  }

  /** Returns the count before. It changes none that is 0. */
  private add(handle: number, change: number): number {
    const { words } = this;
    const index = this.indexOf(handle);
    // A plain read is only a guess, which the swap checks.
    for (let count = words[index] || Atomics.load(words, index); count !== 0; ) {
      if (count + change > MAX_COUNT)
        throw this.error("ERR_OUT_OF_MEMORY", handle, `has ${count} references. Release some`);
      const found = Atomics.compareExchange(words, index, count, count + change);
      if (found === count) return count;
      count = found;
    }
    return 0;
  }

  private end(handle: number): void {
    try {
      this.destroy?.(handle);
    } finally {
      if (!this.detached && this.words[DISPOSED] === 0) this.pool.free(handle as Handle);
    }
  }

  private indexOf(handle: number): number {
    this.checkOpen();
    const index = typeof handle === "number" ? (handle - this.pool.address) / this.pool.blockSize : -1;
    if (index >>> 0 === index && index + 1 < this.words.length) return index + 1;
    if (typeof handle !== "number") throw wrongType(`${this.name}: a handle`, "a number", handle);
    throw this.error("ERR_INVALID_HANDLE", handle, "is not the start of one of its blocks. Pass what alloc returned");
  }

  private dead(handle: number): Error {
    return this.error("ERR_USE_AFTER_FREE", handle, "has no reference left. Retain it before it is posted");
  }

  private error(code: ErrorCode, handle: number, what: string): Error {
    return new OffheapError(code, `${this.name}: ${showAddress(handle)} ${what}.`);
  }
}
