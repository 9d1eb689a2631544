import type { Arena } from "../arena/arena.js";
import { accessOf } from "../views/view.js";

/** An input that nests deeper than this is not searched. */
const MAX_SEARCHED = 16;

/** It is false only where `input` is plain data that a store into `arena` cannot change. */
export function mayReach(arena: Arena, input: unknown, depth = 0): boolean {
  if (typeof input !== "object" || input === null) return false;
  const access = accessOf(input);
  if (access !== undefined) return access.arenaOf(input) === arena;
  if (ArrayBuffer.isView(input)) return input.buffer === arena.raw().buffer;
  if (depth === MAX_SEARCHED) return true;
  if (Array.isArray(input)) {
    for (let index = 0; index < input.length; index++) if (mayReach(arena, input[index], depth + 1)) return true;
    return false;
  }
  if (Object.getPrototypeOf(input) !== Object.prototype || Symbol.iterator in input) return true;
  for (const key in input) if (mayReach(arena, input[key as never], depth + 1)) return true;
  return false;
}

/** Taking pages may grow a wrapped memory, which empties the typed arrays on it. So this copies such an array. */
export function safeFromGrowth<T>(arena: Arena, input: T): T {
  const atRisk = !arena.memory.fixed && ArrayBuffer.isView(input) && input.buffer === arena.raw().buffer;
  return atRisk && Symbol.iterator in input ? (Uint8Array.prototype.slice.call(input) as T) : input;
}
