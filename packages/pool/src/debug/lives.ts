import type { Space } from "../memory/space.js";

const tables = /* @__PURE__ */ new WeakMap<Space, Uint32Array[]>();

/**
 * How often the block at each 2^shift bytes has been freed, which is what a view compares to see that it is stale.
 * The allocators of a Memory share it, since a page outlives them. The OS commits only the parts in use.
 */
export function livesOf(space: Space, shift: number): Uint32Array {
  const byShift = tables.get(space) ?? [];
  tables.set(space, byShift);
  byShift[shift] ??= new Uint32Array(space.maxBytes / 2 ** shift);
  return byShift[shift];
}
