import { checkStackRoom, type OwnedParts } from "@offheap/pool";
import { HandleList } from "../blocks/address-sets.js";
import type { Blocks } from "../blocks/blocks.js";
import { corruptBlock } from "../blocks/errors.js";
import { CANDIDATE, COUNT, LEAF, META, SUSPECT } from "../blocks/header.js";
import type { Destroyer } from "./destroyer.js";

// Trial deletion. Take away every reference that comes from within the candidates' reach. A block whose count is
// still above 0 is referred to from outside, so it and all that it reaches are in use; the rest is garbage.
// No user code runs while the counts are wrong.

/** Returns the number of blocks freed. */
export function collectCycles(destroyer: Destroyer): number {
  const { blocks } = destroyer;
  blocks.checkOpen();
  destroyer.checkIdle("collectCycles");
  checkStackRoom();
  const leftOver = destroyer.destroyDoomed();
  const { i32 } = blocks.memory.raw();
  const suspects = findSuspects(blocks, i32);

  for (const handle of suspects) forEachEdge(blocks, handle, (child) => i32[(child >>> 2) + COUNT]--);
  const inUse = new HandleList();
  const acquit = (handle: number): void => {
    if ((i32[(handle >>> 2) + META] & SUSPECT) === 0) return;
    i32[(handle >>> 2) + META] &= ~SUSPECT;
    inUse.push(handle);
  };
  for (const handle of suspects) if (i32[(handle >>> 2) + COUNT] > 0) acquit(handle);
  while (inUse.length > 0) forEachEdge(blocks, inUse.pop(), acquit);
  for (const handle of suspects) forEachEdge(blocks, handle, (child) => i32[(child >>> 2) + COUNT]++);

  const garbage = suspects.filter((handle) => i32[(handle >>> 2) + META] & SUSPECT);
  destroyer.condemn(garbage);
  destroyer.freeCondemned(garbage);
  return leftOver + garbage.length + destroyer.destroyDoomed();
}

/**
 * Collects cycles, unless a destructor is running, and returns what `retry` then does. The live blocks among `handles`
 * survive.
 */
export function collectAndRetry(destroyer: Destroyer, handles: readonly number[], retry: () => number): number {
  const { counts } = destroyer;
  if (destroyer.destroying) return 0;
  checkStackRoom();
  const held = handles.filter((handle) => counts.countOf(handle) > 0);
  for (const handle of held) counts.retain(handle);
  try {
    collectCycles(destroyer);
    return retry();
  } finally {
    for (const handle of held) counts.drop(handle);
    destroyer.destroyDoomed();
  }
}

/** Marks and lists the candidates, and all that they reach. */
function findSuspects(blocks: Blocks, i32: Int32Array): Uint32Array {
  const list = new HandleList();
  const suspect = (child: number): void => {
    if (i32[(child >>> 2) + META] & SUSPECT) return;
    i32[(child >>> 2) + META] |= SUSPECT;
    list.push(child);
  };
  const neighbours = new HandleList();
  for (let card = blocks.cards.take(); card !== 0; card = blocks.cards.take()) {
    blocks.handles.collect(card, neighbours);
    while (neighbours.length > 0) {
      const handle = neighbours.pop();
      if (i32[(handle >>> 2) + META] & CANDIDATE) suspect(handle);
      i32[(handle >>> 2) + META] &= ~CANDIDATE;
    }
  }
  try {
    for (let index = 0; index < list.length; index++) forEachEdge(blocks, list.items[index], suspect);
  } catch (error) {
    for (const handle of list.toArray()) i32[(handle >>> 2) + META] &= ~SUSPECT;
    throw error;
  }
  return list.toArray();
}

/** Visits the children that could be in a cycle. */
function forEachEdge(blocks: Blocks, handle: number, visit: (child: number) => void): void {
  const { u32 } = blocks.memory.raw();
  const type = blocks.typeOf(handle);
  for (let index = blocks.refCount(type, handle) - 1; index >= 0; index--) {
    const child = type.refs.target(u32, handle, index);
    if (child !== 0 && mayBeInCycle(blocks, u32, handle, child)) visit(child);
  }
  if (type.owned !== undefined) forEachOwnedEdge(blocks, type.owned, handle, visit);
}

function forEachOwnedEdge(blocks: Blocks, owned: OwnedParts, handle: number, visit: (child: number) => void): void {
  const { u32 } = blocks.memory.raw();
  owned.forEachRef(handle, (child) => mayBeInCycle(blocks, u32, handle, child) && visit(child));
}

function mayBeInCycle(blocks: Blocks, u32: Uint32Array, parent: number, child: number): boolean {
  if (blocks.handles.has(child)) return (u32[(child >>> 2) + META] & LEAF) === 0;
  throw corruptBlock(blocks.name, parent, `refers to ${child}, which is not a live block`);
}
