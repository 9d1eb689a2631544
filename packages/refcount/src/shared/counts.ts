import {
  createErrorChain,
  disposedError,
  type ErrorChain,
  type ErrorCode,
  type Handle,
  type OffheapError,
  type SharedPool,
  type Struct,
  wrongType,
} from "@offheap/pool";
import { blockError, inDestructor } from "../blocks/errors.js";
import { MAX_COUNT } from "../blocks/header.js";
import type { AttachOptions } from "./api.js";
import { countAt, DISPOSED } from "./words.js";

export type Destroy = AttachOptions<Struct>["destroy"];

/** What every thread knows of a shared counter. */
export interface Common {
  readonly name: string;
  readonly capacity: number;
  readonly words: Int32Array;
}

/**
 * One thread's hold on the counts of a shared pool's blocks. Within a block's life, its count changes only from a
 * value above 0, so it never comes back from 0, and exactly one thread takes it there.
 *
 * In disposal each side writes its own word and then reads the other's, so one of the two always sees the other.
 */
export class SharedCounts implements Common {
  readonly name: string;
  readonly capacity: number;
  readonly words: Int32Array;
  readonly pool: SharedPool<Struct>;
  private readonly destroy: Destroy;
  /** Blocks that wait for the running destructor to return. This list is what keeps release from recursing. */
  private readonly doomed: number[] = [];
  private destroying = false;
  /** While the creator is `ending`, destructors can still read and release what they hold. */
  private state: "open" | "ending" | "closed" = "open";

  constructor({ name, capacity, words }: Common, pool: SharedPool<Struct>, destroy: Destroy) {
    this.name = name;
    this.capacity = capacity;
    this.words = words;
    this.pool = pool;
    this.destroy = destroy;
  }

  /** Gives a new block its one reference. */
  begin(handle: number): number {
    if (handle === 0) return 0;
    const { words } = this;
    const at = this.wordOf(handle);
    Atomics.store(words, at, 1);
    // `endAll` sets DISPOSED and then reads the counts, so it has seen this one, or it is taken back here.
    if (Atomics.load(words, DISPOSED) !== 0 && Atomics.exchange(words, at, 0) !== 0) throw disposedError(this.name);
    return handle;
  }

  count(handle: number): number {
    const count = Atomics.load(this.words, this.wordOf(handle));
    if (count === 0 && !this.pool.has(handle)) throw this.dead(handle);
    return count;
  }

  retain(handle: number): void {
    if (this.add(handle, 1) === 0) throw this.dead(handle);
  }

  release(handle: number): void {
    const count = this.add(handle, -1);
    if (count === 1) this.end(handle);
    else if (count === 0 && this.state !== "ending") {
      throw this.refusal("ERR_DOUBLE_FREE", handle, "has no reference left. Release each one once");
    }
  }

  upgrade(weak: number): number {
    const { upgrade } = this.pool;
    const handle = upgrade(weak as never);
    if (handle === 0 || this.words[DISPOSED] !== 0 || this.add(handle, 1) === 0) return 0;
    if (upgrade(weak as never) === handle) return handle;
    // The block was freed and allocated again just before the count went up.
    this.release(handle);
    return 0;
  }

  /** Closes it for the other threads, and destroys what is live. Nothing is freed before `close`. */
  endAll(): void {
    this.checkIdle();
    if (this.state !== "open") return;
    const { words, doomed } = this;
    const { address, blockSize } = this.pool;
    this.state = "ending";
    Atomics.store(words, DISPOSED, 1);
    if (this.destroy === undefined) return;
    for (let index = this.capacity - 1; index >= 0; index--) {
      const at = countAt(index);
      // Reading first leaves the pages of counts that were never used uncommitted.
      if (Atomics.load(words, at) !== 0 && Atomics.exchange(words, at, 0) !== 0) {
        doomed.push(address + index * blockSize);
      }
    }
    this.destroyDoomed(this.destroy);
  }

  close(): void {
    this.state = "closed";
    this.pool.dispose();
  }

  checkIdle(): void {
    if (this.destroying) throw inDestructor(this.name, "dispose");
  }

  /** Returns the count before. It changes none that is 0. */
  private add(handle: number, change: number): number {
    const { words } = this;
    const at = this.wordOf(handle);
    // A plain read is only a guess, which the swap checks.
    for (let count = words[at] || Atomics.load(words, at); count !== 0; ) {
      if (count + change > MAX_COUNT) {
        throw new RangeError(`${this.name}: the count of ${handle} is at its limit, ${MAX_COUNT}`);
      }
      const found = Atomics.compareExchange(words, at, count, count + change);
      if (found === count) return count;
      count = found;
    }
    return 0;
  }

  private end(handle: number): void {
    if (this.destroy === undefined) this.free(handle);
    else {
      this.doomed.push(handle);
      if (!this.destroying) this.destroyDoomed(this.destroy);
    }
  }

  private destroyDoomed(destroy: NonNullable<Destroy>): void {
    const { doomed, pool } = this;
    let errors: ErrorChain | undefined;
    this.destroying = true;
    try {
      while (doomed.length > 0) {
        const handle = doomed.pop() as never;
        try {
          destroy(pool.view(handle) as never, handle);
        } catch (error) {
          errors ??= createErrorChain();
          errors.add(error);
        }
        this.free(handle);
      }
    } finally {
      this.destroying = false;
    }
    errors?.throwIfAny();
  }

  private free(handle: number): void {
    try {
      if (this.words[DISPOSED] === 0) this.pool.free(handle as Handle);
    } catch (error) {
      // The creator may dispose at any moment, and the destructors that are due here must still run.
      if ((error as OffheapError).code !== "ERR_DISPOSED") throw error;
    }
  }

  private isDisposed(): boolean {
    return this.state === "closed" || (this.words[DISPOSED] !== 0 && this.state === "open");
  }

  private wordOf(handle: number): number {
    const { pool } = this;
    const index = typeof handle === "number" ? (handle - pool.address) / pool.blockSize : -1;
    if (index >>> 0 === index && index < this.capacity && !this.isDisposed()) return countAt(index);
    throw this.refusal("ERR_INVALID_HANDLE", handle, "is not the start of one of its blocks. Pass what alloc returned");
  }

  private dead(handle: number): Error {
    return this.refusal("ERR_USE_AFTER_FREE", handle, "has no reference left. Retain it before it is posted");
  }

  /** A count that the creator's `dispose` has just cleared is not the caller's mistake. */
  private refusal(code: ErrorCode, handle: number, what: string): Error {
    if (this.isDisposed()) return disposedError(this.name);
    if (typeof handle !== "number") return wrongType(`${this.name}: a handle`, "a number", handle);
    return blockError(this.name, code, handle, what);
  }
}
