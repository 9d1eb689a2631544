import { createCache } from "@offheap/cache";
import { createMap } from "@offheap/map";
import { createMemory } from "@offheap/pool";
import { LRUCache } from "lru-cache";
import type { Records } from "../records.js";

/** A log of requests. Each key is replaced by a number, which changes no hit and lets a long log fit. */
export interface Trace {
  requests: Uint32Array;
  keys: number;
}

/** The sizes to compare at, as shares of the distinct keys. */
const SHARES = [0.02, 0.1, 0.3];
const ENTRY_BYTES = 64;
const PROGRESS_STEPS = 20;

export const policies = {
  offheap: (entries) => createCache<string, number>({ maxBytes: 2 ** 20 + entries * ENTRY_BYTES, maxEntries: entries }),
  "lru-cache": (entries) => new LRUCache<number, string>({ max: entries }),
} satisfies Record<
  string,
  (entries: number) => { get(key: number): unknown; set(key: number, value: string): unknown }
>;

export type Policy = keyof typeof policies;

export function traceOf({ text, count, bounds }: Records): Trace {
  using memory = createMemory({ maxBytes: 2 ** 32 });
  const numbers = createMap(memory, { name: "the trace's keys" });
  const requests = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const key = text.subarray(bounds[2 * i], bounds[2 * i + 1]);
    requests[i] = numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  }
  return { requests, keys: numbers.size };
}

export function sizesFor({ keys }: Trace): number[] {
  return SHARES.map((share) => Math.max(Math.round(keys * share), 1));
}

/** The share of the requests that hit. Each miss stores its key. */
export function hitRate(
  policy: Policy,
  { requests }: Trace,
  entries: number,
  onProgress?: (percent: number) => void,
): number {
  const cache = policies[policy](entries);
  let hits = 0;
  for (let step = 0, i = 0; step < PROGRESS_STEPS; step++) {
    onProgress?.((100 * step) / PROGRESS_STEPS);
    for (; i < (requests.length * (step + 1)) / PROGRESS_STEPS; i++) {
      if (cache.get(requests[i]) !== undefined) hits++;
      else cache.set(requests[i], "");
    }
  }
  return hits / requests.length;
}
