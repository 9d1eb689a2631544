import { allocatorName, checkMemory, checkOptions, type Memory, type Weak } from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";
import type { Rc, RefCounter } from "./api.js";
import { Counts } from "./counts.js";
import { collectCycles } from "./cycles.js";
import { enrol } from "./debug.js";
import { META, WEAK } from "./header.js";
import { hold } from "./hold.js";
import { quickCounts } from "./quick.js";
import { allocRaw, realloc, sizeOf } from "./raw.js";
import { structAllocator } from "./structs.js";

function weak(counts: Counts, handle: number): number {
  const { i32 } = counts.memory.raw();
  if (handle === 0 || i32[counts.countAt(handle)] === 0) return 0;
  i32[(handle >>> 2) + META] |= WEAK;
  return counts.memory.weak(handle);
}

/** Blocks that are freed with their last reference. */
export function createRefCounter(memory: Memory, options: { name?: string } = {}): RefCounter {
  checkMemory(memory);
  checkOptions(options, ["name"]);
  const counts = new Counts(memory, allocatorName("counter", options));
  const quick = quickCounts(counts);
  const dispose = (): void => counts.dispose();

  const counter: RefCounter = {
    memory,
    of: (struct, structOptions) => structAllocator(counts, quick, struct, structOptions) as never,
    alloc: (bytes) => allocRaw(counts, bytes, "alloc") as Rc<"bytes">,
    tryAlloc: (bytes) => allocRaw(counts, bytes, "tryAlloc") as Rc<"bytes">,
    realloc: (handle, bytes) => realloc(counts, handle, bytes) as Rc<"bytes">,
    sizeOf: (handle) => sizeOf(counts, handle),
    retain: quick.retain as RefCounter["retain"],
    release: quick.release,
    count: (handle) => (handle === 0 ? 0 : memory.raw().i32[counts.countAt(handle)]),
    hold(handle) {
      if (handle !== 0) counts.countAt(handle);
      return hold(handle, quick.release);
    },
    weak: (handle) => weak(counts, handle) as Weak<never>,
    upgrade(reference) {
      const handle = memory.upgrade(reference);
      counts.retain(handle);
      return handle as Rc<never>;
    },
    collectCycles: () => collectCycles(counts),
    stats: () => counts.stats(),
    dispose,
    [Symbol.dispose]: dispose,
  };

  if (DEBUG) {
    enrol(counts);
    traceMembers(counter, ["alloc", "tryAlloc", "realloc", "release", "collectCycles", "dispose", Symbol.dispose]);
  }
  return counter;
}
