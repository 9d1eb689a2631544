import { pagesFor } from "../memory/layout.js";
import { CLOSED } from "../memory/space.js";
import { Slots } from "../pool/slots.js";
import { Walk } from "../pool/walk.js";
import { type Host, Sanitizer } from "./sanitizer.js";

const MAX_GUARD_BYTES = 64;

/**
 * A pool's slots in the debug build. Under the sanitizer a block takes the slot after it too, as its guard. Guards
 * and quarantined blocks stay live as far as `Slots` knows, so its invariants hold as they are. A pool that is out
 * of room takes them back, so the sanitizer never costs it a block.
 */
export class GuardedSlots extends Slots implements Host {
  sanitizer: Sanitizer | undefined = undefined;
  /** The bytes of a block that are the user's. */
  size = 0;
  private guards = 0;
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

  override listLive(from: number, end: number, batch: Int32Array): number {
    if (this.sanitizer === undefined) return super.listLive(from, end, batch);
    let count = 0;
    for (let block = this.nextLive(from, end); block !== 0 && count < batch.length; ) {
      if (this.isLive(block)) batch[count++] = block;
      block = this.nextLive(block + 2 ** this.shift, end);
    }
    return count;
  }

  override take(): number {
    const sanitizer = this.sanitize();
    if (sanitizer === undefined) return super.take();
    for (;;) {
      const block = this.takePair(sanitizer);
      if (block !== 0 || (this.head === 0 && !this.makeRoom(sanitizer))) return block;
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
    const { watch } = this.space;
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

  detach(): void {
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

  private makeRoom(sanitizer: Sanitizer): boolean {
    if (this.releaseOdd() || sanitizer.evict()) return true;
    while (this.guards > 0) {
      const block = this.search?.step() ?? 0;
      if (block === 0) this.search = new Walk(this);
      else sanitizer.unguard(block);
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
