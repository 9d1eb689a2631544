import { type ContenderName, cityRecords, measure } from "@offheap/example-cache/compare";
import { type Benchmark, type Contender, type Loop, PEAK, type Sample } from "../harness/benchmark.js";
import { milliseconds, scaled } from "../harness/measure.js";
import { BOOKKEEPING, bookkeeping, fullOf, HOT } from "./cache/footprint.js";
import { fill, hitRateChecksum, KEYS_PER_ENTRY, mixer } from "./cache/mixed.js";
import { BYTES, type CreateSubject, OBJECTS, STRINGS } from "./cache/subjects.js";
import { byMessages, onOneCache } from "./cache/threads.js";
import { MEAN_MISSES, POINTS, replaying } from "./cache/traces.js";

const ENTRIES = 3_000_000;
const TIME = "ns/op";
const STALL = "worst stall ms";
const PEERS: ContenderName[] = ["lru-cache, Buffers", "lru-cache, strings"];

/** `measure` starts one more process, so that loading the cities is no part of the heap or the peak that it reports. */
function contender(name: ContenderName): Contender {
  return {
    async run(scale) {
      const outcome = await measure(name, cityRecords(), scaled(ENTRIES, scale));
      const { hitRate, seconds, operations, worstStallMs, peakMiB } = outcome;
      return {
        // Each process has checked the bytes of its own hits.
        checksum: `${operations} operations, ${Math.round(hitRate * 10)} gets in ten hit`,
        metrics: { [TIME]: (seconds * 1e9) / operations, [STALL]: worstStallMs, [PEAK]: peakMiB },
      };
    },
  };
}

/** A fill and twice as many operations, as one run, so that every full collection counts. */
function whole(create: CreateSubject, scale: number): Sample {
  const records = cityRecords();
  const entries = scaled(ENTRIES, scale);
  const subject = create(entries, records);
  let hits = 0;
  const time = milliseconds(() => {
    fill(subject, entries, records.count);
    hits = mixer(subject, Math.ceil(entries * KEYS_PER_ENTRY), records.count)(2 * entries);
  });
  return { checksum: hitRateChecksum(hits, 2 * entries), metrics: { [TIME]: (time * 1e6) / (3 * entries) } };
}

function loop(create: CreateSubject, entries: number): Loop {
  const records = cityRecords();
  const subject = create(entries, records);
  const mix = mixer(subject, entries * KEYS_PER_ENTRY, records.count);
  const operations = 10_000;
  let hits = 0;
  fill(subject, entries, records.count);
  return {
    operations,
    batch() {
      hits = mix(operations);
    },
    checksum: () => hitRateChecksum(hits, operations),
  };
}

function race(subjects: Record<string, CreateSubject>, run: (create: CreateSubject, scale: number) => Loop | Sample) {
  const nodeFlags = ["--max-old-space-size=16384"];
  const each = Object.entries(subjects).map(([name, create]) => [
    name,
    { run: (scale: number) => run(create, scale), nodeFlags },
  ]);
  return { time: TIME, contenders: Object.fromEntries(each) };
}

function small(name: string, entries: number, atLeast: number): Benchmark {
  return {
    name,
    title: `The cache's load on ${entries.toLocaleString("en-US")} entries of bytes`,
    ...race(BYTES, (create) => loop(create, entries)),
    sliceMs: 250,
    targets: [{ metric: TIME, ours: "offheap", peer: "lru-cache, strings", atLeast }],
  };
}

export const benchmarks: Benchmark[] = [
  {
    name: "cache",
    title: "A cache of 3 million GeoNames cities, as bytes: a fill, then gets, sets and evictions",
    time: TIME,
    runs: 3,
    contenders: Object.fromEntries(["offheap" as const, ...PEERS].map((name) => [name, contender(name)])),
    targets: PEERS.toReversed().flatMap((peer) => [
      { metric: TIME, ours: "offheap", peer, atLeast: 2.5 },
      { metric: PEAK, ours: "offheap", baseline: peer, atMost: 0.45 },
      { metric: STALL, ours: "offheap", peer, atLeast: 100 },
    ]),
  },
  {
    name: "cache-strings",
    title: "The same load with strings as the values",
    ...race(STRINGS, whole),
    runs: 3,
    targets: [{ metric: TIME, ours: "offheap", peer: "lru-cache, strings", atLeast: 1.5 }],
  },
  {
    name: "cache-objects",
    title: "The same load with objects as the values",
    ...race(OBJECTS, whole),
    runs: 3,
    targets: [
      { metric: TIME, ours: "offheap", peer: "lru-cache, JSON", atLeast: 1.2 },
      { metric: TIME, ours: "offheap", peer: "lru-cache, objects" },
    ],
  },
  small("cache-100k", 100_000, 1.5),
  small("cache-10k", 10_000, 1),
  {
    name: "cache-threads",
    title: "The load on one shared cache of 3 million entries, and on an lru-cache that one worker owns",
    time: TIME,
    runs: 3,
    contenders: {
      offheap: { run: (scale) => onOneCache(2, scale) },
      "one thread": { run: (scale) => onOneCache(1, scale) },
      postMessage: { run: byMessages },
    },
    targets: [
      { metric: TIME, ours: "offheap", peer: "one thread", atLeast: 1.5 },
      { metric: TIME, ours: "offheap", peer: "postMessage", atLeast: 20 },
    ],
  },
  {
    name: "cache-traces",
    title: "Misses on real traces, with room for 2%, 10% and 30% of their keys",
    time: TIME,
    runs: 3,
    contenders: { offheap: replaying("offheap"), "lru-cache": replaying("lru-cache") },
    targets: [
      { metric: TIME, ours: "offheap", peer: "lru-cache" },
      ...[MEAN_MISSES, ...POINTS].map((metric) => ({ metric, ours: "offheap", peer: "lru-cache", atLeast: 1 })),
    ],
  },
  {
    name: "cache-bookkeeping",
    title: "What each of 3 million entries takes beyond its key and its value",
    time: TIME,
    runs: 1,
    contenders: { offheap: { run: bookkeeping } },
    targets: [{ metric: BOOKKEEPING, ours: "offheap", below: 24 }],
  },
  {
    name: "cache-6gib",
    title: "The load on a full cache of 6 GiB, and on one of 600 MiB",
    time: TIME,
    runs: 3,
    contenders: {
      offheap: { run: (scale) => fullOf(6 * 2 ** 30, scale) },
      "600 MiB": { run: (scale) => fullOf(600 * 2 ** 20, scale) },
    },
    targets: [TIME, HOT].map((metric) => ({ metric, ours: "offheap", baseline: "600 MiB" })),
  },
];
