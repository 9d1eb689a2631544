import { decodeKey, HASH, KEY, SHAPE } from "@offheap/map/keys";
import type { CacheKey, RemovalReason } from "../api.js";
import type { Draft } from "../entries/draft.js";
import { Entry } from "../entries/entry.js";
import { MAIN } from "../entries/format.js";
import { copyWords, Payload } from "../entries/payload.js";
import { type Control, doublesOver } from "../layout/control.js";
import { type Geometry, LINE } from "../layout/geometry.js";
import type { Segments } from "../layout/segments.js";
import { BLOCK_WORDS } from "../layout/words.js";
import { Ghosts } from "./ghosts.js";
import { Log } from "./log.js";
import { Stash } from "./stash.js";
import { MAIN_LOG, SMALL_LOG } from "./state.js";
import { Tables } from "./tables.js";

/** Is told of each entry that leaves, in the middle of a change. So it must only take note. */
export type NoteRemoval = (key: CacheKey, reason: RemovalReason) => void;

/** What all of a thread's shards have in common. */
export interface Parts {
  readonly geometry: Geometry;
  readonly control: Control;
  readonly segments: Segments;
  readonly noteRemoval: NoteRemoval | undefined;
}

/** An image for most keys, so that decoding one makes only the key. */
const shortImage = /* @__PURE__ */ new Int32Array(256);

/**
 * The entries of one shard. Each is in one of the two logs and has one slot in the index, and these steps keep it so.
 * Those that take no draft work on the entry that `entry` shows.
 */
export class Contents {
  readonly segments: Segments;
  readonly state: Int32Array;
  readonly totals: Float64Array;
  /** What `segments.owners` has for its segments. */
  readonly owner: number;
  readonly stash: Stash;
  readonly tables: Tables;
  readonly ghosts: Ghosts;
  readonly small: Log;
  readonly main: Log;
  readonly entry: Entry;
  readonly payload: Payload;
  readonly noteRemoval: NoteRemoval | undefined;
  private readonly moved: Entry;
  private readonly movedPayload: Payload;

  constructor({ geometry, control, segments, noteRemoval }: Parts, number: number) {
    const { directoryShift, shardBits } = geometry;
    const state = control.blocks.subarray(number * BLOCK_WORDS, (number + 1) * BLOCK_WORDS);
    const directory = control.directories.subarray(number << directoryShift, (number + 1) << directoryShift);
    this.segments = segments;
    this.state = state;
    this.totals = doublesOver(state);
    this.owner = number + 1;
    this.stash = new Stash(segments, state, this.owner);
    this.tables = new Tables(segments, this.stash, state, directory, shardBits);
    this.ghosts = new Ghosts(this.tables, state);
    this.small = new Log(segments, this.stash, state.subarray(SMALL_LOG, SMALL_LOG + LINE), 0);
    this.main = new Log(segments, this.stash, state.subarray(MAIN_LOG, MAIN_LOG + LINE), MAIN);
    this.entry = new Entry(segments);
    this.payload = new Payload(segments);
    this.noteRemoval = noteRemoval;
    this.moved = new Entry(segments);
    this.movedPayload = new Payload(segments);
  }

  /** Makes it empty, from any state. */
  reset(): void {
    this.stash.reset();
    this.small.reset();
    this.main.reset();
    this.tables.reset();
  }

  /** Writes the draft at the tail of `log`, and returns its location. The stash is full. */
  append(log: Log, draft: Draft): number {
    const { links, owners } = this.segments;
    for (let extent = draft.extent; extent !== 0; extent = links[extent]) owners[extent] = this.owner;
    const location = log.append(draft);
    draft.write(location, log.flag, this.entry, this.payload);
    return location;
  }

  /** A new key is on probation in the small log, unless it was evicted from there only lately. */
  insert(draft: Draft): void {
    const hash = draft.image[HASH];
    const log = draft.log !== 0 || this.ghosts.take(hash) ? this.main : this.small;
    this.tables.insert(hash, this.append(log, draft), draft.uses);
  }

  logOfEntry(): Log {
    return this.entry.flags & MAIN ? this.main : this.small;
  }

  key(): CacheKey {
    const { shape, keyWords } = this.entry;
    const image = KEY + keyWords <= shortImage.length ? shortImage : new Int32Array(KEY + keyWords);
    image[SHAPE] = shape;
    this.payload.start(this.entry).read(image, KEY, keyWords);
    return decodeKey(image, 0);
  }

  /** Frees the entry's room, and leaves its slot. */
  discard(reason: RemovalReason): void {
    const { entry, segments } = this;
    this.noteRemoval?.(this.key(), reason);
    for (let left = entry.extents, extent = entry.firstExtent(); left > 0; left--) {
      if (segments.owners[extent] !== this.owner) throw segments.corrupt();
      const next = segments.links[extent];
      this.stash.put(extent);
      extent = next;
    }
    this.logOfEntry().remove(entry);
  }

  remove(slot: number, reason: RemovalReason): void {
    this.discard(reason);
    this.tables.remove(slot);
  }

  /** Copies the entry to the tail of `log`, and leaves a gap. The stash has room for a move. */
  move(slot: number, log: Log): void {
    const { entry, moved, segments } = this;
    const location = log.append(entry);
    const { i32 } = segments.arenaOf(segments.segmentAt(location));
    const at = segments.wordAt(location);
    const isWhole = entry.words <= Math.min(entry.room(), segments.words - (at & (segments.words - 1)));
    copyWords(entry.i32, entry.at, i32, at, isWhole ? entry.words : entry.headerWords);
    i32[at] |= log.flag;
    if (!isWhole) {
      moved.open(location);
      this.payload.start(entry).copyTo(this.movedPayload.start(moved), entry.inlineWords);
    }
    this.tables.i32[slot + 1] = location;
    this.logOfEntry().remove(entry);
  }
}
