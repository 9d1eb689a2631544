import type { PageOwner } from "@offheap/pool";
import { disposedError, type ErrorCode, type Memory, OffheapError, showAddress, wrongType } from "@offheap/pool";
import { Blocks } from "./blocks.js";
import { FINALIZING, IDLE, MARKING } from "./colours.js";
import { Greys } from "./greys.js";
import type { Callback } from "./object-type.js";
import { bitOf, CARD_SHIFT, Flags, has } from "./side-tables.js";

/** Whether a `tagged` value is no object: `NULL` or an immediate. */
export function isImmediate(value: number): boolean {
  return value === 0 || (typeof value === "number" && (value | 1) === value);
}

/** The objects and their colours: the state that every phase shares. */
export class ObjectHeap {
  readonly name: string;
  readonly memory: Memory;
  readonly blocks: Blocks;
  readonly greys: Greys;
  /** The objects that have had a marker, have a finalizer still to run, or have a weak reference. */
  readonly withMarker: Flags;
  readonly withFinalizer: Flags;
  readonly withWeak: Flags;
  readonly ownMarkers = new Map<number, Callback>();
  readonly ownFinalizers = new Map<number, Callback>();
  phase = IDLE;
  /** The bitmap that shows at a glance that an object is alive and needs no shading. */
  safe: Int32Array;
  /** Whether new objects are black. */
  marksNew = false;
  /** The kind of the user's function that the collector is in. */
  calling: "a marker" | "a finalizer" | undefined = undefined;
  disposed = false;

  constructor(memory: Memory, owner: PageOwner) {
    this.name = owner.name;
    this.memory = memory;
    this.blocks = new Blocks(memory, owner);
    this.safe = this.blocks.live;
    this.greys = new Greys(memory, this.blocks.marked);
    this.withMarker = this.flags();
    this.withFinalizer = this.flags();
    this.withWeak = this.flags();
  }

  flags(): Flags {
    return new Flags(this.blocks.maxBytes, this.blocks.pageShift);
  }

  enter(phase: number): void {
    this.phase = phase;
    this.safe = phase === IDLE ? this.blocks.live : this.blocks.marked;
    this.marksNew = phase === MARKING || phase === FINALIZING;
  }

  /** Whether a block that is still live has been found unreachable. */
  isDoomed(handle: number): boolean {
    const { blocks, phase } = this;
    if (phase < FINALIZING || blocks.isMarked(handle)) return false;
    return phase === FINALIZING || blocks.sweeps[handle >>> blocks.pageShift] !== blocks.sweep;
  }

  isAlive(handle: unknown): handle is number {
    return this.blocks.isLive(handle) && !this.isDoomed(handle);
  }

  checkAlive(handle: number): void {
    if (!this.isAlive(handle)) throw this.refusal(handle);
  }

  /** A finalizer may read the dead of its cycle. */
  checkReadable(handle: number): void {
    if (this.calling !== "a finalizer" || !this.blocks.isLive(handle)) this.checkAlive(handle);
  }

  /** The barrier, for whatever is stored or becomes a root. It refuses what is not alive. */
  admit(handle: number): void {
    if (has(this.safe, handle)) return;
    this.checkAlive(handle);
    if (this.phase === MARKING) this.shade(handle);
  }

  /** Makes a white object grey. It passes over any other word. */
  shade(word: number): void {
    const { live, marked } = this.blocks;
    const card = word >>> CARD_SHIFT;
    const bit = bitOf(word);
    if ((word & 7) !== 0 || (marked[card] & bit) !== 0 || (live[card] & bit) === 0) return;
    // In this order, a call stack that overflows cannot leave it marked but not queued.
    this.greys.add(word);
    marked[card] |= bit;
  }

  /** Makes every object white. */
  whiten(): void {
    const { blocks, greys } = this;
    greys.clear();
    blocks.forEachCard((card) => {
      blocks.marked[card] = greys.scanned[card] = 0;
    });
  }

  checkOpen(): void {
    if (this.disposed) throw disposedError(this.name);
  }

  /** Refuses what a marker or a finalizer may not do. */
  checkFree(action: string): void {
    this.checkOpen();
    if (this.calling) throw this.misuse(`${this.calling} cannot ${action}. Note the work, and do it afterwards`);
  }

  /** Refuses a new marker or root function from inside one, since the last step could miss it. */
  checkNotMarking(action: string): void {
    this.checkOpen();
    if (this.calling === "a marker") this.checkFree(action);
  }

  misuse(what: string): Error {
    return new OffheapError("ERR_SCOPE", `${this.name}: ${what}.`);
  }

  error(code: ErrorCode, handle: number, what: string): Error {
    return new OffheapError(code, `${this.name}: ${showAddress(handle)} ${what}.`);
  }

  /** Why `handle` is not alive. */
  refusal(handle: unknown, whenDead: ErrorCode = "ERR_USE_AFTER_FREE"): Error {
    const { blocks, memory, name } = this;
    if (this.disposed) return disposedError(name);
    if (typeof handle !== "number") return wrongType(`${name}: a handle`, "a number", handle);
    if (handle === 0 || handle >>> 0 !== handle) {
      return new OffheapError(
        "ERR_INVALID_HANDLE",
        `${name}: ${handle || "NULL"} is no object. Pass what alloc returned.`,
      );
    }
    if (handle >= 2 ** 31 && handle % 2 === 1) {
      return this.error("ERR_INVALID_HANDLE", handle, "is odd, but an immediate is signed. Write `value | 0`");
    }
    if (this.calling === "a finalizer" && blocks.isLive(handle)) {
      return this.error(whenDead, handle, "is dead, and a finalizer cannot revive it. Copy out what you need");
    }

    const owner = memory.ownerOf(handle);
    const ours = owner === blocks.owner;
    if (ours ? blocks.isStart(handle) : !owner && handle % 8 === 0 && blocks.sweeps[handle >>> blocks.pageShift] > 0) {
      const advice =
        "Root it for as long as it is used. Under { stress: true } it dies at the first allocation that finds it unrooted";
      return this.error(whenDead, handle, `has been collected. ${advice}`);
    }
    if (ours)
      return this.error("ERR_INVALID_HANDLE", handle, "is not the start of an object. Pass what alloc returned");
    const whose = owner?.name ?? "no allocator of this Memory";
    return this.error(
      "ERR_INVALID_HANDLE",
      handle,
      `belongs to ${whose}. Pass an object of this collector, or use a ptr field`,
    );
  }
}
