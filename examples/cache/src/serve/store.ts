import { type Memory, OffheapError } from "@offheap/pool";
import { createRefCounter, type RefCounter } from "@offheap/refcount";
import { createLru, Item, type Lru } from "../lru.js";

/** The server's cache. Its items are counted, so one that is retained outlives its eviction. */
export interface Store extends Disposable {
  readonly memory: Memory;
  readonly counter: RefCounter;
  readonly lru: Lru<"counted">;
  /** The longest value, and the most that the values of one batch may add up to. */
  readonly maxValueBytes: number;
  /** As the LRU's own, but it evicts to make room. */
  set(key: string, value: Uint8Array): void;
  /**
   * Runs `action`, and while that finds the Memory full, evicts and runs it again. So it must be safe to repeat, and
   * use no item that it has not retained. With nothing left to evict, the error is the caller's.
   */
  withRoom<T>(action: () => T): T;
}

const MAX_VALUE_MIB = 16;
/** The Memory holds at least this many of the longest value, since an upload or a batch has a few copies of it. */
const VALUES_IN_MEMORY = 8;
/** The index is reserved for entries this small at the least, so that its pages lie together and split no free run. */
const RESERVED_ENTRY_BYTES = 256;
const FIRST_EVICTED_BYTES = 4096;
/** After this many evictions by age, the room is wanted in another size. */
const MAX_EVICTED_BY_AGE = 1000;
const FIRST_REGION_SHARE = 1 / 64;

export function isFull(error: unknown): boolean {
  return error instanceof OffheapError && error.code === "ERR_OUT_OF_MEMORY";
}

export function createStore(memory: Memory, maxEntries: number): Store {
  const { maxBytes } = memory.stats();
  const counter = createRefCounter(memory, { name: "values" });
  const capacity = Math.min(maxEntries + 1, Math.floor(maxBytes / RESERVED_ENTRY_BYTES));
  const lru = createLru(memory, { items: counter.of(Item), drop: counter.release, maxEntries, capacity });

  function evictOldest(bytes: number, floor: number): void {
    for (let left = bytes; left > 0 && lru.size > floor; ) {
      const item = lru.oldest();
      left -= counter.sizeOf(item);
      lru.remove(item);
    }
  }

  /**
   * Each step evicts about twice as much as the last. The oldest items lie scattered, so to free whole pages by age
   * alone would empty the cache. Past a point, neighbours go together, whatever their age.
   */
  function* evictions(): Generator<void> {
    const floor = Math.max(lru.size - MAX_EVICTED_BY_AGE, 0);
    for (let bytes = FIRST_EVICTED_BYTES; lru.size > floor; bytes *= 2) yield evictOldest(bytes, floor);
    const centre = lru.oldest();
    for (let reach = maxBytes * FIRST_REGION_SHARE; lru.size > 0; reach *= 2) {
      yield lru.removeBetween(centre - reach, centre + reach);
    }
  }

  function withRoom<T>(action: () => T): T {
    for (let steps: Generator<void> | undefined; ; ) {
      try {
        return action();
      } catch (error) {
        steps ??= evictions();
        if (!isFull(error) || steps.next().done) throw error;
      }
    }
  }

  return {
    memory,
    counter,
    lru,
    maxValueBytes: Math.min(MAX_VALUE_MIB * 2 ** 20, maxBytes / VALUES_IN_MEMORY),
    set: (key, value) => withRoom(() => lru.set(key, value)),
    withRoom,
    [Symbol.dispose]() {
      lru.dispose();
      counter.dispose();
    },
  };
}
