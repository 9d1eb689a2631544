import { createCache } from "@offheap/cache";
import { LRUCache } from "lru-cache";
import type { Records } from "../records.js";

/** Room for the entries if they were twice their usual size, so that only their number evicts. RAM is taken as needed. */
function bytesFor(entries: number, { meanBytes, longestBytes }: Records): number {
  return Math.ceil(2 ** 20 + Math.max(2 * entries * (meanBytes + 64), 8 * longestBytes));
}

/** A cache as a server uses it: values come out of a buffer that it may not keep, and go into another. */
export interface Contender {
  /** Stores the bytes of the input from `start` up to `end`. */
  set(key: string, start: number, end: number): void;
  /** Copies the key's value to `at` in the output, and returns its length, or -1 on a miss. */
  get(key: string, at: number): number;
}

export type CreateContender = (entries: number, records: Records, output: Buffer) => Contender;

function copyOut(value: Uint8Array | undefined, output: Buffer, at: number): number {
  if (value === undefined) return -1;
  output.set(value, at);
  return value.length;
}

/** Cheaper than a Buffer's `subarray`. */
function slicer({ buffer, byteOffset }: Buffer): (start: number, end: number) => Uint8Array {
  return (start, end) => new Uint8Array(buffer, byteOffset + start, end - start);
}

export const contenders = {
  offheap(entries, records, output) {
    const cache = createCache({ maxBytes: bytesFor(entries, records), maxEntries: entries });
    const slice = slicer(records.text);
    return {
      set: (key, start, end) => cache.set(key, slice(start, end)),
      get: (key, at) => cache.getInto(key, output, at),
    };
  },

  // Small Buffers share slabs, which is much cheaper than an ArrayBuffer for each value.
  "lru-cache, Buffers"(entries, { text: input }, output) {
    const cache = new LRUCache<string, Buffer>({ max: entries });
    const slice = slicer(input);
    return {
      set(key, start, end) {
        const value = Buffer.allocUnsafe(end - start);
        value.set(slice(start, end));
        cache.set(key, value);
      },
      get: (key, at) => copyOut(cache.get(key), output, at),
    };
  },

  // A Latin-1 string is the most compact way to hold bytes on the JS heap, and has no pointer to trace.
  "lru-cache, strings"(entries, { text: input }, output) {
    const cache = new LRUCache<string, string>({ max: entries });
    return {
      set: (key, start, end) => cache.set(key, input.toString("latin1", start, end)),
      get(key, at) {
        const value = cache.get(key);
        return value === undefined ? -1 : output.write(value, at, value.length, "latin1");
      },
    };
  },
} satisfies Record<string, CreateContender>;

export type ContenderName = keyof typeof contenders;
