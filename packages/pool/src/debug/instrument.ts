import type { EntryPoint } from "./api.js";
import { traceMembers } from "./watch.js";

type Alloc = (first?: unknown, second?: unknown) => number;

const ALLOCATING = ["alloc", "tryAlloc", "allocUnsafe"];

/**
 * Makes an allocator's public functions call `allocated` with each new block. With `outermost`, those that allocate
 * or free also become the points where a caller's line is taken.
 */
export function instrument<T extends object>(allocator: T, outermost: boolean, allocated: (block: number) => void): T {
  const members = allocator as Record<PropertyKey, EntryPoint | undefined>;
  for (const key of ALLOCATING) {
    const alloc = members[key] as Alloc | undefined;
    if (alloc !== undefined) members[key] = reporting(alloc, allocated);
  }
  const entries = [...ALLOCATING, "realloc", "free", "clear", "dispose", Symbol.dispose];
  if (outermost)
    traceMembers(
      members,
      entries.filter((key) => key in members),
    );
  return allocator;
}

function reporting(alloc: Alloc, allocated: (block: number) => void): Alloc {
  return (first, second) => {
    const block = alloc(first, second);
    if (block !== 0) allocated(block);
    return block;
  };
}
