import { createMap } from "@offheap/map";
import { createHeap, createPool, type Handle, type Memory, ptr, struct, u32 } from "@offheap/pool";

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

const Item = struct("Item", {
  newer: ptr("Item"),
  older: ptr("Item"),
  entry: ptr("MapEntry"),
  value: ptr("bytes"),
  length: u32,
});
type Item = Handle<"Item">;

export function createCache(memory: Memory, maxEntries: number): Cache {
  if (!Number.isInteger(maxEntries) || maxEntries < 1) {
    throw new RangeError(`maxEntries must be a whole number above 0, got ${maxEntries}`);
  }
  const index = createMap<Item>(memory, { capacity: maxEntries + 1 });
  const items = createPool(memory, Item);
  const values = createHeap(memory);
  const { view } = items;

  // The items form a ring through this empty one: its `older` is the newest, and its `newer` the oldest.
  const ring = items.alloc();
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

  function add(key: string): Item {
    const item = items.alloc();
    try {
      index.set(key, item);
    } catch (error) {
      items.free(item);
      throw error;
    }
    view(item).entry = index.entryOf(key);
    return item;
  }

  function remove(item: Item): void {
    const { entry, value } = view(item);
    unlink(item);
    index.deleteEntry(entry);
    values.free(value);
    items.free(item);
  }

  function dispose(): void {
    index.dispose();
    items.dispose();
    values.dispose();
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
      const { value, length } = view(item);
      return memory.bytes(value, length);
    },

    set(key, value) {
      if (!(value instanceof Uint8Array)) throw new TypeError(`A value must be a Uint8Array, got ${typeof value}`);
      // All that can fail comes first. Copying before any free also lets `value` be a result of `get`.
      let item = index.get(key);
      const block = values.allocUnsafe(value.length);
      memory.raw().u8.set(value, block);
      try {
        if (item) unlink(item);
        else item = add(key);
      } catch (error) {
        values.free(block);
        throw error;
      }

      const fields = view(item);
      values.free(fields.value);
      fields.value = block;
      fields.length = value.length;
      linkAsNewest(item);
      if (index.size > maxEntries) remove(view(ring).newer as Item);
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
