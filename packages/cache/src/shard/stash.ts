import type { Segments } from "../layout/segments.js";
import { STASH, STASHED } from "./state.js";

/**
 * A new entry needs up to three segments: two for its log, and one to split a table. Four more let entries be moved
 * when no segment is free, whatever is unused at the ends of the two logs.
 */
const FULL = 7;
const TO_MOVE = 2;

/** A shard's own empty segments. It fills the stash before a change, so that none can fail halfway. */
export class Stash {
  private readonly segments: Segments;
  private readonly state: Int32Array;
  private readonly owner: number;

  constructor(segments: Segments, state: Int32Array, owner: number) {
    this.segments = segments;
    this.state = state;
    this.owner = owner;
  }

  /** Returns whether it is full. */
  fill(): boolean {
    while (this.state[STASHED] < FULL) {
      const segment = this.segments.take(this.owner);
      if (segment === 0) return false;
      this.put(segment);
    }
    return true;
  }

  canMove(): boolean {
    if (this.state[STASHED] < TO_MOVE) this.fill();
    return this.state[STASHED] >= TO_MOVE;
  }

  take(): number {
    const segment = this.state[STASH];
    if (segment === 0) throw this.segments.corrupt();
    this.state[STASH] = this.segments.links[segment];
    this.state[STASHED]--;
    return segment;
  }

  /** A full stash frees the segment for any shard. */
  put(segment: number): void {
    if (this.state[STASHED] >= FULL) {
      this.segments.give(segment);
      return;
    }
    this.segments.links[segment] = this.state[STASH];
    this.state[STASH] = segment;
    this.state[STASHED]++;
  }

  /** Takes back every segment that the shard owns, whatever it held. */
  reset(): void {
    this.state[STASH] = this.state[STASHED] = 0;
    this.segments.forEachOf(this.owner, (segment) => this.put(segment));
    this.fill();
  }
}
