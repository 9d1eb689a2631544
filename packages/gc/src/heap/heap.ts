import {
  checkStackRoom,
  createFreeLog,
  disposedError,
  type ErrorCode,
  type FreeLog,
  type Memory,
  OffheapError,
  type PageOwner,
  showAddress,
} from "@offheap/pool";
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
  /** The guard of the views. It is told of each free as the sweep makes it. */
  readonly log: FreeLog;
  /** The objects that have had a marker, have a finalizer still to run, or have a weak reference. */
  readonly withMarker: Flags;
  readonly withFinalizer: Flags;
  readonly withWeak: Flags;
  readonly ownMarkers = new Map<number, Callback>();
  readonly ownFinalizers = new Map<number, Callback>();
  phase = IDLE;
  /** The bitmap that shows at a glance that an object is alive and needs no shading. */
  safe: Int32Array;
  /** The same for an object that can be read, which a white one can until marking ends. */
  readable: Int32Array;
  /** Whether new objects are black. */
  marksNew = false;
  /** The kind of the user's function that the collector is in. */
  calling: "a marker" | "a finalizer" | undefined = undefined;
  /** Whether it is running all finalizers, on the way to being disposed. */
  ending = false;
  disposed = false;

  constructor(memory: Memory, owner: PageOwner) {
    this.name = owner.name;
    this.memory = memory;
    this.blocks = new Blocks(memory, owner, (address) => this.growTables(address));
    this.safe = this.readable = this.blocks.live;
    this.greys = new Greys(memory);
    this.withMarker = new Flags(memory);
    this.withFinalizer = new Flags(memory);
    this.withWeak = new Flags(memory);
    this.log = createFreeLog(memory, {
      name: this.name,
      isLive: (handle) => this.isReadable(handle),
      badHandle: (handle) => this.refusal(handle),
      sizeOf: (handle) => this.blocks.sizeOf(handle),
    });
  }

  enter(phase: number): void {
    this.phase = phase;
    this.safe = phase === IDLE ? this.blocks.live : this.blocks.marked;
    this.readable = phase < FINALIZING ? this.blocks.live : this.blocks.marked;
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
  isReadable(handle: number): boolean {
    return this.calling === "a finalizer" ? this.blocks.isLive(handle) : this.isAlive(handle);
  }

  checkReadable(handle: number): void {
    if (!this.isReadable(handle)) throw this.refusal(handle);
  }

  /** The barrier, for whatever is stored or becomes a root. It refuses what is not alive. */
  admit(handle: number): void {
    if (this.phase === MARKING && has(this.blocks.live, handle)) this.shade(handle);
    else if (!has(this.safe, handle)) this.checkAlive(handle);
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
  checkIdle(action: string): void {
    this.checkOpen();
    if (this.calling) throw this.misuse(`${this.calling} cannot ${action}. Note the work, and do it afterwards`);
  }

  /** Refuses a new marker or root function from inside one, since the last step could miss it. */
  checkNotMarking(action: string): void {
    this.checkOpen();
    if (this.calling === "a marker") this.checkIdle(action);
  }

  misuse(what: string): Error {
    return new OffheapError("ERR_SCOPE", `${this.name}: ${what}.`);
  }

  error(code: ErrorCode, handle: number, what: string): Error {
    return new OffheapError(code, `${this.name}: ${showAddress(handle)} ${what}.`);
  }

  /** Why `handle` is not alive. */
  refusal(handle: number, freeing = false): Error {
    const { blocks, memory } = this;
    if (typeof handle === "number" && handle >= 2 ** 31 && handle >>> 0 === handle && handle % 2 === 1) {
      return this.error("ERR_INVALID_HANDLE", handle, "is odd, but an immediate is signed. Write `value | 0`");
    }
    const advice =
      this.calling === "a finalizer" && blocks.isLive(handle)
        ? "It is dead, and a finalizer cannot revive it. Copy out what you need"
        : "It has been collected. Root it for as long as it is used. " +
          "Under { stress: true } it dies at the first allocation that finds it unrooted";
    return memory.badHandle(blocks.owner, handle, { freeing, advice, wasBlock: (address) => blocks.isStart(address) });
  }

  private growTables(address: number): void {
    checkStackRoom();
    this.blocks.cover(address);
    this.greys.cover(address, this.blocks.marked);
    this.enter(this.phase);
  }
}
