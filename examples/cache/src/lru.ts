import { createMap } from "@offheap/map";
import { type Allocator, type Handle, type Memory, ptr, struct, tail, u8 } from "@offheap/pool";

// The value follows its links in one block, at `Item.size`, which saves a hit one trip to main memory.
export const Item = struct("Item", { newer: ptr("Item"), older: ptr("Item"), entry: ptr("MapEntry"), value: tail(u8) });

/** Items by key and by last use. `Kind` is that of their allocator. */
export interface Lru<Kind> {
  readonly size: number;
  /** The key's item, which becomes the newest. */
  get(key: string): Handle<"Item", Kind> | undefined;
  /** Stores a copy, and evicts the oldest item if there is one too many. If it throws, nothing has changed. */
  set(key: string, value: Uint8Array): void;
  delete(key: string): boolean;
  /** The length of the item's value. */
  lengthOf(item: Handle<"Item", Kind>): number;
  /** The item's value, on the Memory itself. */
  bytesOf(item: Handle<"Item", Kind>): Uint8Array;
  /** It is no item when the size is 0. */
  oldest(): Handle<"Item", Kind>;
  remove(item: Handle<"Item", Kind>): void;
  /** Removes each item that lies between two addresses, or whose key does. It visits them all. */
  removeBetween(low: number, high: number): void;
  /** Gives back the pages of the index. The items go with their allocator. */
  dispose(): void;
}

export interface LruOptions<Kind> {
  items: Allocator<typeof Item, Kind>;
  /** Lets go of an item that has left. */
  drop: (item: Handle<"Item", Kind>) => void;
  maxEntries: number;
  /** Entries to reserve the index for. */
  capacity: number;
}

export function createLru<Kind>(memory: Memory, { items, drop, maxEntries, capacity }: LruOptions<Kind>): Lru<Kind> {
  type Item = Handle<"Item", Kind>;
  if (!Number.isInteger(maxEntries) || maxEntries < 1) {
    throw new RangeError(`maxEntries must be a whole number above 0, got ${maxEntries}`);
  }
  const { alloc, view } = items;
  // The items form a ring through this empty one: its `older` is the newest, and its `newer` the oldest.
  const ring = alloc();
  const index = createMap<Item>(memory, { capacity, name: "keys" });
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

  function oldest(): Item {
    return view(ring).newer as Item;
  }

  function lengthOf(item: Item): number {
    return view(item).value.length;
  }

  function discard(item: Item): void {
    unlink(item);
    drop(item);
  }

  function remove(item: Item): void {
    index.deleteEntry(view(item).entry);
    discard(item);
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
      return item;
    },

    set(key, value) {
      // All that can fail comes first. Copying before any drop also lets `value` be an item's own bytes.
      const old = index.get(key);
      const item = alloc(undefined, value.length);
      try {
        memory.raw().u8.set(value, item + Item.size);
        index.set(key, item);
      } catch (error) {
        drop(item);
        throw error;
      }

      view(item).entry = index.entryOf(key);
      linkAsNewest(item);
      if (old) discard(old);
      else if (index.size > maxEntries) remove(oldest());
    },

    delete(key) {
      const item = index.get(key);
      if (item) remove(item);
      return item !== undefined;
    },

    removeBetween(low, high) {
      const within = (address: number): boolean => address >= low && address < high;
      for (let item = oldest(); item !== ring; ) {
        const { newer, entry } = view(item);
        if (within(item) || within(entry)) remove(item);
        item = newer as Item;
      }
    },

    bytesOf: (item) => memory.bytes(item + Item.size, lengthOf(item)),
    lengthOf,
    oldest,
    remove,
    dispose: () => index.dispose(),
  };
}
