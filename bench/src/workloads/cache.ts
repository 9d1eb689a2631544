import { type ContenderName, cityRecords, measure } from "@offheap/example-cache/compare";
import { type Benchmark, type Contender, PEAK } from "../harness/benchmark.js";
import { scaled } from "../harness/measure.js";

const ENTRIES = 3_000_000;
const TIME = "ns/op";
const STALL = "worst stall ms";
const PEERS: ContenderName[] = ["lru-cache, Buffers", "lru-cache, strings"];

/** `measure` starts one more process, so that loading the cities is no part of the heap or the peak that it reports. */
function contender(name: ContenderName): Contender {
  return {
    async run(scale) {
      const outcome = await measure(name, cityRecords(), scaled(ENTRIES, scale));
      const { hits, checksum, seconds, operations, worstStallMs, peakMiB } = outcome;
      return {
        checksum: `${hits}:${checksum}`,
        metrics: { [TIME]: (seconds * 1e9) / operations, [STALL]: worstStallMs, [PEAK]: peakMiB },
      };
    },
  };
}

export const benchmarks: Benchmark[] = [
  {
    name: "cache",
    title: "LRU cache, 3 million entries of GeoNames cities: a fill, then gets, sets and evictions",
    time: TIME,
    runs: 3,
    contenders: Object.fromEntries(["offheap" as const, ...PEERS].map((name) => [name, contender(name)])),
    targets: PEERS.flatMap((peer) => [
      { metric: TIME, ours: "offheap", peer, atLeast: 2 },
      { metric: PEAK, ours: "offheap", peer, atLeast: 2 },
      { metric: STALL, ours: "offheap", peer, atLeast: 50 },
    ]),
  },
];
