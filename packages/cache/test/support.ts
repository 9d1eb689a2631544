import { createCache } from "@offheap/cache";
import { onTestFinished, vi } from "vitest";
import { expectSound } from "../../../test/support/index.js";

export const KiB = 1024;
export const MiB = 1024 * KiB;

/** Every behaviour is the same with shards and locks as without. */
export const MODES = [{ shared: false }, { shared: true }];

export function expectCacheSound(cache) {
  for (const memory of cache.memories) expectSound(memory);
}

/** A cache of 1 MiB by default, which is verified and disposed when the test ends. */
export function cacheFor(options = {}) {
  const cache = createCache({ maxBytes: MiB, ...options });
  onTestFinished(() => {
    expectCacheSound(cache);
    cache.dispose();
  });
  return cache;
}

/** `Date.now()` stands still until the returned function moves it. */
export function fakeClock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  return (milliseconds) => void vi.setSystemTime(Date.now() + milliseconds);
}

/** Bytes that differ by `seed`, with a period that no segment shares. */
export function pattern(length, seed = 0) {
  const period = Uint8Array.from({ length: 251 }, (_, i) => i * 7 + seed);
  return new Uint8Array(Buffer.alloc(length, period));
}

/** `toEqual` is slow on long values. */
export function same(a, b) {
  return a instanceof Uint8Array && b instanceof Uint8Array ? Buffer.compare(a, b) === 0 : a === b;
}

/** From 0 up to `limit`, and the same in every run. */
export function seededRandom(state = 1) {
  return (limit) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

export const range = (length) => Array.from({ length }, (_, i) => i);
