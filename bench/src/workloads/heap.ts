import { createHeap, type Handle } from "@offheap/pool";
import { MemPool } from "@thi.ng/malloc";
import type { Benchmark, Loop } from "../harness/benchmark.js";
import { scaled, wholeRun } from "../harness/measure.js";
import { xorshift } from "./shared/random.js";
import { ALLOCATION_SLOWDOWN } from "./shared/targets.js";
import { warmMemory } from "./shared/warm.js";

const LIVE = 10_000;
const TIME = "ns/op";

/** Zeroed blocks, each with a byte written at both ends. */
interface Blocks {
  /** Frees the slot's block, if it has one, and gives it a new one. */
  replace(slot: number, bytes: number, mark: number): void;
  /** The sum of its first, middle and last byte. */
  read(slot: number, bytes: number): number;
}

/** Maps a fraction to a size from 16 B to 4 KiB. */
type Sizes = (fraction: number) => number;

function churn(blocks: Blocks, sizeAt: Sizes, scale: number): Loop {
  const operations = scaled(40_000, scale);
  let state = 1;
  const random = (): number => {
    state = xorshift(state);
    return (state >>> 0) / 2 ** 32;
  };
  const live = scaled(LIVE, scale);
  const slots = Int32Array.from({ length: operations }, () => random() * live);
  const sizes = Int32Array.from({ length: operations }, () => sizeAt(random()));
  const held = Int32Array.from({ length: live }, () => sizeAt(random()));
  for (let slot = 0; slot < live; slot++) blocks.replace(slot, held[slot], 1);

  // Every batch ends in the same state, so the checksum does not depend on how many there are.
  return {
    operations,
    batch() {
      for (let i = 0; i < operations; i++) blocks.replace(slots[i], sizes[i], i & 255);
    },
    checksum() {
      for (let i = 0; i < operations; i++) held[slots[i]] = sizes[i];
      return held.reduce((sum, bytes, slot) => sum + blocks.read(slot, bytes), 0);
    },
  };
}

function inBuffer(u8: Uint8Array, alloc: (bytes: number) => number, free: (block: number) => void): Blocks {
  const blocks = new Uint32Array(LIVE);
  return {
    replace(slot, bytes, mark) {
      if (blocks[slot] !== 0) free(blocks[slot]);
      const block = alloc(bytes);
      blocks[slot] = block;
      u8[block] = u8[block + bytes - 1] = mark;
    },
    read: (slot, bytes) => u8[blocks[slot]] + u8[blocks[slot] + (bytes >> 1)] + u8[blocks[slot] + bytes - 1],
  };
}

function offheap(): Blocks {
  const memory = warmMemory();
  const heap = createHeap(memory);
  return inBuffer(memory.raw().u8, heap.alloc, (block) => heap.free(block as Handle));
}

function thing(): Blocks {
  const pool = new MemPool({ size: 256 * 2 ** 20 });
  return inBuffer(
    new Uint8Array(pool.buf),
    (bytes) => pool.calloc(bytes),
    (block) => pool.free(block),
  );
}

function typedArrays(): Blocks {
  const blocks = new Array<Uint8Array>(LIVE).fill(new Uint8Array(0));
  return {
    replace(slot, bytes, mark) {
      const block = new Uint8Array(bytes);
      blocks[slot] = block;
      block[0] = block[bytes - 1] = mark;
    },
    read: (slot, bytes) => blocks[slot][0] + blocks[slot][bytes >> 1] + blocks[slot][bytes - 1],
  };
}

function heapChurn(name: string, spread: string, sizeAt: Sizes): Benchmark {
  return {
    name,
    title: `free + zeroed alloc, 16 B to 4 KiB (${spread}), 10,000 live, random order`,
    time: TIME,
    contenders: {
      offheap: { run: (scale) => churn(offheap(), sizeAt, scale) },
      "new Uint8Array": { run: (scale) => churn(typedArrays(), sizeAt, scale) },
      "@thi.ng/malloc": { run: (scale) => wholeRun(churn(thing(), sizeAt, scale), TIME, 1) },
    },
    targets: [
      { metric: TIME, ours: "offheap", peer: "new Uint8Array", atLeast: 5 },
      { metric: TIME, ours: "offheap", peer: "@thi.ng/malloc", atLeast: 50 },
    ],
    againstAtMost: ALLOCATION_SLOWDOWN,
  };
}

export const benchmarks: Benchmark[] = [
  heapChurn("heap-mixed", "as many in each doubling", (fraction) => 16 * 256 ** fraction),
  heapChurn("heap-uniform", "every size alike", (fraction) => 16 + 4081 * fraction),
];
