export type { Holder, MapEntry, MapKey, MapOptions, MapStats, OffheapMap } from "./api.js";
export { createMap } from "./hashed/map.js";
export type { KeyRange, SortedMap, SortedMultimap, SortedOptions } from "./sorted/api.js";
export { createSortedMap, createSortedMultimap } from "./sorted/create.js";
