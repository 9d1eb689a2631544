import {
  allocatorName,
  checkInteger,
  checkMemory,
  checkOptions,
  checkStackRoom,
  createHeap,
  disposedError,
  type Handle,
  type Heap,
  type Memory,
  type Null,
  type PageOwner,
  printAs,
  SAVABLE,
  type Savable,
  savableOf,
  wrongType,
} from "@offheap/pool";
import { addChecks, noteAlloc, noteFree } from "@offheap/pool/debug";
import type { Holder, MapEntry, MapKey, MapOptions, MapStats, OffheapMap } from "../api.js";
import { overwritten } from "../errors.js";
import { decodeKey, KeyEncoder } from "../keys/codec.js";
import { HASH, SHAPE, VALUE, wordsOf } from "../keys/entry.js";
import { checkHolder, checkSavable, checkValue, releaseAll, storeHeld } from "../values.js";
import { checkEntries, traceMethods } from "./debug.js";
import { rebuild } from "./rebuild.js";
import { Table } from "./table.js";

/** The smallest entry takes 16 bytes, so no Memory holds more. */
const MAX_CAPACITY = 2 ** 28;

/** A hash map in `memory`, from strings, numbers, bigints and byte arrays to u32 values such as handles. */
export function createMap<V extends number = number>(memory: Memory, options: MapOptions<V> = {}): OffheapMap<V> {
  checkMemory(memory);
  checkOptions(options, ["capacity", "name", "holds"]);
  const { capacity = 0 } = options;
  checkInteger("capacity", capacity, 0, MAX_CAPACITY);
  const name = allocatorName("map", options);
  return printAs(name, new HashMap<V>(memory, name, capacity, checkHolder(options.holds)));
}

/**
 * The table lists the heap's live blocks, bar any that an overflow of the call stack has left behind.
 * `at` is always an entry's address divided by 4.
 */
class HashMap<V extends number> implements OffheapMap<V> {
  readonly #owner: PageOwner;
  readonly #memory: Memory;
  readonly #keys: KeyEncoder;
  readonly #holds: Holder<number> | undefined;
  #heap: Heap;
  /** An entry that is in the heap but not in the table. It outlasts a call only if that throws, and the next frees it. */
  #unlisted = 0;
  /** Null once the map is disposed. */
  #table: Table | null = null;

  constructor(memory: Memory, name: string, capacity: number, holds: Holder<number> | undefined) {
    this.#owner = {
      name,
      sealed: true,
      stats: () => this.stats(),
      runDestructors: () => holds && this.#table && this.clear(),
      dispose: () => this.dispose(),
    };
    this.#holds = holds;
    this.#memory = memory;
    this.#keys = new KeyEncoder(name);
    this.#heap = createHeap(memory, { owner: this.#owner });
    try {
      this.#table = new Table(memory, this.#owner, capacity);
    } catch (error) {
      this.dispose();
      throw error;
    }
    if (DEBUG)
      addChecks(this.#owner, { verify: (report) => checkEntries(this.#open(), this.#heap, this.#keys, report) });
  }

  get memory(): Memory {
    return this.#memory;
  }

  get size(): number {
    return this.#table?.size ?? 0;
  }

  get(key: MapKey): V | undefined {
    const at = this.#find(key);
    return at === 0 ? undefined : this.#valueAt(at);
  }

  has(key: MapKey): boolean {
    return this.#find(key) !== 0;
  }

