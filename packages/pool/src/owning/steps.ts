import type { Backing } from "../bytes/backing.js";
import type { StorageBlocks } from "./blocks.js";
import type { Part } from "./parts.js";
import { Emptier, isHandle } from "./walk.js";

/** Freeing a block takes as long as reading this many words. */
const FREE_WORK = 4;
/** The same for reaching a run, which is a trip to main memory. */
const RUN_WORK = 4;
/** What is done at once for elements that have moved. */
const MOVED_WORK = 128;

type Visit = (target: number) => void;

/** The first `left` elements of a run, which have still to be seen to. With no `visit`, they are being freed. */
interface Pending {
  readonly part: Part;
  readonly address: number;
  readonly left: number;
  readonly visit: Visit | undefined;
}

/**
 * Traces or frees in steps. A run is walked from its last element down, so only an element that moves up can be missed.
 * What is put off is named by the field's address, not by its storage's, which may move.
 */
export class Steps {
  /** The last is done first, and an inner run lies above the one that it is in. */
  private pending: Pending[] = [];
  /**
   * The blocks of moved elements that were too large to trace at once. They wait until `pending` is empty, so a vector that
   * is reordered all the time is still finished, and no element waits twice.
   */
  private readonly waiting = new Map<number, { readonly parts: readonly Part[]; readonly visit: Visit }>();
  private nextWaiting = this.waiting.entries();
  readonly emptier: Emptier;
  private readonly backing: Backing;
  private readonly blocks: StorageBlocks;

  constructor(backing: Backing, blocks: StorageBlocks) {
    this.backing = backing;
    this.blocks = blocks;
    this.emptier = new Emptier(backing, blocks, this);
  }

  get isBehind(): boolean {
    return this.pending.length > 0 || this.waiting.size > 0;
  }

  abandon(): void {
    this.pending = [];
    this.waiting.clear();
  }

  /** Returns what is left of `budget`. */
  walk(parts: readonly Part[], base: number, visit: Visit | undefined, budget: number): number {
    let rest = budget;
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at];
      if (visit === undefined ? !part.hasBlocks : !part.hasRefs) continue;
      const address = base + part.offset;
      const { u32 } = this.backing.raw();
      if (part.count !== undefined) rest = this.walkRun(part, address, part.count(u32, address), visit, rest);
      else if (isHandle(u32[address >>> 2])) visit?.(u32[address >>> 2]);
    }
    return rest;
  }

  catchUp(budget: number): number {
    let rest = budget;
    while (rest > 0 && this.isBehind) {
      if (this.pending.length === 0) {
        rest = this.walkWaiting(rest);
        continue;
      }
      const { part, address, left, visit } = this.pending.pop() as Pending;
      const count = part.count?.(this.backing.raw().u32, address) ?? 0;
      rest = this.walkRun(part, address, Math.min(left, count), visit, rest);
    }
    return rest;
  }

  /** Traces the elements that may have moved out of the part of a run that is still to do. */
  moved(countOf: Part["count"], address: number, start: number, end: number, distance: number): void {
    for (const { part, left, visit } of this.pending.filter((each) => each.address === address)) {
      if (part.count !== countOf || visit === undefined) continue;
      const first = part.first(this.backing.raw().u32, address);
      for (let index = Math.max(start, left); index < Math.min(end, left + distance); index++) {
        this.traceMoved(part.inner, first + index * part.stride, visit);
      }
    }
  }

  /** Drops the work on fields that lie in a block which is being freed. */
  forget(block: number, bytes: number): void {
    this.waiting.delete(block);
    const isOutside = ({ address }: Pending): boolean => address < block || address >= block + bytes;
    if (!this.pending.every(isOutside)) this.pending = this.pending.filter(isOutside);
  }

  private traceMoved(parts: readonly Part[], address: number, visit: Visit): void {
    const [{ viewed, block, inner }] = parts;
    const own = viewed && parts.length === 1 ? block?.(this.backing.raw().u32, address) : undefined;
    if (own !== undefined && this.waiting.has(own)) return;
    const height = this.pending.length;
    this.walk(parts, address, visit, MOVED_WORK);
    if (own === undefined || this.pending.length === height) return;
    this.pending.length = height;
    this.waiting.set(own, { parts: inner, visit });
  }

  private walkWaiting(budget: number): number {
    const { done, value } = this.nextWaiting.next();
    if (done) {
      this.nextWaiting = this.waiting.entries();
      return budget;
    }
    const [block, { parts, visit }] = value;
    this.waiting.delete(block);
    return this.walk(parts, block, visit, budget - 1);
  }

  private walkRun(part: Part, address: number, count: number, visit: Visit | undefined, budget: number): number {
    const { u32 } = this.backing.raw();
    const first = part.first(u32, address);
    const height = this.pending.length;
    // Its views end first, so that none reads a field that is half freed.
    if (visit === undefined && part.viewed && count > 0) this.blocks.endViews(first);
    // The first element is always entered. So a field of one element, which may move, is never put off in tracing.
    let rest = budget - RUN_WORK;
    let left = count;
    if (!part.isRefs) {
      while (left > 0 && (rest > 0 || left === count)) {
        rest = this.walk(part.inner, first + --left * part.stride, visit, rest - 1);
      }
    } else if (visit === undefined) {
      left = 0;
    } else {
      for (; left > 0 && (rest > 0 || left === count); rest--) {
        const word = u32[(first >>> 2) + --left];
        if (isHandle(word)) visit(word);
      }
    }
    if (left > 0 || (visit === undefined && this.pending.length > height)) {
      this.pending.splice(height, 0, { part, address, left, visit });
    } else if (visit === undefined) {
      this.emptier.finish(part, address);
      rest -= FREE_WORK;
    }
    return rest;
  }
}
