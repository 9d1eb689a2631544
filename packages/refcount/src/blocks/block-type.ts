import { createRefWalker, type OwnedParts, type RefWalker, type Struct, struct } from "@offheap/pool";
import type { Slab } from "./slab.js";

/** What the counter knows of the blocks from one call of `of`, or of raw blocks. */
export class BlockType {
  readonly struct: Struct | undefined;
  /** Without one, its blocks are in the heap. */
  readonly slab: Slab | undefined;
  readonly destroy: ((handle: number) => void) | undefined;
  /** The slab, if its blocks have no destructor and own nothing. */
  readonly plainSlab: Slab | undefined;
  readonly refs: RefWalker;
  readonly owned: OwnedParts | undefined;

  constructor(type: Struct | undefined, slab: Slab | undefined, destroy: BlockType["destroy"], owned?: OwnedParts) {
    this.struct = type;
    this.slab = slab;
    this.destroy = destroy;
    this.owned = owned;
    this.plainSlab = destroy || owned ? undefined : slab;
    this.refs = createRefWalker(type ?? struct("bytes", {}));
  }

  isLeaf(): boolean {
    return this.refs.offsets.length === 0 && !this.refs.inTail && !this.struct?.owning?.hasRefs;
  }
}
