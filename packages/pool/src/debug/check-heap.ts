import type { HeapStats } from "../heap/api.js";
import type { Chunk } from "../heap/chunk.js";
import type { HeapCore } from "../heap/core.js";
import type { Report } from "./report.js";

/** Checks the invariants that stand above `Chunk`, and the heap's totals. */
export function checkChunks(heap: HeapCore, i32: Int32Array, totals: HeapStats, report: Report): void {
  const chunks = heap.chunks.filter((chunk) => chunk !== null);
  const available = new Set<Chunk>();
  for (const bin of new Set(chunks.map((chunk) => chunk.bin))) {
    for (let chunk = bin.available; chunk !== null && !available.has(chunk); chunk = chunk.next) available.add(chunk);
  }

  let live = 0;
  let liveBytes = 0;
  for (const chunk of chunks) {
    const start = chunk.addressOf(0);
    let marked = 0;
    for (let slot = 0; slot < chunk.capacity; slot++) {
      if (chunk.slack[slot] === 0) continue;
      marked++;
      liveBytes += chunk.sizeOf(slot);
    }
    live += marked;
    if (marked !== chunk.live) report(start, `starts a chunk that counts ${chunk.live} live blocks but has ${marked}`);
    if (available.has(chunk) !== chunk.live < chunk.capacity) report(start, "starts a chunk that is on the wrong list");
    checkList(chunk, i32, report);
  }
  if (live !== totals.live || liveBytes !== totals.liveBytes) {
    report(0, `counts ${totals.live} blocks of ${totals.liveBytes} bytes, but has ${live} of ${liveBytes}`);
  }
}

function checkList(chunk: Chunk, i32: Int32Array, report: Report): void {
  const seen = new Uint8Array(chunk.head === 0 ? 0 : chunk.touched);
  let listed = 0;
  let block = chunk.addressOf(0);
  for (let link = chunk.head; link !== 0; link = chunk.linkOf(i32, link - 1)) {
    const slot = link - 1;
    const fault =
      slot >>> 0 >= chunk.touched
        ? "is out of range"
        : chunk.slack[slot] !== 0
          ? "points at a live block"
          : seen[slot] === 1
            ? "makes the list loop"
            : undefined;
    if (fault !== undefined) {
      report(block, `is a free block that was overwritten: its link ${fault}`);
      return;
    }
    seen[slot] = 1;
    listed++;
    block = chunk.addressOf(slot);
  }
  const free = chunk.touched - chunk.live;
  if (listed !== free) report(block, `ends a free list of ${listed} blocks, where ${free} are free`);
}
