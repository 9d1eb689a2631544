import { allocatorName, checkMemory, checkOptions, type Memory, printAs, wrongValue } from "@offheap/pool";
import { checkHolder } from "../values.js";
import type { KeyType, SortedMap, SortedMultimap, SortedOptions } from "./api.js";
import { KEY_ORDERS } from "./key-types.js";
import { TreeMap, TreeMultimap } from "./maps.js";
import { Pairs } from "./pairs.js";

type Options = Partial<SortedOptions<KeyType>>;

function pairsIn(memory: Memory, options: Options, isMultimap: boolean): Pairs {
  checkMemory(memory);
  checkOptions(options, ["keyType", "name", "holds"]);
  const { keyType = "number" } = options;
  if (!Object.hasOwn(KEY_ORDERS, keyType))
    throw wrongValue("keyType", '"number", "bigint", "string" or "bytes"', keyType, "string");
  const name = allocatorName(isMultimap ? "sorted multimap" : "sorted map", options);
  return new Pairs(memory, name, KEY_ORDERS[keyType], isMultimap, checkHolder(options.holds));
}

/** A map in `memory` whose keys, all of one type, are kept in order. */
export function createSortedMap<K extends number = number, V extends number = number>(
  memory: Memory,
  options?: Partial<SortedOptions<"number", V>>,
): SortedMap<K, V>;
export function createSortedMap<K extends bigint = bigint, V extends number = number>(
  memory: Memory,
  options: SortedOptions<"bigint", V>,
): SortedMap<K, V>;
export function createSortedMap<K extends string = string, V extends number = number>(
  memory: Memory,
  options: SortedOptions<"string", V>,
): SortedMap<K, V>;
export function createSortedMap<K extends Uint8Array = Uint8Array, V extends number = number>(
  memory: Memory,
  options: SortedOptions<"bytes", V>,
): SortedMap<K, V>;
export function createSortedMap(memory: Memory, options: Options = {}): unknown {
  const pairs = pairsIn(memory, options, false);
  return printAs(pairs.name, new TreeMap(pairs));
}

/** A sorted map that can have many values for a key, as a secondary index does. */
export function createSortedMultimap<K extends number = number, V extends number = number>(
  memory: Memory,
  options?: Partial<SortedOptions<"number", V>>,
): SortedMultimap<K, V>;
export function createSortedMultimap<K extends bigint = bigint, V extends number = number>(
  memory: Memory,
  options: SortedOptions<"bigint", V>,
): SortedMultimap<K, V>;
export function createSortedMultimap<K extends string = string, V extends number = number>(
  memory: Memory,
  options: SortedOptions<"string", V>,
): SortedMultimap<K, V>;
export function createSortedMultimap<K extends Uint8Array = Uint8Array, V extends number = number>(
  memory: Memory,
  options: SortedOptions<"bytes", V>,
): SortedMultimap<K, V>;
export function createSortedMultimap(memory: Memory, options: Options = {}): unknown {
  const pairs = pairsIn(memory, options, true);
  return printAs(pairs.name, new TreeMultimap(pairs));
}
