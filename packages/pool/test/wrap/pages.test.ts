import { createHeap, createPool, wrapMemory } from "@offheap/pool";
import { describe, expect, it } from "vitest";
import { codeOf, expectSound, thrown } from "../../../../test/support/index.js";
import { exhaust, isFilled, KiB, MiB, pageOwner, times } from "../support.js";
import { MODULES, mockModule, WASM_PAGE, wrapped } from "./module.js";

describe.each(MODULES)("pages in %s", (_, options) => {
  it("are aligned, and lie inside what the module gave", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    const owner = pageOwner();
    for (const count of [1, 1, 3, 4, 5, 40, 1]) {
      const address = memory.allocPages(owner, count);
      const end = address + count * memory.pageSize;
      expect([address > 0, address % memory.pageSize]).toEqual([true, 0]);
      expect([memory.ownerOf(address), memory.ownerOf(end - 1)]).toEqual([owner, owner]);
      memory.bytes(address, end - address).fill(1);
    }
    module.expectCanaries();
    expectSound(memory);
    expectCleanExit();
  });

  it("are zeroed for alloc, though the module's bytes are dirty", () => {
    const { memory } = wrapped(options);
    const heap = createHeap(memory);
    for (const size of [40, 200 * KiB]) expect(isFilled(memory, heap.alloc(size), size, 0)).toBe(true);
    expect(isFilled(memory, createPool(memory, 40).alloc(), 40, 0)).toBe(true);
  });

  it("run out with ERR_OUT_OF_MEMORY, only once the module has next to nothing left", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    module.budget = MiB + 40 * KiB;
    const pool = createPool(memory, 4 * KiB);
    const blocks = exhaust(pool.tryAlloc);
    expect(module.budget - module.given()).toBeLessThan(options.grow ? WASM_PAGE : 2 * memory.pageSize);
    expect(thrown(pool.alloc)).toMatchObject({ code: "ERR_OUT_OF_MEMORY", message: expect.stringMatching(/module/) });
    pool.free(blocks[3]);
    expect(pool.alloc()).toBe(blocks[3]);
    module.budget = 2 * MiB;
    expect(pool.has(pool.alloc())).toBe(true);
    expectSound(memory);
    expectCleanExit();
  });

  it("pass on what the module throws, and nothing changes", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    const heap = createHeap(memory);
    const pool = createPool(memory, 100 * KiB);
    const block = heap.alloc(100);
    memory.bytes(block, 100).fill(7);
    const before = [memory.stats(), heap.stats(), pool.stats()];
    module.failure = new Error("abort");
    const calls = [
      pool.alloc,
      pool.tryAlloc,
      () => heap.alloc(MiB),
      () => heap.realloc(block, MiB),
      () => createPool(memory, KiB, { capacity: 1000, owner: pageOwner("unborn", { stats: () => ({ live: 1 }) }) }),
    ];
    for (const call of calls) expect(thrown(call)).toBe(module.failure);
    expect([memory.stats(), heap.stats(), pool.stats()]).toEqual(before);
    module.failure = undefined;
    expect(isFilled(memory, heap.realloc(block, MiB), 100, 7)).toBe(true);
    expectSound(memory);
    expectCleanExit();
  });
});

