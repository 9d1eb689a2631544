import { checkStackRoom, type Memory, OffheapError, type PageOwner } from "@offheap/pool";

/** Every block starts on a word, so that it can be zeroed by words. */
export const MIN_ALIGN = 4;
/** Chunks double up to this many pages. A larger one, made for one block, is not kept as the spare. */
const CHUNK_PAGES = 64;

/** A run of pages. Once they are gone its size is 0, since an open scope may still remember it. */
export class Chunk {
  readonly start: number;
  size: number;
  /** The bytes in use in the chunks below it. */
  below = 0;
  previous: Chunk | null = null;

  constructor(start: number, size: number) {
    this.start = start;
    this.size = size;
  }
}

/**
 * The stack's bytes. A position counts the bytes in use below it, whichever chunks they are in:
 *
 *     chunk 1 [ used ......... | lost ]   chunk 2 [ used ... | free ........ ]
 *             0                                   below      below + offset = position
 *
 * One emptied chunk is kept, so that a loop of scopes across a chunk's end takes no new pages.
 */
export class Bump {
  private readonly memory: Memory;
  private readonly owner: PageOwner;
  private readonly maxBytes: number;
  private readonly largestSpare: number;
  /** It is under the first real chunk, and has no room. */
  private readonly floor = new Chunk(0, 0);
  chunk = this.floor;
  spare: Chunk | null = null;
  offset = 0;
  /** The most that `offset` may be, by the chunk's size and by `maxBytes`. */
  private limit = 0;
  /** The bytes from `offset` up to here are zero. It is 0 after any move back, and so whenever no scope is open. */
  zeroed = 0;
  earlierPeak = 0;
  reservedBytes = 0;

  constructor(memory: Memory, owner: PageOwner, maxBytes: number) {
    this.memory = memory;
    this.owner = owner;
    this.maxBytes = maxBytes;
    this.largestSpare = CHUNK_PAGES * memory.pageSize;
  }

  position(): number {
    return this.chunk.below + this.offset;
  }

  peak(): number {
    return Math.max(this.earlierPeak, this.position());
  }

  /** The address of `bytes` bytes, which is above 0, or 0 when there is no room. */
  take(bytes: number, align: number): number {
    const at = ((this.offset + align - 1) & -align) >>> 0;
    if (at + bytes > this.limit) return this.takeInNewChunk(bytes);
    this.offset = at + bytes;
    return this.chunk.start + at;
  }

  /** Zeroes the 64 bytes from the aligned offset `at`, if the chunk has them. */
  zeroAhead(at: number): boolean {
    if (at + 64 > this.limit) return false;
    const { f64 } = this.memory.raw();
    const word = (this.chunk.start + at) >>> 3;
    f64[word] = f64[word + 1] = f64[word + 2] = f64[word + 3] = 0;
    f64[word + 4] = f64[word + 5] = f64[word + 6] = f64[word + 7] = 0;
    this.zeroed = at + 64;
    return true;
  }

  /** Where `take` would put that block without a call to the Memory, or 0 if it could not. */
  peek(bytes: number, align: number): number {
    const at = ((this.offset + align - 1) & -align) >>> 0;
    return at + bytes > this.limit ? 0 : this.chunk.start + at;
  }

  rewind(chunk: Chunk, offset: number): void {
    this.zeroed = 0;
    const position = this.chunk.below + this.offset;
    if (position > this.earlierPeak) this.earlierPeak = position;
    if (chunk !== this.chunk) this.dropTo(chunk, offset);
    else this.offset = offset;
  }

  /** Takes back the newest block, which was taken at `position`. `floor` is the chunk that the top scope began in. */
  undo(position: number, floor: Chunk): void {
    const { chunk } = this;
    const previous = chunk.previous as Chunk;
    this.zeroed = 0;
    if (position === chunk.below && chunk !== floor) this.dropTo(previous, position - previous.below);
    else this.offset = position - chunk.below;
  }

  releaseSpare(): void {
    if (this.spare === null) return;
    checkStackRoom();
    this.release(this.spare);
    this.spare = null;
  }

  /** Gives back every chunk that holds no block. */
  releaseUnused(): void {
    this.releaseSpare();
    if (this.offset !== 0) return;
    checkStackRoom();
    this.limit = this.zeroed = 0;
    this.release(this.chunk);
  }

  /** Gives back the first chunk too. No scope may be open, since a scope remembers its chunk. */
  releaseAll(): void {
    if (this.chunk !== this.floor) this.dropTo(this.floor, 0);
    this.releaseSpare();
  }

