import { outOfMemory } from "../pages/out-of-memory.js";
import { type Access, accessFor } from "../struct/access.js";
import type { Alloc } from "../struct/alloc.js";
import type { BlockSource, Struct } from "../struct/api.js";
import type { OwnedParts } from "../struct/storage-api.js";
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

/** It puts what frees the struct's fields in `ownedByType`. */
export function structMembers(
  core: HeapCore,
  struct: Struct,
  ownedByType: (OwnedParts | undefined)[],
): { view: Access["view"]; alloc: Alloc; tryAlloc: Alloc } {
  checkStruct(struct);
  const { log } = core;
  const type = core.typeFor(struct);
  core.storage ??= core.space.memory.storageFor(struct, { owner: core.account.outer });
  const { view, allocWith, owned } = accessFor(core.space, struct, {
    guard: log,
    storage: core.storage,
    stampOf(handle) {
      if (core.typeOf(handle) !== type) throw core.badHandle(handle);
      return log.stamp;
    },
  });
  ownedByType[type] = owned;
  return { view, ...allocWith(new TypedBlocks(core, type)) };
}
