export type { Rc, RefCounter, RefCounterStats } from "./api.js";
export type { Held, OwningArray, OwningCell, OwningContainers, OwningMap, RefcountHooks } from "./containers/api.js";
export { owning } from "./containers/owning.js";
export { createRefCounter } from "./counter.js";
export { autoRefcount } from "./marker.js";
export type { RefCounterToken, SharedRefCounter } from "./shared/api.js";
export { attachRefCounter, createSharedRefCounter } from "./shared/counter.js";
