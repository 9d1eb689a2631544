export type { Problem } from "@offheap/pool/debug";
export { DIAGNOSTICS } from "./build-flag.js";
export { freeCount, freeList } from "./free-list.js";
export type { AllocatorUsage } from "./heap-map/census.js";
export { renderHeapMap } from "./heap-map/render.js";
export { inspect } from "./inspect.js";
export { verify } from "./verify.js";
