import * as tools from "@offheap/pool/debug";
import { expect } from "vitest";
import { ALLOCATORS } from "../../../test/allocators/table.js";
import { debug, expectSound } from "../../../test/support/index.js";

export const OWNING = ["pool", "heap", "stack", "counter", "collector"].map((name) => [name, ALLOCATORS[name]]);

/** Text that takes a block of the storage. */
export const long = (text, bytes = 40) => String(text).padEnd(bytes, ".");

/** The blocks in a Memory, those of its fields included. Only the debug build can count them. */
export function blocksIn(memory) {
  let blocks = 0;
  for (const owner of tools.survey(memory)) owner.forEachBlock(() => blocks++);
  return blocks;
}

export function expectEmpty(memory) {
  expect(memory.stats().live).toBe(0);
  expectSound(memory);
  if (debug) expect(blocksIn(memory)).toBe(0);
}

/** Whole numbers below `limit`, the same for the same seed. */
export function randomFrom(seed) {
  let state = seed | 1;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
}

export function swap(list, first, second) {
  [list[first], list[second]] = [list[second], list[first]];
}
