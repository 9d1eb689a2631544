import { HandleList } from "./address-sets.js";
import type { Counts } from "./counts.js";
import { CANDIDATE, COUNT, LEAF, META, SUSPECT } from "./header.js";

// Trial deletion. Take away every reference that comes from within the candidates' reach. A block whose count is
// still above 0 is referred to from outside, so it and all that it reaches are in use; the rest is garbage.
// No user code runs while the counts are wrong.

/** Returns the number of blocks freed. */
export function collectCycles(counts: Counts): number {
  counts.checkOpen();
  counts.checkIdle("collectCycles");
  const { i32 } = counts.memory.raw();
  const suspects = findSuspects(counts, i32);

  for (const handle of suspects) forEachEdge(counts, handle, (child) => i32[(child >>> 2) + COUNT]--);
  const inUse = new HandleList();
  const acquit = (handle: number): void => {
    if ((i32[(handle >>> 2) + META] & SUSPECT) === 0) return;
    i32[(handle >>> 2) + META] &= ~SUSPECT;
    inUse.push(handle);
  };
  for (const handle of suspects) if (i32[(handle >>> 2) + COUNT] > 0) acquit(handle);
  while (inUse.length > 0) forEachEdge(counts, inUse.pop(), acquit);
  for (const handle of suspects) forEachEdge(counts, handle, (child) => i32[(child >>> 2) + COUNT]++);

  const garbage = suspects.filter((handle) => i32[(handle >>> 2) + META] & SUSPECT);
  counts.condemn(garbage);
  for (const handle of garbage) counts.dropChildren(counts.typeOf(handle), handle);
  for (const handle of garbage) {
    try {
      counts.free(counts.typeOf(handle), handle);
    } catch (error) {
      counts.fail(error);
    }
  }
  return garbage.length + counts.destroyDoomed();
}

/** Marks and lists the candidates, and all that they reach. */
function findSuspects(counts: Counts, i32: Int32Array): Uint32Array {
  const list = new HandleList();
  const suspect = (child: number): void => {
    if (i32[(child >>> 2) + META] & SUSPECT) return;
    i32[(child >>> 2) + META] |= SUSPECT;
    list.push(child);
  };
  const neighbours = new HandleList();
  for (let card = counts.cards.take(); card !== 0; card = counts.cards.take()) {
    counts.handles.collect(card, neighbours);
    while (neighbours.length > 0) {
      const handle = neighbours.pop();
      if (i32[(handle >>> 2) + META] & CANDIDATE) suspect(handle);
      i32[(handle >>> 2) + META] &= ~CANDIDATE;
    }
  }
  try {
    for (let index = 0; index < list.length; index++) forEachEdge(counts, list.items[index], suspect);
  } catch (error) {
    for (const handle of list.toArray()) i32[(handle >>> 2) + META] &= ~SUSPECT;
    throw error;
  }
  return list.toArray();
}

/** Visits the children that could be in a cycle. */
function forEachEdge(counts: Counts, handle: number, visit: (child: number) => void): void {
  const { u32 } = counts.memory.raw();
  const type = counts.typeOf(handle);
  for (let index = type.refCount(u32, handle >>> 2) - 1; index >= 0; index--) {
    const child = type.child(u32, handle >>> 2, index);
    if (child === 0) continue;
    if (!counts.handles.has(child)) throw counts.corrupt(handle, `refers to ${child}, which is not a live block`);
    if ((u32[(child >>> 2) + META] & LEAF) === 0) visit(child);
  }
}
