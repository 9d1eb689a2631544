import { showAddress } from "@offheap/pool";
import { addChecks } from "@offheap/pool/debug";
import { IDLE, MARKING } from "../heap/colours.js";
import type { ObjectHeap } from "../heap/heap.js";
import { Flags } from "../heap/side-tables.js";
import type { Marking } from "../phases/mark.js";
import type { Roots } from "../roots/roots.js";

/** Lets `verify` check the colour invariant and the counts, and shows the objects to `inspect` and the heap map. */
export function registerChecks(heap: ObjectHeap, roots: Roots, marking: Marking): void {
  const { blocks } = heap;
  addChecks(blocks.owner, {
    forEachBlock: (visit) => blocks.forEachObject((handle) => visit(handle, blocks.sizeOf(handle))),
    verify(report) {
      const sliced = new Flags(heap.memory);
      for (let index = 0; index < marking.sliced.length; index += 2) sliced.set(marking.sliced.at(index), true);
      let live = 0;
      let liveBytes = 0;

      blocks.forEachObject((handle) => {
        live++;
        liveBytes += blocks.sizeOf(handle);
        const marked = blocks.isMarked(handle);
        if (marked && heap.phase === IDLE) report(handle, "is marked, with no cycle under way");
        if (heap.isDoomed(handle)) {
          if (roots.retained.has(handle)) report(handle, "is retained, but was found unreachable");
          return;
        }
        // An object's marker runs in the middle of its scan.
        const scanned = !heap.greys.has(handle) && !sliced.has(handle) && !heap.calling;
        // The storage does not say whose fields it has still to trace.
        const mayWait = blocks.storage?.isBehind && blocks.binOf(handle).type.owned !== undefined;
        const black = marked && heap.phase === MARKING && scanned && !mayWait;
        blocks.forEachSlot(handle, (child) => {
          if (child === 0) return;
          if (!heap.isAlive(child)) report(handle, `refers to ${showAddress(child)}, which is not a live object`);
          else if (black && !blocks.isMarked(child)) {
            const cause = "Look for a store that went past its view, and so past the barrier";
            report(
              handle,
              `breaks the colour invariant: it is black, and refers to white ${showAddress(child)}. ${cause}`,
            );
          }
        });
      });

      const usage = blocks.usage();
      if (usage.live !== live || usage.liveBytes !== liveBytes) {
        report(0, `counts ${usage.live} objects in ${usage.liveBytes} bytes, but has ${live} in ${liveBytes}`);
      }
      for (const handle of roots.scoped) {
        if (handle !== 0 && !blocks.isLive(handle)) report(handle, "is in an open scope, but has been freed");
      }
    },
  });
}
