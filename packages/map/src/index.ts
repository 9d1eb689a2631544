export type { MapEntry, MapKey, OffheapMap } from "./api.js";
export { createMap } from "./map.js";
