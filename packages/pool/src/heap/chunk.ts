import { maskLink } from "../pages/layout.js";

/** The chunks of one size class and alignment. */
export class Bin {
  /** 0 in the bin of an alignment's large blocks. */
  readonly blockSize: number;
  readonly align: number;
  /** The head of the list of its chunks that have a free slot. */
  available: Chunk | null = null;
  /** The record of the chunk given back last, so that a bin which comes and goes makes no garbage. */
  retired: Chunk | null = null;
  pages = 0;

  constructor(blockSize: number, align: number) {
    this.blockSize = blockSize;
    this.align = align;
  }

  link(chunk: Chunk): void {
    const next = this.available;
    chunk.next = next;
    chunk.previous = null;
    if (next !== null) next.previous = chunk;
    this.available = chunk;
  }

  unlink({ next, previous }: Chunk): void {
    if (next !== null) next.previous = previous;
    if (previous !== null) previous.next = next;
    else this.available = next;
  }
}

/**
 * A run of pages cut into slots of one size, or one large block. Its record lies outside the memory.
 *
 * - Slots from `touched` up are untouched. Each one below is either live or listed, from `head`.
 * - `slack[slot]` is 0 unless the slot is live, and then `room + 1 -` the bytes asked for.
 * - `types[slot]` is 0 unless the slot holds a live struct, and then that struct's number in its heap.
 * - `head` and the links, which are masked in the blocks' first words, are slot numbers plus one.
 * - A chunk is on its bin's list exactly when `live < capacity`.
 */
export class Chunk {
  readonly bin: Bin;
  /** Between slots. */
  readonly stride: number;
  readonly capacity: number;
  readonly slack: Uint16Array;
  /** It is made for the chunk's first struct. */
  types: Uint16Array | null = null;
  /** The most that a block can hold; a large block's exact size. */
  room: number;
  /** Signed, so that engines keep it unboxed. */
  start = 0;
  live = 0;
  touched = 0;
  head = 0;
  next: Chunk | null = null;
  previous: Chunk | null = null;

  constructor(bin: Bin, capacity: number) {
    this.bin = bin;
    this.stride = bin.blockSize || 1;
    this.capacity = capacity;
    this.slack = new Uint16Array(capacity);
    this.room = bin.blockSize;
  }

  addressOf(slot: number): number {
    return (this.start + Math.imul(slot, this.stride)) >>> 0;
  }

  /** The slot that starts at `address`, which is in the run, or -1. */
  slotAt(address: number): number {
    const offset = (address - this.start) | 0;
    const slot = (offset / this.stride) | 0;
    return Math.imul(slot, this.stride) === offset && slot >>> 0 < this.capacity ? slot : -1;
  }

  sizeOf(slot: number): number {
    return this.room + 1 - this.slack[slot];
  }

  /** The link in a listed slot, unchecked. */
  linkOf(i32: Int32Array, slot: number): number {
    const block = this.addressOf(slot);
    return maskLink(i32[block >>> 2], block);
  }

  /** What `head` becomes once its slot is taken, or -1 if the free list has been overwritten. */
  nextHead(i32: Int32Array): number {
    const link = this.linkOf(i32, this.head - 1);
    const sound =
      link === 0
        ? this.live + 1 === this.touched
        : link >>> 0 <= this.touched && link !== this.head && !this.slack[link - 1];
    return sound ? link : -1;
  }

  /** Lists the free slots afresh. */
  relist(i32: Int32Array): void {
    this.head = 0;
    for (let slot = this.touched - 1; slot >= 0; slot--) {
      if (this.slack[slot] !== 0) continue;
      const block = this.addressOf(slot);
      i32[block >>> 2] = maskLink(this.head, block);
      this.head = slot + 1;
    }
  }
}
