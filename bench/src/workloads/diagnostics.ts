import { type TrackOptions, track, verify } from "@offheap/diagnostics";
import { createMemory, createPool } from "@offheap/pool";
import type { Benchmark, Contender } from "../harness/benchmark.js";
import { milliseconds, scaled, wholeRun } from "../harness/measure.js";
import { median } from "../harness/statistics.js";
import { churnPool } from "./shared/churn.js";
import { warmMemory } from "./shared/warm.js";

const RELEASE = ["--conditions=offheap-release"];
const DEBUG_BUILD = ["--conditions=offheap-debug"];

/** A tracked batch takes seconds, so those contenders are measured as whole runs. */
function churn(nodeFlags: string[], options?: TrackOptions): Contender {
  return {
    nodeFlags,
    run(scale) {
      const memory = warmMemory();
      if (options) track(memory, options);
      const size = { live: scaled(100_000, scale), operations: scaled(200_000, scale) };
      const loop = churnPool(memory, { ...size, order: "random" });
      return options && !options.sampleEvery ? wholeRun(loop, "ns/op", 2) : loop;
    },
  };
}

function tracked(blocks: number): Contender {
  return {
    nodeFlags: DEBUG_BUILD,
    ownChecksum: true,
    run(scale) {
      const count = scaled(blocks, scale);
      const memory = createMemory();
      const pool = createPool(memory, 32);
      const tracker = track(memory);
      const allocating = milliseconds(() => {
        for (let i = 0; i < count; i++) pool.alloc();
      });
      const checksum = tracker.leaks()[0].count;
      if (checksum !== count) throw new Error(`${checksum} of ${count} blocks were tracked`);

      // Half of the blocks go on the free list, which `verify` has to walk.
      let index = 0;
      for (const block of pool) if (index++ % 2 === 0) pool.free(block);
      const check = (): void => {
        for (const { message } of verify(memory)) throw new Error(message);
      };
      const verifying = median(Array.from({ length: 5 }, () => milliseconds(check)));
      const metrics = { "alloc ns/block": (allocating * 1e6) / count, "verify ns/block": (verifying * 1e6) / count };
      return { checksum, metrics };
    },
  };
}

export const benchmarks: Benchmark[] = [
  {
    name: "diagnostics-churn",
    title: "free + alloc + fill of 32-byte records, 100,000 live, random freed first, with each tool on",
    time: "ns/op",
    ours: ["release", "debug", "track", "sampled", "sanitize"],
    contenders: {
      release: churn(RELEASE),
      debug: churn(DEBUG_BUILD),
      track: churn(DEBUG_BUILD, {}),
      sampled: churn(DEBUG_BUILD, { sampleEvery: 1000 }),
      sanitize: churn(DEBUG_BUILD, { sanitize: true }),
    },
    targets: [
      { metric: "ns/op", ours: "debug", baseline: "release", atMost: 5 },
      { metric: "ns/op", ours: "sampled", baseline: "debug", atMost: 3 },
      ...["track", "sanitize"].map((ours) => ({ metric: "ns/op", ours, baseline: "debug" })),
    ],
    runs: 3,
  },
  {
    name: "diagnostics-scale",
    title: "tracking live 32-byte blocks, then verify with half of them freed",
    time: "alloc ns/block",
    ours: ["500,000", "5 million"],
    contenders: { "500,000": tracked(500_000), "5 million": tracked(5_000_000) },
    // Linear work costs the same for each block at both sizes, give or take the caches.
    targets: ["alloc ns/block", "verify ns/block"].map((metric) => ({
      metric,
      ours: "5 million",
      peer: "500,000",
      atLeast: 0.5,
    })),
    runs: 1,
  },
];
