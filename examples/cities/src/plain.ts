import sortedBtree from "sorted-btree";
import type { City, Store } from "./city.js";

const BTree = sortedBtree.default;

/** A key of an index has the city's id too, since several cities may share a name or a population. */
function compare<T>([a, first]: [T, number], [b, second]: [T, number]): number {
  return a < b ? -1 : a > b ? 1 : first - second;
}

export function createStore(): Store {
  const byId = new Map<number, City>();
  const byName = new BTree<[string, number], City>(undefined, compare);
  const byPopulation = new BTree<[number, number], City>(undefined, compare);
  const copy = (city: City) => structuredClone(city);

  function index(city: City, change: "set" | "delete"): void {
    const { id, name, otherNames, population } = city;
    for (const each of [name, ...otherNames]) byName[change]([each, id], city);
    if (population !== null) byPopulation[change]([population, id], city);
  }

  const store: Store = {
    put(values) {
      const city = copy(values);
      store.delete(values.id);
      byId.set(values.id, city);
      index(city, "set");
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
      return byId.delete(id);
    },
    withPrefix(prefix) {
      const found = new Set<City>();
      for (const [[name], city] of byName.entries([prefix, -1])) {
        if (!name.startsWith(prefix)) break;
        found.add(city);
      }
      return Array.from(found, copy);
    },
    withPopulation: (from, to) => byPopulation.getRange([from, -1], [to, -1]).map(([, city]) => copy(city)),
    *export() {
      for (const city of byId.values()) yield JSON.stringify(city);
    },
  };
  return store;
}
