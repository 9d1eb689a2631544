import { createMemory } from "@offheap/pool";
import { expect } from "vitest";

export { codeOf, debug, expectSound, sanitizerSwitch, thrown } from "../../../test/support/index.js";

export const KiB = 1024;
export const MiB = 1024 * KiB;
export const GiB = 1024 * MiB;

export const BAD_SIZES = [-1, 1.5, Number.NaN, Number.POSITIVE_INFINITY, 2 ** 32 + 8, 2 ** 53];
export const NOT_NUMBERS = ["8", 8n, null, {}, [8], true];

export const smallMemory = (maxBytes = MiB) => createMemory({ maxBytes });

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const ascending = (numbers) => [...numbers].sort((a, b) => a - b);

export function pageOwner(name = "test owner", members = {}) {
  return { name, stats: () => ({ live: 0 }), dispose() {}, ...members };
}

/** All that `tryAlloc` gives before it runs out. */
export function exhaust(tryAlloc) {
  const blocks = [];
  for (let block = tryAlloc(); block !== 0; block = tryAlloc()) blocks.push(block);
  return blocks;
}

/** Takes every free page, and returns the function that gives them back. */
export function hogPages(memory) {
  const hog = pageOwner("hog");
  exhaust(() => memory.tryAllocPages(hog, 1));
  return () => memory.removeOwner(hog);
}

/** A 4 GiB Memory whose first free page is at `address`. The pages below are never touched. */
export function memoryFrom(address) {
  const memory = createMemory({ maxBytes: 4 * GiB });
  memory.allocPages(pageOwner("filler"), address / memory.pageSize - 1);
  return memory;
}

/** Checks `[address, bytes]` pairs. */
export function expectNoOverlap(ranges) {
  const sorted = [...ranges].sort(([a], [b]) => a - b);
  expect(sorted.filter(([start, bytes], i) => start + (bytes || 1) > sorted[i + 1]?.[0])).toEqual([]);
}

export function isFilled(memory, address, length, byte) {
  return length === 0 || Buffer.alloc(length, byte).equals(memory.bytes(address, length));
}

/** What a chain of suppressed errors holds, in the order thrown. */
export function unchain(error) {
  return error.name === "SuppressedError" ? [...unchain(error.suppressed), error.error] : [error];
}
