import { createPool, NULL, ptr, struct, u32 } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, smallMemory, thrown, times, unchain } from "../support.js";

const Node = struct("Node", { id: u32, next: ptr("Node") });

/** A pool of `count` nodes, whose destructor logs the id and then runs `action`. */
function poolOf(count, action = () => {}) {
  const log = [];
  const destroy = (view, handle) => {
    log.push(view.id);
    action(view, handle, pool);
  };
  const pool = createPool(smallMemory(), Node, { destroy });
  return { log, pool, blocks: times(count, (id) => pool.alloc({ id })) };
}

test("a destructor gets the readable block and its handle, once", () => {
  const handles = [];
  const { log, pool, blocks } = poolOf(3, (_, handle) => handles.push(handle));
  pool.free(blocks[1]);
  pool.free(NULL);
  expect(codeOf(() => pool.free(blocks[1]))).toBe("ERR_DOUBLE_FREE");
  expect(() => pool.alloc(5)).toThrow(TypeError);
  pool.dispose();
  pool.dispose();
  expect(log).toEqual([1, 0, 2]);
  expect(handles).toEqual(log.map((id) => blocks[id]));
});

test("a raw block's destructor gets its bytes", () => {
  const memory = smallMemory();
  const seen = [];
  const pool = createPool(memory, 3, { destroy: (bytes) => seen.push([...bytes]) });
  memory.bytes(pool.alloc(), 3).set([1, 2, 3]);
  pool.clear();
  expect(seen).toEqual([[1, 2, 3]]);
});

test.each(["clear", "dispose"])("when destructors throw, free and %s still free all, and chain the errors", (end) => {
  const { pool, blocks } = poolOf(4, ({ id }) => {
    throw new Error(String(id));
  });
  expect(() => pool.free(blocks[2])).toThrow("2");
  expect(pool.has(blocks[2])).toBe(false);
  expect(unchain(thrown(pool[end])).map((error) => error.message)).toEqual(["0", "1", "3"]);
  expect(pool.stats().live).toBe(0);
});

test("a destructor may free other blocks, ahead of a clear too", () => {
  const { log, pool, blocks } = poolOf(4, (view, _, own) => own.free(view.next));
  pool.view(blocks[0]).next = blocks[3];
  pool.view(blocks[3]).next = blocks[1];
  pool.clear();
  expect(log).toEqual([0, 3, 1, 2]);
});

test("a destructor that frees its own block is a double free, and the block is freed once", () => {
  const { log, pool, blocks } = poolOf(1, (_, handle, own) => own.free(handle));
  expect(codeOf(() => pool.free(blocks[0]))).toBe("ERR_DOUBLE_FREE");
  expect(log).toEqual([0]);
  expect([pool.alloc(), pool.alloc()]).toEqual([blocks[0], blocks[0] + pool.blockSize]);
});

test("a destructor that allocates never gets the dying block", () => {
  const { pool, blocks } = poolOf(1, (_, __, own) => own.alloc({ id: 9 }));
  pool.free(blocks[0]);
  expect([...pool]).toEqual([blocks[0] + pool.blockSize]);
});

test.each(["clear", "dispose"])("%s also destroys what a destructor allocates behind it", (end) => {
  const { log, pool } = poolOf(3, ({ id }, _, own) => id === 2 && own.alloc({ id: 9 }));
  pool[end]();
  expect(log).toEqual([0, 1, 2, 9]);
  expect(pool.stats().live).toBe(0);
});

test.each([
  ["clear", "free"],
  ["clear", "clear"],
  ["clear", "dispose"],
  ["dispose", "free"],
  ["dispose", "clear"],
  ["dispose", "dispose"],
])("a destructor may %s its pool during a %s", (inner, outer) => {
  const { log, pool, blocks } = poolOf(3, (_, __, own) => own[inner]());
  pool[outer](blocks[0]);
  expect(log).toEqual([0, 1, 2]);
  expect(pool.stats().live).toBe(0);
  if (inner === "clear" && outer !== "dispose") expect(new Set(times(5, () => pool.alloc())).size).toBe(5);
  else expect(pool.memory.stats().usedBytes).toBe(0);
});

test("a chain of destructors of any length is freed whole, and each can read the block that freed it", () => {
  const parents = new Map();
  const { log, pool } = poolOf(0, (view, handle, own) => {
    if (parents.has(handle) && own.view(parents.get(handle)).id !== view.id + 1) throw new Error("wrong parent");
    parents.set(view.next, handle);
    own.free(view.next);
  });
  let head = NULL;
  for (let id = 0; id < 50_000; id++) head = pool.alloc({ id, next: head });
  pool.free(head);
  expect([pool.stats().live, log.length, new Set(log).size]).toEqual([0, 50_000, 50_000]);
});

test.each(["free", "dispose", "memory"])("deep in a chain, a destructor's %s skips and repeats no other", (what) => {
  let again: unknown;
  const { log, pool } = poolOf(0, ({ id, next }, _, own) => {
    own.free(next);
    if (id !== 500) return;
    if (what === "free") again = [own.has(next), codeOf(() => own.free(next))];
    else (what === "memory" ? own.memory : own).dispose();
  });
  let head = NULL;
  for (let id = 0; id < 1000; id++) head = pool.alloc({ id, next: head });
  pool.free(head);
  expect(log).toEqual(times(1000, (index) => 999 - index));
  expect(again).toEqual(what === "free" ? [false, "ERR_DOUBLE_FREE"] : undefined);
});

test.each(["free", "clear", "dispose"])("destructors that all clear their pool run once each, on %s", (method) => {
  const { log, pool, blocks } = poolOf(20_000, (_view, _handle, own) => own.clear());
  pool[method](blocks[0]);
  expect(log).toEqual(times(20_000, (id) => id));
  expect(pool.stats().live).toBe(0);
});
