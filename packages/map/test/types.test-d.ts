import { createMap, type MapEntry, type OffheapMap } from "@offheap/map";
import { createHeap, createMemory, createPool, type Handle, ptr, struct, u32 } from "@offheap/pool";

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
// @ts-expect-error a bigint is no key
map.get(1n);
// @ts-expect-error nor is another typed array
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
