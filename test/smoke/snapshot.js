// For the runtimes that have Node's file system. It saves and restores, and reports what came back.
import { createCache } from "@offheap/cache";
import { string } from "@offheap/fields";
import { createMap } from "@offheap/map";
import { createMemory, createPool, struct } from "@offheap/pool";
import { restore, save } from "@offheap/snapshot";

const City = struct("City", { name: string() });

function createParts() {
  const memory = createMemory({ maxBytes: 1 << 24 });
  return { cities: createPool(memory, City), byCode: createMap(memory), cache: createCache({ maxBytes: 1 << 20 }) };
}

const before = createParts();
before.byCode.set("TOS", before.cities.alloc({ name: "Tromsø".repeat(300_000) }));
before.cache.set("key", "value");
const path = `smoke-${crypto.randomUUID()}.snapshot`;
save(path, before, { data: [1] });

const { cities, byCode, cache } = createParts();
const data = restore(path, { cities, byCode, cache });
console.log(JSON.stringify([data, cities.view(byCode.get("TOS")).name.length, cache.get("key")]));
