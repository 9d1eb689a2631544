import { createHeap, createPool } from "@offheap/pool";
import { expect, test, vi } from "vitest";
import { codeOf, exhaust, hogPages, MiB, pageOwner, smallMemory, thrown } from "../support.js";

test("an owner is counted once from its registration until it is removed", () => {
  const memory = smallMemory();
  const owner = pageOwner("counted", { stats: () => ({ live: 4 }), dispose: vi.fn() });
  memory.removeOwner(owner);
  memory.addOwner(owner);
  memory.addOwner(owner);
  expect(memory.stats().live).toBe(4);
  memory.allocPages(owner, 2);
  memory.removeOwner(owner);
  expect(memory.stats()).toMatchObject({ live: 0, usedBytes: 0 });
  memory.dispose();
  expect(owner.dispose).not.toHaveBeenCalled();
});

test("an allocator built on a pool and a heap names their pages and errors, and alone reports blocks", () => {
  const memory = smallMemory();
  const owner = pageOwner("outer", { stats: () => ({ live: 1 }) });
  for (const inner of [createPool(memory, 8, { owner, name: "inner" }), createHeap(memory, { owner })]) {
    const block = inner.alloc(8);
    inner.alloc(8);
    expect(memory.ownerOf(block)).toBe(owner);
    inner.free(block);
    expect(thrown(() => inner.free(block)).message).toMatch(/^outer: /);
  }
  expect(memory.stats().live).toBe(1);
});

test("the Memory disposes the outer allocator once, and then an inner one that it forgot", () => {
  const memory = smallMemory();
  const log = [];
  const owner = pageOwner("outer", { dispose: () => log.push("outer") });
  const pool = createPool(memory, 8, { owner, destroy: () => log.push("block") });
  createHeap(memory, { owner }).alloc(8);
  pool.alloc();
  memory.dispose();
  expect(log).toEqual(["outer", "block"]);
  expect(codeOf(pool.alloc)).toBe("ERR_DISPOSED");
});

test("a bad owner option is refused", () => {
  const memory = smallMemory();
  for (const owner of [null, "outer", { name: "outer" }]) {
    expect(() => createPool(memory, 8, { owner })).toThrow(TypeError);
    expect(() => createHeap(memory, { owner })).toThrow(TypeError);
  }
});

test.each(["another owner", "the same owner"])("a full Memory asks for spare pages on behalf of %s", (who) => {
  const memory = smallMemory();
  const releaseSpare = vi.fn(() => memory.freePages(keeper, spare));
  const keeper = pageOwner("keeper", { releaseSpare });
  const spare = memory.allocPages(keeper, 1);
  memory.allocPages(keeper, MiB / memory.pageSize - 2);
  expect(releaseSpare).not.toHaveBeenCalled();
  expect(memory.allocPages(who === "the same owner" ? keeper : pageOwner(), 1)).toBe(spare);
});

test("a full Memory asks an owner that it knows only through the owner option", () => {
  const memory = smallMemory();
  const pool = createPool(memory, 8, { owner: pageOwner("outer", { releaseSpare: () => pool.trim() }) });
  pool.free(pool.alloc());
  hogPages(memory);
  expect(pool.stats().reservedBytes).toBe(0);
});

test("an allocator can be written on the extension surface alone", () => {
  const memory = smallMemory();
  // Blocks of 1 KiB, listed through their first words.
  let head = 0;
  let live = 0;
  const owner = pageOwner("slab", { stats: () => ({ live }), dispose: () => memory.removeOwner(owner) });
  const list = (block) => {
    memory.raw().u32[block >>> 2] = head;
    head = block;
  };
  const tryAlloc = () => {
    const page = head === 0 ? memory.tryAllocPages(owner, 1) : 0;
    for (let offset = 0; page !== 0 && offset < memory.pageSize; offset += 1024) list(page + offset);
    const block = head;
    if (block === 0) return 0;
    head = memory.raw().u32[block >>> 2];
    live++;
    return block;
  };
  const free = (block) => {
    memory.expire(block);
    list(block);
    live--;
  };

  const pool = createPool(memory, 1024);
  pool.alloc();
  const blocks = exhaust(tryAlloc);
  expect(new Set(blocks).size).toBe((MiB - 2 * memory.pageSize) / 1024);
  expect(memory.stats().live).toBe(blocks.length + 1);
  expect(thrown(() => pool.free(blocks[0])).message).toContain("belongs to slab");

  const weak = memory.weak(blocks[0]);
  free(blocks[0]);
  expect(tryAlloc()).toBe(blocks[0]);
  expect(memory.upgrade(weak)).toBe(0);
  owner.dispose();
  expect(memory.stats()).toMatchObject({ live: 1, usedBytes: memory.pageSize });
});
