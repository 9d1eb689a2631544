import { crc32 } from "node:zlib";
import { type ContenderName, contenders } from "./contenders.js";
import type { Records } from "./records.js";

export interface Outcome {
  /** The fill and the mixed load together. */
  operations: number;
  seconds: number;
  /** The longest that one batch of operations took. */
  worstStallMs: number;
  /** The process's peak resident size. */
  peakMiB: number;
  hits: number;
  misses: number;
  /** The CRC-32 of every byte that a get returned, in order. */
  checksum: number;
}

/** Operations between readings of the clock. */
const BATCH = 128;
const MIXED_PER_ENTRY = 2;
/** There are more keys than entries, so that gets miss and sets evict. */
const KEYS_PER_ENTRY = 1.25;
const SET_SHARE = 0.2;
const OUTPUT_BYTES = 65536;
const PROGRESS_STEPS = 20;
const SEED = 0x2545f491;

function hex(value: number, shift: number): number {
  const digit = (value >>> shift) & 15;
  return digit + (digit < 10 ? 48 : 87);
}

/** `key:0012ab9f`, as a new flat string like one parsed from a request. A template would add garbage of its own. */
function keyOf(n: number): string {
  // biome-ignore format: the prefix, then the digits
  return String.fromCharCode(
    107, 101, 121, 58,
    hex(n, 28), hex(n, 24), hex(n, 20), hex(n, 16), hex(n, 12), hex(n, 8), hex(n, 4), hex(n, 0),
  );
}

/** Fills a cache, going round the records under new keys, then gets and sets at random. Every run is the same. */
export function runWorkload(
  name: ContenderName,
  { text, count, bounds }: Records,
  entries: number,
  onProgress: (percent: number) => void,
): Outcome {
  let longest = 0;
  for (let i = 0; i < bounds.length; i += 2) longest = Math.max(longest, bounds[i + 1] - bounds[i]);
  const output = Buffer.alloc(OUTPUT_BYTES + longest);
  const cache = contenders[name](entries, text, output);
  const keys = Math.ceil(entries * KEYS_PER_ENTRY);
  const operations = entries * (1 + MIXED_PER_ENTRY);
  let state = SEED;
  let written = 0;
  let hits = 0;
  let misses = 0;
  let checksum = 0;

  /** From 0 up to 1, by xorshift. */
  function random(): number {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  }

  function set(key: string, record: number): void {
    cache.set(key, bounds[2 * record], bounds[2 * record + 1]);
  }

  function flush(): void {
    if (written > 0) checksum = crc32(output.subarray(0, written), checksum);
    written = 0;
  }

  function mixed(): void {
    const key = keyOf((random() * keys) | 0);
    if (random() >= SET_SHARE) {
      const length = cache.get(key, written);
      if (length >= 0) {
        hits++;
        written += length;
        if (written >= OUTPUT_BYTES) flush();
        return;
      }
      misses++;
    }
    set(key, (random() * count) | 0);
  }

  function batch(from: number, to: number): void {
    for (let i = from; i < to; i++) {
      if (i < entries) set(keyOf(i), i % count);
      else mixed();
    }
  }

  // The clock never stops, so no pause can fall between two batches.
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
  flush();

  const peakMiB = process.resourceUsage().maxRSS / 1024;
  return { operations, seconds: (last - start) / 1000, worstStallMs, peakMiB, hits, misses, checksum };
}
