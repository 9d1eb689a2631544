import { checkStackRoom } from "@offheap/pool";
import { FINALIZING, IDLE, MARKING, SWEEPING } from "../heap/colours.js";
import type { ObjectHeap } from "../heap/heap.js";
import type { Roots } from "../roots/roots.js";
import { Finalizing } from "./finalize.js";
import { Marking } from "./mark.js";
import { Sweeping } from "./sweep.js";

// Pacing. If a cycle found L bytes reachable, the next begins at (1 + HEADROOM) L + SLACK. Marking L bytes is at
// most 3 L / 8 of work, which is done before L / 8 more have been allocated. Sweeping is a thirtieth of that. So the
// heap stays under 2 L + SLACK.
const HEADROOM = 0.7;
const SLACK = 2 * 2 ** 20;
const WORK_PER_BYTE = 3;
/** Allocated between two steps. */
const STEP_BYTES = 2048;
/** The work between two looks at the clock. */
const TIMED_WORK = 1024;
const INSTALMENTS = 256;
const ALL_WORK = 2 ** 29;

/** Takes the heap through the phases, and decides when and how far. */
export class Cycles {
  readonly marking: Marking;
  /** Bytes that may be allocated before a step is due. Only a cycle that is under way charges for them. */
  credit = 0;
  completed = 0;
  longestPauseMs = 0;
  private readonly finalizing: Finalizing;
  private readonly sweeping: Sweeping;
  private readonly heap: ObjectHeap;
  private readonly roots: Roots;
  private readonly stress: boolean;
  /** The bytes in use at which the next cycle begins, and at which this one began. */
  private trigger = 0;
  private startBytes = 0;
  /** What `chargeSlowly` has put off. */
  private owed = 0;
  /** Set during a step of marking, and so still set if the call stack overflowed in one. */
  private torn = false;

  constructor(heap: ObjectHeap, roots: Roots, stress: boolean, onError: ((error: unknown) => void) | undefined) {
    this.heap = heap;
    this.roots = roots;
    this.stress = stress;
    this.marking = new Marking(heap, roots);
    this.finalizing = new Finalizing(heap, onError);
    this.sweeping = new Sweeping(heap);
    this.rest(0);
  }

  /**
   * Accounts for blocks that are about to be allocated. It only begins a cycle, which costs nothing and makes them black.
   * The work waits for `pay`, when the new object holds the values that it was given.
   */
  charge(bytes: number): void {
    if (this.heap.phase === IDLE) {
      if (this.heap.blocks.bytesInUse() < this.trigger) return;
      this.begin();
    }
    this.credit -= Math.min(bytes, ALL_WORK);
  }

  /** The same for a vector that has grown. Most of that is not in use yet, so it is paid for over many steps. */
  chargeSlowly(bytes: number): void {
    const now = Math.min(bytes, STEP_BYTES);
    this.charge(now);
    if (this.heap.phase !== IDLE) this.owed += bytes - now;
  }

  /** Does the work that allocation has run up. It is due when `credit` is negative. */
  pay(): void {
    this.heap.checkOpen();
    const start = performance.now();
    try {
      if (this.stress) this.heap.blocks.keepingPlaces(() => this.runWhole());
      else this.advance(Math.min((STEP_BYTES - this.credit + this.instalment()) * WORK_PER_BYTE, ALL_WORK));
    } finally {
      this.credit = this.stress ? -1 : STEP_BYTES;
      this.notePause(start);
    }
    this.throwErrors();
  }

  /**
   * `pay`, for a store through a view. It leaves the end of marking and the finalizers to an allocation, so no object dies
   * in a store.
   */
  payInStore(): void {
    const { heap } = this;
    if (this.credit > -STEP_BYTES || heap.calling || heap.disposed || heap.phase === FINALIZING) return;
    const start = performance.now();
    const budget = Math.min((this.instalment() - this.credit) * WORK_PER_BYTE, ALL_WORK);
    this.credit = -1;
    try {
      if (heap.phase === MARKING && !this.torn) this.mark(budget, false);
      else if (heap.phase === SWEEPING) this.advance(budget);
    } finally {
      this.notePause(start);
    }
  }

