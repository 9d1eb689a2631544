import { alignUp, checkAlign, checkInteger, checkOptional, checkOptions } from "../arguments.js";
import { DebugPoolCore } from "../debug/pool.js";
import type { Memory } from "../memory/api.js";
import { zeroWords } from "../memory/bytes.js";
import { PAGE_SIZE } from "../memory/layout.js";
import { allocatorName, spaceOf } from "../memory/space.js";
import { type Access, accessFor } from "../struct/access.js";
import type { Struct } from "../struct/api.js";
import { checkStruct } from "../struct/struct.js";
import type { Pool, PoolOptions, RawPool, RawPoolOptions, StructPoolOptions } from "./api.js";
import { PoolCore } from "./core.js";
import type { Slots } from "./slots.js";

/** A free block must hold its link. */
const MIN_BLOCK = 4;
const RAW_ALIGN = 8;

/** A pool of one struct, with O(1) `alloc` and `free`. */
export function createPool<S extends Struct>(memory: Memory, struct: S, options?: StructPoolOptions<S>): Pool<S>;
/** A pool of raw blocks of `bytes` bytes. */
export function createPool(memory: Memory, bytes: number, options?: RawPoolOptions): RawPool;
export function createPool(memory: Memory, type: Struct | number, options: PoolOptions<never, never> = {}): object {
  const space = spaceOf(memory);
  const struct = structOf(type);
  const size = struct?.size ?? checkInteger("A block's size", type, 1);
  checkOptions(options, ["name", "owner", "capacity", "align", "destroy"]);
  const label = options.name ?? struct?.name ?? `${size} bytes`;
  const name = allocatorName("pool", options, label);
  const { owner, capacity, align = struct?.align ?? RAW_ALIGN, destroy } = options;
  if (capacity !== undefined) checkInteger("capacity", capacity, 1);
  checkOptional("destroy", destroy, "function");
  const blockSize = alignUp(size || 1, Math.max(checkAlign(align, PAGE_SIZE), struct?.align ?? 1, MIN_BLOCK));

  const access =
    struct && accessFor(space, struct, DEBUG ? { checkLive: (block) => (core as DebugPoolCore).checkLive(block) } : {});
  const view = access?.view ?? ((block: number): Uint8Array => memory.bytes(block, size));
  const core: PoolCore = new (DEBUG ? DebugPoolCore : PoolCore)(space, {
    name,
    owner,
    size,
    blockSize,
    capacity,
    destroy: destroy && ((block) => destroy(view(block) as never, block as never)),
  });
  const { slots } = core;

  const zero = (block: number): void => zeroWords(space.backing.raw().i32, block, blockSize);
  let init: Access["init"] = access?.init ?? zero;
  if (access && blockSize > size) {
    init = (block, values) => {
      zero(block);
      access.init(block, values);
    };
  }

  const refuse = (): never => {
    throw core.full();
  };
  const dispose = (): void => core.dispose();
  const pool = {
    memory,
    blockSize,
    ...(access && { view }),
    alloc: capturing(access, allocWith(slots, init, refuse)),
    tryAlloc: capturing(
      access,
      allocWith(slots, init, () => 0),
    ),
    allocUnsafe: (): number => slots.take() || refuse(),
    free: DEBUG ? (handle: number): void => core.free(handle) : freeWith(slots, core),
    has: (handle: number): boolean => core.has(handle),
    forEach: (visit: (block: number) => void): void => core.forEach(visit),
    [Symbol.iterator]: (): Iterator<number> => core.walk(),
    clear: (): void => core.clear(),
    trim: (): void => core.trim(),
    weak: (handle: number): number => core.weak(handle),
    upgrade: (weak: number): number => core.upgrade(weak),
    stats: () => core.stats(),
    dispose,
    [Symbol.dispose]: dispose,
  };
  return DEBUG ? (core as DebugPoolCore).instrument(pool, label) : pool;
}

function structOf(type: unknown): Struct | undefined {
  if (typeof type === "number") return undefined;
  checkStruct(type, "a struct or a size in bytes");
  if (type.tail) throw new TypeError(`${type.name} has a tail, but a pool's blocks have one size. Use heap.of().`);
  return type;
}

function capturing(access: Access | undefined, alloc: (values?: unknown) => number): typeof alloc {
  const capture = access?.mustCapture && access.capture;
  return capture ? (values) => alloc(capture(values)) : alloc;
}

// These close over parameters, which unlike `const`s cost no check for use before assignment.

function allocWith(slots: Slots, init: Access["init"], full: () => number): (values?: unknown) => number {
  return (values) => {
    const { cursor } = slots;
    const block = slots.take();
    if (block === 0) return full();
    try {
      init(block, values);
    } catch (error) {
      slots.undo(block, cursor);
      throw error;
    }
    return block;
  };
}

function freeWith(slots: Slots, core: PoolCore): (handle: number) => void {
  return (handle) => {
    if (typeof handle !== "number" || !slots.give(handle, core.quickId)) core.free(handle);
  };
}
