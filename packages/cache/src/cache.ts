import {
  checkInteger,
  disposedError,
  isBytes,
  type Memory,
  OffheapError,
  SAVABLE,
  type Savable,
  wrongType,
} from "@offheap/pool";
import type { AttachOptions, Cache, CacheKey, CacheStats, CacheToken, FetchOptions, Stored } from "./api.js";
import { checkFetch, ttlIn } from "./arguments.js";
import { settingsIn } from "./layout/control.js";
import { Loads, untilAborted } from "./loads.js";
import { Removals } from "./removals.js";
import type { NoteRemoval } from "./shard/contents.js";
import { ENTRIES } from "./shard/state.js";
import { END } from "./shard/tables.js";
import { restoreEntries, saveEntries } from "./store/saving.js";
import { detach, reclaim, share } from "./store/sharing.js";
import type { Loaded, Store } from "./store/store.js";

interface AnyCodec {
  encode(value: unknown): unknown;
  decode(stored: Stored): unknown;
}

/** Checks the arguments, and runs the user's code: the codec, `onRemove` and the loaders. */
export class OffheapCache implements Cache<unknown> {
  /** Undefined once this thread has disposed of it, so that the Memories can be collected. */
  #store: Store | undefined;
  /** The store, while it is saved or restored. `#store` is undefined then, so that `onProgress` cannot change it. */
  #lent: Store | undefined = undefined;
  #memories: readonly Memory[];
  readonly #name: string;
  readonly #ttl: number;
  readonly #maxBytes: number;
  readonly #codec: AnyCodec | undefined;
  readonly #removals: Removals | undefined;
  readonly #loads = new Loads();

