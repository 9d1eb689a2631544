import { checkInteger, createErrorChain, isBytes, OffheapError, wrongType } from "@offheap/pool";
import type { Holder } from "./api.js";

export function checkValue(name: string, value: number): void {
  if (typeof value !== "number" || value >>> 0 !== value) checkInteger(`${name}: a value`, value, 0, 0xffffffff);
}

export function checkHolder(holds: Holder<never> | undefined): Holder<number> | undefined {
  if (
    holds === undefined ||
    [holds?.retain, holds?.release, holds?.stats].every((member) => typeof member === "function")
  ) {
    return holds as Holder<number> | undefined;
  }
  throw wrongType("holds", "a counter or a collector itself, not what its of() gives", holds);
}

/** Calls `store`. If the Memory is full, it does so again once the holder has collected its garbage. */
export function storeHeld<K>(
  holds: Holder<number>,
  key: K,
  value: number,
  store: (key: K, value: number) => void,
): void {
  try {
    store(key, value);
  } catch (error) {
    if ((error as OffheapError).code !== "ERR_OUT_OF_MEMORY") throw error;
    // The key may be an array on a block that is about to be collected.
    const ownKey = isBytes(key) ? (Uint8Array.from(key) as K) : key;
    holds.retain(value);
    try {
      collect(holds, error);
      store(ownKey, value);
    } finally {
      holds.release(value);
    }
  }
}

function collect(holds: Holder<number>, full: unknown): void {
  try {
    if (holds.collect) holds.collect();
    else holds.collectCycles?.();
  } catch (error) {
    // Nothing can be collected inside a destructor.
    throw (error as OffheapError).code === "ERR_SCOPE" ? full : error;
  }
}

/**
 * Calls `empty`, and then releases the `size` values that the map had. A release can run a destructor, which may call
 * the map, so every kind of removal releases last.
 */
export function releaseAll(
  holds: Holder<number> | undefined,
  size: number,
  values: () => Iterable<number>,
  empty: () => void,
): void {
  // A holder that was disposed first has freed them all.
  if (holds === undefined || size === 0 || holds.stats().live === 0) {
    empty();
    return;
  }
  const held = new Uint32Array(size);
  let count = 0;
  for (const value of values()) held[count++] = value;
  empty();
  const errors = createErrorChain();
  errors.tryEach(held, (value) => holds.release(value));
  errors.throwIfAny();
}

export function checkSavable(name: string, holds: Holder<number> | undefined): void {
  if (holds === undefined) return;
  throw new OffheapError(
    "ERR_SNAPSHOT",
    `${name} holds the objects of a counter or a collector, which cannot be saved. Use a pool.`,
  );
}
