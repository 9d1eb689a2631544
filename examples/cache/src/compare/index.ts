export { cityRecords, recordsOf } from "../records.js";
export { hitRate, type Policy, sizesFor, traceOf } from "../trace/replay.js";
export type { ContenderName } from "./contenders.js";
export { measure } from "./measure.js";
export { keyOf } from "./workload.js";
