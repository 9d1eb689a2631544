import type { Records } from "../records.js";
import { BATCH, Checker } from "./checker.js";
import type { CreateContender } from "./contenders.js";

export interface Outcome {
  /** The fill and the mixed load together. */
  operations: number;
  /** Without the time that checking the hits took. */
  seconds: number;
  /** The longest that one batch of operations took. */
  worstStallMs: number;
  /** The process's peak resident size. */
  peakMiB: number;
  hits: number;
  misses: number;
  /** The share of gets that hit. */
  hitRate: number;
  /** The CRC-32 of every byte that a get returned, in order. */
  checksum: number;
}

const MIXED_PER_ENTRY = 2;
/** There are more keys than entries, so that gets miss and sets evict. */
const KEYS_PER_ENTRY = 1.25;
const SET_SHARE = 0.2;
const PROGRESS_STEPS = 20;
const SEED = 0x2545f491;

function hex(value: number, shift: number): number {
  const digit = (value >>> shift) & 15;
  return digit + (digit < 10 ? 48 : 87);
}

/** `key:0012ab9f`, as a new flat string like one parsed from a request. A template would add garbage of its own. */
export function keyOf(n: number): string {
  // biome-ignore format: the prefix, then the digits
  return String.fromCharCode(
    107, 101, 121, 58,
    hex(n, 28), hex(n, 24), hex(n, 20), hex(n, 16), hex(n, 12), hex(n, 8), hex(n, 4), hex(n, 0),
  );
}

/** Fills a cache, going round the records under new keys, then gets and sets at random. Every run asks the same. */
export function runWorkload(
  create: CreateContender,
  records: Records,
  entries: number,
  onProgress: (percent: number) => void,
): Outcome {
  const { count, bounds } = records;
  const keys = Math.ceil(entries * KEYS_PER_ENTRY);
  const checker = new Checker(records, keys);
  const cache = create(entries, records, checker.output);
  const operations = entries * (1 + MIXED_PER_ENTRY);
  let state = SEED;
  let hits = 0;
  let misses = 0;

  /** From 0 up to 1, by xorshift. */
  function random(): number {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  }

  function set(key: string, number: number, record: number): void {
    cache.set(key, bounds[2 * record], bounds[2 * record + 1]);
    checker.noteSet(number, record);
  }

  function mixed(): void {
    const number = (random() * keys) | 0;
    const record = (random() * count) | 0;
    const key = keyOf(number);
    if (random() >= SET_SHARE) {
      const length = cache.get(key, checker.written);
      if (length >= 0) {
        hits++;
        checker.noteHit(number, length);
        return;
      }
      misses++;
    }
    set(key, number, record);
  }

  function batch(from: number, to: number): void {
    for (let i = from; i < to; i++) {
      if (i < entries) set(keyOf(i), i, i % count);
      else mixed();
    }
    checker.check();
  }

  // This clock never stops, so no pause can fall between two batches.
  const start = performance.now();
  let last = start;
  let worstStallMs = 0;
  let step = 0;
  for (let done = 0; done < operations; done += BATCH) {
    if (done * PROGRESS_STEPS >= step * operations) onProgress((100 * step++) / PROGRESS_STEPS);
    batch(done, Math.min(done + BATCH, operations));
    const now = performance.now();
    worstStallMs = Math.max(worstStallMs, now - last);
    last = now;
  }

  const seconds = (last - start - checker.milliseconds) / 1000;
  const peakMiB = process.resourceUsage().maxRSS / 1024;
  const hitRate = hits / (hits + misses || 1);
  return { operations, seconds, worstStallMs, peakMiB, hits, misses, hitRate, checksum: checker.checksum };
}
