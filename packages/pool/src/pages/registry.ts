import { wrongType } from "../arguments.js";
import type { Memory } from "../memory/api.js";
import type { Space } from "./space.js";

const spaces = new WeakMap<object, Space>();

export function bindSpace(memory: Memory, space: Space): void {
  space.memory = memory;
  spaces.set(memory, space);
}

/** Refuses what is not a Memory made by this copy of the package. */
export function checkMemory(memory: Memory): void {
  spaceOf(memory);
}

export function isMemory(value: object): value is Memory {
  return spaces.has(value);
}

export function spaceOf(memory: object): Space {
  const space = spaces.get(memory);
  if (space === undefined) throw wrongType("memory", "a Memory, made by this copy of @offheap/pool", memory);
  return space;
}
