import { checkStackRoom, createPool, type Handle, type Memory, type PageOwner, type RawPool } from "@offheap/pool";
import { HandleList, type HandleSet } from "./address-sets.js";
import { corruptBlock } from "./errors.js";
import { COUNT, HEADER_BYTES, META } from "./header.js";

/** Odd, so that neither zeros nor handles pass for a seal. */
const SEAL = 0x2c9277b5;
const batch = /* @__PURE__ */ new Uint32Array(64);

/**
 * The blocks of one size. The counter has already checked a block that it frees, so the release build keeps it on a
 * list here, and spares it the pool's checks. The list runs through the headers:
 *
 *     | next | next ^ handle ^ SEAL | the user's old bytes
 *
 * The debug build frees to the pool, which has the sanitizer. Both reuse the last freed first, so addresses agree.
 */
export class Slab {
  readonly pool: RawPool;
  private readonly memory: Memory;
  private readonly name: string;
  private readonly handles: HandleSet;
  /** Signed, so that engines keep it unboxed. */
  private head = 0;

  constructor(memory: Memory, owner: PageOwner, handles: HandleSet, blockBytes: number) {
    this.pool = createPool(memory, blockBytes, { owner });
    this.memory = memory;
    this.name = owner.name;
    this.handles = handles;
  }

  /** The handle of a listed block, given this header and a count of 1. It is 0 when none is listed. */
  reuse(meta: number): number {
    const handle = this.head;
    if (handle === 0) return 0;
    const { i32 } = this.memory.raw();
    const at = handle >>> 2;
    const next = i32[at + META];
    if ((i32[at + COUNT] ^ next ^ handle) !== SEAL) this.repair();
    this.head = next;
    i32[at + META] = meta;
    i32[at + COUNT] = 1;
    return handle >>> 0;
  }

  /** Lists blocks ahead, so that taking one from the pool is rare. They come in its order, and it takes no page. */
  refill(cover: (handle: number) => void): void {
    const { pool } = this;
    const { capacity, live } = pool.stats();
    const { i32 } = this.memory.raw();
    let taken = 0;
    try {
      for (; taken < Math.min(capacity - live, batch.length); taken++) {
        batch[taken] = pool.allocUnsafe();
        cover(batch[taken] + HEADER_BYTES);
      }
    } finally {
      while (taken > 0) this.free(i32, batch[--taken] + HEADER_BYTES);
    }
  }

  free(i32: Int32Array, handle: number): void {
    if (DEBUG) {
      this.giveBack(handle);
      return;
    }
    const { head } = this;
    i32[(handle >>> 2) + META] = head;
    i32[(handle >>> 2) + COUNT] = head ^ handle ^ SEAL;
    this.head = handle | 0;
  }

  /** Gives the listed blocks to the pool, in their order, and its empty chunks to the Memory. */
  trim(): void {
    checkStackRoom();
    const listed = new HandleList();
    try {
      while (this.head !== 0) listed.push(this.reuse(0));
    } finally {
      while (listed.length > 0) this.giveBack(listed.pop());
    }
    this.pool.trim();
  }

  dispose(): void {
    this.head = 0;
    this.pool.dispose();
  }

  private giveBack(handle: number): void {
    this.pool.free((handle - HEADER_BYTES) as Handle<"bytes">);
  }

  /** Gives every free block to the pool, without following the list. */
  private repair(): never {
    checkStackRoom();
    const smashed = this.head >>> 0;
    const free = new HandleList();
    this.head = 0;
    for (const block of this.pool) {
      const handle = block + HEADER_BYTES;
      // A block that `init` is still filling has a count, but is not yet among the handles.
      const filling = handle !== smashed && this.memory.raw().i32[(handle >>> 2) + COUNT] === 1;
      if (!filling && !this.handles.has(handle)) free.push(handle);
    }
    while (free.length > 0) this.giveBack(free.pop());
    throw corruptBlock(this.name, smashed, "is free, and its header was overwritten");
  }
}
