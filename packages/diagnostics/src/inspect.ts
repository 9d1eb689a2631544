import type { Memory } from "@offheap/pool";
import { notCompiled } from "./gate.js";
import { type AllocatorUsage, takeCensus } from "./heap-map/census.js";

/** Use and fragmentation of each outermost allocator, oldest first. It prints well in `console.table`. */
export const inspect: (memory: Memory) => AllocatorUsage[] = DEBUG
  ? (memory) => takeCensus(memory).rows
  : /* @__PURE__ */ notCompiled("inspect");
