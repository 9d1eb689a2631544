import { createCollector, type Gc } from "@offheap/gc";
import { createMap, createSortedMap, createSortedMultimap, type MapEntry, type OffheapMap } from "@offheap/map";
import { createHeap, createMemory, createPool, type Handle, ptr, struct, u32 } from "@offheap/pool";
import { createRefCounter, type Rc } from "@offheap/refcount";

const memory = createMemory();
const items = createPool(memory, struct("Item", { entry: ptr("MapEntry"), word: u32 }));
const map = createMap<Handle<"Item">>(memory);
const item = items.alloc();

map.set("a", item).set(1, item).set(new Uint8Array(1), item);
map.get("a") satisfies Handle<"Item"> | undefined;
[...map.values()] satisfies Handle<"Item">[];
createMap(memory).set("a", 1);

// @ts-expect-error a plain number is not a handle
map.set("a", 1);
// @ts-expect-error nor is another struct's handle
map.set("a", createHeap(memory).alloc(8));
// @ts-expect-error the key may be absent
items.view(map.get("a"));
map.get(1n);
// @ts-expect-error another typed array is no key
map.get(new Uint16Array(1));
// @ts-expect-error values are numbers
createMap<string>(memory);
// @ts-expect-error widening would let any number in
map satisfies OffheapMap<number>;
// @ts-expect-error size is read-only
map.size = 0;

const entry = map.entryOf("a");
const view = items.view(item);
view.entry = view.word = entry;
map.deleteEntry(view.entry);
map.deleteEntry(view.word as MapEntry);
if (entry) map.keyOf(entry);

// @ts-expect-error the entry may be NULL
map.keyOf(entry);
// @ts-expect-error a value is not an entry
map.deleteEntry(item);
// @ts-expect-error only the map frees an entry
createHeap(memory).free(entry);

createSortedMap(memory).first() satisfies [number, number] | undefined;
createSortedMap(memory, { keyType: "string" }).floor("a") satisfies [string, number] | undefined;
[
  ...createSortedMultimap<bigint, Handle<"Item">>(memory, { keyType: "bigint" }).valuesOf(1n),
] satisfies Handle<"Item">[];
createSortedMap(memory, { keyType: "bytes" }).set(Uint8Array.of(1), 1);
// @ts-expect-error keyType must agree with the key
createSortedMap<string>(memory, { keyType: "bytes" });
// @ts-expect-error and only a number needs none
createSortedMap<string>(memory);
// @ts-expect-error a value that may be absent would delete every pair of the key
createSortedMultimap(memory).delete(1, createMap(memory).get(1));

createMap<Rc<"Item">>(memory, { holds: createRefCounter(memory) });
createSortedMap<number, Gc<"Item">>(memory, { holds: createCollector(memory) });
// @ts-expect-error a counter cannot hold a pool's handles
createMap<Handle<"Item">>(memory, { holds: createRefCounter(memory) });
