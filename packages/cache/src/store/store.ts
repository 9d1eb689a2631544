import { createKeyCodec, HASH, type KeyCodec } from "@offheap/map/keys";
import type { CacheKey, CacheStats, Stored } from "../api.js";
import { Draft } from "../entries/draft.js";
import { BYTES, readBytes, readValue } from "../entries/values.js";
import { controlOver } from "../layout/control.js";
import type { Geometry } from "../layout/geometry.js";
import { Segments } from "../layout/segments.js";
import { CHANGING, SECRET } from "../layout/words.js";
import type { NoteRemoval, Parts } from "../shard/contents.js";
import { NEEDS_BYTES, STORED } from "../shard/shard.js";
import { ENTRIES, EVICTIONS, HITS, MISSES, TABLES } from "../shard/state.js";
import type { Locks } from "../threads/locks.js";
import { type Storage, THREAD } from "../threads/token.js";
import { type Watch, Watches } from "../threads/watches.js";
import { Room } from "./room.js";
import { Shards } from "./shards.js";
import { Staging } from "./staging.js";

/** Stands for the load that gave a value. */
export interface Loaded {
  readonly watching: Watch | undefined;
}

/** One thread's access to a cache's strings and bytes. It runs none of the user's code. */
export class Store {
  readonly storage: Storage;
  readonly parts: Parts;
  readonly ticket: Int32Array;
  readonly shards: Shards;
  readonly staging: Staging;
  readonly keys: KeyCodec;
  /** A private cache has none. */
  readonly watches: Watches | undefined;
  private readonly room: Room;
  readonly draft: Draft;

  constructor(storage: Storage, geometry: Geometry, ticket: Int32Array, noteRemoval: NoteRemoval | undefined) {
    const control = controlOver(storage.control, geometry);
    const segments = new Segments(storage.name, geometry, control, storage.arenas);
    this.storage = storage;
    this.parts = { geometry, control, segments, noteRemoval };
    this.ticket = ticket;
    this.shards = new Shards(this.parts, ticket);
    this.keys = createKeyCodec(storage.name, control.header.subarray(SECRET));
    this.watches = geometry.shared ? new Watches(control) : undefined;
    this.room = new Room(this.shards, segments);
    this.staging = new Staging(this.parts, this.shards.locks, this.room);
    this.draft = new Draft(segments, geometry.maxBytes);
  }

  get(key: CacheKey, isUse: boolean): Stored | undefined {
    const { shards } = this;
    const image = this.keys.encode(key);
    const shard = shards.enter(shards.of(image[HASH]));
    try {
      const slot = shard.find(image);
      if (isUse) shard.count(slot);
      return slot < 0 ? undefined : readValue(shard.contents.entry, shard.contents.payload);
    } finally {
      shards.leave(shard);
    }
  }

  getInto(key: CacheKey, target: Uint8Array, offset: number): number {
    const { shards } = this;
    const room = target.length - offset;
    const image = this.keys.encode(key);
    const shard = shards.enter(shards.of(image[HASH]));
    try {
      const slot = shard.find(image);
      const { entry, payload } = shard.contents;
      if (slot >= 0 && (entry.kind() !== BYTES || entry.length > room))
        throw this.unfit(entry.kind(), entry.length, room);
      shard.count(slot);
      if (slot < 0) return -1;
      readBytes(payload, entry.length, target, offset);
      return entry.length;
    } finally {
      shards.leave(shard);
    }
  }

  has(key: CacheKey): boolean {
    const { shards } = this;
    const image = this.keys.encode(key);
    const shard = shards.enter(shards.of(image[HASH]));
    try {
      return shard.find(image) >= 0;
    } finally {
      shards.leave(shard);
    }
  }

  delete(key: CacheKey): boolean {
    const { shards } = this;
    const image = this.keys.encode(key);
    const shard = shards.enter(shards.of(image[HASH]));
    try {
      this.watches?.overtake(image[HASH]);
      const slot = shard.find(image);
      if (slot >= 0) shard.remove(slot, "deleted");
      return slot >= 0;
    } finally {
      shards.leave(shard);
    }
  }

