import { outOfMemory } from "../pages/out-of-memory.js";
import { type Access, accessFor } from "../struct/access.js";
import type { Alloc } from "../struct/alloc.js";
import type { BlockSource, Struct } from "../struct/api.js";
import { checkStruct } from "../struct/struct.js";
import { type HeapCore, MIN_ALIGN } from "./core.js";

/** Blocks of a heap, each marked with its struct's number. */
class TypedBlocks implements BlockSource {
  private readonly core: HeapCore;
  private readonly type: number;

  constructor(core: HeapCore, type: number) {
    this.core = core;
    this.type = type;
  }

  get mark(): number {
    return this.core.account.pages;
  }

  take(bytes: number): number {
    const block = this.core.take(bytes, MIN_ALIGN, false);
    if (block !== 0) this.core.setType(block, this.type);
    return block;
  }

  undo(block: number, pagesBefore: number): void {
    this.core.undo(block, pagesBefore);
  }

  full(bytes: number): Error {
    return outOfMemory(this.core.space, this.core.name, bytes);
  }
}

export function structMembers(core: HeapCore, struct: Struct): { view: Access["view"]; alloc: Alloc; tryAlloc: Alloc } {
  checkStruct(struct);
  const { log } = core;
  const type = core.typeFor(struct);
  const { view, allocWith } = accessFor(core.space, struct, {
    guard: log,
    stampOf(handle) {
      if (core.typeOf(handle) !== type) throw core.badHandle(handle);
      return log.stamp;
    },
  });
  return { view, ...allocWith(new TypedBlocks(core, type)) };
}
