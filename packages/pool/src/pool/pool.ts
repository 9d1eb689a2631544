import { alignUp, checkAlign, checkInteger, checkOptions } from "../arguments.js";
import { zeroWords } from "../bytes/zero.js";
import type { Memory } from "../memory/api.js";
import { PAGE_SIZE } from "../pages/layout.js";
import { allocatorName } from "../pages/owner.js";
import { spaceOf } from "../pages/registry.js";
import { printAs } from "../print.js";
import { insides } from "../saving/registry.js";
import { accessFor, plainCode } from "../struct/access.js";
import type { Struct } from "../struct/api.js";
import type { Visit } from "../struct/codec.js";
import { checkStruct } from "../struct/struct.js";
import { checkDestructor } from "../view/callbacks.js";
import type { PoolOptions } from "./api.js";
import type { PoolCore } from "./core.js";
import { forEachView, gather } from "./records.js";
import type { Slots } from "./slots.js";
import { iterate } from "./walk.js";

/** A free block must hold its link. */
const MIN_BLOCK = 4;
const RAW_ALIGN = 8;

export function poolWith(
  Core: typeof PoolCore,
  memory: Memory,
  type: Struct | number,
  options: PoolOptions<never, never>,
): object {
  const space = spaceOf(memory);
  const struct = structOf(type);
  const size = struct?.size ?? checkInteger("A block's size", type, 1);
  checkOptions(options, ["name", "owner", "capacity", "align", "destroy"]);
  const label = options.name ?? struct?.name ?? `${size} bytes`;
  const name = allocatorName("pool", options, label);
  const { owner, capacity, align = struct?.align ?? RAW_ALIGN, destroy } = options;
  if (capacity !== undefined) checkInteger("capacity", capacity, 1);
  checkDestructor("destroy", destroy);
  const blockSize = alignUp(size || 1, Math.max(checkAlign(align, PAGE_SIZE), struct?.align ?? 1, MIN_BLOCK));

  const core: PoolCore = new Core(space, {
    name,
    owner,
    size,
    blockSize,
    capacity,
    hasViews: struct !== undefined,
    destroy: destroy && ((block) => destroy(view(block) as never, block as never)),
  });
  const { slots } = core;
  const members = struct ? structMembers(core, struct) : rawMembers(slots);
  const view = "view" in members ? members.view : (block: number): Uint8Array => memory.bytes(block, size);

  const dispose = (): void => core.dispose();
  const pool = {
    memory,
    blockSize,
    ...members,
    allocUnsafe: struct?.owning ? (): never => refuseUnsafe(struct) : (): number => slots.take() || refuse(slots),
    free: DEBUG ? (handle: number): void => core.free(handle) : freeWith(slots, core),
    has: (handle: number): boolean => core.has(handle),
    forEach: (visit: (block: number) => void): void => core.forEach(visit),
    [Symbol.iterator]: (): Iterator<number> => iterate(core.walk()),
    clear: (): void => core.clear(),
    trim: (): void => core.trim(),
    weak: (handle: number): number => core.weak(handle),
    upgrade: (weak: number): number => core.upgrade(weak),
    stats: () => core.stats(),
    dispose,
    [Symbol.dispose]: dispose,
  };
  insides.set(pool, { core, struct, size, capacity });
  return core.publish(printAs(name, pool), label);
}

function structOf(type: unknown): Struct | undefined {
  if (typeof type === "number") return undefined;
  checkStruct(type, "a struct or a size in bytes");
  if (type.tail) throw new TypeError(`${type.name} has a tail, but a pool's blocks have one size. Use heap.of().`);
  return type;
}

function refuse(slots: Slots): never {
  throw slots.full();
}

function refuseUnsafe({ owning }: Struct): never {
  throw new TypeError(`${owning?.label} owns storage, so it cannot start from old bytes. Use alloc, not allocUnsafe.`);
}

function structMembers(core: PoolCore, struct: Struct) {
  const { slots } = core;
  const storage = slots.space.memory.storageFor(struct, { owner: slots.account.outer });
  const { view, allocWith, owned } = accessFor(slots.space, struct, { guard: slots.log, storage });
  const code = plainCode(slots.space, struct, storage);
  core.storage = storage;
  if (owned) core.freeWithBlocks(owned);
  return {
    view,
    ...allocWith(slots),
    forEachView: (visit: Visit): void => forEachView(core, code, visit),
    gather: (key: string, target: Uint8Array): number => gather(core, struct, key, target),
  };
}

function rawMembers(slots: Slots): { alloc: () => number; tryAlloc: () => number } {
  const { backing } = slots.space;
  const { blockSize } = slots;
  const tryAlloc = (): number => {
    const block = slots.take();
    if (block !== 0) zeroWords(backing.raw().i32, block, blockSize);
    return block;
  };
  return { alloc: () => tryAlloc() || refuse(slots), tryAlloc };
}

/** It closes over parameters, which unlike `const`s cost no check for use before assignment. */
function freeWith(slots: Slots, core: PoolCore): (handle: number) => void {
  return (handle) => {
    if (typeof handle !== "number" || !slots.give(handle, core.quickId)) core.free(handle);
  };
}
