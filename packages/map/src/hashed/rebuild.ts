import type { Memory, SavableHeap, SnapshotReader } from "@offheap/pool";
import type { KeyEncoder } from "../keys/codec.js";
import { KEY, SHAPE, wordsOf } from "../keys/entry.js";
import type { Table } from "./table.js";

/** The slots of this many entries are read together, so that their trips to main memory overlap. */
const BATCH = 64;

/** Puts every block of the heap in an empty table, under this map's own hash. */
export function rebuild(
  memory: Memory,
  table: Table,
  keys: KeyEncoder,
  heap: SavableHeap,
  reader: SnapshotReader,
): void {
  const { i32 } = memory.raw();
  const hashes = new Int32Array(BATCH);
  const entries = new Int32Array(BATCH);
  /** Stored so that the optimiser keeps the reads. */
  const touched = new Int32Array(BATCH);
  let count = 0;

  function flush(): void {
    for (let index = 0; index < count; index++) touched[index] = table.touch(i32, hashes[index]);
    for (let index = 0; index < count; index++) {
      const hash = hashes[index];
      table.fill(i32, table.reserve(hash, table.locate(i32, hash, 0)), hash, entries[index]);
    }
    count = 0;
  }

  heap.forEachBlock((block, bytes) => {
    const at = block >>> 2;
    if (bytes < 4 * KEY || 4 * wordsOf(i32[at + SHAPE]) !== bytes) reader.check(false);
    hashes[count] = keys.rehash(i32, at);
    entries[count++] = at;
    if (count === BATCH) flush();
  });
  flush();
}
