import { array, f64, NULL, ptr, ref, struct, tagged, tail, u8, weakRef } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { codeOf, expectSound, setup, times } from "./support.js";

const Slot = struct("Slot", { flag: u8, link: ref(), weight: f64, value: tagged() });

const plain = (field) => [field, (h) => h, (view, h) => Object.assign(view, { at: h })];
/** A field, the values that put a handle in it, and a store to the same word. */
const PLACES = Object.entries({
  "a ref": plain(ref()),
  "a tagged field": plain(tagged()),
  "a nested struct": [Slot, (h) => ({ link: h }), (view, h) => Object.assign(view.at, { link: h })],
  "a nested struct, replaced whole": [
    Slot,
    (h) => ({ value: h }),
    (view, h) => Object.assign(view, { at: { value: h } }),
  ],
  "an array": [array(ref(), 3), (h) => [NULL, NULL, h], (view, h) => view.at.set(2, h)],
  "an array, replaced whole": [array(tagged(), 3), (h) => [-1, h], (view, h) => Object.assign(view, { at: [h, 3] })],
  "an array of arrays": [array(array(ref(), 2), 2), (h) => [[], [NULL, h]], (view, h) => view.at.get(1).set(1, h)],
  "a tail": [tail(tagged()), (h) => Uint32Array.of(5, 0, h), (view, h) => view.at.set(2, h)],
  "a tail of structs": [tail(Slot), (h) => [{ value: 9 }, {}, { value: h }], (view, h) => view.at.set(2, { link: h })],
});

describe.each(PLACES)("%s", (_, [field, holding, store]) => {
  function holders() {
    const world = setup();
    const allocator = world.counter.of(struct("Holder", { pad: u8, at: field }));
    const make = (h) => allocator.alloc({ at: holding(h) }, field.kind === "tail" ? 3 : undefined);
    return { ...world, make, put: (holder, h) => store(allocator.view(holder), h) };
  }

  test("owns what it holds", () => {
    const { memory, counter, nodes, log, make, put, live } = holders();
    const [a, b] = times(2, (id) => nodes.alloc({ id }));
    const holder = make(a);
    expect(counter.count(a)).toBe(2);
    counter.release(a);
    put(holder, a);
    expect([counter.count(a), log]).toEqual([1, []]);
    put(holder, b);
    expect([counter.count(b), log]).toEqual([2, [0]]);
    expect(codeOf(() => put(holder, a))).toBe("ERR_USE_AFTER_FREE");
    counter.release(b);
    expectSound(memory);
    counter.release(holder);
    expect([log, live()]).toEqual([[0, 1], 0]);
  });

  test("can close a cycle, which is collected", () => {
    const { counter, make, put } = holders();
    const a = make(NULL);
    const b = make(a);
    put(a, b);
    counter.release(a);
    expect([counter.collectCycles(), counter.count(a), counter.count(b)]).toEqual([0, 1, 2]);
    counter.release(b);
    expect(counter.collectCycles()).toBe(2);
  });
});

test("a store retains the new value, stores it, and only then releases the old one", () => {
  const seen = [];
  const { counter, nodes, chain } = setup({ onDestroy: () => seen.push(head.next, counter.count(third)) });
  const head = nodes.view(chain(3));
  const third = nodes.view(head.next).next;
  head.next = third;
  expect([...seen, counter.count(third)]).toEqual([third, 2, 1]);
});

test("immediates, ptr fields and weakRef fields own nothing", () => {
  const { counter, nodes } = setup();
  const loose = counter.of(struct("Loose", { value: tagged(), at: ptr(), weak: weakRef("Node") }));
  const node = nodes.alloc();
  const holder = loose.alloc({ value: node + 1, at: node, weak: counter.weak(node) });
  loose.view(holder).value = -7;
  expect([loose.view(holder).value, counter.count(node)]).toEqual([-7, 1]);
  counter.release(holder);
  expect(counter.count(node)).toBe(1);
});

test("an init that throws halfway gives back what it had retained, and runs no destructor", () => {
  const { memory, counter, nodes, log, live } = setup();
  const rows = counter.of(struct("Row", { first: ref(), rest: tail(ref()) }), { destroy: () => log.push("row") });
  const node = nodes.alloc();
  expect(codeOf(() => nodes.alloc({ next: node, other: 8 }))).toBe("ERR_INVALID_HANDLE");
  expect(codeOf(() => rows.alloc({ first: node, rest: [node, node, 8] }, 3))).toBe("ERR_INVALID_HANDLE");
  expect([counter.count(node), live(), log]).toEqual([1, 1, []]);
  expectSound(memory);
});

test("a getter in init may allocate, collect and fill the Memory", () => {
  const { memory, counter, nodes, ring } = setup();
  const next = ring(2);
  const node = nodes.alloc({
    next,
    get other() {
      expect([counter.collectCycles(), counter.tryAlloc(2 ** 30)]).toEqual([0, NULL]);
      return nodes.alloc({ id: 9 });
    },
  });
  counter.release(next);
  expect([counter.count(node), counter.count(next), nodes.view(nodes.view(node).other).id]).toEqual([1, 2, 9]);
  expectSound(memory);
});
