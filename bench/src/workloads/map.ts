import { createMap } from "@offheap/map";
import { createMemory, type Memory } from "@offheap/pool";
import type { Benchmark, Contender, Sample } from "../harness/benchmark.js";
import { scaled } from "../harness/measure.js";
import { STRIDE } from "./shared/stride.js";

const KEYS = 5_000_000;
/** Operations between two readings of the clock. The longest such batch is the worst stall. */
const BATCH = 100;

interface StringMap {
  readonly size: number;
  set(key: string, value: number): unknown;
  get(key: string): number | undefined;
  dispose?(): void;
}

/** Gives the function that supplies key `i` of `count`. */
type KeySource = (count: number) => (i: number) => string;

const HEX = Uint8Array.from("0123456789abcdef", (digit) => digit.charCodeAt(0));

/** Such as "user:9e3779b1". It is a new flat string, as a parser gives, and costs little to make. */
function freshKey(i: number): string {
  const id = Math.imul(i, 0x9e3779b1);
  // biome-ignore format: a row for the prefix, and a row for each half of the id
  return String.fromCharCode(
    117, 115, 101, 114, 58,
    HEX[id >>> 28], HEX[(id >>> 24) & 15], HEX[(id >>> 20) & 15], HEX[(id >>> 16) & 15],
    HEX[(id >>> 12) & 15], HEX[(id >>> 8) & 15], HEX[(id >>> 4) & 15], HEX[id & 15],
  );
}

/** Map's best case: the strings exist already, the engine has cached their hashes, and they match by identity. */
function heldKeys(count: number): (i: number) => string {
  const keys = Array.from({ length: count }, (_, i) => freshKey(i));
  const hasher = new Map([["", 0]]);
  for (const key of keys) hasher.delete(key);
  globalThis.gc?.();
  return (i) => keys[i];
}

function measure(map: StringMap, count: number, keyAt: (i: number) => string): Sample {
  let worst = 0;
  let checksum = 0;

  function phase(batch: (from: number, to: number) => void): number {
    const start = performance.now();
    let last = start;
    for (let from = 0; from < count; from += BATCH) {
      batch(from, Math.min(from + BATCH, count));
      const now = performance.now();
      worst = Math.max(worst, now - last);
      last = now;
    }
    return ((last - start) * 1e6) / count;
  }

  const insert = phase((from, to) => {
    for (let i = from; i < to; i++) map.set(keyAt(i), i);
  });
  const step = STRIDE % count;
  let next = 0;
  const lookUp = phase((from, to) => {
    for (let i = from; i < to; i++) {
      next = (next + step) % count;
      checksum = (Math.imul(checksum, 31) + (map.get(keyAt(next)) ?? -1)) | 0;
    }
  });
  return {
    checksum: `${map.size}:${checksum}`,
    metrics: { "ns/key": insert + lookUp, "insert ns": insert, "look-up ns": lookUp, "worst stall ms": worst },
  };
}

/** `warmUps` maps are filled first, where one run is too short to outlast the compiler's work. */
function contenders(count: number, keys: KeySource, warmUps = 0): Record<string, Contender> {
  const contender = (create: () => StringMap): Contender => ({
    nodeFlags: ["--expose-gc"],
    run(scale) {
      const size = scaled(count, scale);
      for (let i = 0; i < warmUps; i++) {
        const map = create();
        measure(map, size, keys(size));
        // Its pages are then used again, as those of a Map are once it has been collected.
        map.dispose?.();
      }
      return measure(create(), size, keys(size));
    },
  });
  let memory: Memory | undefined;
  return {
    offheap: contender(() => {
      memory ??= createMemory({ maxBytes: 2 ** 30 });
      return createMap(memory);
    }),
    Map: contender(() => new Map()),
  };
}

const pair = { ours: "offheap", peer: "Map" };

export const benchmarks: Benchmark[] = [
  {
    name: "map",
    title: "Insert 5 million string keys, then look each up in shuffled order; every key is a new string",
    time: "ns/key",
    contenders: contenders(KEYS, () => freshKey),
    targets: [
      { ...pair, metric: "ns/key", atLeast: 2.5 },
      { ...pair, metric: "worst stall ms", atLeast: 50 },
      { ...pair, metric: "peak MiB" },
    ],
    runs: 3,
  },
  {
    name: "map-held-keys",
    title: "Insert and look up 5 million strings that the program holds, their hashes cached by the engine",
    time: "ns/key",
    contenders: contenders(KEYS, heldKeys),
    targets: [
      { ...pair, metric: "ns/key", atLeast: 1.2 },
      { ...pair, metric: "worst stall ms" },
    ],
    runs: 3,
  },
  {
    name: "map-small",
    title: "Insert and look up 50,000 new strings, few enough for the processor's caches",
    time: "ns/key",
    contenders: contenders(KEYS / 100, () => freshKey, 10),
    targets: [{ ...pair, metric: "ns/key", atLeast: 1.2 }],
  },
];