  constructor(
    open: (noteRemoval: NoteRemoval | undefined) => Store,
    memories: readonly Memory[],
    { codec, onRemove }: AttachOptions<unknown>,
  ) {
    const removals = onRemove && new Removals(onRemove);
    const store = open(removals && ((key, reason) => removals.note(key, reason)));
    this.#store = store;
    this.#memories = Object.freeze([...memories]);
    this.#name = store.storage.name;
    [this.#maxBytes, , this.#ttl] = settingsIn(store.storage.control);
    this.#codec = codec as AnyCodec | undefined;
    this.#removals = removals;
  }

  get size(): number {
    const store = this.#store ?? this.#lent;
    return store?.shards.isAttached() ? store.size() : 0;
  }

  get memories(): readonly Memory[] {
    return this.#memories;
  }

  get(key: CacheKey): unknown {
    return this.#decode(this.#read(key, true));
  }

  peek(key: CacheKey): unknown {
    return this.#decode(this.#read(key, false));
  }

  getInto(key: CacheKey, target: Uint8Array, offset = 0): number {
    if (!isBytes(target)) throw wrongType(`${this.#name}: getInto's target`, "a Uint8Array", target);
    if (typeof offset !== "number" || offset >>> 0 !== offset || offset > target.length) {
      checkInteger(`${this.#name}: getInto's offset`, offset, 0, target.length);
    }
    const length = this.#open().getInto(key, target, offset);
    this.#removals?.deliver();
    return length;
  }

  has(key: CacheKey): boolean {
    const found = this.#open().has(key);
    this.#removals?.deliver();
    return found;
  }

  set(key: CacheKey, value: unknown, ttl?: number | { ttl?: number | undefined }): this {
    this.#write(key, value, ttl === undefined ? this.#ttl : ttlIn(this.#name, ttl, this.#ttl), undefined);
    return this;
  }

  delete(key: CacheKey): boolean {
    const found = this.#open().delete(key);
    this.#loads.overtake(key);
    this.#removals?.deliver();
    return found;
  }

  clear(): void {
    const store = this.#open();
    this.#loads.overtakeAll();
    try {
      store.clear();
    } finally {
      this.#removals?.deliver();
    }
  }

  async fetch(key: CacheKey, load: (key: CacheKey) => unknown, options: FetchOptions = {}): Promise<never> {
    checkFetch(this.#name, load, options);
    const { ttl = this.#ttl, signal } = options;
    signal?.throwIfAborted();
    const stored = this.#read(key, true);
    if (stored !== undefined) return this.#decode(stored) as never;
    const result = this.#loads.join(this.#open(), key, load, (ownKey, value, loaded) => {
      if (this.#store?.shards.isAttached()) this.#write(ownKey, value, ttl, loaded);
    });
    return (signal ? untilAborted(result, signal) : result) as never;
  }

  purge(): number {
    let removed = 0;
    for (let from = 0; from < END; this.#removals?.deliver()) {
      const { shards } = this.#open();
      shards.within(shards.of(from), (shard) => {
        const before = shard.state[ENTRIES];
        from = shard.purge(from);
        removed += before - shard.state[ENTRIES];
      });
    }
    return removed;
  }

  *keys(): IterableIterator<CacheKey> {
    for (const key of this.#candidates()) if (this.has(key)) yield key;
  }

  *values(): IterableIterator<unknown> {
    for (const [, value] of this.entries()) yield value;
  }

  *entries(): IterableIterator<[CacheKey, unknown]> {
    for (const key of this.#candidates()) {
      const stored = this.#read(key, false);
      if (stored !== undefined) yield [key, this.#decode(stored)];
    }
  }

  [Symbol.iterator](): IterableIterator<[CacheKey, unknown]> {
    return this.entries();
  }

  stats(): CacheStats {
    const store = this.#store ?? this.#lent;
    if (store?.shards.isAttached()) return store.stats();
    return { entries: 0, usedBytes: 0, maxBytes: this.#maxBytes, hits: 0, misses: 0, evictions: 0 };
  }

  share(): CacheToken {
    return share(this.#open()) as unknown as CacheToken;
  }

  reclaim(token: CacheToken): void {
    // A worker's "exit" may well come after the cache's end, and then nothing is left to mend.
    if (this.#store !== undefined) reclaim(this.#store, token);
  }

  dispose(): void {
    const store = this.#store;
    const memories = this.#memories;
    if (this.#lent) throw this.#closed();
    if (store === undefined) return;
    detach(store, memories.length > 0);
    this.#store = undefined;
    this.#memories = [];
    this.#loads.overtakeAll();
    for (const memory of memories) memory.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** What a restore evicts or undoes was never the user's, so `onRemove` is not told. */
  [SAVABLE](): Savable {
    const forget = (): void => this.#removals?.forget();
    return {
      kind: "cache",
      version: 1,
      shape: () => {
        this.#open().shards.checkAttached();
        return { "the codec": this.#codec === undefined ? "left out" : "given" };
      },
      isEmpty: () => this.size === 0,
      saveEntries: (writer) => this.#lend((store) => saveEntries(store, writer)),
      release: () => {
        this.#open().clear();
        this.#loads.overtakeAll();
        forget();
      },
      restoreEntries: (reader) => this.#lend((store) => restoreEntries(store, reader, forget)),
    };
  }

  #lend(use: (store: Store) => void): void {
    const store = this.#open();
    this.#store = undefined;
    this.#lent = store;
    try {
      use(store);
    } finally {
      this.#store = store;
      this.#lent = undefined;
    }
  }

  #open(): Store {
    if (this.#store === undefined) throw this.#closed();
    return this.#store;
  }

  #closed(): Error {
    if (!this.#lent) return disposedError(this.#name);
    return new OffheapError("ERR_BUSY", `${this.#name} is being saved or restored, so onProgress cannot use it.`);
  }

  #read(key: CacheKey, isUse: boolean): Stored | undefined {
    const stored = this.#open().get(key, isUse);
    this.#removals?.deliver();
    return stored;
  }

  #decode(stored: Stored | undefined): unknown {
    return this.#codec === undefined || stored === undefined ? stored : this.#codec.decode(stored);
  }

  #write(key: CacheKey, value: unknown, ttl: number, loaded: Loaded | undefined): void {
    const expires = ttl === Number.POSITIVE_INFINITY ? ttl : Date.now() + ttl;
    if (value === undefined)
      throw new TypeError(`${this.#name}: a value cannot be undefined. To remove an entry, use delete.`);
    const stored = this.#codec === undefined ? value : this.#codec.encode(value);
    if (typeof stored !== "string" && !isBytes(stored)) throw this.#notStorable(stored);
    try {
      this.#open().set(key, stored, expires, loaded);
      this.#loads.overtake(key);
    } finally {
      this.#removals?.deliver();
    }
  }

  #notStorable(value: unknown): TypeError {
    const kinds = "a string or a Uint8Array";
    if (this.#codec !== undefined) return wrongType(`${this.#name}: what the codec's encode gives`, kinds, value);
    const { message } = wrongType(`${this.#name}: a value`, kinds, value);
    return new TypeError(
      `${message}. For other values pass a codec, such as { encode: JSON.stringify, decode: JSON.parse }.`,
    );
  }

  /**
   * Goes once round the hashes, in batches that double up to a table. A key's hash never changes, so nothing can move it
   * across the cursor. The caller looks each key up again at its turn. The start is random, or a program that deletes
   * the first keys again and again would be left with keys that all fall in one table.
   */
  *#candidates(): IterableIterator<CacheKey> {
    const start = 4 * Math.floor(Math.random() * (END / 4));
    let span = 4 * Math.ceil(END / (this.size + 1));
    for (let [from, to] of [
      [start, END],
      [0, start],
    ]) {
      for (; from < to; span = Math.min(2 * span, END)) {
        const { shards } = this.#open();
        const keys: CacheKey[] = [];
        from = shards.within(shards.of(from), (shard) => shard.collectKeys(from, Math.min(from + span, to), keys));
        yield* keys;
      }
    }
  }
}
