import { LIFE, POPPED } from "./slot.js";

// A life is the time for which views of a value are valid. Each element of a list, each boxed optional's value and each
// oneof's current case has a record of three words, and is named by the index of the first:
//
//     | parent | ended, low half | ended, high half |
//
// A slot's `life` word names the innermost life around it, and `parent` the next one out. Slots never move, so both are
// written once. An arena's stamp counts the lives that have ended in it, `ended` is the stamp at which this one last
// did, and a view holds the stamp at which it was last known to be valid. So:
//
//     A view is valid exactly when no life on its chain has `ended` greater than the view's stamp.
//
// Ending a life therefore touches nothing inside it, and using an element again writes nothing here. A stamp has 53
// bits, so it never wraps.

/** The chain of a value from `create` ends here. Such a value lasts until its resource is released. */
export const RESOURCE_LIFE = 0;
/** The chain of a lease's value ends here. The arena itself records when the last lease ended. */
export const LEASE_LIFE = 1;

export const LIFE_BYTES = 12;
const PARENT = 0;
const ENDED_LOW = 1;
const ENDED_HIGH = 2;
const HALF = 0x100000000;

/** The innermost life around a slot. */
export function lifeAround(u32: Uint32Array, slot: number): number {
  return u32[(slot >>> 2) + LIFE] & ~POPPED;
}

/** An element's record is stored just before its slot. */
export function lifeOfElement(element: number): number {
  return (element - LIFE_BYTES) >>> 2;
}

export function parentOf(u32: Uint32Array, life: number): number {
  return u32[life + PARENT];
}

export function setParent(u32: Uint32Array, life: number, parent: number): void {
  u32[life + PARENT] = parent;
}

export function endedAt(u32: Uint32Array, life: number): number {
  return u32[life + ENDED_HIGH] * HALF + u32[life + ENDED_LOW];
}

/** A store to a Uint32Array keeps the whole part of a number, modulo 2 ** 32. */
export function setEndedAt(u32: Uint32Array, life: number, stamp: number): void {
  u32[life + ENDED_LOW] = stamp;
  u32[life + ENDED_HIGH] = stamp / HALF;
}
