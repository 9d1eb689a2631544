import { type Entry, gapOf, type Sizes } from "../entries/entry.js";
import { doublesOver } from "../layout/control.js";
import type { Segments } from "../layout/segments.js";
import type { Stash } from "./stash.js";

const HEAD = 0;
const HEAD_OFFSET = 1;
const TAIL = 2;
const TAIL_OFFSET = 3;
const LOGGED = 4;
/** These two are indexes of doubles. */
const LIVE_WORDS = 3;
const GAP_WORDS = 4;

/**
 * A queue of entries in a chain of segments. Entries join at the tail, and the head passes over them in turn. One that
 * is removed sooner becomes a gap. An empty log has no segment.
 *
 *     head                                            tail
 *     [ passed | entry | gap | en ]-->[ try | entry | unused ]
 */
export class Log {
  /** What its entries have in their flags: `MAIN`, or 0. */
  readonly flag: number;
  private readonly segments: Segments;
  private readonly stash: Stash;
  private readonly state: Int32Array;
  private readonly totals: Float64Array;

  constructor(segments: Segments, stash: Stash, state: Int32Array, flag: number) {
    this.flag = flag;
    this.segments = segments;
    this.stash = stash;
    this.state = state;
    this.totals = doublesOver(state);
  }

  entries(): number {
    return this.state[LOGGED];
  }

  /** Of its entries and their extents. */
  liveWords(): number {
    return this.totals[LIVE_WORDS];
  }

  gapWords(): number {
    return this.totals[GAP_WORDS];
  }

  /** It is 0 for an empty log. */
  headSegment(): number {
    return this.state[HEAD];
  }

  /** The location of the oldest entry or gap. */
  head(): number {
    return this.segments.locate(this.state[HEAD], this.state[HEAD_OFFSET]);
  }

  /** The location after the newest. */
  end(): number {
    return this.segments.locate(this.state[TAIL], 0) + (this.state[TAIL_OFFSET] >> this.segments.unitShift);
  }

  /** The location of what follows the entry or gap of that many words. It is `end()` after the last. */
  after(location: number, words: number): number {
    const { segments } = this;
    let segment = segments.segmentAt(location);
    let offset = (segments.wordAt(location) & (segments.words - 1)) + words;
    if (words <= 0) throw segments.corrupt();
    for (; offset >= segments.words && segment !== this.state[TAIL]; offset -= segments.words)
      segment = segments.links[segment];
    if (segment === this.state[TAIL] && offset > this.state[TAIL_OFFSET]) throw segments.corrupt();
    return segments.locate(segment, 0) + (offset >> segments.unitShift);
  }

  /** Returns the location for a new entry. It takes up to two segments from the stash. */
  append(sizes: Sizes): number {
    const { segments, state } = this;
    if (state[TAIL] === 0 || state[TAIL_OFFSET] + sizes.headerWords > segments.words) this.skipToNewSegment();
    const offset = state[TAIL_OFFSET];
    const location = segments.locate(state[TAIL], offset);
    const end = offset + sizes.words;
    if (end > segments.words) this.addSegment();
    state[TAIL_OFFSET] = end > segments.words ? end - segments.words : end;
    state[LOGGED]++;
    this.totals[LIVE_WORDS] += sizes.allWords();
    return location;
  }

  /** Makes the entry a gap. */
  remove(entry: Entry): void {
    this.state[LOGGED]--;
    this.totals[LIVE_WORDS] -= entry.allWords();
    this.addGap(entry.i32, entry.at, entry.words);
  }

  /** Makes all but the first `words` of an entry a gap. The entry is within one segment. */
  shorten(entry: Entry, words: number): void {
    if (words === entry.words) return;
    this.totals[LIVE_WORDS] -= entry.words - words;
    this.addGap(entry.i32, entry.at + words, entry.words - words);
  }

  /** Moves the head past a gap. */
  pass(words: number): void {
    const { segments, state } = this;
    let offset = state[HEAD_OFFSET] + words;
    for (; offset >= segments.words && state[HEAD] !== state[TAIL]; offset -= segments.words) this.dropHead();
    state[HEAD_OFFSET] = offset;
    this.totals[GAP_WORDS] -= words;
    if (words > 0 && (state[HEAD] !== state[TAIL] || offset < state[TAIL_OFFSET])) return;
    if (words <= 0 || offset > state[TAIL_OFFSET]) throw segments.corrupt();
    this.dropHead();
    this.reset();
  }

  /** Forgets its segments. */
  reset(): void {
    this.state.fill(0);
  }

  private addGap(i32: Int32Array, at: number, words: number): void {
    i32[at] = gapOf(words);
    this.totals[GAP_WORDS] += words;
  }

  private dropHead(): void {
    const head = this.state[HEAD];
    this.state[HEAD] = this.segments.links[head];
    this.stash.put(head);
  }

  private skipToNewSegment(): void {
    const { segments, state } = this;
    const tail = state[TAIL];
    const offset = state[TAIL_OFFSET];
    if (tail !== 0 && offset < segments.words) {
      this.addGap(segments.arenaOf(tail).i32, segments.startOf(tail) + offset, segments.words - offset);
    }
    this.addSegment();
    state[TAIL_OFFSET] = 0;
  }

  private addSegment(): void {
    const { segments, state } = this;
    const segment = this.stash.take();
    segments.links[segment] = 0;
    segments.marks[segment] = segments.nextStamp();
    if (state[TAIL] === 0) state[HEAD] = segment;
    else segments.links[state[TAIL]] = segment;
    state[TAIL] = segment;
  }
}
