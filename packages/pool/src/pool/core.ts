import { wrongType } from "../arguments.js";
import { checkStackRoom } from "../call-stack.js";
import { disposedError } from "../disposal.js";
import { createErrorChain } from "../error-chain.js";
import { OffheapError, showAddress } from "../errors.js";
import { CLOSED } from "../pages/accounts.js";
import { PAGE_SIZE } from "../pages/layout.js";
import { outOfMemory } from "../pages/out-of-memory.js";
import type { PageOwner } from "../pages/owner.js";
import type { Space } from "../pages/space.js";
import type { FieldStorage, OwnedParts } from "../struct/storage-api.js";
import type { PoolStats } from "./api.js";
import { Destructors } from "./destructors.js";
import { Slots } from "./slots.js";
import { iterate, Walk } from "./walk.js";

export interface PoolSettings {
  readonly name: string;
  readonly owner: PageOwner | undefined;
  /** What was asked for; `blockSize` adds padding. */
  readonly size: number;
  readonly blockSize: number;
  readonly capacity: number | undefined;
  readonly hasViews: boolean;
  readonly destroy: ((block: number) => void) | undefined;
}

/** The life of a pool's blocks, whatever they hold: destructors, weak references, clearing and disposal. */
export class PoolCore implements PageOwner {
  readonly name: string;
  readonly sealed = true;
  readonly slots: Slots;
  protected readonly space: Space;
  private readonly destructors: Destructors | undefined;
  /** The account's id while a free has only to list the block. Otherwise CLOSED, which turns every free to `free`. */
  quickId: number;
  /** These two are there if its struct owns something. */
  storage: FieldStorage | undefined = undefined;
  private owned: OwnedParts | undefined = undefined;
  private clearing = false;
  private disposing = false;

  constructor(space: Space, { name, owner, blockSize, capacity, hasViews, destroy }: PoolSettings, SlotsType = Slots) {
    this.name = name;
    this.space = space;
    // The destructor may have disposed the pool.
    this.destructors = destroy && new Destructors(destroy, (block) => this.slots.isLive(block) && this.finish(block));
    this.slots = new SlotsType(space, space.open(this, owner), blockSize, capacity === undefined, hasViews);
    this.quickId = destroy !== undefined ? CLOSED : this.slots.account.id;
    if (capacity === undefined) return;
    const bytes = capacity * blockSize;
    try {
      if (bytes >= space.maxBytes || !this.slots.reserve(capacity)) throw outOfMemory(space, name, bytes);
    } catch (error) {
      // A module's `malloc` may throw too.
      this.slots.close();
      throw error;
    }
  }

  /** Returns the object that users get. The debug build's core instruments it. */
  publish<T extends object>(pool: T, _blockName: string): T {
    return pool;
  }

  freeWithBlocks(owned: OwnedParts): void {
    this.owned = owned;
    this.quickId = CLOSED;
  }

  free(handle: number): void {
    if (this.slots.isLive(handle)) this.freeLive(handle);
    else if (handle !== 0) throw this.slots.badHandle(handle, true);
  }

  has(handle: number): boolean {
    return this.slots.isLive(handle) && !this.isDying(handle);
  }

  weak(handle: number): number {
    this.checkOpen();
    if (handle === 0) return 0;
    if (!this.slots.isLive(handle)) throw this.slots.badHandle(handle);
    if (this.isDying(handle)) return 0;
    this.quickId = CLOSED;
    return this.space.weaks.weak(handle);
  }

  upgrade(weak: number): number {
    const block = this.space.weaks.upgrade(weak);
    if (block !== 0 && !this.slots.isLive(block)) throw this.slots.badHandle(block);
    return block;
  }

  walk(): Walk {
    this.checkOpen();
    return new Walk(this.slots);
  }

  forEach(visit: (block: number) => void): void {
    if (typeof visit !== "function") throw wrongType("forEach's argument", "a function", visit);
    const walk = this.walk();
    for (let block = walk.step(); block !== 0; block = walk.step()) visit(block);
  }

  clear(): void {
    this.checkOpen();
    // The clear that is under way frees the rest. Joining in would recurse once for each block.
    if (this.clearing) return;
    this.clearing = true;
    try {
      this.runDestructors();
    } finally {
      this.clearing = false;
      // A destructor that clears its own pool leaves its block to the free that is under way.
      if (this.destructors === undefined || this.slots.inUse() === 0) {
        this.endAllLives();
        this.storage?.clear();
      }
    }
  }

  trim(): void {
    this.checkOpen();
    this.slots.trim();
    if (this.storage?.liveBytes === 0) this.storage.clear();
  }

  releaseSpare(): void {
    if (!this.slots.growing) this.slots.trim();
  }

  stats(): PoolStats {
    const { slots } = this;
    const reservedBytes = slots.account.pages * PAGE_SIZE + (this.storage?.reservedBytes ?? 0);
    return { live: slots.inUse(), capacity: slots.capacity, peak: slots.peak(), reservedBytes };
  }

  runDestructors(): void {
    const { slots, destructors } = this;
    if (destructors === undefined) return;
    checkStackRoom();
    const errors = createErrorChain();
    destructors.runWaiting(errors);
    // A destructor may allocate behind the walk, and that block's destructor is due too.
    while (slots.inUse() > destructors.dying()) {
      const before = destructors.completed;
      errors.tryEach(iterate(new Walk(slots)), (block) => this.isDying(block) || this.freeLive(block));
      destructors.runWaiting(errors);
      // With the call stack all but full, every free can fail, and would on every walk.
      if (destructors.completed === before) break;
    }
    errors.throwIfAny();
  }

  dispose(): void {
    if (this.disposing) return;
    checkStackRoom();
    this.disposing = true;
    try {
      this.runDestructors();
    } finally {
      this.close();
    }
  }

  protected close(): void {
    this.quickId = CLOSED;
    this.slots.close();
    this.storage?.clear();
  }

  checkOpen(): void {
    if (this.slots.account.id === CLOSED) throw disposedError(this.name);
  }

  private isDying(block: number): boolean {
    return this.destructors?.isDying(block) === true;
  }

  private freeLive(block: number): void {
    if (this.isDying(block)) {
      const message = `${this.name}: ${showAddress(block)} is being destroyed. Its destructor must not free it.`;
      throw new OffheapError("ERR_DOUBLE_FREE", message);
    }
    this.space.weaks.expire(block, block + 1);
    if (this.destructors === undefined) this.finish(block);
    else this.destructors.run(block);
  }

  private finish(block: number): void {
    this.owned?.free(block);
    this.endLife(block);
  }

  protected endLife(block: number): void {
    this.slots.give(block, this.slots.account.id);
  }

  protected endAllLives(): void {
    this.slots.reset();
  }
}
