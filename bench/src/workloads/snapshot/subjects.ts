import { closeSync, fsyncSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { deserialize, serialize } from "node:v8";
import { createCache } from "@offheap/cache";
import { string } from "@offheap/fields";
import { createMap } from "@offheap/map";
import { createMemory, createPool, f64, type Handle, struct, u32 } from "@offheap/pool";
import { restore, save } from "@offheap/snapshot";
import { LRUCache } from "lru-cache";

/** One way to hold the data, and to keep it in a file. */
export interface Subject {
  add(i: number): void;
  save(path: string): void;
  restore(path: string): void;
  /** The bytes of its data, where it knows them. */
  usedBytes?(): number;
  /** A number made from all of entry `i`. */
  read(i: number): number;
}

interface User {
  name: string;
  visits: number;
  joined: number;
}

const PIECE_BYTES = 2 ** 20;
const keyOf = (i: number): string => `user:${(Math.imul(i, 0x9e3779b1) >>> 0).toString(16)}`;
const userOf = (i: number): User => ({
  name: `A user of number ${i.toString(36)}`,
  visits: i % 1000,
  joined: 1.7e12 + i,
});
const digest = ({ name, visits, joined }: User): number => name.length + visits + joined;
const valueAt = (i: number): string => JSON.stringify(userOf(i)).padEnd(100 + (i % 200));

/** Each way of saving puts its file on disk. */
function writePieces(path: string, pieces: Iterable<string | Uint8Array>): void {
  const file = openSync(path, "w");
  for (const piece of pieces) writeFileSync(file, piece);
  fsyncSync(file);
  closeSync(file);
}

function* jsonLines(values: Iterable<unknown>): Generator<string> {
  let piece = "";
  for (const value of values) {
    piece += `${JSON.stringify(value)}\n`;
    if (piece.length < PIECE_BYTES / 16) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

function forEachJsonLine<T>(path: string, visit: (value: T) => void): void {
  const file = openSync(path, "r");
  const piece = Buffer.allocUnsafe(PIECE_BYTES / 16);
  const decoder = new StringDecoder();
  let rest = "";
  for (let bytes = readSync(file, piece); bytes > 0; bytes = readSync(file, piece)) {
    const lines = (rest + decoder.write(piece.subarray(0, bytes))).split("\n");
    rest = lines.pop() as string;
    for (const line of lines) visit(JSON.parse(line));
  }
  closeSync(file);
}

function pooledUsers(): Subject {
  const memory = createMemory({ maxBytes: 2 ** 30 });
  const users = createPool(memory, struct("User", { joined: f64, visits: u32, name: string() }));
  const byKey = createMap<Handle<"User">>(memory);
  return {
    add: (i) => byKey.set(keyOf(i), users.alloc(userOf(i))),
    save: (path) => save(path, { users, byKey }),
    restore: (path) => restore(path, { users, byKey }),
    usedBytes: memory.usedBytes,
    read: (i) => digest(users.view(byKey.get(keyOf(i)) as Handle<"User">)),
  };
}

function plainUsers(format: "JSON lines" | "v8"): Subject {
  let byKey = new Map<string, User>();
  return {
    add: (i) => byKey.set(keyOf(i), userOf(i)),
    save: (path) => writePieces(path, format === "v8" ? [serialize(byKey)] : jsonLines(byKey)),
    restore(path) {
      if (format === "v8") byKey = deserialize(readFileSync(path));
      else forEachJsonLine<[string, User]>(path, ([key, user]) => byKey.set(key, user));
    },
    read: (i) => digest(byKey.get(keyOf(i)) as User),
  };
}

function* dumpOf(cache: LRUCache<string, string>): Generator<unknown> {
  for (const [key, value] of cache.rentries()) yield [key, { value }];
}

function offheapCache(): Subject {
  const cache = createCache<string>({ maxBytes: 2 ** 30 });
  return {
    add: (i) => cache.set(keyOf(i), valueAt(i)),
    save: (path) => save(path, { cache }),
    restore: (path) => restore(path, { cache }),
    usedBytes: () => cache.stats().usedBytes,
    read: (i) => (cache.get(keyOf(i)) as string).length,
  };
}

/**
 * Its dump is longer than one string can be, so the file has a line for each entry. `dump()` itself takes quadratic time, and
 * would not end, so the same entries are made from `rentries()`.
 */
function lruCache(max: number): Subject {
  const cache = new LRUCache<string, string>({ max });
  return {
    add: (i) => cache.set(keyOf(i), valueAt(i)),
    save: (path) => writePieces(path, jsonLines(dumpOf(cache))),
    restore(path) {
      const dump: ReturnType<typeof cache.dump> = [];
      forEachJsonLine<(typeof dump)[number]>(path, (entry) => dump.push(entry));
      cache.load(dump);
    },
    read: (i) => (cache.get(keyOf(i)) as string).length,
  };
}

export const SUBJECTS = {
  pooledUsers,
  jsonUsers: () => plainUsers("JSON lines"),
  v8Users: () => plainUsers("v8"),
  offheapCache,
  lruCache,
} satisfies Record<string, (count: number) => Subject>;
