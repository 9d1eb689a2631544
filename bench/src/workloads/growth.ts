import { getHeapStatistics } from "node:v8";
import { createHeap, createPool, f64, type Handle, NULL, type Null, ptr, struct, u32 } from "@offheap/pool";
import type { Benchmark, Contender, Sample } from "../harness/benchmark.js";
import { milliseconds, scaled } from "../harness/measure.js";
import { warmMemory } from "./shared/warm.js";

const Link = struct("Link", { x: f64, y: f64, z: f64, id: u32, next: ptr("Link") });

/** Builds a list of `count` records and frees it. The first round takes the pages; the later ones are timed. */
function list(kind: "pool" | "heap", count: number): Sample {
  const memory = warmMemory(2 ** 30);
  const links = kind === "pool" ? createPool(memory, Link) : createHeap(memory).of(Link);
  let checksum = 0;

  function build(): Handle<"Link"> | Null {
    let head: Handle<"Link"> | Null = NULL;
    for (let id = 0; id < count; id++) head = links.alloc({ x: id, id, next: head });
    return head;
  }

  function drain(head: Handle<"Link"> | Null): void {
    let sum = 0;
    for (let link = head; link; ) {
      const { id, next } = links.view(link);
      sum += id;
      links.free(link);
      link = next;
    }
    checksum = sum;
  }

  const before = process.memoryUsage.rss();
  const first = build();
  const resident = process.memoryUsage.rss() - before;
  const jsHeap = getHeapStatistics().used_heap_size;
  drain(first);
  const rounds = 4;
  const ms = milliseconds(() => {
    for (let round = 0; round < rounds; round++) drain(build());
  });
  return {
    checksum,
    metrics: {
      "ns/block": (ms * 1e6) / (rounds * count),
      "bookkeeping %": 100 * (resident / (count * Link.size) - 1),
      "JS heap MiB": jsHeap / 2 ** 20,
    },
  };
}

function contender(kind: "pool" | "heap", count: number): Contender {
  return {
    run: (scale) => list(kind, scaled(count, scale)),
    nodeFlags: ["--max-old-space-size=64"],
    ownChecksum: true,
  };
}

export const benchmarks: Benchmark[] = [
  {
    name: "growth",
    title: "alloc, read and free a list of 32-byte records, under a 64 MiB JS heap limit",
    time: "ns/block",
    ours: ["pool 2m", "pool 20m", "heap 2m", "heap 20m"],
    runs: 3,
    contenders: {
      "pool 2m": contender("pool", 2e6),
      "pool 20m": contender("pool", 2e7),
      "heap 2m": contender("heap", 2e6),
      "heap 20m": contender("heap", 2e7),
    },
    targets: [
      { metric: "ns/block", ours: "pool 20m", baseline: "pool 2m", atMost: 1.15 },
      { metric: "ns/block", ours: "heap 20m", baseline: "heap 2m", atMost: 1.15 },
      { metric: "bookkeeping %", ours: "pool 20m", below: 4 },
      { metric: "JS heap MiB", ours: "pool 20m", below: 64 },
    ],
  },
];
