import type { cityRecords } from "@offheap/example-cache/compare";

export type Records = ReturnType<typeof cityRecords>;

/** What a server's process is told to do. It answers with its URL, and each later message with its `Usage`. */
export interface Order {
  server: "offheap" | "lru-cache, Buffers" | "lru-cache, strings";
  records: Records;
  entries: number;
}

export interface Usage extends NodeJS.ResourceUsage {
  fullCollections: number;
}

/** The fill turns the cache over once, as use would have. A cache that has never evicted has made no garbage. */
export const FILLED_PER_ENTRY = 2;

export function keyOf(n: number): string {
  return `city:${n}`;
}

/** The value of `keyOf(n)`. */
export function recordOf({ text, bounds, count }: Records, n: number): Buffer {
  const at = 2 * (n % count);
  return text.subarray(bounds[at], bounds[at + 1]);
}
