import { checkStackRoom } from "../call-stack.js";
import { CLOSED } from "../pages/accounts.js";
import { pagesFor } from "../pages/layout.js";
import { Slots } from "../pool/slots.js";
import { Walk } from "../pool/walk.js";
import type { Problem } from "./api.js";
import { type Host, Sanitizer } from "./sanitizer.js";
import { watchIn } from "./watch.js";

const MAX_GUARD_BYTES = 64;

/**
 * A pool's slots in the debug build. Under the sanitizer a block takes the slot after it too, as its guard. Guards
 * and quarantined blocks stay live as far as `Slots` knows, so its invariants hold as they are. A pool that is out
 * of room takes them back, so the sanitizer never costs it a block. A fixed pool that is made under the sanitizer
 * reserves a guard's slot for each block.
 */
export class GuardedSlots extends Slots implements Host {
  sanitizer: Sanitizer | undefined = undefined;
  /** The bytes of a block that are the user's. */
  size = 0;
  /** A fixed pool's capacity. Slots past that many are for the sanitizer. */
  maxBlocks = Number.POSITIVE_INFINITY;
  private guards = 0;
  /** Whether a block has gone without a guard, for lack of room, since the sanitizer began. */
  private short = false;
  /** Slots that have no free neighbour to pair with. */
  private readonly odd: number[] = [];
  /** Where the search for a guard to take back goes on. */
  private search: Walk | undefined = undefined;

  /** The live blocks that are the user's. */
  override inUse(): number {
    return this.live - this.guards - this.odd.length - (this.sanitizer?.length ?? 0);
  }

  override isLive(handle: number): boolean {
    return super.isLive(handle) && !this.sanitizer?.marks.held.has(handle);
  }

  override reserve(blocks: number): boolean {
    this.maxBlocks = blocks;
    const fits = 2 * blocks * this.blockSize < this.space.maxBytes;
    return (fits && this.sanitize() !== undefined && super.reserve(2 * blocks)) || super.reserve(blocks);
  }

  override take(): number {
    if (this.inUse() === this.maxBlocks && this.account.id !== CLOSED) return 0;
    const sanitizer = this.sanitize();
    if (sanitizer === undefined) return super.take();
    checkStackRoom();
    for (;;) {
      const block = this.takePair(sanitizer);
      if (block !== 0 || (this.head === 0 && !this.freeSlot(sanitizer))) return block;
    }
  }

  override undo(block: number, cursor: number): void {
    if (this.sanitizer === undefined) super.undo(block, cursor);
    else if (this.isLive(block)) {
      this.sanitizer.unguard(block);
      this.recycle(block);
    }
  }

  override trim(): void {
    this.sanitizer?.flush();
    while (this.releaseOdd());
    super.trim();
  }

  /** The sanitizer, if it is on. */
  sanitize(): Sanitizer | undefined {
    const watch = watchIn(this.space);
    if (watch?.marks && this.account.id !== CLOSED)
      this.sanitizer ??= new Sanitizer(this.space, watch, watch.marks, this);
    return this.sanitizer;
  }

  sizeOf(): number {
    return this.size;
  }

  guardBytes(): number {
    return Math.min(2 * this.blockSize - this.size, MAX_GUARD_BYTES);
  }

  forEachLive(visit: (block: number) => void): void {
    const walk = new Walk(this);
    for (let block = walk.step(); block !== 0; block = walk.step()) visit(block);
  }

  unguard(block: number): void {
    this.guards--;
    this.recycle(block + this.blockSize);
  }

  recycle(slot: number): void {
    this.sanitizer?.marks.held.delete(slot);
    this.give(slot, this.account.id);
  }

  blindSpot(): Problem | undefined {
    const unguarded = this.inUse() - this.guardsInUse();
    if (!this.short || unguarded === 0 || this.maxBlocks === Number.POSITIVE_INFINITY) return undefined;
    const message =
      `${this.name} is too full for the sanitizer to guard ${unguarded} of its blocks. ` +
      "Start the sanitizer before creating the pool, in a Memory with room for twice its capacity.";
    return { allocator: this.name, address: 0, message };
  }

  detach(): void {
    this.short = false;
    while (this.releaseOdd());
    this.sanitizer = undefined;
  }

  protected override nextChunkPages(): number {
    return Math.max(super.nextChunkPages(), this.sanitizer ? pagesFor(2 * this.blockSize) : 0);
  }

  /** Two neighbours, the second as the first's guard; or the last slot there is, unguarded. */
  private takePair(sanitizer: Sanitizer): number {
    const { held, guarded } = sanitizer.marks;
    for (let first = super.take(); first !== 0; ) {
      held.add(first);
      this.odd.push(first);
      const second = super.take();
      if (second === 0 || Math.abs(second - first) === this.blockSize) {
        held.delete(this.odd.pop() as number);
        this.short ||= second === 0;
        if (second === 0) return first;
        const block = Math.min(first, second);
        held.add(block + this.blockSize);
        this.guards++;
        guarded.add(block);
        return block;
      }
      first = second;
    }
    return 0;
  }

  private guardsInUse(): number {
    let count = 0;
    this.forEachLive((block) => {
      if (this.sanitizer?.marks.guarded.has(block)) count++;
    });
    return count;
  }

  private freeSlot(sanitizer: Sanitizer): boolean {
    if (this.releaseOdd() || sanitizer.evict()) return true;
    while (this.guards > 0) {
      const block = this.search?.step() ?? 0;
      if (block === 0) this.search = new Walk(this);
      else sanitizer.unguard(block);
      this.short = true;
      if (this.head !== 0) return true;
    }
    return false;
  }

  private releaseOdd(): boolean {
    const slot = this.odd.pop();
    if (slot !== undefined) this.recycle(slot);
    return slot !== undefined;
  }
}
