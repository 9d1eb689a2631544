import { nullable, string, vector } from "@offheap/fields";
import { createMap, createSortedMultimap } from "@offheap/map";
import { createPool, f64, type Handle, type Memory, struct, toObject, u32 } from "@offheap/pool";
import type { Store } from "./city.js";

const City = struct("City", {
  id: u32,
  name: string(),
  otherNames: vector(string()),
  country: string(),
  population: nullable(u32),
  place: struct("Place", { latitude: f64, longitude: f64 }),
});
type Stored = Handle<"City">;

/** Its `parts` are what a snapshot saves. */
export function createStore(memory: Memory): Store & { parts: Record<string, object> } {
  const cities = createPool(memory, City);
  const byId = createMap<Stored>(memory);
  const byName = createSortedMultimap<string, Stored>(memory, { keyType: "string" });
  const byPopulation = createSortedMultimap<number, Stored>(memory);
  const copy = (city: Stored) => toObject(cities.view(city));

  function index(city: Stored, change: "add" | "delete"): void {
    const { name, otherNames, population } = cities.view(city);
    for (const each of [name, ...otherNames]) byName[change](each, city);
    if (population !== null) byPopulation[change](population, city);
  }

  const store: Store = {
    put(values) {
      const city = cities.alloc(values);
      store.delete(values.id);
      byId.set(values.id, city);
      index(city, "add");
    },
    get(id) {
      const city = byId.get(id);
      return city && copy(city);
    },
    update(id, changes) {
      const city = store.get(id);
      if (city) store.put({ ...city, ...changes });
      return city !== undefined;
    },
    delete(id) {
      const city = byId.get(id);
      if (!city) return false;
      index(city, "delete");
      cities.free(city);
      return byId.delete(id);
    },
    withPrefix(prefix) {
      const found = new Set<Stored>();
      for (const [name, city] of byName.range({ from: prefix })) {
        if (!name.startsWith(prefix)) break;
        found.add(city);
      }
      return Array.from(found, copy);
    },
    withPopulation: (from, to) => Array.from(byPopulation.range({ from, to }), ([, city]) => copy(city)),
    *export() {
      for (const city of byId.values()) yield JSON.stringify(cities.view(city));
    },
  };
  return { ...store, parts: { cities, byId, byName, byPopulation } };
}
