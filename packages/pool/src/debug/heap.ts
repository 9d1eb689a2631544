import { checkStackRoom } from "../call-stack.js";
import type { HeapStats } from "../heap/api.js";
import type { Chunk } from "../heap/chunk.js";
import { HeapCore } from "../heap/core.js";
import { CLOSED } from "../pages/accounts.js";
import type { PageOwner } from "../pages/owner.js";
import type { Space } from "../pages/space.js";
import { checkChunks } from "./check-heap.js";
import { addChecks } from "./checks.js";
import { instrument } from "./instrument.js";
import { GUARD_BYTES } from "./patterns.js";
import { type Host, Sanitizer } from "./sanitizer.js";
import { watchIn } from "./watch.js";

/**
 * A heap that also tells the tools what it does, and obeys the sanitizer. A guard is stored in the slack
 * of a slot that was taken for a larger size. A quarantined block stays live as far as `HeapCore` knows.
 */
export class DebugHeapCore extends HeapCore {
  private readonly outermost: boolean;
  private sanitizer: Sanitizer | undefined = undefined;
  /** Set during a `realloc`, whose free must not throw: the caller would be left with neither block. */
  private moving = false;

  constructor(space: Space, name: string, owner: PageOwner | undefined) {
    super(space, name, owner);
    this.outermost = owner === undefined;
    addChecks(this, {
      verify: (report) => checkChunks(this, space.backing.raw().i32, super.stats(), report),
      forEachBlock: (visit) => this.forEachLive(visit),
    });
  }

  override publish<T extends object>(allocator: T & { realloc?: unknown }, name: string): T {
    const allocated = (block: number): void => {
      this.sanitizer?.arm(block);
      if (this.outermost) watchIn(this.space)?.allocated(block, this.sizeOf(block), name);
    };
    const realloc = allocator.realloc as ((handle: number, bytes: number) => number) | undefined;
    if (realloc !== undefined) {
      allocator.realloc = (handle: number, bytes: number): number => {
        const block = realloc(handle, bytes);
        if (block === handle) this.noteFree(block);
        allocated(block);
        return block;
      };
    }
    return instrument(allocator, this.outermost, allocated);
  }

  override isLive(handle: number): boolean {
    return super.isLive(handle) && !this.sanitizer?.marks.held.has(handle);
  }

  override take(bytes: number, align: number, zeroed: boolean): number {
    const sanitizer = this.sanitize();
    if (sanitizer === undefined) return super.take(bytes, align, zeroed);
    checkStackRoom();
    // A take that fails has emptied the quarantine, which may have made room in this very size class.
    const block = super.take(bytes + GUARD_BYTES, align, zeroed) || super.take(bytes + GUARD_BYTES, align, zeroed);
    if (block === 0) return super.take(bytes, align, zeroed);
    const chunk = this.chunkAt(block) as Chunk;
    // The guard's bytes are counted as slack, not as the block's.
    this.liveBytes -= GUARD_BYTES;
    if (chunk.bin.blockSize === 0) chunk.room = bytes;
    else chunk.slack[chunk.slotAt(block)] += GUARD_BYTES;
    sanitizer.marks.guarded.add(block);
    return block;
  }

  override free(handle: number): void {
    if (handle === 0) return;
    if (!this.isLive(handle)) throw this.badHandle(handle, true);
    const sanitizer = this.sanitize();
    if (sanitizer !== undefined) {
      if (this.typeOf(handle) !== 0) {
        this.log.freed(handle);
        this.setType(handle, 0);
      }
      sanitizer.quarantine(handle, () => this.noteFree(handle));
      if (!this.moving) watchIn(this.space)?.throwFaults();
    } else {
      super.free(handle);
      this.noteFree(handle);
    }
  }

  /** Under the sanitizer a block moves whenever there is room, so that a use of the old handle shows. */
  override realloc(handle: number, bytes: number): number {
    const sanitizer = this.sanitize();
    if (sanitizer === undefined) return super.realloc(handle, bytes);
    const old = this.sizeOf(handle);
    sanitizer.checkGuard(handle);
    watchIn(this.space)?.throwFaults();
    this.moving = true;
    try {
      const block = this.take(bytes, this.liveChunkAt(handle).bin.align, true);
      if (block === 0) {
        sanitizer.unguard(handle);
        return super.realloc(handle, bytes);
      }
      this.space.backing.raw().u8.copyWithin(block, handle, handle + Math.min(old, bytes));
      this.free(handle);
      return block;
    } finally {
      this.moving = false;
    }
  }

  override undo(block: number, pagesBefore: number): void {
    if (this.sanitizer !== undefined && this.isLive(block)) this.recycle(block);
    super.undo(block, pagesBefore);
  }

  override releaseSpare(): void {
    this.sanitizer?.flush();
    super.releaseSpare();
  }

  override stats(): HeapStats {
    const { live, liveBytes, reservedBytes } = super.stats();
    const { length = 0, bytes = 0 } = this.sanitizer ?? {};
    return { live: live - length, liveBytes: liveBytes - bytes, reservedBytes };
  }

  override releaseAll(): void {
    this.sanitizer?.stop();
    super.releaseAll();
  }

  private recycle(block: number): void {
    this.sanitizer?.unguard(block);
    super.free(block);
  }

  private forEachLive(visit: (block: number, bytes: number) => void): void {
    const held = this.sanitizer?.marks.held;
    for (const chunk of this.chunks) {
      for (let slot = 0; chunk !== null && slot < chunk.touched; slot++) {
        const block = chunk.addressOf(slot);
        if (chunk.slack[slot] !== 0 && !held?.has(block)) visit(block, chunk.sizeOf(slot));
      }
    }
  }

  private noteFree(block: number): void {
    if (this.outermost) watchIn(this.space)?.freed(block, block + 1);
  }

  private sanitize(): Sanitizer | undefined {
    const watch = watchIn(this.space);
    if (watch?.marks && this.account.id !== CLOSED)
      this.sanitizer ??= new Sanitizer(this.space, watch, watch.marks, this.host());
    return this.sanitizer;
  }

  private host(): Host {
    return {
      name: this.name,
      sizeOf: (block) => {
        const chunk = this.chunkAt(block) as Chunk;
        return chunk.sizeOf(chunk.slotAt(block));
      },
      guardBytes: () => GUARD_BYTES,
      forEachLive: (visit) => this.forEachLive(visit),
      unguard: () => {},
      recycle: (block) => this.recycle(block),
      detach: () => {
        this.sanitizer = undefined;
      },
    };
  }
}
