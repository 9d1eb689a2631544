import { createPool, NULL } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, smallMemory } from "../support.js";

test.each(["free", "clear", "dispose"])("a weak reference is the block until %s, and then NULL", (end) => {
  const memory = smallMemory();
  const pool = createPool(memory, 8);
  const block = pool.alloc();
  const weak = pool.weak(block);
  expect([pool.upgrade(weak), pool.weak(block)]).toEqual([block, weak]);
  pool[end](block);
  const next = end === "dispose" ? createPool(memory, 8) : pool;
  expect(next.alloc()).toBe(block);
  expect(next.upgrade(next.weak(block))).toBe(block);
  expect([pool.upgrade(weak), next.upgrade(weak)]).toEqual([NULL, NULL]);
});

test("NULL passes through, and a free or foreign block is refused", () => {
  const memory = smallMemory();
  const [pool, other] = [createPool(memory, 8), createPool(memory, 8)];
  const [freed, foreign] = [pool.alloc(), other.alloc()];
  pool.free(freed);
  expect([pool.weak(NULL), pool.upgrade(NULL)]).toEqual([NULL, NULL]);
  expect(codeOf(() => pool.weak(freed))).toBe("ERR_USE_AFTER_FREE");
  expect(codeOf(() => pool.weak(foreign))).toBe("ERR_INVALID_HANDLE");
  expect(codeOf(() => pool.upgrade(other.weak(foreign)))).toBe("ERR_INVALID_HANDLE");
});

test("a destructor cannot reach its block through a weak reference, old or new", () => {
  const seen = [];
  const destroy = (_, handle) => seen.push(pool.upgrade(weak), pool.upgrade(pool.weak(handle)));
  const pool = createPool(smallMemory(), 8, { destroy });
  const block = pool.alloc();
  const weak = pool.weak(block);
  pool.free(block);
  expect(seen).toEqual([NULL, NULL]);
});

test("a weak reference stays NULL past 2^23 reuses of its slot", () => {
  const { alloc, free, weak, upgrade } = createPool(smallMemory(), 8);
  const block = alloc();
  const first = weak(block);
  let wrong = 0;
  for (let reuse = 0; reuse < 2 ** 23 + 16; reuse++) {
    free(block);
    if (alloc() !== block || upgrade(weak(block)) !== block || upgrade(first) !== NULL) wrong++;
  }
  expect(wrong).toBe(0);
});
