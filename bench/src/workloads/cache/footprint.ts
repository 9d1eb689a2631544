import { createCache } from "@offheap/cache";
import { cityRecords, keyOf } from "@offheap/example-cache/compare";
import type { Sample } from "../../harness/benchmark.js";
import { milliseconds, nanosecondsEach, scaled } from "../../harness/measure.js";
import { fill, hitRateChecksum, KEYS_PER_ENTRY, mixer, type Subject } from "./mixed.js";
import { bytesIn, limitsFor } from "./subjects.js";

export const BOOKKEEPING = "bookkeeping B/entry";
export const HOT = "ns/op on 1,000 keys";

/** What an entry takes beyond its key and value, by the cache's own count. */
export function bookkeeping(scale: number): Sample {
  const records = cityRecords();
  const entries = scaled(3_000_000, scale);
  const cache = createCache(limitsFor(entries));
  const time = milliseconds(() => fill(bytesIn(cache, records), entries, records.count));
  let own = 0;
  for (let key = 0; key < entries; key++) {
    const at = 2 * (key % records.count);
    own += keyOf(key).length + records.bounds[at + 1] - records.bounds[at];
  }
  const metrics = {
    "ns/op": (time * 1e6) / entries,
    [BOOKKEEPING]: (cache.stats().usedBytes - own) / entries,
  };
  return { checksum: cache.size, metrics };
}

/** The load on a cache that its bytes limit, and then gets of a few keys from all over it, which leave out the misses. */
export function fullOf(maxBytes: number, scale: number): Sample {
  const records = cityRecords();
  const cache = createCache({ maxBytes: Math.max(scaled(maxBytes, scale), 2 ** 20) });
  const subject: Subject = bytesIn(cache, records);
  let filled = 0;
  for (; filled % 1024 !== 0 || cache.stats().evictions === 0; filled++)
    subject.set(keyOf(filled), filled % records.count);

  const operations = scaled(1_000_000, scale);
  const mix = mixer(subject, Math.ceil(filled * KEYS_PER_ENTRY), records.count);
  let hits = 0;
  const time = nanosecondsEach(operations, 2, () => {
    hits = mix(operations);
  });
  const few = Array.from({ length: 1000 }, (_, i) => keyOf(Math.floor((i * filled) / 1000)));
  const hot = nanosecondsEach(few.length, scaled(2000, scale), () => {
    for (const key of few) subject.get(key);
  });
  return { checksum: hitRateChecksum(hits, operations), metrics: { "ns/op": time, [HOT]: hot } };
}
