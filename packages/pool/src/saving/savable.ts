import type { Heap } from "../heap/api.js";
import { HeapCore } from "../heap/core.js";
import { StorageBlocks } from "../owning/blocks.js";
import { isMemory, spaceOf } from "../pages/registry.js";
import type { Savable, SavableHeap } from "./api.js";
import { savableHeap } from "./heap.js";
import { type PoolInside, savablePool } from "./pool.js";
import { insides } from "./registry.js";
import { savableStorage } from "./storage.js";
import { savableWeaks } from "./weaks.js";

/** An allocator joins snapshots with a method of this name, which returns its `Savable`. */
export const SAVABLE: unique symbol = /* @__PURE__ */ Symbol.for("offheap.savable");

/**
 * The `Savable` of a pool, a heap, a `FieldStorage`, or whatever has a `SAVABLE` method. A Memory's is that of its weak
 * references.
 */
export function savableOf(heap: Heap): SavableHeap;
export function savableOf(part: object): Savable | undefined;
export function savableOf(part: object): Savable | undefined {
  if (isMemory(part)) return savableWeaks(spaceOf(part));
  const inside = insides.get(part);
  if (inside === undefined) return (part as { [SAVABLE]?(): Savable })[SAVABLE]?.();
  if (inside instanceof StorageBlocks) return savableStorage(inside, savableOf);
  return inside instanceof HeapCore ? savableHeap(inside, savableOf) : savablePool(inside as PoolInside, savableOf);
}
