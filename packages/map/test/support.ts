import { createMap } from "@offheap/map";
import { createMemory } from "@offheap/pool";

export function setUp(options = {}, maxBytes = 2 ** 25) {
  const memory = createMemory({ maxBytes });
  return { memory, map: createMap(memory, options) };
}

/** Maps each whole number from `from` up to `to` to itself. */
export function fill(map, from, to) {
  for (let i = from; i < to; i++) map.set(i, i);
}

export function range(from, to) {
  return Array.from({ length: to - from }, (_, i) => from + i);
}

export function ascending(numbers) {
  return [...numbers].sort((a, b) => a - b);
}

/** Takes pages from a Memory, as another allocator would. */
export const hog = { name: "hog", stats: () => ({ live: 0 }), dispose() {} };
