import type { Memory, Struct } from "@offheap/pool";
import { addChecks, noteAlloc, traced } from "@offheap/pool/debug";
import type { Counts } from "./counts.js";
import { CANDIDATE, COUNT, GARBAGE, META, SUSPECT, TYPE_SHIFT } from "./header.js";
import type { Alloc } from "./structs.js";

/** Has `alloc` tell the tools of each block, with its caller's line. */
export function noting(memory: Memory, struct: Struct, alloc: Alloc): Alloc {
  return traced<Alloc>((values, tailLength) => {
    const handle = alloc(values, tailLength);
    if (handle !== 0) noteAlloc(memory, handle, struct.sizeWith(tailLength), struct.name);
    return handle;
  });
}

/** Lets `verify` check the headers, and that no block has more `ref` words holding it than its count. */
export function enrol(counts: Counts): void {
  addChecks(counts, {
    verify(report) {
      const { i32, u32 } = counts.memory.raw();
      const handles = counts.listAll().toArray();
      if (handles.length !== counts.live) report(0, `counts ${counts.live} blocks, but has ${handles.length}`);
      const held = new Uint32Array(handles.length);

      for (const handle of handles) {
        const meta = i32[(handle >>> 2) + META];
        const type = counts.types[meta >>> TYPE_SHIFT];
        if (type === undefined || meta & SUSPECT || (meta & CANDIDATE && counts.cards.listed[handle >>> 8] === 0)) {
          report(handle, "has a header that was overwritten");
          continue;
        }
        for (let index = type.refCount(u32, handle >>> 2) - 1; index >= 0; index--) {
          const child = type.child(u32, handle >>> 2, index);
          if (counts.handles.has(child)) held[indexOf(handles, child)]++;
          else if (child !== 0) report(handle, `refers to ${child}, which is not a live block`);
        }
      }
      handles.forEach((handle, index) => {
        const count = i32[(handle >>> 2) + COUNT];
        if (
          count >= Math.max(held[index], 1) ||
          (count === 0 && (counts.destroying || i32[(handle >>> 2) + META] & GARBAGE))
        )
          return;
        report(handle, `has a count of ${count}, and ${held[index]} ref fields hold it`);
      });
    },
  });
}

function indexOf(ascending: Uint32Array, handle: number): number {
  let low = 0;
  for (let high = ascending.length - 1; low < high; ) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < handle) low = middle + 1;
    else high = middle;
  }
  return low;
}
