import { KEY, SHAPE, wordsOf } from "@offheap/map/keys";
import type { SnapshotReader, SnapshotWriter } from "@offheap/pool";
import { deadline, deadlineWords } from "../entries/entry.js";
import { MAIN, TIMED } from "../entries/format.js";
import { ESCAPED, filledBytes } from "../entries/values.js";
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

/** It leaves out the entries that have expired, or are too large for this cache. */
export function restoreEntries(store: Store, reader: SnapshotReader, afterEach: () => void): void {
  const { draft, keys } = store;
  const piece = new Int32Array(PIECE_WORDS);
  const read = (words: Int32Array, start: number, count: number): void => reader.words(words, start, count);
  const now = Date.now();
  for (let marks = reader.word(); marks !== 0; marks = reader.word()) {
    const shape = reader.word();
    const length = reader.word();
    const kind = (marks >> KIND_AT) & 3;
    reader.check(kind <= ESCAPED);
    let expires = Number.POSITIVE_INFINITY;
    if (marks & HAS_DEADLINE) {
      reader.words(piece, 0, 2);
      deadlineWords[0] = piece[0];
      deadlineWords[1] = piece[1];
      expires = deadline[0];
    }
    const words = wordsOf(shape);
    if (expires <= now || !draft.fits(shape, length)) {
      skip(words - KEY + Math.ceil(length / 4), piece, reader);
      continue;
    }
    const image = words <= PIECE_WORDS ? piece : new Int32Array(words);
    image[SHAPE] = shape;
    reader.words(image, KEY, words - KEY);
    keys.rehash(image, 0);
    draft.prepareBytes(image, filledBytes(length, read), kind, expires);
    draft.log = marks & PROVEN ? MAIN : 0;
    draft.uses = (marks >> USES_AT) & USES;
    store.storeDraft(IF_ABSENT);
    afterEach();
  }
}
