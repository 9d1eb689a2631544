import { attachRefCounter, createSharedRefCounter } from "@offheap/refcount";
import { Job, sharedMemory } from "../../../pool/test/shared/support.js";

export * from "../../../pool/test/shared/support.js";

/** A counter, and a way to open it as other threads would. Each logs `[its name, stamp]` and then calls `onDestroy`. */
export function setup({ capacity = 8, memory = sharedMemory(), onDestroy = undefined } = {}) {
  const log = [];
  const destroyIn = (thread) => (view, handle) => {
    log.push([thread, view.stamp]);
    onDestroy?.(view, handle);
  };
  const counter = createSharedRefCounter(memory, Job, { capacity, destroy: destroyIn("creator") });
  const open = (thread = "other") =>
    attachRefCounter(structuredClone(counter.share()), Job, { destroy: destroyIn(thread) });
  return { memory, counter, open, log };
}
