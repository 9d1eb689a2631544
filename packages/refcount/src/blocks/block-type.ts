import { createRefWalker, type RefWalker, type Struct, struct } from "@offheap/pool";
import type { Slab } from "./slab.js";

/** What the counter knows of the blocks from one call of `of`, or of raw blocks. */
export class BlockType {
  readonly struct: Struct | undefined;
  /** Without one, its blocks are in the heap. */
  readonly slab: Slab | undefined;
  readonly destroy: ((handle: number) => void) | undefined;
  /** The slab, if its blocks have no destructor. */
  readonly plainSlab: Slab | undefined;
  readonly refs: RefWalker;

  constructor(type: Struct | undefined, slab: Slab | undefined, destroy: BlockType["destroy"]) {
    this.struct = type;
    this.slab = slab;
    this.destroy = destroy;
    this.plainSlab = destroy ? undefined : slab;
    this.refs = createRefWalker(type ?? struct("bytes", {}));
  }

  isLeaf(): boolean {
    return this.refs.offsets.length === 0 && !this.refs.inTail;
  }
}
