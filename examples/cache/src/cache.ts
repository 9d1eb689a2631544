import { createMap } from "@offheap/map";
import { createHeap, type Handle, type Memory, ptr, struct, tail, u8 } from "@offheap/pool";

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

// The value follows its links in one block, at `Item.size`, which saves a hit one trip to main memory.
const Item = struct("Item", { newer: ptr("Item"), older: ptr("Item"), entry: ptr("MapEntry"), value: tail(u8) });
type Item = Handle<"Item">;

export function createCache(memory: Memory, maxEntries: number): Cache {
  if (!Number.isInteger(maxEntries) || maxEntries < 1) {
    throw new RangeError(`maxEntries must be a whole number above 0, got ${maxEntries}`);
  }
  const index = createMap<Item>(memory, { capacity: maxEntries + 1 });
  const heap = createHeap(memory);
  const { alloc, view, free } = heap.of(Item);

  // The items form a ring through this empty one: its `older` is the newest, and its `newer` the oldest.
  let ring: Item;
  try {
    ring = alloc();
  } catch (error) {
    dispose();
    throw error;
  }
  join(ring, ring);

  function join(older: Item, newer: Item): void {
    view(older).newer = newer;
    view(newer).older = older;
  }

  function unlink(item: Item): void {
    const { older, newer } = view(item);
    join(older as Item, newer as Item);
  }

  function linkAsNewest(item: Item): void {
    join(view(ring).older as Item, item);
    join(item, ring);
  }

  function discard(item: Item): void {
    unlink(item);
    free(item);
  }

  function remove(item: Item): void {
    index.deleteEntry(view(item).entry);
    discard(item);
  }

  function dispose(): void {
    index.dispose();
    heap.dispose();
  }

  return {
    get size() {
      return index.size;
    },

    get(key) {
      const item = index.get(key);
      if (!item) return undefined;
      unlink(item);
      linkAsNewest(item);
      return memory.bytes(item + Item.size, view(item).value.length);
    },

    set(key, value) {
      if (!(value instanceof Uint8Array)) throw new TypeError(`A value must be a Uint8Array, got ${typeof value}`);
      // All that can fail comes first. Copying before any free also lets `value` be a result of `get`.
      const old = index.get(key);
      const item = alloc(undefined, value.length);
      try {
        memory.raw().u8.set(value, item + Item.size);
        index.set(key, item);
      } catch (error) {
        free(item);
        throw error;
      }

      view(item).entry = index.entryOf(key);
      linkAsNewest(item);
      if (old) discard(old);
      else if (index.size > maxEntries) remove(view(ring).newer as Item);
    },

    delete(key) {
      const item = index.get(key);
      if (item) remove(item);
      return item !== undefined;
    },

    dispose,
    [Symbol.dispose]: dispose,
  };
}
