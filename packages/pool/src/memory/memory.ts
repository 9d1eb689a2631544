import { alignUp, checkInteger, checkOptional, checkOptions } from "../arguments.js";
import { FixedBacking } from "../bytes/backing.js";
import { OffheapError } from "../errors.js";
import type { Weak } from "../handle.js";
import { badHandle } from "../pages/bad-handle.js";
import { MAX_BYTES, PAGE_SHIFT, PAGE_SIZE, WASM_PAGE_SIZE } from "../pages/layout.js";
import { outOfMemory } from "../pages/out-of-memory.js";
import { checkOwner, type PageOwner, publicOwner } from "../pages/owner.js";
import { bindSpace } from "../pages/registry.js";
import { Space } from "../pages/space.js";
import { printAs } from "../print.js";
import { accessFor } from "../struct/access.js";
import type { Struct, StructAccess, StructHooks } from "../struct/api.js";
import { storages } from "../struct/codec.js";
import type { Memory, MemoryOptions } from "./api.js";
import { byteAccess } from "./byte-access.js";
import { disposeSpace } from "./dispose.js";

const DEFAULT_BYTES = 268435456;

export function reservedMemory(options: MemoryOptions): Memory {
  checkOptions(options, ["maxBytes", "shared"]);
  const { maxBytes = DEFAULT_BYTES, shared = false } = options;
  checkOptional("shared", shared, "boolean");
  const size = alignUp(checkInteger("maxBytes", maxBytes, 1, MAX_BYTES), WASM_PAGE_SIZE);
  return memoryOver(new Space(new FixedBacking(reserve(size, shared)), size, size / PAGE_SIZE - 1));
}

/** Unlike a plain ArrayBuffer, a WebAssembly memory's cannot be detached by a stream that is lent a view. */
function reserve(bytes: number, shared: boolean): ArrayBufferLike {
  const pages = bytes / WASM_PAGE_SIZE;
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared }).buffer;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new OffheapError(
      "ERR_OUT_OF_MEMORY",
      `The system would not reserve ${bytes} bytes (${error.message}). Lower maxBytes, or use fewer Memories. ` +
        "Under a limit on virtual memory, start Node with --disable-wasm-trap-handler, or each Memory reserves 10 GiB.",
    );
  }
}

export function memoryOver(space: Space): Memory {
  const { backing, table, accounts } = space;
  const dispose = (): void => disposeSpace(space);

  function tryAllocPages(owner: PageOwner, count: number): number {
    checkInteger("count", count, 1, MAX_BYTES / PAGE_SIZE);
    return space.take(space.open(owner), count);
  }

  const memory: Memory = {
    maxBytes: space.maxBytes,
    ...byteAccess(space),
    of: <S extends Struct, Kind>(struct: S, hooks?: StructHooks) =>
      accessFor(space, struct, hooks) as unknown as StructAccess<S, Kind>,
    stats() {
      const live = accounts.outermost().reduce((sum, owner) => sum + owner.stats().live, 0);
      return { maxBytes: space.maxBytes, usedBytes: memory.usedBytes(), peakBytes: table.peakPages * PAGE_SIZE, live };
    },
    dispose,
    [Symbol.dispose]: dispose,

    pageSize: PAGE_SIZE,
    usedBytes: () => table.usedPages * PAGE_SIZE,
    addOwner: (owner) => publicOwner(space.open(owner).outer),
    removeOwner(owner) {
      const account = accounts.byOwner.get(owner);
      if (account !== undefined) space.close(account);
    },
    tryAllocPages,
    allocPages(owner, count) {
      const address = tryAllocPages(owner, count);
      if (address === 0) throw outOfMemory(space, owner.name, count * PAGE_SIZE);
      return address;
    },
    freePages(owner, address) {
      space.checkOpen();
      const account = accounts.byOwner.get(owner);
      if (account === undefined) {
        checkOwner(owner);
        throw new OffheapError("ERR_INVALID_HANDLE", `${owner.name} holds no pages. Pass the owner that took them.`);
      }
      if (space.accountAt(address) !== account || table.first[address >>> PAGE_SHIFT] * PAGE_SIZE !== address) {
        throw badHandle(space, owner, address, { freeing: true });
      }
      space.give(account, address);
    },
    ownerOf(address) {
      const account = space.accountAt(address);
      return account && publicOwner(account.outer);
    },
    owners: () => accounts.outermost().map(publicOwner),
    badHandle(owner, handle, options = {}) {
      checkOwner(owner);
      checkOptions(options, ["freeing", "wasBlock", "offset", "advice", "allocatedAs"]);
      return badHandle(space, owner, handle, options);
    },
    outOfMemory(owner, bytes, advice) {
      checkOwner(owner);
      return outOfMemory(space, owner.name, bytes, advice);
    },
    storageFor: (struct, host) => struct?.owning && storages.create?.(memory, host),
    fixed: backing.fixed,
    raw: () => backing.raw(),
    weak(address) {
      space.checkOpen();
      if (space.accountAt(address) === undefined) {
        const shown = checkInteger("address", address);
        throw new OffheapError("ERR_INVALID_HANDLE", `weak: ${shown} belongs to no allocator. Pass a live block.`);
      }
      return space.weaks.weak(address) as Weak;
    },
    upgrade: (weak) => space.weaks.upgrade(weak),
    expire: (address) => space.weaks.expire(address, address + 1),
  };
  bindSpace(memory, space);
  return printAs("Memory", memory);
}
