import { type Memory, OffheapError, type PageOwner, showAddress, type ViewGuard } from "@offheap/pool";
import { Bump, MIN_ALIGN } from "./bump.js";
import type { Scope } from "./scope.js";
import { TailSizes } from "./tail-sizes.js";

// A view's stamp is the serial of the scope that its block is in, so it is good exactly while that scope is open.

const serialOf = (scope: Scope): number => scope.serial;
const startOf = (scope: Scope): number => scope.start();

/** The list of open scopes, and the guard of their blocks' views. `scopes[i]` has the index `i + 1`. */
export abstract class OpenScopes implements ViewGuard, PageOwner {
  readonly name: string;
  readonly sealed = true;
  readonly memory: Memory;
  readonly bump: Bump;
  readonly scopes: Scope[] = [];
  readonly tailSizes = new TailSizes();
  depth = 0;
  /** The top scope's serial, or 0. */
  stamp = 0;
  live = 0;
  /** The addresses from `knownStart` up to `knownEnd` are in use by the scope whose serial is `knownStamp`. */
  protected knownStamp = 0;
  private knownStart = 0;
  private knownEnd = 0;

  constructor(memory: Memory, name: string, maxBytes: number) {
    this.name = name;
    this.memory = memory;
    this.bump = new Bump(memory, this, maxBytes);
  }

  abstract dispose(): void;

  stats(): { live: number; liveBytes: number } {
    return { live: this.live, liveBytes: this.bump.position() };
  }

  /** Whether `stampOf` has found these bytes in the top scope before, as it has for most views. */
  isKnown(handle: number, bytes: number): boolean {
    return this.knownStamp === this.stamp && handle >= this.knownStart && handle + bytes <= this.knownEnd;
  }

  /** It throws unless `bytes` bytes at `handle` are in an open scope. */
  stampOf(handle: number, bytes = 1, align = MIN_ALIGN): number {
    if (typeof handle === "number" && (handle & -align) >>> 0 === handle) {
      let end = this.bump.position();
      for (let { chunk } = this.bump; chunk.previous !== null; end = chunk.below, chunk = chunk.previous) {
        const position = chunk.below + handle - chunk.start;
        if (position < chunk.below || position + bytes > end) continue;
        const topStart = this.scopes[this.depth - 1].start();
        if (position < topStart) return this.innermost(startOf, position).serial;
        this.knownStart = chunk.start + Math.max(topStart - chunk.below, 0);
        this.knownEnd = chunk.start + end - chunk.below;
        this.knownStamp = this.stamp;
        return this.stamp;
      }
    }
    throw this.badHandle(handle, align);
  }

  renew(handle: number, stamp: number): number {
    if (this.depth > 0 && this.innermost(serialOf, stamp).serial === stamp) return stamp;
    throw new OffheapError(
      "ERR_USE_AFTER_FREE",
      `${this.name}: the scope of ${showAddress(handle)} has ended. Copy out what must outlive it.`,
    );
  }

  /** It is asked only about a block that has a tail. */
  sizeOf(handle: number): number {
    return this.tailSizes.sizeAt(this.bump.positionOf(handle));
  }

  /** The innermost scope whose `key`, which rises with the depth, is at most `value`. */
  private innermost(key: (scope: Scope) => number, value: number): Scope {
    let low = 0;
    for (let high = this.depth - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (key(this.scopes[middle]) <= value) low = middle;
      else high = middle - 1;
    }
    return this.scopes[low];
  }

  private badHandle(handle: number, align: number): Error {
    return this.memory.badHandle(this, handle, {
      wasBlock: (address) => address % align === 0 && this.memory.ownerOf(address) !== undefined,
      advice: "Its scope has ended. Copy out what must outlive a scope",
    });
  }
}
