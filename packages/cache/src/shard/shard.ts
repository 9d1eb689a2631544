import { HASH } from "@offheap/map/keys";
import type { CacheKey, RemovalReason } from "../api.js";
import type { Draft } from "../entries/draft.js";
import { CHANGING } from "../layout/words.js";
import { Contents, type Parts } from "./contents.js";
import { compact, drain, evictFromFullTable, evictOne } from "./eviction.js";
import type { Log } from "./log.js";
import { ENTRIES, HITS, MISSES } from "./state.js";
import { END, USES } from "./tables.js";

/** What `put` returns. Unless it has stored the entry, the caller makes room and tries again. */
export const STORED = 0;
export const NEEDS_BYTES = 1;
export const NEEDS_ENTRY = 2;

/** At `maxEntries`, a shard with less than this part of an even share has another evict for it. */
const FAIR_PART = 0.875;

/**
 * The operations on the keys whose hashes begin with one number. The caller holds its lock. Each change is made between
 * `begin` and `end`, so one that is cut short shows, and the next holder empties the shard.
 */
export class Shard {
  readonly contents: Contents;
  readonly state: Int32Array;
  private readonly number: number;
  private readonly shards: number;
  private readonly maxEntries: number;
  /** Outside a change, each shard has a permit for each of its entries. Only shards that share `maxEntries` keep them. */
  private readonly permits: Int32Array | undefined;

  constructor(parts: Parts, number: number) {
    const { maxBytes, maxEntries, shardBits } = parts.geometry;
    this.contents = new Contents(parts, number);
    this.state = this.contents.state;
    this.number = number;
    this.shards = 1 << shardBits;
    this.maxEntries = maxEntries;
    // No entry takes less than 16 bytes with its slot.
    this.permits = shardBits > 0 && maxEntries * 16 < maxBytes ? parts.control.permits : undefined;
  }

  /** The key's slot, or -1. For a slot, the contents' `entry` is on its entry, and their `payload` at its value. */
  find(image: Int32Array): number {
    const { tables, entry, payload } = this.contents;
    const slot = tables.find(image, entry, payload);
    if (slot < 0 || !entry.isExpired()) return slot;
    this.remove(slot, "expired");
    return -1;
  }

  /** Counts what `find` gave as a hit or a miss. */
  count(slot: number): void {
    this.contents.totals[slot < 0 ? MISSES : HITS]++;
    if (slot >= 0) this.addUse(slot);
  }

  /** `slot` is what `find` has just given. */
  remove(slot: number, reason: RemovalReason): void {
    const { contents } = this;
    const { words } = contents.entry;
    const log = contents.logOfEntry();
    this.begin();
    contents.remove(slot, reason);
    compact(contents, log, words);
    this.end();
  }

  /** `slot` is what `find` has just given for the draft's key. */
  put(slot: number, draft: Draft): number {
    this.begin();
    const outcome = slot < 0 ? this.insert(draft) : this.replace(slot, draft);
    this.end();
    return outcome;
  }

  evictOne(): void {
    this.begin();
    if (this.state[ENTRIES] > 0) evictOne(this.contents);
    this.end();
  }

  drain(log: Log, mode: number): number {
    this.begin();
    const work = drain(this.contents, log, mode);
    this.end();
    return work;
  }

  /** Adds the keys of one table to `keys`, as `Tables.scan` visits them. */
  collectKeys(from: number, to: number, keys: CacheKey[]): number {
    const { contents } = this;
    return contents.tables.scan(from, to, (_, location) => {
      if (!contents.entry.open(location)) throw contents.segments.corrupt();
      keys.push(contents.key());
    });
  }

  /** Removes the expired entries of one table, and returns where the next table starts. */
  purge(from: number): number {
    const { contents } = this;
    const { tables, entry } = contents;
    const expired: number[] = [];
    const next = tables.scan(
      from,
      END,
      (_, location) => entry.open(location) && entry.isExpired() && expired.push(location),
    );
    let words = 0;
    this.begin();
    for (const location of expired) {
      entry.open(location);
      words += entry.words;
      contents.remove(tables.slotOf(entry.hash(), location), "expired");
    }
    compact(contents, contents.small, words);
    compact(contents, contents.main, words);
    this.end();
    return next;
  }

  clear(): void {
    const { contents } = this;
    const { tables, entry, noteRemoval } = contents;
    const span = 2 ** 32 / this.shards;
    this.begin();
    for (let from = this.number * span; noteRemoval && from < (this.number + 1) * span; ) {
      from = tables.scan(from, END, (_, location) => {
        if (entry.open(location)) noteRemoval(contents.key(), entry.isExpired() ? "expired" : "cleared");
      });
    }
    contents.reset();
    this.end();
  }

  /** Makes a new shard, or one whose last change was cut short, empty. */
  reset(): void {
    this.begin();
    this.contents.segments.findFree();
    this.contents.reset();
    this.end();
  }

  private begin(): void {
    this.state[CHANGING] = 1;
  }

  private end(): void {
    const { permits, state, number } = this;
    if (permits !== undefined && permits[number] !== state[ENTRIES]) Atomics.store(permits, number, state[ENTRIES]);
    state[CHANGING] = 0;
  }

  private addUse(slot: number): void {
    const { i32 } = this.contents.tables;
    if ((i32[slot] & USES) !== USES) i32[slot]++;
  }

  private insert(draft: Draft): number {
    const { contents } = this;
    if (!this.mayGrow()) {
      if (this.state[ENTRIES] * this.shards < this.maxEntries * FAIR_PART) return NEEDS_ENTRY;
      evictOne(contents);
    }
    if (!contents.stash.fill()) return NEEDS_BYTES;
    evictFromFullTable(contents, draft.image[HASH]);
    contents.insert(draft);
    return STORED;
  }

  /** A shard takes its permit first and then adds them all up, so of two that race, at least one sees the other's. */
  private mayGrow(): boolean {
    const { permits, maxEntries } = this;
    if (permits === undefined) return this.state[ENTRIES] < maxEntries;
    if (this.sum(permits) >= maxEntries) return false;
    Atomics.add(permits, this.number, 1);
    return this.sum(permits) <= maxEntries;
  }

  private sum(permits: Int32Array): number {
    let sum = 0;
    for (let shard = 0; shard < this.shards; shard++) sum += permits[shard];
    return sum;
  }

  private replace(slot: number, draft: Draft): number {
    const { contents } = this;
    const { entry, tables } = contents;
    const log = contents.logOfEntry();
    let gap = entry.words;
    if (draft.words <= entry.words && entry.words <= entry.room() && draft.extents + entry.extents === 0) {
      contents.noteRemoval?.(contents.key(), "replaced");
      gap -= draft.words;
      log.shorten(entry, draft.words);
      draft.write(tables.i32[slot + 1], log.flag, entry, contents.payload);
    } else {
      if (!contents.stash.fill()) return NEEDS_BYTES;
      contents.discard("replaced");
      tables.i32[slot + 1] = contents.append(log, draft);
    }
    this.addUse(slot);
    compact(contents, log, gap);
    return STORED;
  }
}
