// Every kind of part, with known contents. files/ has what each version of the format made of them, so what `fill` stores may
// gain cases but never change.
import { createCache } from "@offheap/cache";
import { bytes, nullable, string, vector } from "@offheap/fields";
import { createMap, createSortedMap, createSortedMultimap } from "@offheap/map";
import {
  array,
  createHeap,
  createMemory,
  createPool,
  f64,
  ptr,
  struct,
  tail,
  toObject,
  u8,
  u32,
  u64,
  utf8,
  weakRef,
} from "@offheap/pool";

const Place = struct("Place", { code: utf8(3), at: array(f64, 2) });
const City = struct("City", {
  name: string(),
  people: nullable(u32),
  tags: vector(string()),
  ports: vector(Place),
  flag: bytes(),
  twin: weakRef("City"),
  next: ptr("City"),
});
const Series = struct("Series", { id: u64, title: string(), samples: tail(u8) });

export const FAR_FUTURE = Date.UTC(3000, 0);
const KEYS = ["", "Oslo", "東京", "\ud800", 0.5, -(2n ** 63n), Uint8Array.of(1, 2, 3)];
const SORTED = {
  number: [-Infinity, 0, 2.5],
  bigint: [-1n, 2n ** 64n - 1n],
  string: ["", "Oslo", "Tromsø 東"],
  bytes: [Uint8Array.of(0, 255)],
};

export function createParts({ maxBytes = 1 << 20, destroy } = {}) {
  const memory = createMemory({ maxBytes });
  const heap = createHeap(memory);
  heap.of(Series);
  return {
    cities: createPool(memory, City, { destroy }),
    slots: createPool(memory, 6, { capacity: 5 }),
    heap,
    map: createMap(memory),
    ...Object.fromEntries(Object.keys(SORTED).map((keyType) => [keyType, createSortedMap(memory, { keyType })])),
    multimap: createSortedMultimap(memory, { keyType: "string" }),
    cache: createCache({ maxBytes: 1 << 20, onRemove: destroy }),
  };
}

/** Returns the `data` to save. A large block is left out where every byte of the file is to be tried. */
export function fill(parts, { withLarge = true } = {}) {
  const { cities, slots, heap, map, multimap, cache } = parts;
  const { memory } = heap;
  const [gone, oslo] = [
    cities.alloc({ name: "A city that is freed" }),
    cities.alloc({ name: "Oslo", people: 717_710 }),
  ];
  const expired = cities.weak(gone);
  cities.free(cities.alloc());
  const ports = [{ code: "TOS", at: [69.6, 18.9] }];
  const tromso = cities.alloc({
    name: "Tromsø by the sea",
    tags: ["north", "a longer tag"],
    ports,
    flag: [1, 2],
    twin: cities.weak(oslo),
    next: oslo,
  });
  cities.free(gone);

  const slot = slots.alloc();
  memory.writeString(slot, "sixsix", 6);
  const blocks = [heap.alloc(0), heap.alloc(5), heap.alloc(3, 64), ...(withLarge ? [heap.alloc(49_153)] : [])];
  for (const block of blocks) memory.bytes(block, heap.sizeOf(block)).fill(7);
  const series = heap.of(Series).alloc({ id: 2n ** 63n, title: "A title of some length", samples: [4, 5] }, 3);

  for (const [index, key] of KEYS.entries()) {
    map.set(key, index);
    cache.set(key, key instanceof Uint8Array ? key : String(key), index === 1 ? FAR_FUTURE - Date.now() : undefined);
  }
  for (const [keyType, keys] of Object.entries(SORTED))
    for (const [index, key] of keys.entries()) parts[keyType].set(key, index);
  multimap.add("port", tromso).add("port", oslo).add("capital", oslo);
  return { tromso, expired, slot, blocks, series, entry: map.entryOf("東京") };
}

/** All that the parts hold, with no address in it. */
export function contentsOf(parts, { tromso, expired, slot, blocks, series, entry }) {
  const { cities, slots, heap, map, multimap, cache } = parts;
  const nameOf = (city) => city && cities.view(city).name;
  const { twin, next, ...city } = toObject(cities.view(tromso));
  return {
    live: Object.values(parts).map((part) => part.size ?? part.stats().live),
    city: {
      ...city,
      twin: nameOf(cities.upgrade(twin)),
      next: toObject(cities.view(next)),
      expired: cities.upgrade(expired),
    },
    slot: [slots.has(slot), heap.memory.readString(slot, 6)],
    blocks: blocks.map((block) => [
      heap.sizeOf(block),
      heap.memory.bytes(block, heap.sizeOf(block)).every((byte) => byte === 7),
    ]),
    series: toObject(heap.of(Series).view(series)),
    map: [map.keyOf(entry), ...KEYS.map((key) => map.get(key))],
    sorted: Object.keys(SORTED).map((keyType) => [...parts[keyType]]),
    multimap: [...multimap].map(([key, city]) => [key, nameOf(city)]),
    cache: KEYS.map((key) => cache.get(key)),
  };
}
