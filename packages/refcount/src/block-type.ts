import type { Struct } from "@offheap/pool";
import type { Slab } from "./slab.js";

/** What the counter knows of the blocks that one call of `of` deals, or of raw blocks. */
export class BlockType {
  readonly struct: Struct | undefined;
  /** Without one, its blocks lie in the heap. */
  readonly slab: Slab | undefined;
  readonly destroy: ((handle: number) => void) | undefined;
  /** The slab, if its blocks have no destructor. */
  readonly plainSlab: Slab | undefined;
  /** Offsets and sizes here are in words. */
  readonly refs: Int32Array;
  private readonly tailRefs: Int32Array;
  private readonly tailLength: number;
  private readonly tailStart: number;
  private readonly tailStride: number;

  constructor(struct: Struct | undefined, slab: Slab | undefined, destroy: BlockType["destroy"]) {
    const tail = struct?.tail;
    this.struct = struct;
    this.slab = slab;
    this.destroy = destroy;
    this.plainSlab = destroy ? undefined : slab;
    this.refs = Int32Array.from(struct?.refOffsets ?? [], (offset) => offset >>> 2);
    this.tailRefs = Int32Array.from(tail?.refOffsets ?? [], (offset) => offset >>> 2);
    this.tailLength = (tail?.lengthOffset ?? 0) >>> 2;
    this.tailStart = (tail?.offset ?? 0) >>> 2;
    this.tailStride = (tail?.elementSize ?? 0) >>> 2;
  }

  isLeaf(): boolean {
    return this.refs.length + this.tailRefs.length === 0;
  }

  /** How many `ref` and `tagged` words the block at word `at` has. */
  refCount(u32: Uint32Array, at: number): number {
    const each = this.tailRefs.length;
    return each === 0 ? this.refs.length : this.refs.length + each * u32[at + this.tailLength];
  }

  /** The handle in the block's `index`th such word, or 0 if that holds `NULL` or an immediate. */
  child(u32: Uint32Array, at: number, index: number): number {
    const { refs } = this;
    const word = u32[at + (index < refs.length ? refs[index] : this.tailOffset(index - refs.length))];
    return word & 1 ? 0 : word;
  }

  private tailOffset(index: number): number {
    const { tailRefs } = this;
    return this.tailStart + Math.floor(index / tailRefs.length) * this.tailStride + tailRefs[index % tailRefs.length];
  }
}