  full(bytes: number): Error {
    const used = this.position();
    if (used + bytes <= this.maxBytes || this.maxBytes === 2 ** 32) {
      return this.memory.outOfMemory(
        this.owner,
        bytes,
        `End scopes sooner (they hold ${used} bytes), free other blocks`,
      );
    }
    const what = `${bytes} bytes on top of ${used} would pass maxBytes (${this.maxBytes})`;
    return new OffheapError("ERR_OUT_OF_MEMORY", `${this.owner.name}: ${what}. End scopes sooner, or raise it.`);
  }

  /** The position of the byte at `address` if it is in use, or else -1. */
  positionOf(address: number): number {
    let end = this.position();
    for (let chunk = this.chunk; chunk.previous !== null; chunk = chunk.previous) {
      const position = chunk.below + address - chunk.start;
      if (position >= chunk.below && position < end) return position;
      end = chunk.below;
    }
    return -1;
  }

  /** Visits the part of each chunk that is in use, from the top down to the position `bottom`. */
  forEachPart(bottom: number, visit: (chunk: Chunk, start: number, end: number) => void): void {
    let end = this.position();
    for (let chunk = this.chunk; chunk.previous !== null && end >= bottom; chunk = chunk.previous) {
      visit(chunk, chunk.start + Math.max(bottom - chunk.below, 0), chunk.start + end - chunk.below);
      end = chunk.below;
    }
  }

  private takeInNewChunk(bytes: number): number {
    const below = this.position();
    if (below + bytes > this.maxBytes) return 0;
    const chunk = this.spare !== null && this.spare.size >= bytes ? this.spare : this.allocChunk(bytes);
    if (chunk === null) return 0;
    chunk.below = below;
    chunk.previous = this.chunk;
    this.moveTo(chunk, bytes);
    this.spare = null;
    return chunk.start;
  }

  private allocChunk(bytes: number): Chunk | null {
    checkStackRoom();
    const { memory, owner } = this;
    const needed = Math.ceil(bytes / memory.pageSize);
    const left = Math.ceil((this.maxBytes - this.position()) / memory.pageSize);
    let pages = Math.max(needed, Math.min((2 * this.chunk.size) / memory.pageSize, CHUNK_PAGES, left));
    this.releaseSpare();
    let start = memory.tryAllocPages(owner, pages);
    if (start === 0 && pages > needed) {
      pages = needed;
      start = memory.tryAllocPages(owner, pages);
    }
    if (start === 0) return null;
    this.reservedBytes += pages * memory.pageSize;
    return new Chunk(start, pages * memory.pageSize);
  }

  /** The largest of the chunks that are left becomes the spare, so that it comes to hold a whole scope. */
  private dropTo(target: Chunk, offset: number): void {
    let chunk = this.chunk;
    // Keeping one chunk as the spare is a single store. Giving any back needs room on the call stack.
    const keepsAll = this.spare === null && chunk.previous === target && chunk.size <= this.largestSpare;
    if (!keepsAll) checkStackRoom();
    this.moveTo(target, offset);
    if (keepsAll) {
      this.spare = chunk.size === 0 ? null : chunk;
      return;
    }
    for (; chunk !== target; chunk = chunk.previous as Chunk) {
      if (chunk.size <= (this.spare?.size ?? 0) || chunk.size > this.largestSpare) {
        this.release(chunk);
      } else {
        if (this.spare !== null) this.release(this.spare);
        this.spare = chunk;
      }
    }
  }

  private moveTo(chunk: Chunk, offset: number): void {
    this.limit = Math.min(chunk.size, this.maxBytes - chunk.below);
    this.chunk = chunk;
    this.offset = offset;
    this.zeroed = 0;
  }

  private release(chunk: Chunk): void {
    if (chunk.size === 0) return;
    this.reservedBytes -= chunk.size;
    chunk.size = 0;
    this.memory.freePages(this.owner, chunk.start);
  }

  /** Puts an empty stack on its spare chunk, so that the next outermost scope begins and ends in it. */
  settle(): void {
    const { spare } = this;
    if (spare === null || this.position() !== 0) return;
    const old = this.chunk;
    if (spare.size <= old.size) return;
    checkStackRoom();
    this.spare = null;
    spare.below = 0;
    spare.previous = this.floor;
    this.moveTo(spare, 0);
    this.release(old);
  }
}
