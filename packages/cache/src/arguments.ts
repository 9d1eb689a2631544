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
  checkOptions(options, ["ttl", "signal"]);
  const { ttl, signal } = options;
  if (ttl !== undefined) checkTtl(name, ttl);
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function")
    throw wrongType("signal", "an AbortSignal", signal);
}

export function checkCallbacks({ codec, onRemove }: AttachOptions<unknown>): void {
  checkOptional("onRemove", onRemove, "function");
  if (codec !== undefined && (typeof codec?.encode !== "function" || typeof codec.decode !== "function")) {
    throw wrongType("codec", "an object with encode() and decode()", codec);
  }
}
