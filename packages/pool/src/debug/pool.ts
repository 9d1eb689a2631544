import { createErrorChain } from "../error-chain.js";
import type { Space } from "../pages/space.js";
import type { PoolStats } from "../pool/api.js";
import { PoolCore, type PoolSettings } from "../pool/core.js";
import { iterate, Walk } from "../pool/walk.js";
import { addChecks } from "./checks.js";
import { checkSlots, registerSlots } from "./free-list.js";
import { GuardedSlots } from "./guarded-slots.js";
import { instrument } from "./instrument.js";
import { watchIn } from "./watch.js";

/** A pool that also tells the tools what it does, and obeys the sanitizer. */
export class DebugPoolCore extends PoolCore {
  declare readonly slots: GuardedSlots;
  private readonly outermost: boolean;
  /** Counted here, since the slots' own figure takes in what the sanitizer holds. */
  private peak = 0;

  constructor(space: Space, settings: PoolSettings) {
    super(space, settings, GuardedSlots);
    const { slots } = this;
    slots.size = settings.size;
    this.outermost = settings.owner === undefined;
    addChecks(this, {
      verify: (report) => checkSlots(slots, report),
      forEachBlock: (visit) => slots.forEachLive((block) => visit(block, slots.blockSize)),
    });
  }

  override publish<T extends object>(pool: T, name: string): T {
    const { slots, space, outermost } = this;
    registerSlots(pool, slots);
    return instrument(pool, outermost, (block) => {
      slots.sanitizer?.arm(block);
      this.peak = Math.max(this.peak, slots.inUse());
      if (outermost) watchIn(space)?.allocated(block, slots.size, name);
    });
  }

  /** The usual free, with no destructor, weak reference or tool to serve, skips the layers below. */
  override free(handle: number): void {
    if (this.space.watcher !== undefined || typeof handle !== "number" || !this.slots.give(handle, this.quickId)) {
      super.free(handle);
    }
  }

  override stats(): PoolStats {
    // A restore adds blocks without allocating them.
    this.peak = Math.max(this.peak, this.slots.inUse());
    return {
      ...super.stats(),
      capacity: Math.min(this.slots.capacity, this.slots.maxBlocks),
      peak: this.peak,
    };
  }

  protected override endLife(block: number): void {
    const sanitizer = this.slots.sanitize();
    if (sanitizer !== undefined) {
      this.slots.log?.freed(block);
      sanitizer.quarantine(block, () => this.noteFree(block, block + 1));
      watchIn(this.space)?.throwFaults();
    } else {
      super.endLife(block);
      this.noteFree(block, block + 1);
    }
  }

  protected override endAllLives(): void {
    const { slots } = this;
    if (slots.sanitize() === undefined) {
      super.endAllLives();
      for (const { start, end } of slots.chunks) this.noteFree(start, end);
      return;
    }
    const errors = createErrorChain();
    errors.tryEach(iterate(new Walk(slots)), (block) => this.free(block));
    errors.throwIfAny();
  }

  protected override close(): void {
    this.slots.sanitizer?.stop();
    super.close();
  }

  private noteFree(start: number, end: number): void {
    if (this.outermost) watchIn(this.space)?.freed(start, end);
  }
}
