import { addressOf, array, createPool, NULL, ptr, ref, struct } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import { expect, test } from "vitest";
import { ascending, codeOf, expectSound, MiB, Node, setup, smallMemory, thrown, unchain } from "./support.js";

const MILLION = 1_000_000;

function fail({ id }) {
  throw id;
}

test("a destructor gets the view and the handle, and can read its children", () => {
  const seen = [];
  const { counter, nodes, chain } = setup({
    onDestroy: (view, handle) => seen.push([addressOf(view) === handle, view.next && nodes.view(view.next).id]),
  });
  counter.release(chain(2));
  expect(seen).toEqual([
    [true, 2],
    [true, NULL],
  ]);
});

test("a parent is destroyed before its children, and they in the order of their fields", () => {
  const { counter, nodes, chain, log } = setup();
  const [next, other] = [chain(2), nodes.alloc({ id: 3 })];
  for (const node of [next, other, nodes.alloc({ next, other })]) counter.release(node);
  expect(log).toEqual([0, 1, 2, 3]);
});

test("a dying block cannot be retained, stored, released or upgraded to", () => {
  const { memory, counter, nodes, live } = setup({
    onDestroy(view, handle) {
      expect(codeOf(() => counter.retain(handle))).toBe("ERR_USE_AFTER_FREE");
      expect(codeOf(() => nodes.alloc({ next: handle }))).toBe("ERR_USE_AFTER_FREE");
      expect(codeOf(() => Object.assign(view, { next: handle }))).toBe("ERR_USE_AFTER_FREE");
      expect(codeOf(() => counter.release(handle))).toBe("ERR_DOUBLE_FREE");
      expect([counter.count(handle), counter.weak(handle), counter.upgrade(weak)]).toEqual([0, NULL, NULL]);
      expect([codeOf(counter.collectCycles), codeOf(counter.dispose)]).toEqual(["ERR_SCOPE", "ERR_SCOPE"]);
      expectSound(memory);
    },
  });
  const node = nodes.alloc();
  const weak = counter.weak(node);
  counter.release(node);
  expect(live()).toBe(0);
});

test("a destructor may keep a child, and store to its own fields", () => {
  let kept = NULL;
  const { counter, nodes, chain, log, live } = setup({
    onDestroy(view) {
      if (view.id !== 1) return;
      kept = counter.retain(view.next);
      using fresh = counter.hold(nodes.alloc({ id: 9 }));
      view.next = fresh.value;
    },
  });
  counter.release(chain(3));
  expect([log, counter.count(kept), live()]).toEqual([[1, 9], 1, 2]);
});

test("when destructors throw, all the blocks are still freed and the errors are chained", () => {
  const { memory, counter, nodes, chain, live } = setup({ onDestroy: fail });
  expect(unchain(thrown(() => counter.release(chain(3))))).toEqual([1, 2, 3]);
  const head = nodes.view(chain(2));
  expect(thrown(() => Object.assign(head, { next: NULL }))).toBe(2);
  expect([head.next, live()]).toEqual([NULL, 1]);
  expectSound(memory);
});

test("releasing a borrowed child is reported when its parent goes", () => {
  const { counter, nodes, chain, live } = setup();
  const head = chain(2);
  counter.release(nodes.view(head).next);
  expect([codeOf(() => counter.release(head)), live()]).toEqual(["ERR_DOUBLE_FREE", 0]);
});

test("a chain and a ring of a million nodes are freed without recursion", () => {
  const { counter, chain, ring, log, live } = setup({ memory: smallMemory(64 * MiB) });
  counter.release(chain(MILLION));
  expect([log.splice(0).length, live()]).toEqual([MILLION, 0]);
  counter.release(ring(MILLION));
  expect([counter.collectCycles(), log.length, live()]).toEqual([MILLION, MILLION, 0]);
});

test("blocks with no destructor are freed in a long chain, a wide tree, and around shared or watched children", () => {
  const { memory, counter, nodes, log, live } = setup({ memory: smallMemory(16 * MiB) });
  const rows = counter.of(struct("Row", { items: array(ref(), 4) }));
  const [shared, bytes, last] = [rows.alloc(), counter.alloc(1), nodes.alloc({ id: 7 })];
  const weak = counter.weak(last);
  let head = last;
  for (let i = 0; i < 50_000; i++) {
    const items = [head, shared, bytes, rows.alloc()];
    head = rows.alloc({ items });
    counter.release(items[0]);
    counter.release(items[3]);
  }
  counter.release(head);
  expect([live(), counter.count(shared), counter.count(bytes), counter.upgrade(weak), log]).toEqual([
    2,
    1,
    1,
    NULL,
    [7],
  ]);
  expectSound(memory);
});

test("a million blocks that destructors release by hand are freed without recursion", () => {
  const memory = smallMemory(64 * MiB);
  const counter = createRefCounter(memory);
  const links = counter.of(struct("Link", { next: ptr(), payload: ptr() }), {
    destroy({ next, payload }) {
      counter.release(payload);
      counter.release(next);
    },
  });
  let next = NULL;
  for (let i = 0; i < MILLION / 2; i++) next = links.alloc({ next, payload: counter.alloc(4) });
  counter.release(next);
  expect(counter.stats().live).toBe(0);
});

test("dispose runs each destructor still due once, gives the pages back, and refuses later use", () => {
  const { memory, counter, nodes, chain, ring, log } = setup({
    onDestroy(view) {
      if (view.next) expect(nodes.view(view.next).id).toBeGreaterThan(0);
      view.next = NULL;
      if (view.id === 3) nodes.alloc({ id: 4 });
    },
  });
  const node = chain(3);
  const weak = counter.weak(node);
  counter.release(ring(2));
  counter.alloc(100);
  counter[Symbol.dispose]();
  counter.dispose();
  expect(ascending(log)).toEqual([1, 1, 2, 2, 3, 4]);
  expect([counter.stats(), memory.stats().usedBytes]).toEqual([{ live: 0, reservedBytes: 0 }, 0]);
  expect(counter.upgrade(weak)).toBe(NULL);
  for (const use of [counter.retain, counter.release, counter.count, counter.alloc, counter.collectCycles]) {
    expect(codeOf(() => use(node))).toBe("ERR_DISPOSED");
  }
  for (const use of [nodes.alloc, nodes.tryAlloc, () => counter.of(Node)]) expect(codeOf(use)).toBe("ERR_DISPOSED");
  expectSound(memory);
});

test("dispose ends although destructors throw", () => {
  const { memory, counter, chain } = setup({ onDestroy: fail });
  chain(3);
  expect(ascending(unchain(thrown(counter.dispose)))).toEqual([1, 2, 3]);
  expect(memory.stats().usedBytes).toBe(0);
});

test("when the Memory is disposed, an older allocator's destructor may still release what it holds", () => {
  const memory = smallMemory();
  const sprites = createPool(memory, struct("Sprite", { node: ptr() }), {
    destroy({ node }) {
      log.push(`sprite of ${nodes.view(node).id}`);
      counter.release(node);
      counter.collectCycles();
    },
  });
  const { counter, nodes, ring, log } = setup({ memory });
  sprites.alloc({ node: ring(2) });
  memory.dispose();
  expect(log).toEqual([2, 1, "sprite of 1"]);
});
