import { wrongValue } from "../arguments.js";

/** weak = generation * SLOTS + slot, which stays below 2^53. No Memory holds as many blocks as SLOTS. */
export const SLOTS = 1073741824;
export const GENERATIONS = 8388608;
const BUCKET_SHIFT = 7;
const SEGMENT_SHIFT = 12;
const SEGMENT_MASK = 4095;

// The words of a slot.
export const TARGET = 0;
export const GENERATION = 1;
const NEXT = 2;
const WORDS = 3;

/**
 * A Memory's weak references. A block that has one has a slot here, found through a chain for its 128 bytes of
 * address space. Freeing the block raises the slot's generation. A slot whose generations have run out is never
 * used again, so no weak reference is ever handed out twice. Slots are stored in segments, so growth copies nothing.
 *
 * A generation in every block would instead cost memory in the pools that never use one.
 */
export class WeakTable {
  /** It is made for the first weak reference. */
  private buckets: Int32Array | undefined = undefined;
  private readonly maxBytes: number;
  private readonly segments: Uint32Array[] = [];
  /** Slot 0 is left out: it ends the chains, and makes the weak reference 0 upgrade to NULL. */
  slots = 1;
  freeSlot = 0;
  /** By slot, the generation to go on from, where a restore has set it back past references that were handed out. */
  floors: Map<number, number> | undefined = undefined;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  weak(address: number): number {
    let slot = this.buckets?.[address >>> BUCKET_SHIFT] ?? 0;
    while (slot !== 0 && this.get(slot, TARGET) !== address) slot = this.get(slot, NEXT);
    if (slot === 0) {
      slot = this.takeSlot();
      this.link(slot, address);
    }
    return this.get(slot, GENERATION) * SLOTS + slot;
  }

  upgrade(given: unknown): number {
    const weak = checkWeak(given);
    const slot = weak & (SLOTS - 1);
    if (slot >= this.slots || slot === 0) return 0;
    return this.get(slot, GENERATION) * SLOTS + slot === weak ? this.get(slot, TARGET) : 0;
  }

  /** Expires the references to addresses from `start` up to, but not including, `end`. */
  expire(start: number, end: number): void {
    if (this.buckets === undefined) return;
    for (let bucket = start >>> BUCKET_SHIFT; bucket <= (end - 1) >>> BUCKET_SHIFT; bucket++) {
      let previous = 0;
      for (let slot = this.buckets[bucket]; slot > 0; ) {
        const next = this.get(slot, NEXT);
        const target = this.get(slot, TARGET);
        if (target < start || target >= end) {
          previous = slot;
        } else {
          // Cleared first, so that an overflow of the call stack cannot leave it out of its chain but still good.
          this.set(slot, TARGET, 0);
          if (previous === 0) this.buckets[bucket] = next;
          else this.set(previous, NEXT, next);
          this.giveSlot(slot);
        }
        slot = next;
      }
    }
  }

  link(slot: number, address: number): void {
    this.buckets ??= new Int32Array(this.maxBytes / 2 ** BUCKET_SHIFT);
    this.set(slot, TARGET, address);
    this.set(slot, NEXT, this.buckets[address >>> BUCKET_SHIFT]);
    this.buckets[address >>> BUCKET_SHIFT] = slot;
  }

  private takeSlot(): number {
    const slot = this.freeSlot;
    if (slot === 0) return this.addSlot();
    this.freeSlot = this.get(slot, NEXT);
    return slot;
  }

  addSlot(): number {
    this.segments[this.slots >>> SEGMENT_SHIFT] ??= new Uint32Array(WORDS << SEGMENT_SHIFT);
    return this.slots++;
  }

  private giveSlot(slot: number): void {
    this.set(slot, GENERATION, Math.max(this.get(slot, GENERATION) + 1, this.floors?.get(slot) ?? 0));
    this.list(slot);
  }

  /** Makes a slot that has no target free. */
  list(slot: number): void {
    if (this.get(slot, GENERATION) === GENERATIONS) return;
    this.set(slot, NEXT, this.freeSlot);
    this.freeSlot = slot;
  }

  get(slot: number, word: number): number {
    return this.segments[slot >>> SEGMENT_SHIFT][(slot & SEGMENT_MASK) * WORDS + word];
  }

  set(slot: number, word: number, value: number): void {
    this.segments[slot >>> SEGMENT_SHIFT][(slot & SEGMENT_MASK) * WORDS + word] = value;
  }
}

export function checkWeak(weak: unknown): number {
  if (Number.isSafeInteger(weak) && (weak as number) >= 0) return weak as number;
  throw wrongValue("weak", "a weak reference or NULL", weak);
}
