import { createHeap, createPool, OffheapError, struct, u32 } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, MiB, pageOwner, smallMemory, thrown, unchain } from "../support.js";

test("stats count the pages handed out and the blocks of every allocator", () => {
  const memory = smallMemory();
  const pool = createPool(memory, 16);
  const heap = createHeap(memory);
  expect(memory.stats()).toEqual({ maxBytes: MiB, usedBytes: 0, peakBytes: 0, live: 0 });
  pool.alloc();
  pool.alloc();
  heap.alloc(100_000);
  const peakBytes = pool.stats().reservedBytes + heap.stats().reservedBytes;
  expect(memory.stats()).toEqual({ maxBytes: MiB, usedBytes: peakBytes, peakBytes, live: 3 });
  heap.dispose();
  expect(memory.stats()).toEqual({ maxBytes: MiB, usedBytes: memory.pageSize, peakBytes, live: 2 });
});

test("dispose runs every owner's destructors, newest first, before it disposes any", () => {
  const memory = smallMemory();
  const log = [];
  for (const name of ["old", "new"]) {
    const note = (what) => () => log.push(`${what} ${name}`);
    memory.addOwner(pageOwner(name, { runDestructors: note("destroy"), dispose: note("dispose") }));
  }
  memory.dispose();
  memory.dispose();
  expect(log).toEqual(["destroy new", "destroy old", "dispose new", "dispose old"]);
});

test("a destructor may use older and newer allocators while the Memory is disposed", () => {
  const memory = smallMemory();
  const log = [];
  const older = createHeap(memory);
  const destroy = () => {
    older.free(block);
    newer.alloc();
    log.push("middle");
  };
  createPool(memory, 8, { destroy }).alloc();
  const newer = createPool(memory, 8, { destroy: () => log.push("newer") });
  const block = older.alloc(8);
  memory.dispose();
  expect(log).toEqual(["middle", "newer"]);
  expect(memory.stats()).toMatchObject({ usedBytes: 0, live: 0 });
});

test("errors from several owners are chained, and all are still disposed", () => {
  const memory = smallMemory();
  for (const name of ["a", "b", "c"]) {
    const destroy = () => {
      throw new Error(name);
    };
    createPool(memory, 8, { destroy }).alloc();
  }
  expect(unchain(thrown(memory.dispose)).map((error) => error.message)).toEqual(["c", "b", "a"]);
  expect(memory.stats()).toMatchObject({ usedBytes: 0, live: 0 });
});

test("a destructor may dispose the Memory", () => {
  const memory = smallMemory();
  const destroyed = [];
  const destroy = (_, handle) => {
    destroyed.push(handle);
    memory.dispose();
  };
  const pool = createPool(memory, 8, { destroy });
  const blocks = [pool.alloc(), pool.alloc()];
  pool.free(blocks[0]);
  expect(destroyed).toEqual(blocks);
  expect(codeOf(pool.alloc)).toBe("ERR_DISPOSED");
});

test("a disposed Memory and its allocators refuse work", () => {
  const memory = smallMemory();
  const pool = createPool(memory, 8);
  const heap = createHeap(memory);
  const block = pool.alloc();
  {
    using _ = memory;
  }
  for (const action of [
    () => memory.bytes(block, 1),
    () => memory.writeString(block, "a", 1),
    () => memory.of(struct("Word", { value: u32 })),
    () => memory.allocPages(pageOwner(), 1),
    () => createPool(memory, 8),
    () => createHeap(memory),
    () => pool.alloc(),
    () => pool.free(block),
    () => heap.alloc(8),
  ]) {
    const error = thrown(action);
    expect(error).toBeInstanceOf(OffheapError);
    expect(error).toMatchObject({ name: "OffheapError", code: "ERR_DISPOSED" });
  }
});

test("an allocator refuses what is not a Memory", () => {
  for (const memory of [undefined, {}, { ...smallMemory() }]) {
    expect(() => createPool(memory, 8)).toThrow(TypeError);
    expect(() => createHeap(memory)).toThrow(TypeError);
  }
});
