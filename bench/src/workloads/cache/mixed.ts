// The example's load, for contenders that hold values of any type. They are counted, and not checked byte by byte.
import { keyOf } from "@offheap/example-cache/compare";
import { xorshift } from "../shared/random.js";

/** `get` returns whether it hit, and uses the value as a program would. */
export interface Subject {
  set(key: string, record: number): void;
  get(key: string): boolean;
}

/** There are more keys than entries, so that gets miss and sets evict. */
export const KEYS_PER_ENTRY = 1.25;

export function fill(subject: Subject, entries: number, records: number): void {
  for (let key = 0; key < entries; key++) subject.set(keyOf(key), key % records);
}

/** A fifth of the operations are sets. The rest are gets, which set their key when they miss. Returns the hits. */
export function mixer(
  subject: Subject,
  keys: number,
  records: number,
  seed = 0x2545f491,
): (operations: number) => number {
  let state = seed;
  return (operations) => {
    let hits = 0;
    for (let left = operations; left > 0; left--) {
      const first = xorshift(state);
      state = xorshift(first);
      const key = keyOf((first >>> 1) % keys);
      if ((state & 0xff) >= 51 && subject.get(key)) hits++;
      else subject.set(key, (state >>> 8) % records);
    }
    return hits;
  };
}

/** The policies differ, so the contenders agree only on a hit rate near the 80% that the keys allow. */
export function hitRateChecksum(hits: number, operations: number): string {
  const rate = hits / (0.8 * operations);
  return rate > 0.75 && rate < 0.85 ? "about 80% hit" : `${rate} hit`;
}
