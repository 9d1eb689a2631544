import {
  allocatorName,
  checkInteger,
  checkOptional,
  checkOptions,
  createMemory,
  disposedError,
  type Memory,
  type PageOwner,
  printAs,
} from "@offheap/pool";
import type { AttachOptions, Cache, CacheKey, CacheOptions, CacheToken, Codec, Stored } from "./api.js";
import { checkCallbacks, checkTtl } from "./arguments.js";
import { OffheapCache } from "./cache.js";
import { registerChecks } from "./debug/checks.js";
import { controlBytes, PAGE_BYTES, segmentCount, settingsIn } from "./layout/control.js";
import { ARENA_SHIFT, type Geometry, geometryOf, MAX_BYTES, MAX_ENTRIES, MIN_BYTES } from "./layout/geometry.js";
import { DISPOSED, HAS_CODEC, SECRET } from "./layout/words.js";
import type { NoteRemoval } from "./shard/contents.js";
import { CREATOR } from "./store/sharing.js";
import { Store } from "./store/store.js";
import { ATTACHED, bufferLike, checkToken, createTicket, STATE, UNUSED } from "./threads/token.js";

/** Values that are not strings or bytes need a codec. */
type CodecFor<V> = [V] extends [Stored] ? unknown : { codec: Codec<V> };

interface Reserved {
  readonly memory: Memory;
  readonly owner: PageOwner;
  readonly arena: Int32Array;
}

/** Only the thread that made a Memory hands out its pages, so the cache takes them all now. Untouched, they cost no RAM. */
function reserve(geometry: Geometry, ownerOf: (index: number) => PageOwner): Reserved[] {
  const words = segmentCount(geometry) * 2 ** geometry.segmentShift;
  return Array.from({ length: Math.ceil(words / 2 ** ARENA_SHIFT) }, (_, index) => {
    const length = Math.min(words - index * 2 ** ARENA_SHIFT, 2 ** ARENA_SHIFT);
    const memory = createMemory({ maxBytes: 4 * length + PAGE_BYTES, shared: geometry.shared });
    const owner = ownerOf(index);
    const start = memory.allocPages(owner, Math.ceil((4 * length) / memory.pageSize));
    return { memory, owner, arena: memory.array(Int32Array, start, length) };
  });
}

/** A cache of strings and bytes or, with a codec, of any values. It makes its own Memories. */
export function createCache<V = Stored, K extends CacheKey = CacheKey>(
  options: CacheOptions<V, K> & CodecFor<V>,
): Cache<V, K>;
export function createCache(options: CacheOptions<unknown>): Cache<unknown> {
  checkOptions(options, ["maxBytes", "maxEntries", "ttl", "codec", "onRemove", "name", "shared"]);
  const { maxBytes, maxEntries = MAX_ENTRIES, ttl = Number.POSITIVE_INFINITY, shared = false } = options;
  const name = allocatorName("cache", options);
  checkInteger("maxBytes", maxBytes, MIN_BYTES, MAX_BYTES);
  if (maxEntries !== Number.POSITIVE_INFINITY) checkInteger("maxEntries", maxEntries, 1, MAX_ENTRIES);
  checkTtl(name, ttl);
  checkOptional("shared", shared, "boolean");
  checkCallbacks(options);

  const geometry = geometryOf({ maxBytes, maxEntries: Math.min(maxEntries, MAX_ENTRIES), shared });
  const reserved = reserve(geometry, (index) => ({
    name,
    sealed: true,
    stats: () => ({ live: index === 0 ? cache.size : 0 }),
    dispose: () => cache.dispose(),
  }));
  const arenas = reserved.map(({ arena }) => arena);
  const control = bufferLike(arenas[0].buffer, controlBytes(geometry));
  settingsIn(control).set([maxBytes, geometry.maxEntries, ttl]);
  const header = new Int32Array(control);
  header.set(crypto.getRandomValues(new Int32Array(2)), SECRET);
  header[HAS_CODEC] = options.codec === undefined ? 0 : 1;

  function open(noteRemoval: NoteRemoval | undefined): Store {
    const store = new Store({ name, control, arenas }, geometry, createTicket(control, ATTACHED, CREATOR), noteRemoval);
    for (const shard of store.shards.all) shard.reset();
    if (DEBUG)
      registerChecks(
        store,
        reserved.map(({ owner }) => owner),
      );
    return store;
  }

  const cache: Cache<unknown> = new OffheapCache(
    open,
    reserved.map(({ memory }) => memory),
    options,
  );
  return printAs(name, cache);
}

/** Opens a shared cache in this thread. Its limits, its `ttl` and its name are the creator's. */
export function attachCache<V = Stored, K extends CacheKey = CacheKey>(
  token: CacheToken,
  ...options: [V] extends [Stored] ? [options?: AttachOptions<V, K>] : [options: AttachOptions<V, K> & CodecFor<V>]
): Cache<V, K>;
export function attachCache(given: CacheToken, options: AttachOptions<unknown> = {}): Cache<unknown> {
  const { token, geometry } = checkToken(given);
  checkOptions(options, ["codec", "onRemove"]);
  checkCallbacks(options);
  const header = new Int32Array(token.control);
  if (Atomics.load(header, DISPOSED) !== 0) throw disposedError(token.name);
  if (header[HAS_CODEC] !== 0 && options.codec === undefined) {
    throw new TypeError(`${token.name} has a codec, which cannot cross threads. Pass the same one to attachCache.`);
  }
  if (Atomics.compareExchange(token.ticket, STATE, UNUSED, ATTACHED) !== UNUSED) {
    throw new TypeError(
      `${token.name}: this token has been attached or reclaimed already. Call share() once for each worker.`,
    );
  }
  const open = (noteRemoval: NoteRemoval | undefined): Store => new Store(token, geometry, token.ticket, noteRemoval);
  return printAs(token.name, new OffheapCache(open, [], options));
}
