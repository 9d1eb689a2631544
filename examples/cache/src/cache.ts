import { createHeap, type Memory } from "@offheap/pool";
import { createLru, Item, type Lru } from "./lru.js";

/** A least-recently-used cache of bytes, with nothing per entry on the JS heap. */
export interface Cache extends Disposable {
  readonly size: number;
  /**
   * The stored bytes themselves, not a copy. They are good until the next `set`, `delete` or `dispose`, whatever
   * its key. To keep them longer, or to hand them to anything asynchronous, `slice()` them.
   */
  get(key: string): Uint8Array | undefined;
  /** Copies `value` in, and evicts the oldest entry if there is one too many. If it throws, nothing has changed. */
  set(key: string, value: Uint8Array): void;
  delete(key: string): boolean;
  /** Gives all its pages back to the Memory. */
  dispose(): void;
}

export function createCache(memory: Memory, maxEntries: number): Cache {
  const heap = createHeap(memory);
  const items = heap.of(Item);
  let lru: Lru<"manual">;
  try {
    lru = createLru(memory, { items, drop: items.free, maxEntries, capacity: maxEntries + 1 });
  } catch (error) {
    heap.dispose();
    throw error;
  }

  function dispose(): void {
    lru.dispose();
    heap.dispose();
  }

  return {
    get size() {
      return lru.size;
    },

    get(key) {
      const item = lru.get(key);
      return item && lru.bytesOf(item);
    },

    set(key, value) {
      if (!(value instanceof Uint8Array)) throw new TypeError(`A value must be a Uint8Array, got ${typeof value}`);
      lru.set(key, value);
    },

    delete: lru.delete,
    dispose,
    [Symbol.dispose]: dispose,
  };
}
