export type { Collector, CollectorStats, Gc, Root } from "./api.js";
export { createCollector } from "./collector.js";
