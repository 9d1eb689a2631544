import type { Contents } from "./contents.js";
import type { Log } from "./log.js";
import { ENTRIES, EVICTIONS } from "./state.js";
import { USES } from "./tables.js";

// Eviction is S3-FIFO (Yang and others, SOSP 2023). A new entry joins the small log, which is kept to 15% of the
// cache. If it is used before the head reaches it, it moves to the main log. Otherwise it is evicted, so a scan passes
// through without touching the main log. There, each use buys an entry one more round, up to three.

/** What the head of a log does with an entry that has not expired. */
export const COMPACT = 0;
export const EVICT = 1;
/** Evicts even an entry that has been used. It ends a search that has gone on too long. */
export const FORCE = 2;

export const SMALL_SHARE = 0.15;
/** Work is counted in entries moved, and one more for each 256 bytes of them. */
export const WORK_SHIFT = 6;
/** The work after which a search for a small victim forces one out: about a millisecond. */
export const PATIENCE = 8192;
/** The most turns in one `drain`. */
const DRAIN_TURNS = 512;
/** A log's gaps may be this share of its live words before they are compacted. */
const GAP_SHARE = 1 / 15;
/** The words that compaction passes for each word of a new gap. */
const COMPACTION_RATE = 16;

/** Moves the head past one entry or gap, whose size it leaves in `entry.words`. Returns the work. */
function turn(contents: Contents, log: Log, mode: number): number {
  const { entry, tables } = contents;
  const location = log.head();
  let work = 0;
  if (entry.open(location)) {
    const hash = entry.hash();
    const slot = tables.slotOf(hash, location);
    const uses = tables.i32[slot] & USES;
    if (entry.isExpired()) {
      contents.remove(slot, "expired");
    } else if ((mode === COMPACT || (mode === EVICT && uses > 0)) && contents.stash.canMove()) {
      if (mode === EVICT) tables.i32[slot] -= log === contents.small ? uses : 1;
      contents.move(slot, mode === EVICT ? contents.main : log);
      work = 1 + (entry.words >> WORK_SHIFT);
    } else {
      contents.remove(slot, "evicted");
      if (log === contents.small) contents.ghosts.add(hash);
      contents.totals[EVICTIONS]++;
    }
  }
  log.pass(entry.words);
  return work;
}

/** `log`, unless the other one begins with what is of no use. Room is then made there, whatever the sizes of the two. */
function preferExpired({ entry, small, main }: Contents, log: Log): Log {
  const other = log === small ? main : small;
  return other.headSegment() !== 0 && (!entry.open(other.head()) || entry.isExpired()) ? other : log;
}

/** Makes sure that the index has a slot for this hash. */
export function evictFromFullTable(contents: Contents, hash: number): void {
  const { tables, entry, segments } = contents;
  const slot = tables.slotInTheWay(hash);
  if (slot < 0) return;
  if (!entry.open(tables.i32[slot + 1])) throw segments.corrupt();
  const isExpired = entry.isExpired();
  contents.remove(slot, isExpired ? "expired" : "evicted");
  if (!isExpired) contents.totals[EVICTIONS]++;
}

/** Removes one entry. The shard has one. */
export function evictOne(contents: Contents): void {
  const { state, small, main } = contents;
  const entries = state[ENTRIES];
  for (let work = 0; state[ENTRIES] === entries; ) {
    const log = small.entries() >= entries * SMALL_SHARE ? small : main;
    work += turn(contents, preferExpired(contents, log), work < PATIENCE ? EVICT : FORCE);
  }
}

/** A short step, which ends when the head leaves its segment or a large value goes. Returns the work. */
export function drain(contents: Contents, log: Log, mode: number): number {
  let turns = 0;
  for (
    let other = preferExpired(contents, log);
    other !== log && turns < DRAIN_TURNS;
    other = preferExpired(contents, log)
  ) {
    turn(contents, other, mode);
    turns++;
  }
  if (turns > 0) return 0;

  const segment = log.headSegment();
  const enough = log.liveWords() - contents.segments.words;
  let work = 0;
  for (; turns < DRAIN_TURNS && segment !== 0 && log.headSegment() === segment; turns++) {
    work += turn(contents, log, mode);
    if (log.liveWords() <= enough) break;
  }
  return work;
}

/**
 * Pays for a new gap of that many words. Gaps begin to be compacted at a sixteenth of a log, and the head goes round it
 * before another sixteenth is added. So a cache is never full while much of it is gaps, and no call does much of the work.
 */
export function compact(contents: Contents, log: Log, words: number): void {
  const allowed = log.liveWords() * GAP_SHARE + contents.segments.words;
  for (let left = words * COMPACTION_RATE; left > 0 && log.gapWords() > allowed && contents.stash.canMove(); ) {
    turn(contents, log, COMPACT);
    left -= contents.entry.words;
  }
}
