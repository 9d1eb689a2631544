import type { Memory } from "./api.js";

/** A table covers the first of these that is enough, or else the whole Memory. So growth copies 256 MiB's worth at most. */
const STEPS = [2 ** 22, 2 ** 25, 2 ** 28];

/**
 * A side table has an element for every `bytesEach` bytes of `memory`. Returns `table` if it covers `address`, and
 * otherwise a longer copy. Start from an empty one: V8 answers a large buffer with a full collection, even if it is
 * never touched.
 */
export function growSideTable<T extends Uint8Array | Uint16Array | Int32Array>(
  memory: Memory,
  table: T,
  bytesEach: number,
  address: number,
): T {
  if (address < table.length * bytesEach) return table;
  const covered = Math.min(STEPS.find((step) => address < step) ?? memory.maxBytes, memory.maxBytes);
  const grown = new (table.constructor as new (length: number) => T)(Math.ceil(covered / bytesEach));
  grown.set(table);
  return grown;
}
