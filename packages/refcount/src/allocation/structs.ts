import { type BlockSource, checkDestructor, checkOptions, type FreeLog, type Struct } from "@offheap/pool";
import { noteAlloc, traced, traceMembers } from "@offheap/pool/debug";
import type { HandleSet } from "../blocks/address-sets.js";
import { BlockType } from "../blocks/block-type.js";
import type { Blocks } from "../blocks/blocks.js";
import { HEADER_BYTES, META, TYPE_SHIFT } from "../blocks/header.js";
import type { Slab } from "../blocks/slab.js";
import type { QuickCounts } from "../counting/quick.js";
import { collectAndRetry } from "../destruction/cycles.js";
import type { Destroyer } from "../destruction/destroyer.js";

/** A counter's blocks of one type. */
class CountedBlocks implements BlockSource {
  private readonly destroyer: Destroyer;
  private readonly blocks: Blocks;
  private readonly slab: Slab | undefined;
  private readonly meta: number;
  private readonly name: string;
  /** The counter leaves a struct's padding as it is, so that the sanitizer's guard can start in it. */
  readonly blockSize: number | undefined;

  constructor(destroyer: Destroyer, struct: Struct, slab: Slab | undefined, meta: number) {
    this.destroyer = destroyer;
    this.blocks = destroyer.blocks;
    this.slab = slab;
    this.meta = meta;
    this.name = struct.name;
    this.blockSize = slab && struct.size;
  }

  take(bytes: number): number {
    return this.slab?.reuse(this.meta) || this.takeFresh(bytes);
  }

  commit(handle: number, bytes: number): void {
    this.blocks.begin(handle);
    if (DEBUG) noteAlloc(this.blocks.memory, handle, bytes, this.name);
  }

  undo(handle: number): void {
    if (this.blocks.isLive(handle)) this.blocks.end(handle);
    this.blocks.giveBack(this.slab, handle);
  }

  makeRoom(handles: readonly number[], retry: () => number): number {
    return collectAndRetry(this.destroyer, handles, retry);
  }

  full(bytes: number): Error {
    return this.blocks.full(bytes);
  }

  private takeFresh(bytes: number): number {
    const { blocks, slab, meta } = this;
    if (slab === undefined)
      return blocks.addHeader(blocks.heap.tryAlloc(Math.min(HEADER_BYTES + bytes, 2 ** 32)), meta);
    const handle = blocks.addHeader(slab.pool.tryAlloc(), meta);
    if (!DEBUG) slab.refill(blocks.cover);
    return handle;
  }
}

function checkIs(blocks: Blocks, struct: Struct, handle: number): void {
  blocks.countAt(handle);
  const found = blocks.typeOf(handle).struct;
  if (found !== struct) throw blocks.badHandle(handle, false, found?.name ?? "bytes");
}

/** It closes over parameters, which unlike `const`s cost no check for use before assignment. */
function stamperFor(blocks: Blocks, log: FreeLog, handles: HandleSet, i32: Int32Array, struct: Struct, type: number) {
  return (handle: number): number => {
    if (!handles.has(handle) || i32[(handle >>> 2) + META] >>> TYPE_SHIFT !== type) checkIs(blocks, struct, handle);
    return log.stamp;
  };
}

/** The counter's `Allocator` for one struct. */
export function structAllocator(
  destroyer: Destroyer,
  quick: QuickCounts,
  struct: Struct,
  options: { destroy?: (view: never, handle: never) => void } = {},
): object {
  const { blocks } = destroyer;
  const { memory, log, handles, types } = blocks;
  blocks.checkOpen();
  checkOptions(options, ["destroy"]);
  const { destroy } = options;
  checkDestructor("destroy", destroy);
  blocks.storage ??= memory.storageFor(struct, {
    owner: blocks.owner,
    makeRoom: (held, retry) => collectAndRetry(destroyer, held, retry),
  });
  const { view, allocWith, owned } = memory.of(struct, {
    guard: log,
    storage: blocks.storage,
    stampOf: stamperFor(blocks, log, handles, memory.raw().i32, struct, types.length),
    retain: quick.retain,
    release: DEBUG ? traced(quick.release) : quick.release,
  });

  // An empty struct gets a byte, so that its handle is inside its own block.
  const slab = struct.tail ? undefined : blocks.slabFor(HEADER_BYTES + (struct.size || 1));
  const destructor = destroy && ((handle: number): void => destroy(view(handle) as never, handle as never));
  const meta = blocks.addType(new BlockType(struct, slab, destructor, owned));
  const allocator = { memory, view, ...allocWith(new CountedBlocks(destroyer, struct, slab, meta)) };
  if (DEBUG) traceMembers(allocator, ["alloc", "tryAlloc"]);
  return allocator;
}
