import { Block } from "./block.js";

const FIRST_BYTES = 4096;
const KEPT_BYTES = 1 << 20;

/** Hands out the same block again and again. A large one is held weakly, so that one huge message leaves nothing behind. */
export class Scratch {
  private small = new Block(FIRST_BYTES);
  private large: WeakRef<Block> | undefined = undefined;

  /** A block of at least `bytes`, with any contents. */
  take(bytes: number): Block {
    return bytes <= this.small.size ? this.small : this.takeLarger(bytes);
  }

  private takeLarger(bytes: number): Block {
    const large = this.large?.deref();
    if (large !== undefined && large.size >= bytes) return large;
    const step = 2 ** Math.floor(Math.log2(bytes) - 2);
    const block = new Block(Math.ceil(bytes / step) * step);
    if (block.size <= KEPT_BYTES) this.small = block;
    else this.large = new WeakRef(block);
    return block;
  }
}
