import {
  type EndingScope,
  type Memory,
  OffheapError,
  type PageOwner,
  type RawArrays,
  type ViewGuard,
} from "@offheap/pool";
import { endedAt, LEASE_LIFE, lifeAround, parentOf, setEndedAt } from "./lives.js";
import { padded } from "./slot.js";

/** Contiguous pages, and how many of their bytes have been allocated. */
interface Chunk {
  readonly start: number;
  readonly end: number;
  used: number;
}

/**
 * A stamp as this package's own views hold it. One object stands for both the arena and the number, which makes a view
 * smaller and its check shorter: a view whose stamp has not expired is valid.
 */
export class Stamp {
  readonly arena: Arena;
  /** It is 0 until the arena's count rises, and then the count that it rose to. */
  expiredAt = 0;

  constructor(arena: Arena) {
    this.arena = arena;
  }

  /** Returns the arena, or throws if a view of `slot` that has this stamp is no longer valid. */
  check(slot: number): Arena {
    if (this.expiredAt !== 0) this.arena.renew(slot, this.expiredAt - 1);
    return this.arena;
  }
}

/** What a resource holds between one release and the next. It is also the guard of every view into it. */
export class Arena implements ViewGuard, EndingScope {
  /** It rises whenever some views stop being valid. A view that holds another stamp must call `renew`. */
  stamp = 0;
  readonly memory: Memory;
  readonly owner: PageOwner;
  /** The Memory's own function, until the arena is closed. From then on it throws. */
  raw: () => RawArrays;
  /** The values of the user's own types. Their slots hold an index into this array, and 0 stands for none. */
  readonly customValues: unknown[] = [undefined];
  readonly chunks: Chunk[] = [];
  /** Whether it only holds a value on its way into another arena. */
  readonly isStaging: boolean;
  usedBytes = 0;
  reservedBytes = 0;
  /** The elements that its lists have made. Measuring takes time for each. */
  elements = 0;
  /** Set once its use has been forgotten without a measure, so that a measure must go by what is reserved. */
  measuresCapacity = false;
  /** The most that `usedBytes` may be, and what makes the error past that. Only a decoder sets them. */
  ceiling = Number.POSITIVE_INFINITY;
  refusal: (() => Error) | undefined = undefined;
  /** Whether it, or one of its staging arenas, has been refused pages, or an input was too much for it. */
  ranOut = false;
  /** What `/layout` hands out in place of the arena. */
  store: { raw: () => RawArrays } | undefined = undefined;
  private current: Stamp | undefined = undefined;
  /** What `memory.ownerOf` gives for its pages. */
  private shownOwner: PageOwner | undefined = undefined;
  private leaseEndedAt = 0;
  private next = 0;
  private end = 0;
  /** The first `stagingInUse` are in use. There are several only when an input's own code makes another copy. */
  private readonly staging: Arena[] = [];
  private stagingInUse = 0;

  constructor(memory: Memory, owner: PageOwner, isStaging = false) {
    this.memory = memory;
    this.owner = owner;
    this.isStaging = isStaging;
    this.raw = memory.raw;
  }

  /** The bytes are not zeroed. Their address is a multiple of 8. */
  take(bytes: number): number {
    const size = padded(bytes);
    if (this.usedBytes + size > this.ceiling) this.refuse();
    this.reserve(size);
    const address = this.next;
    this.next += size;
    this.usedBytes += size;
    this.chunks[this.chunks.length - 1].used += size;
    return address;
  }

  refuse(): never {
    this.ranOut = true;
    throw this.refusal?.();
  }

  takeZeroed(bytes: number): number {
    const address = this.take(bytes);
    this.raw().u8.fill(0, address, address + padded(bytes));
    return address;
  }