  /** A value that was `loaded` is stored only if its key is absent, and its watch, if it has one, is still good. */
  set(key: CacheKey, value: Stored, expires: number, loaded?: Loaded): void {
    const { draft } = this;
    // `place` asks again under the lock. Asking now keeps room from being made in vain.
    if (loaded !== undefined && (this.isOvertaken(loaded) || this.has(key))) return;
    draft.prepare(this.keys.encode(key), value, expires);
    this.storeDraft(loaded);
  }

  storeDraft(loaded: Loaded | undefined): void {
    const { draft } = this;
    try {
      this.room.prepare(draft.allWords());
      if (draft.extents === 0) this.place(loaded);
      else this.placeLarge(loaded);
    } finally {
      draft.forget();
    }
  }

  /** Whether another thread has overtaken it. */
  isOvertaken({ watching }: Loaded): boolean {
    return watching !== undefined && this.watches?.isOvertaken(watching) === true;
  }

  beginWatch(key: CacheKey): Watch | undefined {
    const { shards, watches } = this;
    if (watches === undefined) return undefined;
    const hash = this.keys.encode(key)[HASH];
    return shards.within(shards.of(hash), () => watches.begin(hash, this.ticket[THREAD]));
  }

  clear(): void {
    this.shards.checkAttached();
    this.watches?.overtakeAll();
    for (const shard of this.shards.all) this.shards.within(shard, () => shard.clear());
  }

  /** The shards are read one after the other, so their sum can pass a limit that no moment did. */
  size(): number {
    return Math.min(
      this.shards.sum(({ state }) => state[ENTRIES]),
      this.parts.geometry.maxEntries,
    );
  }

  stats(): CacheStats {
    const { shards, parts } = this;
    const { maxBytes } = parts.geometry;
    const words = shards.sum(
      ({ state, contents }) =>
        state[TABLES] * parts.segments.words + contents.small.liveWords() + contents.main.liveWords(),
    );
    const [hits, misses, evictions] = [HITS, MISSES, EVICTIONS].map((at) =>
      shards.sum(({ contents }) => contents.totals[at]),
    );
    const usedBytes = Math.min(this.storage.control.byteLength + 4 * words, maxBytes);
    return { entries: this.size(), usedBytes, maxBytes, hits, misses, evictions };
  }

  /** Frees the locks and the watches of a thread that has ended, and mends what it was changing. */
  reclaim(thread: number): void {
    const { shards, staging } = this;
    const locks = shards.locks as Locks;
    for (const shard of shards.all) {
      if (!locks.takeFrom(shard.state, thread)) continue;
      try {
        if (shard.state[CHANGING] !== 0) shard.reset();
      } finally {
        shards.leave(shard);
      }
    }
    if (locks.takeFrom(staging.block, thread)) staging.release();
    this.watches?.endAll(thread);
  }

  private placeLarge(loaded: Loaded | undefined): void {
    this.shards.checkAttached();
    this.staging.stage(this.draft.extents, (first) => {
      this.draft.extent = first;
      return this.place(loaded);
    });
  }

  /** Returns whether it stored the draft. */
  private place(loaded: Loaded | undefined): boolean {
    const { shards, draft, watches } = this;
    const hash = draft.image[HASH];
    for (;;) {
      const shard = shards.enter(shards.of(hash));
      let outcome: number;
      try {
        const slot = shard.find(draft.image);
        if (loaded === undefined) watches?.overtake(hash);
        else if (slot >= 0 || this.isOvertaken(loaded)) return false;
        outcome = shard.put(slot, draft);
      } finally {
        shards.leave(shard);
      }
      if (outcome === STORED) return true;
      if (outcome === NEEDS_BYTES) this.room.step();
      else this.room.evictFromFullest();
    }
  }

  private unfit(kind: number, length: number, room: number): Error {
    const { name } = this.storage;
    if (kind !== BYTES)
      return new TypeError(`${name}: getInto copies bytes, but this key's value is a string. Use get.`);
    return new RangeError(
      `${name}: the value has ${length} bytes, but the target has room for ${room}. Pass a larger one, or use get.`,
    );
  }
}
