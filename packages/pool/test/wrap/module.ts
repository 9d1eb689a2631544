import { wrapMemory } from "@offheap/pool";
import { expect } from "vitest";

export const WASM_PAGE = 65536;
const CANARY = 0xa5;
const GAP = 3;

/**
 * A module with the most awkward allocator allowed. Its blocks are unaligned and dirty, its addresses signed, and it
 * grows the memory in every call. Each byte from `base` up that it has not given away is a canary.
 */
export function mockModule({ shared = false, base = 0 } = {}) {
  const wasm = new WebAssembly.Memory({ initial: base / WASM_PAGE, maximum: 65536, shared });
  const bytes = (start, end) => Buffer.from(wasm.buffer, start, end - start);
  let next = base + GAP;

  const module = {
    wasm,
    /** Sizes by address, ascending. */
    blocks: new Map(),
    mallocs: 0,
    /** The most bytes that it has out at a time. Past that, `malloc` returns 0. */
    budget: Number.POSITIVE_INFINITY,
    /** When set, `malloc` throws it. */
    failure: undefined,
    given: () => [...module.blocks.values()].reduce((sum, size) => sum + size, 0),

    /** Returns the first new address. */
    grow(pages = 1) {
      const start = wasm.grow(pages) * WASM_PAGE;
      bytes(start, start + pages * WASM_PAGE).fill(CANARY);
      return start;
    },
    malloc(size) {
      module.mallocs++;
      // The block begins in the old memory and ends in the new.
      const address = Math.max(next, wasm.buffer.byteLength - 1021);
      const refused = module.failure !== undefined || module.given() + size > module.budget;
      module.grow(refused ? 0 : Math.ceil((size + 2 * GAP) / WASM_PAGE));
      if (module.failure) throw module.failure;
      if (refused) return 0;
      module.blocks.set(address, size);
      next = address + size + GAP;
      return address | 0;
    },
    free(signed) {
      const address = signed >>> 0;
      if (!module.blocks.has(address)) throw new Error(`free(${signed}): malloc did not give that`);
      bytes(address, address + module.blocks.get(address)).fill(CANARY);
      module.blocks.delete(address);
      module.grow();
    },

    expectCanaries() {
      let start = base;
      for (const [address, size] of [...module.blocks, [wasm.buffer.byteLength, 0]]) {
        expect(bytes(start, address).equals(Buffer.alloc(address - start, CANARY)), `canaries at ${start}`).toBe(true);
        start = address + size;
      }
    },
  };
  return module;
}

/** A Memory in a mock module, with the checks that end a test. */
export function wrapped({ grow = false, ...options } = {}) {
  const module = mockModule(options);
  const { wasm, malloc, free, blocks } = module;
  const growing = {
    get buffer() {
      return wasm.buffer;
    },
    grow(pages) {
      if (module.failure) throw module.failure;
      if (module.given() + pages * WASM_PAGE > module.budget) throw new RangeError("Maximum memory size exceeded");
      const start = module.grow(pages);
      blocks.set(start, pages * WASM_PAGE);
      return start / WASM_PAGE;
    },
  };
  const memory = grow ? wrapMemory(growing, { grow }) : wrapMemory(wasm, { malloc, free });

  function expectCleanExit() {
    module.expectCanaries();
    memory.dispose();
    module.expectCanaries();
    expect(memory.stats().usedBytes).toBe(0);
    if (!grow) expect(blocks.size).toBe(0);
  }
  return { module, memory, expectCleanExit };
}

export const MODULES = [
  ["a private memory", {}],
  ["a shared memory", { shared: true }],
  ["a memory with negative addresses", { base: 2 ** 31 }],
  ["a private memory with { grow: true }", { grow: true, base: WASM_PAGE }],
  ["a shared memory with { grow: true }", { grow: true, shared: true }],
];
