import { wrongValue } from "@offheap/pool";

/** Engines limit the arguments of one call. */
const DECODE_UNITS = 4096;

/** Refuses what neither an `i64` nor a `u64` can hold. */
export function checkBigInt(name: string, key: unknown): bigint {
  if (typeof key === "bigint" && (BigInt.asIntN(64, key) === key || BigInt.asUintN(64, key) === key)) return key;
  throw wrongValue(`${name}: a key`, "a bigint from -(2^63) to 2^64 - 1", key, "bigint");
}

/** TextDecoder would not do: it replaces lone surrogates, and its "latin1" is Windows-1252. */
export function decodeString(units: Uint8Array | Uint16Array): string {
  if (units.length <= DECODE_UNITS) return Reflect.apply(String.fromCharCode, undefined, units);
  let text = "";
  for (let done = 0; done < units.length; done += DECODE_UNITS)
    text += decodeString(units.subarray(done, done + DECODE_UNITS));
  return text;
}
