import { alignUp, checkAlign, checkInteger, checkOptions } from "../arguments.js";
import { FixedBacking } from "../bytes/backing.js";
import type { Memory } from "../memory/api.js";
import { memoryOver } from "../memory/memory.js";
import { PAGE_SIZE, pagesFor } from "../pages/layout.js";
import { outOfMemory } from "../pages/out-of-memory.js";
import { allocatorName, type PageOwner } from "../pages/owner.js";
import { spaceOf } from "../pages/registry.js";
import { Space } from "../pages/space.js";
import { printAs } from "../print.js";
import { accessFor } from "../struct/access.js";
import type { Struct } from "../struct/api.js";
import { checkStruct } from "../struct/struct.js";
import type { PoolToken, SharedPool, SharedPoolOptions, SharedPoolStats } from "./api.js";
import { SharedBlocks } from "./blocks.js";
import { ATTACHMENTS, DISPOSED } from "./control.js";
import { checkToken, createToken, isShared, layoutOf } from "./token.js";

const MIN_ALIGN = 8;

function checkFixedStruct(struct: Struct): void {
  checkStruct(struct);
  if (struct.tail) throw new TypeError(`${struct.name} has a tail, but a pool's blocks are all of one size`);
  if (struct.owning) {
    throw new TypeError(
      `${struct.owning.label} owns storage, which threads cannot share. Use a field of a fixed size, such as utf8(n), ` +
        "array(field, n) or a bool beside a value.",
    );
  }
}

/** A pool of a fixed capacity, on `createMemory({ shared: true })`, that any thread may allocate from and free to. */
export function createSharedPool<S extends Struct>(
  memory: Memory,
  struct: S,
  options: SharedPoolOptions,
): SharedPool<S> {
  const space = spaceOf(memory);
  checkFixedStruct(struct);
  checkOptions(options, ["name", "owner", "capacity", "align"]);
  const name = allocatorName("shared pool", options, struct.name);
  const capacity = checkInteger("capacity", options.capacity, 1);
  const blockSize = alignUp(struct.size || 1, Math.max(checkAlign(options.align ?? MIN_ALIGN, PAGE_SIZE), MIN_ALIGN));
  if (!isShared(memory.raw().buffer))
    throw new TypeError(`${name} needs a Memory made by createMemory({ shared: true })`);

  let blocks: SharedBlocks | undefined;
  /** While a thread is attached it may be writing to a block, so the pages wait for it. */
  function releaseSpare(): void {
    const header = blocks?.control.header;
    if (header && Atomics.load(header, DISPOSED) !== 0 && Atomics.load(header, ATTACHMENTS) === 0) space.close(account);
  }
  const owner: PageOwner = {
    name,
    sealed: true,
    stats: () => (blocks ? statsOf(blocks) : { live: 0 }),
    releaseSpare,
    dispose() {
      if (blocks === undefined) return;
      blocks.detached = true;
      Atomics.store(blocks.control.header, DISPOSED, 1);
      releaseSpare();
      // A module would reuse what its disposed Memory gave back, so pages that are still waiting are given up instead.
      if (space.state === "disposing" && !memory.fixed) account.runs = 0;
    },
  };
  const account = space.open(owner, options.owner);

  try {
    const bytes = capacity * blockSize;
    const address = bytes <= space.maxBytes ? space.take(account, pagesFor(bytes)) : 0;
    if (address === 0) throw outOfMemory(space, name, bytes);
    // Taking the pages may have grown a wrapped memory.
    const buffer = memory.raw().buffer as SharedArrayBuffer;
    const token = createToken({ name, layout: layoutOf(struct), buffer, address, blockSize, capacity });
    blocks = new SharedBlocks(token, memory, owner);
  } catch (error) {
    space.close(account);
    throw error;
  }
  account.liveBytes = () => account.pages * PAGE_SIZE;
  if (DEBUG) account.forEachBlock = (visit) => blocks.forEachLive((block) => visit(block, blockSize));
  return poolOver(memory, struct, blocks, owner.dispose);
}

/** Opens a shared pool in this thread. `struct` must be declared as the creator's was. */
export function attachPool<S extends Struct>(token: PoolToken, struct: S): SharedPool<S> {
  checkFixedStruct(struct);
  const checked = checkToken(token, struct);
  const { buffer, name } = checked;
  // This thread can read and write the creator's bytes, but has none of its pages to hand out.
  const memory = memoryOver(new Space(new FixedBacking(buffer), buffer.byteLength, 0));
  const owner: PageOwner = { name, sealed: true, stats: () => statsOf(blocks), dispose };
  const blocks = new SharedBlocks(checked, memory, owner);
  const { header } = blocks.control;

  function dispose(): void {
    if (blocks.detached) return;
    blocks.detached = true;
    blocks.free.flush();
    Atomics.sub(header, ATTACHMENTS, 1);
  }

  // The creator sets DISPOSED and then reads ATTACHMENTS, so one of the two sees the other.
  Atomics.add(header, ATTACHMENTS, 1);
  if (Atomics.load(header, DISPOSED) !== 0) dispose();
  blocks.checkOpen();
  memory.addOwner(owner);
  return poolOver(memory, struct, blocks, dispose);
}

function statsOf(blocks: SharedBlocks): SharedPoolStats {
  const { capacity, blockSize } = blocks.token;
  if (!blocks.isOpen()) return { live: 0, capacity: 0, reservedBytes: 0 };
  let live = 0;
  blocks.forEachLive(() => live++);
  return { live, capacity, reservedBytes: pagesFor(capacity * blockSize) * PAGE_SIZE };
}

function poolOver<S extends Struct>(
  memory: Memory,
  struct: S,
  blocks: SharedBlocks,
  dispose: () => void,
): SharedPool<S> {
  const { address, blockSize } = blocks.token;
  const { view, allocWith } = accessFor(spaceOf(memory), struct, { guard: blocks });
  const refuse = (): never => {
    throw blocks.full();
  };

  return printAs(blocks.token.name, {
    memory,
    address,
    blockSize,
    view,
    ...allocWith(blocks),
    allocUnsafe: () => blocks.take() || refuse(),
    free(handle: number) {
      if (handle !== 0) blocks.give(handle);
    },
    has: (handle: number) => blocks.has(handle),
    weak: (handle: number) => (handle === 0 ? 0 : blocks.weak(handle)),
    upgrade: (weak: number) => blocks.upgrade(weak),
    flush: () => blocks.free.flush(),
    share() {
      blocks.checkOpen();
      return { ...blocks.token };
    },
    stats: () => statsOf(blocks),
    dispose,
    [Symbol.dispose]: dispose,
  }) as never;
}
