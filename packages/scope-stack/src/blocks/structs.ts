import {
  type BlockSource,
  checkDestructor,
  checkOptions,
  type OwnedParts,
  type Struct,
  type StructAccess,
} from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";
import { MIN_ALIGN } from "../scopes/bump.js";
import { type Action, DESTROY } from "../scopes/cleanups.js";
import { OwningBlocks } from "../scopes/owning-blocks.js";
import type { Scopes } from "../scopes/scopes.js";
import { noted } from "./bytes.js";

export function accessOf<S extends Struct>(scopes: Scopes, struct: S): StructAccess<S> {
  scopes.checkOpen();
  const align = Math.max(struct?.align, MIN_ALIGN);
  const storage = scopes.owning ? undefined : scopes.memory.storageFor(struct, { owner: scopes });
  if (storage) scopes.owning = new OwningBlocks(storage);
  return scopes.memory.of(struct, {
    guard: scopes,
    storage: scopes.owning?.storage,
    stampOf: stamperFor(scopes, struct?.size || 1, align),
  });
}

function stamperFor(scopes: Scopes, bytes: number, align: number): (handle: number) => number {
  return (handle) =>
    typeof handle === "number" && (handle & -align) >>> 0 === handle && scopes.isKnown(handle, bytes)
      ? scopes.stamp
      : scopes.stampOf(handle, bytes, align);
}

/** The top scope's bytes, for one struct. */
class StackBlocks implements BlockSource {
  readonly blockSize: number | undefined;
  protected readonly scopes: Scopes;
  private readonly name: string;
  private readonly align: number;
  private readonly destructor: Action | undefined;

  constructor(scopes: Scopes, { name, align, size, tail }: Struct, destructor: Action | undefined) {
    this.blockSize = tail ? undefined : size;
    this.scopes = scopes;
    this.name = name;
    this.align = Math.max(align, MIN_ALIGN);
    this.destructor = destructor;
  }

  get mark(): number {
    return this.scopes.bump.position();
  }

  take(bytes: number): number {
    if (this.destructor !== undefined) this.scopes.checkTakesCleanups();
    return this.scopes.take(bytes, this.align);
  }

  commit(block: number, bytes: number): void {
    if (this.destructor !== undefined) this.scopes.add(DESTROY, this.destructor, block);
    if (DEBUG) noted(this.scopes, block, bytes, this.name);
  }

  undo(block: number, position: number, bytes: number): void {
    this.scopes.undo(block, bytes, position);
  }

  full(bytes: number): Error {
    return this.scopes.bump.full(bytes);
  }
}

/** The same for a struct with a tail. */
class TailedBlocks extends StackBlocks {
  override take(bytes: number): number {
    const block = super.take(bytes);
    if (block !== 0) this.scopes.tailSizes.add(this.scopes.bump.positionOf(block), bytes);
    return block;
  }
}

/** The same for a struct that owns something, with a tail or without. */
class ListedBlocks extends TailedBlocks {
  private readonly type: number;

  constructor(scopes: Scopes, struct: Struct, destructor: Action | undefined, owned: OwnedParts) {
    super(scopes, struct, destructor);
    this.type = (scopes.owning as OwningBlocks).typeFor(struct, owned);
  }

  override commit(block: number, bytes: number): void {
    super.commit(block, bytes);
    this.scopes.addOwning(block, this.type);
  }
}

/** The stack's `Allocator` for one struct. */
export function structAllocator(
  scopes: Scopes,
  struct: Struct,
  options: { destroy?: (view: never, handle: never) => void } = {},
): object {
  const { view, allocWith, owned } = accessOf(scopes, struct);
  checkOptions(options, ["destroy"]);
  const { destroy } = options;
  checkDestructor("destroy", destroy);
  const destructor = destroy && ((block: number): void => destroy(view(block) as never, block as never));
  const blocks = owned
    ? new ListedBlocks(scopes, struct, destructor, owned)
    : new (struct.tail ? TailedBlocks : StackBlocks)(scopes, struct, destructor);
  const allocator = { memory: scopes.memory, ...allocWith(blocks), view };
  if (DEBUG) traceMembers(allocator, ["alloc", "tryAlloc"]);
  return allocator;
}
