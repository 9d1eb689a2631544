import type { Memory, SavableHeap, SnapshotReader } from "@offheap/pool";
import type { KeyEncoder } from "../keys/codec.js";
import { HASH, KEY, SHAPE, wordsOf } from "../keys/entry.js";
import type { Table } from "./table.js";

/** Puts every block of the heap in an empty table, under this map's own hash. */
export function rebuild(
  memory: Memory,
  table: Table,
  keys: KeyEncoder,
  heap: SavableHeap,
  reader: SnapshotReader,
): void {
  const { i32 } = memory.raw();
  /** The entries whose segments must split first, in a chain through their hashes. */
  let leftOver = 0;
  heap.forEachBlock((block, bytes) => {
    const at = block >>> 2;
    if (bytes < 4 * KEY || 4 * wordsOf(i32[at + SHAPE]) !== bytes) reader.check(false);
    if (table.pile(i32, keys.rehash(i32, at), at)) return;
    i32[at + HASH] = leftOver;
    leftOver = at;
  });
  table.arrange(i32);

  while (leftOver !== 0) {
    const at = leftOver;
    leftOver = i32[at + HASH];
    const hash = keys.rehash(i32, at);
    table.fill(i32, table.reserve(hash, table.locate(i32, hash, 0)), hash, at);
  }
}
