import { createErrorChain, type Memory, SAVABLE, type Savable, wrongType } from "@offheap/pool";
import type { MapKey, MapStats } from "../api.js";
import type { KeyRange, SortedMap, SortedMultimap } from "./api.js";
import { AFTER, BEFORE } from "./layout.js";
import type { Pair, Pairs } from "./pairs.js";

/** The members that a map and a multimap have in common. */
class Sorted {
  readonly #pairs: Pairs;

  constructor(pairs: Pairs) {
    this.#pairs = pairs;
  }

  get memory(): Memory {
    return this.#pairs.tree.memory;
  }

  get size(): number {
    return this.#pairs.tree.size;
  }

  first(): Pair | undefined {
    return this.#pairs.firstOf(this.#pairs.open(undefined, undefined, BEFORE, false));
  }

  last(): Pair | undefined {
    return this.#pairs.firstOf(this.#pairs.open(undefined, undefined, BEFORE, true));
  }

  floor(key: MapKey): Pair | undefined {
    const pairs = this.#pairs;
    return pairs.firstOf(pairs.open(undefined, pairs.checkKey(key), AFTER, true));
  }

  ceiling(key: MapKey): Pair | undefined {
    const pairs = this.#pairs;
    return pairs.firstOf(pairs.open(pairs.checkKey(key), undefined, BEFORE, false));
  }

  range(range: KeyRange<MapKey> = {}): IterableIterator<Pair> {
    const pairs = this.#pairs;
    return pairs.walk(pairs.openRange(range), (cursor) => pairs.pairAt(cursor));
  }

  forEachIn(range: KeyRange<MapKey>, visit: (value: number, key: MapKey) => unknown): void {
    this.#checkVisit(visit);
    this.#pairs.visit(this.#pairs.openRange(range), visit);
  }

  keys(): IterableIterator<MapKey> {
    const pairs = this.#pairs;
    return pairs.walk(pairs.openRange({}), (cursor) => pairs.pairAt(cursor)[0]);
  }

  values(): IterableIterator<number> {
    return this.#pairs.values();
  }

  entries(): IterableIterator<Pair> {
    return this.range();
  }

  [Symbol.iterator](): IterableIterator<Pair> {
    return this.range();
  }

  forEach(visit: (value: number, key: MapKey, map: this) => void, thisArg?: unknown): void {
    this.#checkVisit(visit);
    this.forEachIn({}, (value, key) => void visit.call(thisArg, value, key, this));
  }

  clear(): void {
    this.#pairs.clear();
  }

  stats(): MapStats {
    return this.#pairs.stats();
  }

  dispose(): void {
    this.#pairs.dispose();
  }

  [Symbol.dispose](): void {
    this.#pairs.dispose();
  }

  [SAVABLE](): Savable {
    return this.#pairs.savable();
  }

  #checkVisit(visit: unknown): void {
    if (typeof visit !== "function") throw wrongType(`${this.#pairs.name}: the visitor`, "a function", visit);
  }
}

export class TreeMap extends Sorted implements SortedMap<MapKey> {
  readonly #pairs: Pairs;

  constructor(pairs: Pairs) {
    super(pairs);
    this.#pairs = pairs;
  }

  get(key: MapKey): number | undefined {
    return this.#pairs.seek(key, 0) ? this.#pairs.foundValue() : undefined;
  }

  set(key: MapKey, value: number): this {
    this.#pairs.put(key, value);
    return this;
  }

  has(key: MapKey): boolean {
    return this.#pairs.seek(key, 0);
  }

  delete(key: MapKey): boolean {
    return this.#pairs.delete(key, 0);
  }
}

/** A value that is given as `undefined` is refused, so that a failed look-up cannot delete all of a key's pairs. */
export class TreeMultimap extends Sorted implements SortedMultimap<MapKey> {
  readonly #pairs: Pairs;

  constructor(pairs: Pairs) {
    super(pairs);
    this.#pairs = pairs;
  }

  add(key: MapKey, value: number): this {
    this.#pairs.put(key, value);
    return this;
  }

  valuesOf(key: MapKey): IterableIterator<number> {
    const pairs = this.#pairs;
    return pairs.walk(pairs.open(pairs.checkKey(key), key, AFTER, false), ({ at }) => at.value);
  }

  has(key: MapKey, ...value: [] | [number]): boolean {
    const pairs = this.#pairs;
    if (value.length > 0) return pairs.seek(key, value[0] as number);
    return pairs.firstOf(pairs.open(pairs.checkKey(key), key, AFTER, false)) !== undefined;
  }

  delete(key: MapKey, ...value: [] | [number]): boolean {
    const pairs = this.#pairs;
    if (value.length > 0) return pairs.delete(key, value[0] as number);
    const errors = createErrorChain();
    let found = false;
    // The key may be an array on a memory that grows, so each pair's own copy is used.
    const walk = pairs.walk(pairs.open(pairs.checkKey(key), key, AFTER, false), (cursor) => pairs.pairAt(cursor));
    errors.tryEach(walk, (pair) => {
      found = true;
      pairs.delete(...pair);
    });
    errors.throwIfAny();
    return found;
  }
}
