export type { Held, Rc, RefCounter, RefCounterStats, RefcountHooks } from "./api.js";
export { createRefCounter } from "./counter.js";
export { autoRefcount } from "./marker.js";
export type { RefCounterToken, SharedRefCounter } from "./shared/api.js";
export { attachRefCounter, createSharedRefCounter } from "./shared/counter.js";