describe("with malloc and free", () => {
  it("asks for nothing until a page is needed, and then for ever larger regions", () => {
    const { module, memory } = wrapped();
    const owner = pageOwner();
    createPool(memory, 8);
    createHeap(memory);
    expect(module.mallocs).toBe(0);
    times(1000, () => memory.allocPages(owner, 1));
    expect(module.mallocs).toBeLessThan(30);
    expect(module.given()).toBeLessThan(1.3 * memory.stats().usedBytes);
  });

  it("gives a region back once its last page is free", () => {
    const { module, memory } = wrapped();
    const owner = pageOwner();
    const [first, second] = times(2, () => memory.allocPages(owner, 1));
    memory.freePages(owner, first);
    expect(module.blocks.size).toBe(1);
    memory.freePages(owner, second);
    expect(module.blocks.size).toBe(0);
    expect(codeOf(() => memory.freePages(owner, second))).toBe("ERR_DOUBLE_FREE");
    expectSound(memory);
  });

  it("keeps regions apart, even when malloc hands them out back to back and aligned", () => {
    const wasm = new WebAssembly.Memory({ initial: 16 });
    const out = new Set();
    let next = WASM_PAGE;
    function malloc(bytes) {
      out.add(next);
      next += bytes;
      return next - bytes;
    }
    const memory = wrapMemory(wasm, { malloc, free: (address) => out.delete(address) });
    const owner = pageOwner();
    const runs = times(3, () => memory.allocPages(owner, 4));
    for (const run of runs) memory.freePages(owner, run);
    expect(out.size).toBe(0);
  });

  it("refuses to free the module's own block", () => {
    const { module, memory } = wrapped();
    const pool = createPool(memory, 8);
    pool.alloc();
    const foreign = module.malloc(64);
    expect(memory.ownerOf(foreign)).toBeUndefined();
    for (const { free } of [pool, createHeap(memory)]) expect(codeOf(() => free(foreign))).toBe("ERR_INVALID_HANDLE");
  });

  it("shares a module with another Memory", () => {
    const { module, memory, expectCleanExit } = wrapped();
    const other = wrapMemory(module.wasm, { malloc: module.malloc, free: module.free });
    const block = createHeap(memory).alloc(8);
    createHeap(other).alloc(MiB);
    other.writeString(block, "both", 8);
    other.dispose();
    expect(memory.readCString(block)).toBe("both");
    expectCleanExit();
  });

  it("lets malloc call back into the Memory", () => {
    const { wasm, malloc, free, blocks } = mockModule();
    const owner = pageOwner();
    let calls = 0;
    const memory = wrapMemory(wasm, {
      malloc(bytes) {
        if (calls++ === 0) memory.allocPages(owner, 8);
        return malloc(bytes);
      },
      free,
    });
    memory.allocPages(owner, 8);
    expectSound(memory);
    memory.dispose();
    expect(blocks.size).toBe(0);
  });

  it("never asks for a size that would wrap round in 32 bits", () => {
    const { module, memory } = wrapped();
    expect(createHeap(memory).tryAlloc(2 ** 32 - 1)).toBe(0);
    expect(module.mallocs).toBe(0);
  });

  it.each([[undefined], [1.5], ["8"], [8n], [-1], [2 ** 32], [MiB - 8]])("refuses %s from malloc", (address) => {
    const memory = wrapMemory(new WebAssembly.Memory({ initial: 16 }), { malloc: () => address, free() {} });
    expect(thrown(() => createHeap(memory).alloc(8))).toMatchObject({
      code: "ERR_CORRUPT",
      message: expect.stringContaining("not in this memory"),
    });
  });

  it("refuses a range that malloc gave before", () => {
    const memory = wrapMemory(new WebAssembly.Memory({ initial: 16 }), { malloc: () => 8, free() {} });
    const heap = createHeap(memory);
    heap.alloc(8);
    expect(thrown(() => heap.alloc(200 * KiB)).message).toContain("given before");
    expectSound(memory);
  });
});

describe("with { grow: true }", () => {
  it("never hands out address 0 of a memory that starts empty", () => {
    const memory = wrapMemory(new WebAssembly.Memory({ initial: 0 }), { grow: true });
    expect(memory.allocPages(pageOwner(), 4)).toBe(memory.pageSize);
  });

  it("reuses its pages, and grows only by what the free ones at the end lack", () => {
    const wasm = new WebAssembly.Memory({ initial: 1, maximum: 17 });
    const memory = wrapMemory(wasm, { grow: true });
    const heap = createHeap(memory);
    for (const size of [600 * KiB, 700 * KiB, 600 * KiB, MiB]) heap.free(heap.alloc(size));
    expect(codeOf(() => heap.alloc(MiB + 1))).toBe("ERR_OUT_OF_MEMORY");
    expectSound(memory);
  });

  it("grows again when another thread's growth comes between", () => {
    const module = mockModule({ shared: true, base: WASM_PAGE });
    let calls = 0;
    const racing = {
      get buffer() {
        return module.wasm.buffer;
      },
      grow(pages) {
        if (++calls === 2) module.grow();
        module.blocks.set(module.wasm.buffer.byteLength, pages * WASM_PAGE);
        return module.wasm.grow(pages);
      },
    };
    const memory = wrapMemory(racing, { grow: true });
    const owner = pageOwner();
    memory.freePages(owner, memory.allocPages(owner, 8));
    memory.bytes(memory.allocPages(owner, 12), 12 * memory.pageSize).fill(1);
    module.expectCanaries();
    expectSound(memory);
  });
});

describe("wrapMemory's arguments", () => {
  const { wasm, malloc, free } = mockModule();
  it.each([
    [undefined, { grow: true }, /WebAssembly.Memory/],
    [new Uint8Array(8), { grow: true }, /WebAssembly.Memory/],
    [wasm, undefined, /options/],
    [wasm, {}, /malloc/],
    [wasm, { malloc }, /free/],
    [wasm, { malloc, free, grow: true }, /either/],
    [wasm, { malloc, free, maxBytes: 1 }, /maxBytes/],
  ])("are checked (%#)", (target, options, cause) => {
    expect(() => wrapMemory(target, options)).toThrow(TypeError);
    expect(() => wrapMemory(target, options)).toThrow(cause);
  });
});
