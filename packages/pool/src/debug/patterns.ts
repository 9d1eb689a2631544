import { showAddress } from "../errors.js";
import type { Space } from "../pages/space.js";
import type { Problem } from "./api.js";

/** What the sanitizer fills a freed block with. */
export const POISON = 0xdd;
/** What it writes after a block's end. */
export const GUARD = 0xfd;
export const GUARD_BYTES = 16;

function firstOtherThan(space: Space, byte: number, start: number, bytes: number): number {
  const { u8 } = space.backing.raw();
  for (let at = start; at < start + bytes; at++) if (u8[at] !== byte) return at;
  return 0;
}

function problem(space: Space, name: string, what: string, block: number, size: number, at: number): Problem {
  const headline = `${name}: ${what}, at byte ${at - block} of the ${size}-byte block ${showAddress(block)}`;
  const history = space.watcher?.history(block, block + (size || 1)) ?? "";
  return { allocator: name, address: block, message: headline + history };
}

/** The write that has changed a block's guard, if any has. */
export function overflowOf(
  space: Space,
  name: string,
  block: number,
  size: number,
  guard: number,
): Problem | undefined {
  const at = firstOtherThan(space, GUARD, block + size, guard);
  return at === 0 ? undefined : problem(space, name, "write past the end", block, size, at);
}

/** The write that has changed a freed block's poison, if any has. */
export function lateWriteTo(space: Space, name: string, block: number, size: number): Problem | undefined {
  const at = firstOtherThan(space, POISON, block, size);
  return at === 0 ? undefined : problem(space, name, "write after free", block, size, at);
}
