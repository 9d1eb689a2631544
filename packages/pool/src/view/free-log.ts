import { checkObject, wrongType } from "../arguments.js";
import type { Memory } from "../memory/api.js";
import { spaceOf } from "../pages/registry.js";
import type { Space } from "../pages/space.js";
import type { FreeLog, LoggedBlocks } from "./guard-api.js";
import { staleView } from "./guards.js";

/** The entries that a view looks back over: its block's own free, and the 256 after that. */
const WINDOW = 257;
const RING = 512;
/** Added to an entry's address when the entry has a mask of blocks. No block's address is odd. */
const MASKED = 1;

/**
 * `stamp` counts the entries so far, and entry `n` is stored at `n % RING`. So the blocks freed since a view got its
 * stamp are those from that entry on.
 */
class RecentFrees implements FreeLog {
  stamp = 0;
  /** Every view with a lower stamp has ended. */
  private floor = 0;
  readonly #addresses = new Int32Array(RING);
  #masks: Int32Array | undefined = undefined;
  readonly #space: Space;
  private readonly blocks: LoggedBlocks;

  constructor(space: Space, blocks: LoggedBlocks) {
    this.#space = space;
    this.blocks = blocks;
  }

  stampOf(handle: number): number {
    if (!this.blocks.isLive(handle)) this.refuse(handle);
    return this.stamp;
  }

  renew(handle: number, stamp: number): number {
    if (stamp >= this.floor && this.blocks.isLive(handle) && !this.freedSince(handle, stamp)) return this.stamp;
    throw staleView(this.blocks.name, handle, DEBUG ? this.#space.watcher?.history(handle, handle + 1) : "");
  }

  sizeOf(handle: number): number {
    return this.blocks.sizeOf?.(handle) ?? Number.POSITIVE_INFINITY;
  }

  freed(handle: number): void {
    this.#addresses[this.stamp++ & (RING - 1)] = handle;
  }

  freedAmong(start: number, bits: number): void {
    this.#masks ??= new Int32Array(RING);
    this.#masks[this.stamp & (RING - 1)] = bits;
    this.#addresses[this.stamp++ & (RING - 1)] = start + MASKED;
  }

  freedAll(): void {
    this.#addresses[this.stamp++ & (RING - 1)] = 0;
    this.floor = this.stamp;
  }

  protected freedSince(handle: number, stamp: number): boolean {
    const addresses = this.#addresses;
    const masks = this.#masks;
    const newest = this.stamp - 1;
    for (let age = Math.min(this.stamp - stamp, WINDOW) - 1; age >= 0; age--) {
      const at = (newest - age) & (RING - 1);
      const distance = (handle - addresses[at]) | 0;
      if (distance === 0) return true;
      // This is 0, 8, 16 and so on up to 248 for the blocks that a mask covers.
      const offset = distance + MASKED;
      if ((offset & ~248) === 0 && ((masks as Int32Array)[at] & (1 << (offset >> 3))) !== 0) return true;
    }
    return false;
  }

  private refuse(handle: number): never {
    throw this.blocks.badHandle(handle);
  }
}

const SEGMENT_SHIFT = 16;

/** The debug build's log has no window, since it remembers the last free at every address. */
class AllFrees extends RecentFrees {
  /** The stamp after each address's last free, modulo 2^32. A segment is made at its first free. */
  readonly #segments = new Map<number, Uint32Array>();
  private recentKey = -1;
  #recent: Uint32Array = new Uint32Array(0);

  override freed(handle: number): void {
    const key = handle >>> SEGMENT_SHIFT;
    if (key !== this.recentKey) this.openSegment(key);
    this.#recent[(handle & 0xffff) >>> 2] = ++this.stamp;
  }

  override freedAmong(start: number, bits: number): void {
    for (let rest = bits; rest !== 0; rest &= rest - 1) this.freed(start + 8 * (31 - Math.clz32(rest & -rest)));
  }

  protected override freedSince(handle: number, stamp: number): boolean {
    const last = this.#segments.get(handle >>> SEGMENT_SHIFT)?.[(handle & 0xffff) >>> 2] ?? 0;
    return last !== 0 && (this.stamp - last) >>> 0 < this.stamp - stamp;
  }

  private openSegment(key: number): void {
    const segment = this.#segments.get(key) ?? new Uint32Array(2 ** SEGMENT_SHIFT / 4);
    this.#segments.set(key, segment);
    this.#recent = segment;
    this.recentKey = key;
  }
}

export function freeLogIn(space: Space, blocks: LoggedBlocks): FreeLog {
  return DEBUG ? new AllFrees(space, blocks) : new RecentFrees(space, blocks);
}

/** The guard for the views of an allocator that frees its blocks in any order. Pass it to `memory.of`. */
export function createFreeLog(memory: Memory, blocks: LoggedBlocks): FreeLog {
  const space = spaceOf(memory);
  checkObject("blocks", blocks);
  if (typeof blocks.isLive !== "function" || typeof blocks.badHandle !== "function") {
    throw wrongType("blocks", "an object with name, isLive() and badHandle()", blocks);
  }
  return freeLogIn(space, blocks);
}
