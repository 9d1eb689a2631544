import { type Cache, createCache } from "@offheap/cache";
import type { cityRecords } from "@offheap/example-cache/compare";
import { LRUCache } from "lru-cache";
import type { Subject } from "./mixed.js";

export type Records = ReturnType<typeof cityRecords>;
export type CreateSubject = (entries: number, records: Records) => Subject;

interface City {
  population: number;
}

/** Only the number of entries evicts, as in lru-cache. */
export function limitsFor(entries: number): { maxBytes: number; maxEntries: number } {
  return { maxBytes: 2 ** 20 + 512 * entries, maxEntries: entries };
}

export function bytesIn(cache: Cache, { text, bounds, longestBytes }: Records): Subject {
  const output = new Uint8Array(longestBytes);
  const { buffer, byteOffset } = text;
  return {
    set: (key, record) =>
      cache.set(
        key,
        new Uint8Array(buffer, byteOffset + bounds[2 * record], bounds[2 * record + 1] - bounds[2 * record]),
      ),
    get: (key) => cache.getInto(key, output) >= 0,
  };
}

export const BYTES: Record<string, CreateSubject> = {
  offheap: (entries, records) => bytesIn(createCache(limitsFor(entries)), records),
  "lru-cache, strings"(entries, { text, bounds, longestBytes }) {
    const cache = new LRUCache<string, string>({ max: entries });
    const output = Buffer.alloc(longestBytes);
    return {
      set: (key, record) => cache.set(key, text.toString("latin1", bounds[2 * record], bounds[2 * record + 1])),
      get(key) {
        const value = cache.get(key);
        return value !== undefined && output.write(value, 0, value.length, "latin1") >= 0;
      },
    };
  },
};

interface Holding<V> {
  get(key: string): V | undefined;
  set(key: string, value: V): unknown;
}

/** Each value is a new string, as one read from a socket is. A hit reads its last character. */
function stringsIn(cache: Holding<string>, { text, bounds }: Records): Subject {
  return {
    set: (key, record) => cache.set(key, text.toString("utf8", bounds[2 * record], bounds[2 * record + 1])),
    get: (key) => cache.get(key)?.endsWith("}") === true,
  };
}

export const STRINGS: Record<string, CreateSubject> = {
  offheap: (entries, records) => stringsIn(createCache<string>(limitsFor(entries)), records),
  "lru-cache, strings": (entries, records) => stringsIn(new LRUCache<string, string>({ max: entries }), records),
};

/** Each value is a new object, which shares its strings and its location with the first of its city. */
function objectsIn(cache: Holding<City>, { text, bounds, count }: Records): Subject {
  const cities: City[] = Array.from({ length: count }, (_, i) =>
    JSON.parse(text.toString("utf8", bounds[2 * i], bounds[2 * i + 1])),
  );
  return {
    set: (key, record) => cache.set(key, { ...cities[record] }),
    get: (key) => (cache.get(key)?.population ?? -1) >= 0,
  };
}

export const OBJECTS: Record<string, CreateSubject> = {
  offheap(entries, records) {
    const codec = { encode: JSON.stringify, decode: JSON.parse };
    return objectsIn(createCache<City>({ ...limitsFor(entries), codec }), records);
  },
  "lru-cache, JSON"(entries, records) {
    const cache = new LRUCache<string, string>({ max: entries });
    const get = (key: string): City | undefined => {
      const text = cache.get(key);
      return text === undefined ? undefined : JSON.parse(text);
    };
    return objectsIn({ get, set: (key, city) => cache.set(key, JSON.stringify(city)) }, records);
  },
  "lru-cache, objects": (entries, records) => objectsIn(new LRUCache<string, City>({ max: entries }), records),
};