  step(milliseconds: number): boolean {
    const start = performance.now();
    try {
      if (this.heap.phase === IDLE) this.begin();
      do this.advance(milliseconds === 0 || this.heap.phase === FINALIZING ? 1 : TIMED_WORK);
      while (this.heap.phase !== IDLE && performance.now() - start < milliseconds);
      this.throwErrors();
      return this.heap.phase === IDLE;
    } finally {
      this.notePause(start);
    }
  }

  collect(): void {
    const start = performance.now();
    try {
      this.runWhole();
    } finally {
      this.notePause(start);
    }
    this.throwErrors();
  }

  /** Runs every finalizer that is still due. The objects stay as they are. */
  finalizeAll(): void {
    checkStackRoom();
    this.heap.ending = true;
    this.finalizing.runAll();
  }

  throwErrors(): void {
    this.finalizing.errors.throwIfAny();
  }

  private instalment(): number {
    const bytes = Math.ceil(this.owed / INSTALMENTS);
    this.owed -= bytes;
    return bytes;
  }

  private runWhole(): void {
    this.settle();
    this.begin();
    this.finish();
  }

  /** Ends the cycle under way. Its marks would keep what has died since, so marking is thrown away. */
  private settle(): void {
    if (this.heap.phase === MARKING) this.abandon();
    else this.finish();
  }

  private finish(): void {
    while (this.heap.phase !== IDLE) this.advance(ALL_WORK);
  }

  private begin(): void {
    this.startBytes = this.heap.blocks.bytesInUse();
    this.marking.begin();
    this.heap.enter(MARKING);
  }

  /** Each phase that it reaches gets the whole budget, so that even the largest debt is paid in one call. */
  private advance(budget: number): void {
    const { heap } = this;
    if (this.torn) this.abandon();
    if (heap.phase === MARKING) this.mark(budget, true);
    if (heap.phase >= FINALIZING) checkStackRoom();
    if (heap.phase === FINALIZING && this.finalizing.advance(budget)) {
      heap.enter(SWEEPING);
      this.sweeping.begin();
    }
    if (heap.phase === SWEEPING && this.sweeping.advance(budget)) {
      this.completed++;
      this.rest(this.startBytes - this.sweeping.freedBytes);
    }
  }

  private mark(budget: number, mayEnd: boolean): void {
    this.torn = true;
    try {
      if (!mayEnd) {
        this.marking.scan(budget);
      } else if (this.marking.advance(budget)) {
        this.marking.end();
        this.finalizing.begin();
        this.heap.enter(FINALIZING);
      }
      this.torn = false;
    } catch (error) {
      // What the marker would have reported is unknown, so this cycle may free nothing.
      this.abandon();
      throw error;
    }
  }

  private abandon(): void {
    this.torn = true;
    this.marking.end();
    this.heap.whiten();
    this.heap.enter(IDLE);
    this.torn = false;
  }

  /** In a Memory that is nearly full the next cycle begins sooner, so that it need not be run in one piece. */
  private rest(reachableBytes: number): void {
    const { blocks, memory } = this.heap;
    const reservedBytes = blocks.reservedBytes + (blocks.storage?.reservedBytes ?? 0);
    const room = memory.maxBytes - memory.usedBytes() + reservedBytes - reachableBytes;
    const headroom = Math.min(HEADROOM * reachableBytes + SLACK, Math.max(room / 2, room - reachableBytes / 4 - SLACK));
    this.trigger = this.stress ? Number.POSITIVE_INFINITY : reachableBytes + headroom;
    this.credit = this.stress ? -1 : STEP_BYTES;
    this.owed = 0;
    this.heap.enter(IDLE);
    this.roots.scoped.trim();
  }

  private notePause(start: number): void {
    this.longestPauseMs = Math.max(this.longestPauseMs, performance.now() - start);
  }
}
