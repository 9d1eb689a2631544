import type { Segments } from "../layout/segments.js";
import { COMPACT, EVICT, FORCE, PATIENCE, SMALL_SHARE, WORK_SHIFT } from "../shard/eviction.js";
import type { Log } from "../shard/log.js";
import type { Shard } from "../shard/shard.js";
import { ENTRIES } from "../shard/state.js";
import { isStuck } from "../threads/locks.js";
import type { Shards } from "./shards.js";

/** Above this share of gaps, room is made by compaction alone. A full cache whose entries take half of it has more. */
const MAX_GAP_SHARE = 1 / 6;
/** The work that one `set` does ahead of need. */
const WORK_AHEAD = 512;
/** The search for a large value's room may move this many times its size before it forces entries out. */
const MOVES_PER_WORD = 16;

/**
 * Makes room in whichever shard has the oldest entries, so that the limits are one budget. It reads the other shards
 * without their locks, which can only make its choice a little worse.
 */
export class Room {
  private readonly shards: Shards;
  private readonly segments: Segments;
  /** What the search that is under way has moved, and may move. */
  private work = 0;
  private patience = 0;

  constructor(shards: Shards, segments: Segments) {
    this.shards = shards;
    this.segments = segments;
  }

  /** Is called before each entry is stored. It keeps a few segments free, so that a long search is spread over many sets. */
  prepare(words: number): void {
    const { segments } = this;
    this.work = 0;
    this.patience = PATIENCE + MOVES_PER_WORD * (words >> WORK_SHIFT);
    if (!segments.isLow()) return;
    const free = segments.free();
    let work = 0;
    do work = this.step();
    while (work > 0 && this.work < WORK_AHEAD && segments.free() <= free);
  }

  /** One short step towards a free segment. Returns its work. */
  step(): number {
    const { shards, segments } = this;
    let small = 0;
    let main = 0;
    let gaps = 0;
    for (const { state, contents } of shards.all) {
      if (isStuck(state)) continue;
      small += contents.small.liveWords();
      main += contents.main.liveWords();
      gaps += contents.small.gapWords() + contents.main.gapWords();
    }
    const compacts = gaps > segments.count * segments.words * MAX_GAP_SHARE;
    const fromSmall = small >= (small + main) * SMALL_SHARE;

    let victim: Shard | undefined;
    let log: Log | undefined;
    for (const shard of shards.all) {
      const { contents } = shard;
      const takesSmall = compacts ? contents.small.gapWords() > contents.main.gapWords() : fromSmall;
      const own = takesSmall ? contents.small : contents.main;
      if (isStuck(shard.state) || own.headSegment() === 0) continue;
      if (log !== undefined && !(compacts ? own.gapWords() > log.gapWords() : this.isOlder(own, log))) continue;
      victim = shard;
      log = own;
    }
    if (victim === undefined || log === undefined) return this.waitForOthers();

    shards.enter(victim);
    try {
      const work = victim.drain(log, compacts ? COMPACT : this.work < this.patience ? EVICT : FORCE);
      this.work += work;
      return work;
    } finally {
      shards.leave(victim);
    }
  }

  evictFromFullest(): void {
    const entriesOf = ({ state }: Shard): number => (isStuck(state) ? 0 : state[ENTRIES]);
    const fullest = this.shards.all.reduce((best, shard) => (entriesOf(shard) > entriesOf(best) ? shard : best));
    if (entriesOf(fullest) === 0) this.waitForOthers();
    else this.shards.within(fullest, (shard) => shard.evictOne());
  }

  private isOlder(log: Log, other: Log): boolean {
    const { marks } = this.segments;
    return ((marks[log.headSegment()] - marks[other.headSegment()]) | 0) < 0;
  }

  /** With nothing to evict, the room is in a shard that is being changed, or that a terminated thread holds. */
  private waitForOthers(): number {
    for (const shard of this.shards.all) this.shards.within(shard, () => {});
    return 0;
  }
}
