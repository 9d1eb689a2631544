import type { Collector } from "../api.js";
import type { ObjectHeap } from "../heap/heap.js";
import type { Roots } from "./roots.js";

/** The collector's weak references. They clear once marking has ended, before any finalizer runs. */
export function weakMembers(heap: ObjectHeap, roots: Roots): Pick<Collector, "weak" | "upgrade"> {
  const { memory, blocks } = heap;
  return {
    weak(handle) {
      if (handle === 0) return 0;
      heap.checkReadable(handle);
      if (heap.ending || heap.isDoomed(handle)) return 0;
      heap.withWeak.set(handle, true);
      return memory.weak(handle) as never;
    },
    upgrade(weak) {
      const handle = memory.upgrade(weak);
      if (handle === 0) return 0;
      if (!blocks.isLive(handle)) throw heap.refusal(handle);
      if (heap.ending || heap.isDoomed(handle)) return 0;
      // The open scopes are the program's, not those of a marker or a finalizer that interrupts it.
      if (roots.depth > 0 && !heap.calling) roots.protect(handle);
      return handle as never;
    },
  };
}
