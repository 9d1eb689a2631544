import { checkOptional, checkOptions, wrongType, wrongValue } from "@offheap/pool";
import type { AttachOptions, FetchOptions } from "./api.js";

export function checkTtl(name: string, ttl: unknown): number {
  if (typeof ttl === "number" && ttl > 0) return ttl;
  throw wrongValue(`${name}: ttl`, "a number of milliseconds above 0, or Infinity for none", ttl);
}

/** The `ttl` in the last argument of `set`. */
export function ttlIn(name: string, given: unknown, fallback: number): number {
  if (typeof given !== "object" || given === null) return given === undefined ? fallback : checkTtl(name, given);
  checkOptions(given, ["ttl"]);
  const { ttl = fallback } = given as FetchOptions;
  return checkTtl(name, ttl);
}

export function checkFetch(name: string, load: unknown, options: FetchOptions): void {
  if (typeof load !== "function")
    throw wrongType(`${name}: fetch's second argument`, "a function that loads the value", load);
  // A signal has no keys of its own, so it would pass for empty options.
  if (typeof options !== "object" || options === null || "aborted" in options) {
    throw wrongType(`${name}: fetch's third argument`, "options, such as { ttl, signal }", options);
  }
  checkOptions(options, ["ttl", "signal"]);
  const { ttl, signal } = options;
  if (ttl !== undefined) checkTtl(name, ttl);
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function")
    throw wrongType("signal", "an AbortSignal", signal);
}

export function checkCallbacks({ codec, onRemove }: AttachOptions<unknown>): void {
  checkOptional("onRemove", onRemove, "function");
  for (const member of codec === undefined ? [] : (["encode", "decode"] as const)) {
    if (typeof codec?.[member] !== "function") throw wrongType(`A codec's ${member}`, "a function", codec?.[member]);
  }
}
