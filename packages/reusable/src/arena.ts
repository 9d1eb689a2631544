import { type Memory, OffheapError, type PageOwner, type RawArrays } from "@offheap/pool";
import { Guards } from "./guard.js";
import { padded } from "./slot.js";
import { ARENA, EXPIRE, Facade } from "./values/facade.js";

/** A run of pages, and how much of it has been dealt. */
interface Chunk {
  readonly start: number;
  used: number;
}

/** What a resource holds between one release and the next. */
export class Arena {
  readonly memory: Memory;
  readonly owner: PageOwner;
  /**
   * The Memory's, until the arena ends. Then it throws, in both builds. The view of a struct or an array is pool's, and
   * asks it only in the debug build.
   */
  raw: () => RawArrays;
  /** The JS objects that stand for slots. They are made once, and so are never garbage. */
  readonly objects: unknown[] = [undefined];
  /** Only the debug build has them. */
  declare readonly guards: Guards;
  readonly chunks: Chunk[] = [];
  readonly isSpare: boolean;
  usedBytes = 0;
  reservedBytes = 0;
  /** Whether it, or a spare of it, has been refused pages. */
  ranOut = false;
  private next = 0;
  private end = 0;
  private spare: Arena | undefined = undefined;

  constructor(memory: Memory, owner: PageOwner, isSpare = false) {
    this.memory = memory;
    this.owner = owner;
    this.isSpare = isSpare;
    this.raw = memory.raw;
    if (DEBUG) this.guards = new Guards(owner.name);
  }

  /** Not zeroed. The address is a multiple of 8. */
  take(bytes: number): number {
    const size = padded(bytes);
    this.reserve(size);
    const address = this.next;
    this.next += size;
    this.usedBytes += size;
    this.chunks[this.chunks.length - 1].used += size;
    return address;
  }

  takeZeroed(bytes: number): number {
    const address = this.take(bytes);
    this.raw().u8.fill(0, address, address + padded(bytes));
    return address;
  }

  /** Has the next `bytes` lie in one run of pages. */
  reserve(bytes: number): void {
    this.raw();
    if (this.end - this.next >= bytes && this.end !== 0) return;
    const { memory, owner } = this;
    const { pageSize } = memory;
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
    this.chunks.push({ start, used: 0 });
    this.reservedBytes += pages * pageSize;
    this.next = start;
    this.end = start + pages * pageSize;
  }

  /** An arena for passing copies, to be handed to `giveSpare`. */
  takeSpare(): Arena {
    const spare = this.spare ?? new Arena(this.memory, this.owner, true);
    this.spare = undefined;
    return spare;
  }

  giveSpare(spare: Arena): void {
    spare.freePages();
    this.ranOut ||= spare.ranOut;
    this.spare = spare;
  }

  close(): void {
    const { name } = this.owner;
    this.raw = () => {
      throw new OffheapError(
        "ERR_USE_AFTER_FREE",
        `${name}: this value's resource has been released. Copy out what must outlive it.`,
      );
    };
    this.freePages();
    const expired = { [Symbol.toPrimitive]: this.raw };
    for (const object of this.objects.splice(1)) {
      // One of the user's own types may have given a value that lies elsewhere.
      if (object instanceof Facade && object[ARENA] === this) object[EXPIRE]?.(expired);
    }
  }

  private freePages(): void {
    this.next = this.end = this.usedBytes = this.reservedBytes = 0;
    const { memory, owner } = this;
    for (let chunk = this.chunks.pop(); chunk; chunk = this.chunks.pop()) {
      // A destructor may have disposed of the owner or the Memory, which took the pages back.
      if (memory.ownerOf(chunk.start) === owner) memory.freePages(owner, chunk.start);
    }
  }
}