  /** Makes sure that the next `bytes` come from one chunk. */
  reserve(bytes: number): void {
    this.raw();
    if (this.end - this.next >= bytes && this.end !== 0) return;
    const { memory, owner, chunks } = this;
    const { pageSize } = memory;
    this.shownOwner ??= memory.addOwner(owner);
    const needed = Math.ceil(Math.min(bytes, 2 ** 32) / pageSize) || 1;
    let pages = Math.max(needed, Math.floor(this.reservedBytes / pageSize / 2));
    let start = pages > needed ? memory.tryAllocPages(owner, pages) : 0;
    if (start === 0) {
      pages = needed;
      try {
        start = memory.allocPages(owner, pages);
      } catch (error) {
        this.ranOut = true;
        throw error;
      }
    }
    // Nothing is called from here on, so a full call stack cannot lose the pages.
    this.next = start;
    this.end = start + pages * pageSize;
    this.reservedBytes += pages * pageSize;
    chunks[chunks.length] = { start, end: this.end, used: 0 };
  }

  holds(address: number): boolean {
    return this.chunks.some(({ start, end }) => address >= start && address < end);
  }

  /** An empty arena, which the caller must give to `endStaging`. */
  beginStaging(): Arena {
    this.raw();
    this.staging[this.stagingInUse] ??= new Arena(this.memory, this.owner, true);
    return this.staging[this.stagingInUse++];
  }

  endStaging(staging: Arena): void {
    this.stagingInUse--;
    this.ranOut ||= staging.ranOut;
    staging.freePages();
  }

  /** The stamp for a new view. */
  now(): Stamp {
    this.current ??= new Stamp(this);
    return this.current;
  }

  /** Views are made only of slots that are in use, so there is nothing to check. */
  stampOf(): number {
    return this.stamp;
  }

  /** Returns the current stamp, or throws if a view of `slot` that was valid at `stamp` no longer is. */
  renew(slot: number, stamp: number): number {
    const { u32 } = this.raw();
    let hasLeft = false;
    let life = lifeAround(u32, slot);
    for (; life > LEASE_LIFE; life = parentOf(u32, life)) hasLeft ||= endedAt(u32, life) > stamp;
    if (life === LEASE_LIFE && this.leaseEndedAt > stamp)
      throw this.stale("was reached through a lease that has ended");
    if (hasLeft) throw this.stale("has been removed from its list, optional or oneof, or overwritten there");
    return this.stamp;
  }

  /** Throws if the user's code, which has run since `stamp`, has ended the life of `slot`. */
  checkSince(slot: number, stamp: number): void {
    if (stamp !== this.stamp) this.renew(slot, stamp);
  }

  endLife(life: number): void {
    setEndedAt(this.raw().u32, life, this.advance());
  }

  endLease(): void {
    this.leaseEndedAt = this.advance();
  }

  /** Ends every view, and frees the pages. If a full call stack cuts it short, it can be called again. */
  close(): void {
    this.advance();
    this.raw = () => {
      throw this.stale("was in a resource that has been released, or in a lease that has ended");
    };
    if (this.store !== undefined) this.store.raw = this.raw;
    this.customValues.length = 1;
    for (const staging of this.staging) staging.close();
    this.freePages();
  }

  private advance(): number {
    this.stamp++;
    if (this.current !== undefined) this.current.expiredAt = this.stamp;
    this.current = undefined;
    return this.stamp;
  }

  private stale(what: string): Error {
    const message = `${this.owner.name}: this value ${what}. To keep a value, copy it with toObject(value).`;
    return new OffheapError("ERR_USE_AFTER_FREE", message);
  }

  private freePages(): void {
    this.next = this.end = this.usedBytes = this.reservedBytes = 0;
    const { memory, owner, chunks } = this;
    for (; chunks.length > 0; chunks.length--) {
      const { start } = chunks[chunks.length - 1];
      // A destructor may have disposed of the owner or the Memory, which took the pages back.
      if (memory.ownerOf(start) === this.shownOwner) memory.freePages(owner, start);
    }
  }
}
