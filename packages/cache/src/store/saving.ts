import { HASH, KEY, SHAPE, wordsOf } from "@offheap/map/keys";
import type { SnapshotReader, SnapshotWriter } from "@offheap/pool";
import { deadline, deadlineWords } from "../entries/entry.js";
import { MAIN, TIMED } from "../entries/format.js";
import { ESCAPED } from "../entries/values.js";
import { PULSE } from "../layout/words.js";
import type { Contents } from "../shard/contents.js";
import type { Log } from "../shard/log.js";
import { USES } from "../shard/tables.js";
import type { Loaded, Store } from "./store.js";

// Only the entries are saved, so a cache of any size can take them. Each begins with a word of these bits, which are part of
// the stored format, unlike those of an entry's own header.

const PRESENT = 1;
const PROVEN = 2;
const HAS_DEADLINE = 4;
const KIND_AT = 4;
const USES_AT = 6;

const PIECE_WORDS = 4096;
const BATCH = 32;
const IMAGE_WORDS = 512;
/** An entry that another thread has set meanwhile is newer, and stays. */
const IF_ABSENT: Loaded = { watching: undefined };

function saveEntry({ entry, payload, state }: Contents, uses: number, piece: Int32Array, writer: SnapshotWriter): void {
  const { flags, length } = entry;
  const marks = PRESENT | (flags & MAIN ? PROVEN : 0) | (flags & TIMED ? HAS_DEADLINE : 0);
  writer.word(marks | (entry.kind() << KIND_AT) | (uses << USES_AT));
  writer.word(entry.shape);
  writer.word(length);
  if (flags & TIMED) {
    entry.deadline();
    piece.set(deadlineWords);
    writer.words(piece, 0, 2);
  }
  payload.start(entry);
  for (let left = entry.keyWords + ((length + 3) >> 2); left > 0; left -= PIECE_WORDS) {
    const count = Math.min(left, PIECE_WORDS);
    payload.read(piece, 0, count);
    // The rest of the value's last word may be an older entry's.
    if (count === left && (length & 3) !== 0) piece[count - 1] &= ~(-1 << (8 * length));
    writer.words(piece, 0, count);
    state[PULSE]++;
  }
}

function saveLog(contents: Contents, log: Log, piece: Int32Array, writer: SnapshotWriter): void {
  const { entry, tables } = contents;
  if (log.headSegment() === 0) return;
  for (let location = log.head(), left = log.entries(); left > 0; location = log.after(location, entry.words)) {
    contents.state[PULSE]++;
    if (!entry.open(location)) continue;
    left--;
    if (entry.isExpired()) continue;
    const slot = tables.slotOf(entry.hash(), location);
    saveEntry(contents, tables.i32[slot] & USES, piece, writer);
  }
}

/** The entries on probation come first, and the oldest of each log. So a smaller cache evicts the same ones first. */
export function saveEntries({ shards }: Store, writer: SnapshotWriter): void {
  const piece = new Int32Array(PIECE_WORDS);
  for (const shard of shards.all) {
    shards.within(shard, ({ contents }) => {
      for (const log of [contents.small, contents.main]) saveLog(contents, log, piece, writer);
    });
  }
  writer.word(0);
}

function skip(words: number, piece: Int32Array, reader: SnapshotReader): void {
  for (let left = words; left > 0; left -= PIECE_WORDS) reader.words(piece, 0, Math.min(left, PIECE_WORDS));
}

/** Entries that have been read. Their places in the index are fetched together, so that those trips to main memory overlap. */
class Batch {
  private readonly images = Array.from({ length: BATCH }, () => new Int32Array(IMAGE_WORDS));
  private readonly marks = new Int32Array(BATCH);
  private readonly lengths = new Int32Array(BATCH);
  private readonly deadlines = new Float64Array(BATCH);
  /** Stored so that the optimiser keeps the reads. */
  private readonly touched = new Int32Array(BATCH);
  private large = new Int32Array(0);
  private count = 0;
  private readonly store: Store;
  private readonly afterEach: () => void;

  constructor(store: Store, afterEach: () => void) {
    this.store = store;
    this.afterEach = afterEach;
  }

  read(marks: number, shape: number, length: number, expires: number, reader: SnapshotReader): void {
    const words = wordsOf(shape) + ((length + 3) >> 2);
    const isLarge = words > IMAGE_WORDS;
    if (isLarge || this.count === BATCH) this.flush();
    if (isLarge && words > this.large.length) this.large = new Int32Array(Math.ceil(1.25 * words));
    const image = isLarge ? this.large : this.images[this.count];
    image[SHAPE] = shape;
    reader.words(image, KEY, words - KEY);
    this.store.keys.rehash(image, 0);
    if (isLarge) {
      this.place(image, marks, length, expires);
      return;
    }
    this.marks[this.count] = marks;
    this.lengths[this.count] = length;
    this.deadlines[this.count++] = expires;
  }

  flush(): void {
    const { images, count } = this;
    const { shards } = this.store;
    // Without its lock, a shard's directory may be half changed.
    for (let index = 0; shards.locks === undefined && index < count; index++) {
      const { tables } = shards.all[0].contents;
      const offset = tables.open(images[index][HASH]);
      this.touched[index] = tables.i32[tables.base + offset];
    }
    for (let index = 0; index < count; index++) {
      this.place(images[index], this.marks[index], this.lengths[index], this.deadlines[index]);
    }
    this.count = 0;
  }

  private place(image: Int32Array, marks: number, length: number, expires: number): void {
    const { draft } = this.store;
    draft.prepareImage(image, length, (marks >> KIND_AT) & 3, expires);
    draft.log = marks & PROVEN ? MAIN : 0;
    draft.uses = (marks >> USES_AT) & USES;
    this.store.storeDraft(IF_ABSENT);
    this.afterEach();
  }
}

/** It leaves out the entries that have expired, or are too large for this cache. */
export function restoreEntries(store: Store, reader: SnapshotReader, afterEach: () => void): void {
  const batch = new Batch(store, afterEach);
  const piece = new Int32Array(PIECE_WORDS);
  const now = Date.now();
  for (let marks = reader.word(); marks !== 0; marks = reader.word()) {
    const shape = reader.word();
    const length = reader.word();
    reader.check(((marks >> KIND_AT) & 3) <= ESCAPED);
    let expires = Number.POSITIVE_INFINITY;
    if (marks & HAS_DEADLINE) {
      reader.words(piece, 0, 2);
      deadlineWords[0] = piece[0];
      deadlineWords[1] = piece[1];
      expires = deadline[0];
    }
    if (expires > now && store.draft.fits(shape, length)) batch.read(marks, shape, length, expires, reader);
    else skip(wordsOf(shape) - KEY + Math.ceil(length / 4), piece, reader);
  }
  batch.flush();
}
