export type { MapEntry, MapKey, MapStats, OffheapMap } from "./api.js";
export { createMap } from "./map.js";
