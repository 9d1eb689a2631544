import { createSortedMap } from "@offheap/map";
import { createMemory } from "@offheap/pool";
import sortedBtree from "sorted-btree";
import { type Benchmark, PEAK, type Sample } from "../harness/benchmark.js";
import { milliseconds, scaled } from "../harness/measure.js";
import { STRIDE } from "./shared/stride.js";

const BTree = sortedBtree.default;
const SET = "ns/set";
const GET = "ns/get";
const RANGE = "ns/range";
const RANGE_PAIRS = 100;

interface Subject<K> {
  set(key: K, value: number): unknown;
  get(key: K): number | undefined;
  /** Visits pairs from that key on, until `visit` returns false. */
  from(key: K, visit: (value: number) => boolean): void;
}

const numberKey = (i: number): number => (Math.imul(i, 0x9e3779b1) >>> 0) / 4;
/** Its first five characters are the same in every key. */
const stringKey = (i: number): string =>
  Buffer.from(`user:${(Math.imul(i, 0x9e3779b1) >>> 0).toString(16)}`).toString();

function ours<K>(keyType: "number" | "string"): Subject<K> {
  const map = createSortedMap(createMemory({ maxBytes: 2 ** 31 }), { keyType } as { keyType: "number" });
  return {
    set: (key, value) => map.set(key as number, value),
    get: (key) => map.get(key as number),
    from: (key, visit) => map.forEachIn({ from: key as number }, visit),
  };
}

/** With a comparison of its own type, which is faster than the library's default. */
function theirs<K>(compare: (a: K, b: K) => number, last: K): Subject<K> {
  const tree = new BTree<K, number>(undefined, compare);
  const stop = { break: true };
  return {
    set: (key, value) => tree.set(key, value),
    get: (key) => tree.get(key),
    from: (key, visit) => void tree.forRange(key, last, true, (_, value) => (visit(value) ? undefined : stop)),
  };
}

function measure<K>(subject: Subject<K>, keyAt: (i: number) => K, count: number): Sample {
  const ranges = Math.ceil(count / 10);
  let checksum = 0;
  let left = 0;
  const add = (value: number): boolean => {
    checksum = (Math.imul(checksum, 31) + value) | 0;
    return --left > 0;
  };
  const each = (times: number, action: (i: number) => void): number =>
    (milliseconds(() => {
      for (let i = 0; i < times; i++) action(i);
    }) *
      1e6) /
    times;

  const set = each(count, (i) => subject.set(keyAt(i), i));
  const get = each(count, (i) => add(subject.get(keyAt((i * STRIDE) % count)) ?? -1));
  const range = each(ranges, (i) => {
    left = RANGE_PAIRS;
    subject.from(keyAt((i * STRIDE) % count), add);
  });
  return { checksum, metrics: { [SET]: set, [GET]: get, [RANGE]: range } };
}

const byValue = (a: number, b: number): number => a - b;
const byUnits = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const benchmarks: Benchmark[] = [
  {
    name: "sorted-numbers",
    title: "Set 3 million number keys in random order, get each, and read ranges of 100",
    time: SET,
    runs: 3,
    contenders: {
      offheap: { run: (scale) => measure(ours<number>("number"), numberKey, scaled(3_000_000, scale)) },
      "sorted-btree": {
        run: (scale) => measure(theirs(byValue, Number.POSITIVE_INFINITY), numberKey, scaled(3_000_000, scale)),
      },
      "a tenth": {
        run: (scale) => measure(ours<number>("number"), numberKey, scaled(300_000, scale)),
        ownChecksum: true,
      },
    },
    targets: [
      { metric: SET, ours: "offheap", peer: "sorted-btree", atLeast: 2 },
      { metric: GET, ours: "offheap", peer: "sorted-btree", atLeast: 1.7 },
      { metric: RANGE, ours: "offheap", peer: "sorted-btree", atLeast: 3 },
      { metric: PEAK, ours: "offheap", baseline: "sorted-btree", atMost: 0.6 },
      { metric: GET, ours: "offheap", baseline: "a tenth" },
    ],
  },
  {
    name: "sorted-strings",
    title: "The same with a million string keys",
    time: SET,
    runs: 3,
    contenders: {
      offheap: { run: (scale) => measure(ours<string>("string"), stringKey, scaled(1_000_000, scale)) },
      "sorted-btree": { run: (scale) => measure(theirs(byUnits, "\uffff"), stringKey, scaled(1_000_000, scale)) },
    },
    targets: [
      ...[SET, GET, RANGE].map((metric) => ({ metric, ours: "offheap", peer: "sorted-btree", atLeast: 1 })),
      { metric: PEAK, ours: "offheap", baseline: "sorted-btree", atMost: 0.5 },
    ],
  },
];
