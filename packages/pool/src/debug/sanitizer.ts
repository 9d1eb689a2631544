import { checkStackRoom } from "../call-stack.js";
import type { Space } from "../pages/space.js";
import type { Problem } from "./api.js";
import type { Marks } from "./marks.js";
import { GUARD, lateWriteTo, overflowOf, POISON } from "./patterns.js";
import type { Checker, Watch } from "./watch.js";

/** Each allocator holds back this many freed bytes, or a sixteenth of a small Memory. */
const QUARANTINE_BYTES = 16777216;

/** A pool or a heap, as its sanitizer sees it. */
export interface Host {
  readonly name: string;
  sizeOf(block: number): number;
  /** Of a guarded block. */
  guardBytes(block: number): number;
  /** Visits the user's live blocks. */
  forEachLive(visit: (block: number) => void): void;
  /** Takes back the room of a guard. */
  unguard(block: number): void;
  /** Really frees a block. */
  recycle(block: number): void;
  /** What `verify` says when live blocks have had to go without guards. */
  blindSpot?(): Problem | undefined;
  /** The sanitizer is off. */
  detach(): void;
}

/** Guards the ends of one allocator's blocks, and poisons the freed ones while they wait for reuse. */
export class Sanitizer implements Checker {
  readonly marks: Marks;
  private readonly space: Space;
  private readonly watch: Watch;
  private readonly host: Host;
  private readonly budget: number;
  /** The quarantine, from `oldest` on. */
  private queue: number[] = [];
  private oldest = 0;
  /** The sizes of the blocks in the quarantine. */
  bytes = 0;

  constructor(space: Space, watch: Watch, marks: Marks, host: Host) {
    this.space = space;
    this.watch = watch;
    this.marks = marks;
    this.host = host;
    this.budget = Math.min(QUARANTINE_BYTES, space.maxBytes / 16);
    watch.sanitizers.add(this);
  }

  get length(): number {
    return this.queue.length - this.oldest;
  }

  /** Writes a block's guard, if it has room for one. It must follow `init`, which zeroes the padding too. */
  arm(block: number): void {
    if (!this.marks.guarded.has(block)) return;
    this.marks.armed.add(block);
    this.fill(GUARD, block + this.host.sizeOf(block), this.host.guardBytes(block));
  }

  /** Records a write past the block's end. A fresh guard keeps the same write from being reported again. */
  checkGuard(block: number): void {
    if (this.record(this.overflowOf(block))) this.arm(block);
  }

  /** Checks a block's guard, if it has one, and does away with it. */
  unguard(block: number): void {
    if (!this.marks.guarded.has(block)) return;
    this.record(this.overflowOf(block));
    this.marks.guarded.delete(block);
    this.marks.armed.delete(block);
    this.host.unguard(block);
  }

  /** In place of a free. `noteFree` runs before the checks, so that a report has the line of this free. */
  quarantine(block: number, noteFree: () => void): void {
    checkStackRoom();
    const size = this.host.sizeOf(block);
    this.marks.held.add(block);
    this.fill(POISON, block, size);
    this.queue.push(block);
    this.bytes += size;
    noteFree();
    this.checkGuard(block);
    // Empty blocks weigh something too. The newest block stays, however large.
    while (this.length > 1 && this.bytes + 16 * this.length > this.budget) this.evict();
  }

  /** Lets the oldest block go. Returns false if there is none. */
  evict(): boolean {
    if (this.length === 0) return false;
    const block = this.queue[this.oldest++];
    if (this.oldest > this.length) {
      this.queue = this.queue.slice(this.oldest);
      this.oldest = 0;
    }
    this.record(this.lateWriteTo(block));
    this.bytes -= this.host.sizeOf(block);
    this.unguard(block);
    this.marks.held.delete(block);
    this.host.recycle(block);
    return true;
  }

  flush(): void {
    while (this.evict());
  }

  /** Checks and gives back all that it holds. */
  stop(): void {
    this.flush();
    this.host.forEachLive((block) => this.unguard(block));
    this.host.detach();
    this.watch.sanitizers.delete(this);
  }

  /** What it would report, found without changing anything. */
  problems(): Problem[] {
    const found: Problem[] = [];
    const add = (problem: Problem | undefined): void => void (problem && found.push(problem));
    for (const block of this.queue.slice(this.oldest)) {
      add(this.lateWriteTo(block));
      add(this.overflowOf(block));
    }
    this.host.forEachLive((block) => add(this.overflowOf(block)));
    add(this.host.blindSpot?.());
    return found;
  }

  private overflowOf(block: number): Problem | undefined {
    if (!this.marks.armed.has(block)) return undefined;
    return overflowOf(this.space, this.host.name, block, this.host.sizeOf(block), this.host.guardBytes(block));
  }

  private lateWriteTo(block: number): Problem | undefined {
    return lateWriteTo(this.space, this.host.name, block, this.host.sizeOf(block));
  }

  private record(problem: Problem | undefined): boolean {
    if (problem) this.watch.faults.push(problem);
    return problem !== undefined;
  }

  private fill(byte: number, start: number, bytes: number): void {
    this.space.backing.raw().u8.fill(byte, start, start + bytes);
  }
}
