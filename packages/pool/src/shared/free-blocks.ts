import { type Control, HANDED_OUT, MAX_BATCH } from "./control.js";

/**
 * The free blocks, as one thread sees them: a cache of its own, over a lock-free stack of batches.
 *
 * A block moves between the two in one compare-and-swap, and is this thread's alone on either side of it. So a thread
 * that stops anywhere holds up no other, and can only lose blocks. The head has a 32-bit tag that each swap raises, so
 * one that was popped and pushed back meanwhile is not taken for unchanged.
 */
export class FreeBlocks {
  /** It grows past `limit` only when a full call stack has cut a `give` short. */
  private readonly cache: number[] = [];
  private count = 0;
  private readonly limit: number;
  private readonly batchSize: number;
  private readonly control: Control;
  private readonly capacity: number;

  constructor(control: Control, capacity: number) {
    const share = Math.min(Math.floor(capacity / 64), MAX_BATCH);
    this.control = control;
    this.capacity = capacity;
    this.batchSize = share || 1;
    // A full cache is emptied by a batch at once, so one of a single place holds nothing back.
    this.limit = 2 * share || 1;
  }

  /** A block's number, or 0 if there is none. */
  take(): number {
    return this.count > 0 || this.refill() ? this.cache[--this.count] : 0;
  }

  give(block: number): void {
    this.cache[this.count++] = block;
    if (this.count >= this.limit) this.push(this.batchSize);
  }

  flush(): void {
    while (this.count > 0) this.push(Math.min(this.count, this.batchSize));
  }

  /** Moves the oldest `size` blocks of the cache to the stack. */
  private push(size: number): void {
    const { cache } = this;
    const { head, links, batches } = this.control;
    const first = cache[0];
    for (let index = 0; index < size; index++) links[cache[index]] = index + 1 < size ? cache[index + 1] : 0;
    this.count -= size;
    for (let index = 0; index < this.count; index++) cache[index] = cache[index + size];
    for (;;) {
      const old = Atomics.load(head, 0);
      batches[first] = blockOf(old);
      if (Atomics.compareExchange(head, 0, old, after(old, first)) === old) return;
    }
  }

  /** Fresh blocks never come back, so only a stack that is empty after they ran out shows that there is none. */
  private refill(): boolean {
    return this.pop() || this.takeFresh() || this.pop();
  }

  private pop(): boolean {
    const { head, links, batches } = this.control;
    for (;;) {
      const old = Atomics.load(head, 0);
      const first = blockOf(old);
      if (first === 0) return false;
      // If another thread has taken this batch, the link may be anything, and the swap fails.
      if (Atomics.compareExchange(head, 0, old, after(old, batches[first])) !== old) continue;
      for (let block = first; block !== 0; block = links[block]) this.cache[this.count++] = block;
      return true;
    }
  }

  /** Blocks that have never been handed out, the lowest on top. */
  private takeFresh(): boolean {
    const { header } = this.control;
    for (;;) {
      const handedOut = Atomics.load(header, HANDED_OUT);
      const end = Math.min(handedOut + this.batchSize, this.capacity);
      if (end === handedOut) return false;
      if (Atomics.compareExchange(header, HANDED_OUT, handedOut, end) !== handedOut) continue;
      for (let block = end; block > handedOut; block--) this.cache[this.count++] = block;
      return true;
    }
  }
}

function blockOf(head: bigint): number {
  return Number(head & 0xffffffffn);
}

/** The head that follows `old`: the next tag, and this block. */
function after(old: bigint, block: number): bigint {
  return BigInt.asUintN(64, (old | 0xffffffffn) + BigInt(block + 1));
}
