import type { Capacity } from "../api.js";
import { padded } from "../arena/slot.js";
import type { Codec } from "../codecs/codec.js";
import type { Instance } from "./instance.js";

/** An instance that has needed less than this share of its bytes is rebuilt smaller. */
const ENOUGH_USE = 0.75;

/**
 * Capacity is kept for each position, so leases that use different ones make it add up. An instance is rebuilt empty
 * once it has more than this many times its `peak`, and `SLACK_BYTES`.
 */
const MAX_PEAKS = 16;
const SLACK_BYTES = 64 * 1024;

/** Measuring and building this many elements takes some tens of milliseconds. */
const MAX_MEASURED = 16384;
/** An instance with more has holes and spare elements, which may be four fifths of it. */
const ENOUGH_USE_WITH_HOLES = 0.125;

/**
 * Decides when an instance is rebuilt, and how large a new one is. Every `rebuildEvery` leases, the first of these applies:
 *
 *     it was marked as too large            it is rebuilt for what it has used since
 *     it has allocated since it was built   it is rebuilt for the most that it, or the one before it, has used
 *     neither                               its use is measured afresh, and it is marked if that was too little
 *
 * The last makes no garbage, so a steady load makes none. An instance of very many elements is never measured and rebuilt,
 * since that would be a long pause. It keeps its holes, and starts again empty once it has used little of itself.
 */
export class Sizing {
  /** What a new instance starts with: the capacity and the peak of the one last reviewed. */
  capacity: Capacity;
  private peak = 0;
  /** What the instance that is being rebuilt had used. */
  private recent: Capacity = null;
  private readonly codec: Codec;
  private readonly reviewEvery: number;

  constructor(codec: Codec, reviewEvery: number, capacity: Capacity) {
    this.codec = codec;
    this.reviewEvery = reviewEvery;
    this.capacity = capacity;
  }

  /** Is called with every new instance. */
  onBuilt(instance: Instance): void {
    // Every lease needs what an empty instance has, though none adds it.
    instance.peak = Math.max(this.peak, instance.capacity === null ? instance.builtBytes : 0);
  }

  /** Is called with the first instance of a warm start, which counts as one lease. */
  onWarmStart(instance: Instance): void {
    // The capacity is still the user's own object, which they may change later.
    instance.recent = instance.capacity = this.capacity = structuredClone(this.capacity);
    instance.peak = this.peak = instance.builtBytes;
  }

  /** Is called with the instance that replaces `old`. */
  onRebuilt(instance: Instance, old: Instance): void {
    instance.recent = this.recent;
    if (old.oversized) instance.peak = this.peak = Math.min(instance.peak, instance.builtBytes);
  }

  /** Is called once a lease's instance has been cleared. Returns whether to replace it with one of `capacity`. */
  needsRebuild(instance: Instance): boolean {
    const { arena } = instance;
    if (arena.ranOut || (arena.usedBytes !== instance.lastBytes && this.isPastBound(instance))) {
      this.capacity = this.recent = null;
      this.peak = 0;
      return true;
    }
    return ++instance.uses >= this.reviewEvery && this.review(instance);
  }

  /** It first records what the last lease has added. */
  private isPastBound(instance: Instance): boolean {
    const { usedBytes } = instance.arena;
    instance.peak = Math.max(instance.peak, usedBytes - instance.lastBytes);
    instance.lastBytes = usedBytes;
    return usedBytes > MAX_PEAKS * instance.peak + SLACK_BYTES;
  }

  private reviewLarge(instance: Instance): boolean {
    const { arena, slot } = instance;
    arena.measuresCapacity = true;
    instance.uses = 0;
    if (this.codec.restartMeasure(arena, slot, 0) >= ENOUGH_USE_WITH_HOLES * arena.usedBytes) return false;
    this.capacity = this.recent = null;
    this.peak = 0;
    return true;
  }

  /** An instance that has no holes and fits its use is left as it is, since a rebuild makes garbage. */
  private review(instance: Instance): boolean {
    const { codec } = this;
    const { arena, slot } = instance;
    if (arena.elements > MAX_MEASURED) return this.reviewLarge(instance);
    if (arena.usedBytes === instance.builtBytes && !instance.oversized) {
      instance.oversized = padded(codec.size) + codec.restartMeasure(arena, slot, 0) < ENOUGH_USE * arena.usedBytes;
      instance.uses = 0;
      this.capacity = instance.capacity;
      this.peak = instance.peak;
      return false;
    }
    const recent = codec.measure(arena, slot, null, 0);
    this.capacity = instance.oversized ? recent : codec.measure(arena, slot, instance.recent, 0);
    this.recent = recent;
    this.peak = instance.peak;
    return true;
  }
}
