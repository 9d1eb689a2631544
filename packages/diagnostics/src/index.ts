export type { Problem } from "@offheap/pool/debug";
export { freeCount, freeList } from "./free-list.js";
export { DIAGNOSTICS } from "./gate.js";
export { verify } from "./verify.js";
