import { traceMembers } from "@offheap/pool/debug";
import type { OwningMap } from "./api.js";
import { Container, type Counting } from "./container.js";

export class Table<K, V> extends Container<V> implements OwningMap<K, V> {
  readonly #entries = new Map<K, V>();

  static {
    if (DEBUG) traceMembers(Table.prototype, ["set", "delete", "forEach", "clear"]);
  }

  constructor(counting: Counting) {
    super("OwningMap", counting);
  }

  get size(): number {
    return this.#open().size;
  }

  get(key: K): V | undefined {
    return this.#open().get(key);
  }

  has(key: K): boolean {
    return this.#open().has(key);
  }

  set(key: K, value: V): this {
    const old = this.get(key);
    this.counting.retain(value);
    try {
      this.#entries.set(key, value);
    } catch (error) {
      // A Map holds 2^24 entries at most.
      this.counting.release(value);
      throw error;
    }
    if (old) this.counting.release(old);
    return this;
  }

  delete(key: K): boolean {
    const old = this.get(key);
    const isFound = this.#entries.delete(key);
    if (old) this.counting.release(old);
    return isFound;
  }

  keys(): IterableIterator<K> {
    return this.#open().keys();
  }

  values(): IterableIterator<V> {
    return this.#open().values();
  }

  entries(): IterableIterator<[K, V]> {
    return this.#open().entries();
  }

  [Symbol.iterator](): Iterator<[K, V]> {
    return this.entries();
  }

  forEach(visit: (value: V, key: K) => void): void {
    for (const [key, value] of this.#open()) this.lend(visit, value, key);
  }

  clear(): void {
    this.checkOpen();
    this.releaseAll();
  }

  protected takeAll(): V[] {
    const values = [...this.#entries.values()];
    this.#entries.clear();
    return values;
  }

  protected contents(): unknown {
    return this.#entries;
  }

  #open(): Map<K, V> {
    this.checkOpen();
    return this.#entries;
  }
}