  entryOf(key: MapKey): MapEntry | Null {
    return ((this.#find(key) << 2) >>> 0) as MapEntry | Null;
  }

  set(key: MapKey, value: V): this {
    const holds = this.#holds;
    if (holds === undefined) this.#store(key, value);
    else storeHeld(holds, key, value, this.#storeHeld);
    return this;
  }

  readonly #storeHeld = (key: MapKey, value: number): void => this.#store(key, value);

  #store(key: MapKey, value: number): void {
    const table = this.#open();
    checkValue(this.#owner.name, value);
    const image = this.#keys.encode(key);
    const { i32 } = this.#memory.raw();
    const slot = table.find(i32, image);
    const at = i32[slot + 1];
    if (this.#holds !== undefined) this.#setHeld(this.#holds, table, slot, image, value);
    else if (at === 0) this.#add(table, slot, image, value);
    else i32[at + VALUE] = value;
  }

  delete(key: MapKey): boolean {
    const table = this.#open();
    const image = this.#keys.encode(key);
    const { i32 } = this.#memory.raw();
    return this.#remove(table, i32, table.find(i32, image));
  }

  deleteEntry(entry: MapEntry | Null): void {
    if (entry === 0) return;
    const table = this.#open();
    if (!this.#heap.has(entry)) throw this.#badEntry(entry, true);
    const { i32 } = this.#memory.raw();
    const at = entry >>> 2;
    if (!this.#remove(table, i32, table.locate(i32, i32[at + HASH], at))) {
      throw overwritten(this.#owner.name, `the entry ${entry}`);
    }
  }

  keyOf(entry: MapEntry): MapKey {
    this.#open();
    if (!this.#heap.has(entry)) throw this.#badEntry(entry, false);
    return this.#keyAt(entry >>> 2);
  }

  clear(): void {
    checkStackRoom();
    const table = this.#open();
    this.#empty(() => {
      table.clear();
      this.#heap.dispose();
      this.#heap = createHeap(this.#memory, { owner: this.#owner });
    });
  }

  keys(): IterableIterator<MapKey> {
    return this.#walk(this.#open(), (at) => this.#keyAt(at));
  }

  values(): IterableIterator<V> {
    return this.#walk(this.#open(), (at) => this.#valueAt(at));
  }

  entries(): IterableIterator<[MapKey, V]> {
    return this.#walk(this.#open(), (at) => [this.#keyAt(at), this.#valueAt(at)]);
  }

  [Symbol.iterator](): IterableIterator<[MapKey, V]> {
    return this.entries();
  }

  forEach(visit: (value: V, key: MapKey, map: this) => void, thisArg?: unknown): void {
    if (typeof visit !== "function") throw wrongType(`${this.#owner.name}: forEach's argument`, "a function", visit);
    for (const [key, value] of this.entries()) visit.call(thisArg, value, key, this);
  }

  stats(): MapStats {
    const indexBytes = (this.#table?.pages ?? 0) * this.#memory.pageSize;
    return { live: this.size, reservedBytes: indexBytes + this.#heap.stats().reservedBytes };
  }

  dispose(): void {
    this.#empty(() => {
      this.#table = null;
      this.#heap.dispose();
      this.#memory.removeOwner(this.#owner);
    });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** The entries keep their addresses, and the index is made anew. Until then the map acts as if disposed. */
  [SAVABLE](): Savable {
    checkSavable(this.#owner.name, this.#holds);
    const table = this.#open();
    const heap = savableOf(this.#heap);
    return {
      ...heap,
      kind: "map",
      version: 1,
      release: () => {
        this.#table = null;
        table.release();
        heap.release();
      },
      // Under the same secret the index needs no more pages than it had, so it fits even a Memory that was full.
      saveEntries: (writer) => writer.words(this.#keys.secret, 0, 2),
      restoreEntries: (reader) => {
        this.#keys.adopt([reader.word(), reader.word()]);
        table.open(this.#heap.stats().live);
        rebuild(this.#memory, table, this.#keys, heap, reader);
      },
      resume: () => {
        if (table.pages === 0) table.open(0);
        this.#table = table;
      },
    };
  }

  #open(): Table {
    const table = this.#table;
    if (this.#unlisted !== 0) this.#freeUnlisted();
    if (table !== null) return table;
    throw disposedError(this.#owner.name);
  }

  /** Returns 0 for a key that is absent. */
  #find(key: MapKey): number {
    const table = this.#open();
    const image = this.#keys.encode(key);
    const { i32 } = this.#memory.raw();
    return i32[table.find(i32, image) + 1];
  }

  #freeUnlisted(): void {
    const entry = ((this.#unlisted << 2) >>> 0) as Handle;
    if (this.#heap.has(entry)) {
      // Before the free, so that a report from the sanitizer has this line.
      if (DEBUG) noteFree(this.#memory, entry);
      this.#heap.free(entry);
    }
    this.#unlisted = 0;
  }

  #badEntry(entry: number, freeing: boolean): Error {
    const advice = "Its key has been deleted. Drop an entry when its key goes";
    return this.#memory.badHandle(this.#owner, entry, { freeing, advice });
  }

  #keyAt(at: number): MapKey {
    const entry = ((at << 2) >>> 0) as Handle;
    if (wordsOf(this.#memory.raw().i32[at + SHAPE]) * 4 === this.#heap.sizeOf(entry))
      return decodeKey(this.#memory.raw().i32, at);
    throw overwritten(this.#owner.name, `the entry ${entry}`);
  }

  #valueAt(at: number): V {
    return this.#memory.raw().u32[at + VALUE] as V;
  }

  #empty(action: () => void): void {
    releaseAll(this.#holds, this.size, () => this.values(), action);
  }

  #setHeld(holds: Holder<number>, table: Table, slot: number, image: Int32Array, value: number): void {
    const { u32 } = this.#memory.raw();
    const at = u32[slot + 1];
    let leaving = value;
    holds.retain(value);
    try {
      if (at === 0) this.#add(table, slot, image, value);
      leaving = at === 0 ? 0 : u32[at + VALUE];
      if (at !== 0) u32[at + VALUE] = value;
    } finally {
      holds.release(leaving);
    }
  }

  /** Both allocations come before the first store, so that running out of memory loses nothing. */
  #add(table: Table, emptySlot: number, image: Int32Array, value: number): void {
    const hash = image[HASH];
    const words = wordsOf(image[SHAPE]);
    const slot = table.reserve(hash, emptySlot);
    const at = this.#heap.allocUnsafe(words * 4) >>> 2;
    this.#unlisted = at;
    const { i32 } = this.#memory.raw();
    i32[at + VALUE] = value;
    for (let i = HASH; i < words; i++) i32[at + i] = image[i];
    table.fill(i32, slot, hash, at);
    this.#unlisted = 0;
    if (DEBUG) noteAlloc(this.#memory, at * 4, words * 4, this.#owner.name);
  }

  /** Returns false for an empty slot. */
  #remove(table: Table, i32: Int32Array, slot: number): boolean {
    const at = i32[slot + 1];
    if (at === 0) return false;
    const hash = i32[slot];
    const value = i32[at + VALUE] >>> 0;
    table.remove(i32, slot);
    this.#unlisted = at;
    this.#freeUnlisted();
    table.shrink(hash);
    this.#holds?.release(value);
    return true;
  }

  /**
   * Goes up through the hashes, a segment's worth at a time. A key's hash never changes, so no split, merge or
   * `clear` can move it across the cursor. Each entry is looked up again at its turn, in case it has gone.
   */
  *#walk<T>(table: Table, read: (at: number) => T): IterableIterator<T> {
    const slots: number[] = [];
    this.#open();
    for (let cursor = 0; cursor < 2 ** 32; ) {
      cursor = table.collect(cursor, slots, true);
      for (let i = 0; i < slots.length; i += 2) {
        const { i32 } = this.#memory.raw();
        const at = i32[table.locate(i32, slots[i], slots[i + 1]) + 1];
        if (at === 0) continue;
        if (i32[at + HASH] !== slots[i] || !this.#heap.has((at << 2) >>> 0)) throw table.corrupt();
        yield read(at);
        this.#open();
      }
    }
  }
}

if (DEBUG) traceMethods(HashMap.prototype);
