import { alignUp, checkInteger, checkOptional, checkOptions } from "../arguments.js";
import { traced } from "../debug/watch.js";
import { OffheapError } from "../errors.js";
import type { Weak } from "../handle.js";
import { accessFor } from "../struct/access.js";
import type { Struct, StructAccess, StructHooks } from "../struct/api.js";
import type { Memory, MemoryOptions, PageOwner } from "./api.js";
import { FixedBacking } from "./backing.js";
import { badHandle } from "./bad-handle.js";
import { byteAccess } from "./bytes.js";
import { MAX_BYTES, PAGE_SHIFT, PAGE_SIZE, WASM_PAGE_SIZE } from "./layout.js";
import { bindSpace, checkOwner, Space } from "./space.js";

const DEFAULT_BYTES = 268435456;

/** Reserves one linear memory that never moves. The OS commits a page when it is first touched. */
export function createMemory(options: MemoryOptions = {}): Memory {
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
      `The system would not reserve ${bytes} bytes (${error.message}). Lower maxBytes, or use fewer Memories.`,
    );
  }
}

export function memoryOver(space: Space): Memory {
  const { backing, runs } = space;
  const disposeSpace = (): void => space.dispose();
  const dispose = DEBUG ? traced(disposeSpace) : disposeSpace;

  function tryAllocPages(owner: PageOwner, count: number): number {
    checkInteger("count", count, 1, MAX_BYTES / PAGE_SIZE);
    return space.take(space.open(owner), count);
  }

  const owners = (): PageOwner[] => [...new Set(Array.from(space.accounts.values(), (account) => account.outer))];

  const memory: Memory = {
    maxBytes: space.maxBytes,
    ...byteAccess(space),
    of: <S extends Struct, Kind>(struct: S, hooks?: StructHooks) =>
      accessFor(space, struct, hooks) as unknown as StructAccess<S, Kind>,
    stats() {
      const live = owners().reduce((sum, owner) => sum + owner.stats().live, 0);
      const { maxBytes, usedPages, peakPages } = space;
      return { maxBytes, usedBytes: usedPages * PAGE_SIZE, peakBytes: peakPages * PAGE_SIZE, live };
    },
    dispose,
    [Symbol.dispose]: dispose,

    pageSize: PAGE_SIZE,
    addOwner(owner) {
      space.open(owner);
    },
    removeOwner(owner) {
      const account = space.accounts.get(owner);
      if (account !== undefined) space.close(account);
    },
    tryAllocPages,
    allocPages(owner, count) {
      const address = tryAllocPages(owner, count);
      if (address === 0) throw space.outOfMemory(owner.name, count * PAGE_SIZE);
      return address;
    },
    freePages(owner, address) {
      space.checkOpen();
      checkOwner(owner);
      const account = space.accounts.get(owner);
      if (account === undefined) {
        throw new OffheapError("ERR_INVALID_HANDLE", `${owner.name} holds no pages. Pass the owner that took them.`);
      }
      if (space.accountAt(address) !== account || runs.first[address >>> PAGE_SHIFT] * PAGE_SIZE !== address) {
        throw badHandle(space, owner, address, { freeing: true });
      }
      space.give(account, address);
    },
    ownerOf: (address) => space.accountAt(address)?.outer,
    owners,
    badHandle(owner, handle, options = {}) {
      checkOwner(owner);
      checkOptions(options, ["freeing", "wasBlock", "offset", "advice", "allocatedAs"]);
      return badHandle(space, owner, handle, options);
    },
    fixed: backing.fixed,
    raw: () => backing.raw(),
    weak(address) {
      space.checkOpen();
      if (space.accountAt(address) === undefined) {
        const shown = checkInteger("address", address);
        throw new OffheapError("ERR_INVALID_HANDLE", `weak: ${shown} belongs to no allocator. Pass a live block.`);
      }
      return space.weak(address) as Weak;
    },
    upgrade: (weak) => space.upgrade(weak),
    expire: (address) => space.expire(address, address + 1),
  };
  bindSpace(memory, space);
  return memory;
}
