import { checkInteger, createErrorChain, wrongType } from "@offheap/pool";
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
  throw wrongType("holds", "a counter or a collector", holds);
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
