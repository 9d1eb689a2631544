// What the map tells the debugging tools. None of it reaches the release build.

import type { Handle, Heap } from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";
import type { OffheapMap } from "../api.js";
import { decodeKey, type KeyEncoder } from "../keys/codec.js";
import { HASH, SHAPE, wordsOf } from "../keys/entry.js";
import type { Table } from "./table.js";

/** Puts what these methods allocate and free down to their caller's line. */
export function traceMethods(prototype: OffheapMap<number>): void {
  traceMembers(prototype, ["set", "delete", "deleteEntry", "clear", "dispose"]);
  // One function for both, or the caller of `dispose` would be the map itself.
  prototype[Symbol.dispose] = prototype.dispose;
}

/** Checks that the table lists as many live blocks as it counts, each where a search for its key ends. */
export function checkEntries(
  table: Table,
  heap: Heap,
  keys: KeyEncoder,
  report: (address: number, what: string) => void,
): void {
  const { memory } = heap;
  const { i32 } = memory.raw();
  const slots: number[] = [];
  let listed = 0;
  let strays = 0;

  /** `end` is the hash after the last of the segment that lists it. */
  function faultOf(at: number, hash: number, end: number): string | undefined {
    if (wordsOf(i32[at + SHAPE]) * 4 !== heap.sizeOf((at * 4) as Handle<"bytes">)) return "length";
    if (keys.encode(decodeKey(i32, at))[HASH] !== i32[at + HASH]) return "key or hash";
    // In its own segment a search for it is sure to end, even with no slot left empty.
    const found = hash === i32[at + HASH] && hash >>> 0 < end && i32[table.locate(i32, hash, at) + 1] === at;
    return found ? undefined : "place in the index";
  }

  for (let cursor = 0; cursor < 2 ** 32; ) {
    cursor = table.collect(cursor, slots, false);
    const seen = new Set<number>();
    for (let i = 0; i < slots.length; i += 2) {
      const at = slots[i + 1];
      if (seen.has(at) || !heap.has((at * 4) as Handle<"bytes">)) {
        strays++;
        continue;
      }
      seen.add(at);
      const fault = faultOf(at, slots[i], cursor);
      if (fault !== undefined) report(at * 4, `is an entry whose ${fault} was overwritten`);
    }
    listed += seen.size;
  }

  const { live } = heap.stats();
  if (strays > 0) report(0, `has an index that was overwritten: ${strays} slots lead to no entry of their own`);
  if (listed !== table.size) {
    report(0, `counts ${table.size} entries, but holds ${live} and its index lists ${listed}`);
  }
}
