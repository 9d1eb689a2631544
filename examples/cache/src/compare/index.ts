export type { ContenderName } from "./contenders.js";
export { measure } from "./measure.js";
export { cityRecords } from "./records.js";
