import { type Cache, createCache } from "@offheap/cache";
import { createMemory, type Memory, NULL, type Null, type Weak } from "@offheap/pool";
import { createRefCounter, type Rc, type RefCounter } from "@offheap/refcount";

/**
 * The entries, and a Memory apart from them for the uploads and replies under way. So no client's slowness evicts an
 * entry, and only a `set` does.
 */
export interface Store extends Disposable {
  readonly cache: Cache<Uint8Array, string>;
  readonly maxBytes: number;
  readonly memory: Memory;
  readonly counter: RefCounter;
  /** The longest value, and the most that the values of one batch may add up to. */
  readonly maxValueBytes: number;
  /** Room for that many bytes, which anyone may use until it next yields. */
  readonly scratch: Buffer;
  /** A counted copy of the key's value, which the caller owns, or `NULL`. */
  copyOf(key: string): Rc<"bytes"> | Null;
}

const MAX_VALUE_BYTES = 2 ** 24;
/** A cache takes an entry of an eighth of its size. */
const ENTRIES_IN_CACHE = 8;
/** Node reads 16 KiB of a request's head, and a character of a key may take two bytes. */
const MAX_KEY_BYTES = 2 ** 15;
const MAX_ENTRIES = 2 ** 28;
/** The clients that are reading a value this long share one copy of it. */
const SHARED_COPY_BYTES = 2 ** 16;

export function createStore(maxBytes: number, maxEntries = MAX_ENTRIES): Store {
  const maxValueBytes = Math.min(MAX_VALUE_BYTES, maxBytes / ENTRIES_IN_CACHE);
  const cache = createCache<Uint8Array, string>({
    maxBytes: Math.max(maxBytes, ENTRIES_IN_CACHE * (maxValueBytes + MAX_KEY_BYTES)),
    maxEntries: Math.min(maxEntries, MAX_ENTRIES),
    name: "entries",
  });
  const memory = createMemory({ maxBytes });
  const counter = createRefCounter(memory, { name: "values" });
  const scratch = Buffer.allocUnsafeSlow(maxValueBytes);
  const copies = new Map<string, Weak<"bytes"> | Null>();

  function newCopy(value: Uint8Array): Rc<"bytes"> {
    const block = counter.alloc(value.length);
    memory.raw().u8.set(value, block);
    return block;
  }

  function sharedCopy(key: string, value: Buffer): Rc<"bytes"> {
    for (const [other, weak] of copies) if (!memory.upgrade(weak)) copies.delete(other);
    using old = counter.hold(counter.upgrade(copies.get(key) ?? NULL));
    if (old.value && value.equals(memory.bytes(old.value, counter.sizeOf(old.value)))) return counter.retain(old.value);
    const block = newCopy(value);
    copies.set(key, counter.weak(block));
    return block;
  }

  return {
    cache,
    maxBytes,
    memory,
    counter,
    maxValueBytes,
    scratch,
    copyOf(key) {
      const length = cache.getInto(key, scratch);
      if (length < 0) return NULL;
      if (length >= SHARED_COPY_BYTES) return sharedCopy(key, scratch.subarray(0, length));
      return newCopy(new Uint8Array(scratch.buffer, 0, length));
    },
    [Symbol.dispose]() {
      cache.dispose();
      memory.dispose();
    },
  };
}
