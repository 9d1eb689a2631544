import { wrongType } from "@offheap/pool";
import type { Collector } from "../api.js";
import type { ObjectHeap } from "../heap/heap.js";
import type { Callback } from "../heap/object-type.js";
import type { Marking } from "./mark.js";

/** The collector's members for the markers and finalizers of single objects. */
export function callbackMembers(
  heap: ObjectHeap,
  marking: Marking,
): Pick<Collector, "mark" | "setMarker" | "setFinalizer"> {
  /** Returns whether the object now has one. */
  function set(callbacks: Map<number, Callback>, what: string, handle: number, callback: unknown): boolean {
    if (callback !== null && typeof callback !== "function") throw wrongType(what, "a function or null", callback);
    heap.checkAlive(handle);
    if (callback === null) callbacks.delete(handle);
    else callbacks.set(handle, callback as Callback);
    return callback !== null;
  }

  return {
    mark: (value) => marking.mark(value),
    setMarker(handle, marker) {
      if (marker !== null) heap.checkNotMarking("set a marker");
      if (set(heap.ownMarkers, "A marker", handle, marker)) marking.addMarker(handle);
    },
    setFinalizer(handle, finalizer) {
      heap.checkOpen();
      if (heap.ending) throw heap.misuse("it is being disposed, and takes no more finalizers");
      const hasOwn = set(heap.ownFinalizers, "A finalizer", handle, finalizer);
      heap.withFinalizer.set(handle, hasOwn || heap.blocks.binOf(handle).type.finalize !== undefined);
    },
  };
}
