import { addressOf, array, f64, NULL, ptr, ref, struct, tagged, tail, u8, u32, weakRef } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { atEveryStep, codeOf, expectSound, finishCycle, isFilled, KiB, Link, Node, setup, times } from "./support.js";

const Slot = struct("Slot", { flag: u8, link: ref(), weight: f64, value: tagged() });

const assign = (holding) => (view, h) => Object.assign(view, { at: holding(h) });
const whole = (field, holding) => [field, holding, assign(holding)];
/** A field, the values that put a handle in it, and a store to the same word. */
const PLACES = Object.entries({
  "a ref": whole(ref(), (h) => h),
  "a tagged field": whole(tagged(), (h) => h),
  "a nested struct": [Slot, (link) => ({ link }), (view, link) => Object.assign(view.at, { link })],
  "a nested struct, replaced whole": whole(Slot, (value) => ({ value })),
  "an array's last element": [
    array(ref(), 900),
    (h) => [...Array(899).fill(NULL), h],
    (view, h) => view.at.set(899, h),
  ],
  "an array, replaced whole": whole(array(tagged(), 3), (h) => [-1, h]),
  "an array of arrays": [array(array(ref(), 2), 2), (h) => [[], [NULL, h]], (view, h) => view.at.get(1).set(1, h)],
  "a tail": [tail(tagged()), (h) => Uint32Array.of(5, 0, h), (view, h) => view.at.set(2, h)],
  "a tail of structs": [tail(Slot), (value) => [{}, {}, { value }], (view, link) => view.at.set(2, { link })],
});

describe.each(PLACES)("%s", (_, [field, holding, store]) => {
  function holders() {
    const world = setup();
    const allocator = world.gc.of(struct("Holder", { pad: u8, at: field }));
    const make = (h) =>
      world.gc.scope(() => allocator.alloc({ at: holding(h) }, field.kind === "tail" ? 3 : undefined));
    return { ...world, make, put: (holder, h) => store(allocator.view(holder), h) };
  }

  test("keeps alive what it holds, and nothing that it once held", () => {
    const { gc, node, make, put, collected, live } = holders();
    const holder = gc.retain(gc.scope(() => make(gc.protect(node(1)))));
    expect(collected()).toEqual([]);
    const second = node(2);
    put(holder, second);
    expect(collected()).toEqual([1]);
    put(holder, holder);
    expect(collected()).toEqual([2]);
    expect(codeOf(() => put(holder, second))).toBe("ERR_USE_AFTER_FREE");
    gc.release(holder);
    expect([collected(), live()]).toEqual([[], 0]);
  });

  test("takes over an object from another at any point in a cycle", () => {
    for (const from of [0, 1]) {
      atEveryStep(
        () => {
          const world = holders();
          const { links, node, make, put, chain } = world;
          const pair = times(2, () => chain(2, make(NULL)));
          const ends = pair.map((head) => links.view(links.view(head.value).next).next);
          const moved = node(1);
          put(ends[from], moved);
          return { ...world, ends, moved };
        },
        ({ memory, gc, put, log, ends, moved }) => {
          put(ends[1 - from], moved);
          put(ends[from], NULL);
          expectSound(memory);
          finishCycle(gc);
          expect([log, gc.is(moved, Node)]).toEqual([[], true]);
        },
      );
    }
  });
});

test("immediates, numbers, ptr fields, weakRef fields and raw bytes keep nothing alive", () => {
  const { memory, gc, node, collected } = setup();
  const loose = gc.of(struct("Loose", { value: tagged(), number: u32, at: ptr(), weak: weakRef("Node") }));
  gc.scope(() => {
    const at = gc.protect(node(1));
    gc.retain(loose.alloc({ value: at + 1, number: at, at, weak: gc.weak(at) }));
    memory.array(Uint32Array, gc.retain(gc.alloc(16)), 4).fill(at);
  });
  expect(collected()).toEqual([1]);
});

test("a short tail in a reused block keeps nothing alive that a longer one held", () => {
  const { gc, node, collected } = setup();
  const rows = gc.of(struct("Row", { items: tail(ref()) }));
  const child = gc.retain(node(1));
  gc.scope(() => times(20, (length) => rows.alloc({ items: times(length + 40, () => child) }, length + 40)));
  gc.scope(() => times(20, (length) => gc.retain(rows.alloc({}, length + 40))));
  gc.collect();
  gc.scope(() => times(60, (length) => gc.retain(rows.alloc({}, length))));
  gc.release(child);
  expect(collected()).toEqual([1]);
});

test.each([0, 1, 13, 1000, 5000, 100 * KiB])("a raw block of %i bytes is aligned, and zeroed when reused", (size) => {
  const { memory, gc, live } = setup();
  for (let round = 0; round < 3; round++) {
    const blocks = gc.scope(() => [gc.alloc(size), gc.tryAlloc(size), gc.alloc(size)]);
    expect(new Set(blocks).size).toBe(3);
    for (const block of blocks) {
      expect([block % 8, isFilled(memory, block, size, 0)]).toEqual([0, true]);
      memory.bytes(block, size).fill(0xfe);
    }
    expectSound(memory);
    gc.collect();
    expect(live()).toBe(0);
  }
});

test("an object's marker gets its handle, works beside its fields, and can be replaced or removed", () => {
  const { gc, nodes, node, collected } = setup();
  const seen = new Set();
  const parent = gc.retain(node(1));
  nodes.view(parent).next = node(2);
  const first = node(3);
  gc.setMarker(parent, (handle) => {
    seen.add(handle);
    for (const value of [first, first, parent, NULL, 7, -1]) gc.mark(value);
  });
  expect([collected(), [...seen]]).toEqual([[], [parent]]);
  const second = node(4);
  gc.setMarker(parent, () => gc.mark(second));
  expect(collected()).toEqual([3]);
  gc.setMarker(parent, null);
  expect(collected()).toEqual([4]);
});

test("a type's marker gets the view and the handle, and works beside the fields and the object's marker", () => {
  const { gc, nodes, collected } = setup();
  const boxes = gc.of(struct("Box", { traced: ref(), hidden: ptr() }), {
    mark(view, handle) {
      expect(addressOf(view)).toBe(handle);
      gc.mark(view.hidden);
    },
  });
  const box = gc.scope(() => {
    const [traced, hidden, held] = times(3, (id) => nodes.alloc({ id }));
    const made = gc.retain(boxes.alloc({ traced, hidden }));
    gc.setMarker(made, () => gc.mark(held));
    return made;
  });
  expect(collected()).toEqual([]);
  gc.release(box);
  expect(collected()).toEqual([0, 1, 2]);
});

test("a marker is no root, and does not pass to the next object in its block", () => {
  const { gc, node, collected } = setup();
  const anchor = gc.retain(node(0));
  const dead = node(1);
  gc.setMarker(dead, () => expect.unreachable());
  expect(collected()).toEqual([1]);
  expect(gc.scope(() => times(2000, () => gc.retain(node())))).toContain(dead);
  expect([collected(), gc.is(anchor, Node)]).toEqual([[], true]);
});

test("a long chain of markers is followed without recursion", () => {
  const { gc, live } = setup();
  const head = gc.root();
  for (let i = 0; i < 20_000; i++) {
    const next = head.value;
    head.value = gc.scope(() => gc.alloc(8));
    gc.setMarker(head.value, () => gc.mark(next));
  }
  gc.collect();
  expect(live()).toBe(20_000);
});

test("`is` tells a live object's struct, whichever allocator made it, and takes any value", () => {
  const { memory, gc, node, links } = setup();
  const handle = node();
  const [link, twin, bytes] = gc.scope(() => [links.alloc(), gc.of(Node).alloc(), gc.alloc(Node.size)]);
  expect([gc.is(handle, Node), gc.is(twin, Node), gc.is(link, Link)]).toEqual([true, true, true]);
  const foreign = setup({ memory }).node();
  const others = [link, bytes, foreign, NULL, handle + 1, handle + 4, handle + 0.5, handle + 2 ** 32, -8, Number.NaN];
  others.push(`${handle}`, BigInt(handle), [handle], null, undefined, Symbol());
  expect(others.filter((value) => gc.is(value, Node))).toEqual([]);
  expect(gc.is(handle, struct("Node", { id: u32 }))).toBe(false);
  gc.collect();
  expect(gc.is(handle, Node)).toBe(false);
});

test("a weak reference is NULL for ever once its object is collected, however its block is reused", () => {
  const { gc, node, collected } = setup();
  const first = gc.retain(node(1));
  const weak = gc.weak(first);
  expect([collected(), gc.upgrade(weak), gc.weak(first)]).toEqual([[], first, weak]);
  gc.release(first);
  expect([collected(), gc.upgrade(weak)]).toEqual([[1], NULL]);
  expect(times(2000, () => gc.retain(node()))).toContain(first);
  expect([gc.upgrade(gc.weak(first)), gc.upgrade(weak)]).toEqual([first, NULL]);
  expect([gc.weak(NULL), gc.upgrade(NULL)]).toEqual([NULL, NULL]);
});

test("an upgrade at any point in a cycle gives NULL, or an object whose children are whole", () => {
  const outcomes = new Set();
  atEveryStep(
    () => {
      const world = setup();
      world.chain(3);
      return { ...world, weak: world.gc.weak(world.ring(3)) };
    },
    ({ gc, weak, collected }) => {
      const handle = gc.retain(gc.upgrade(weak));
      outcomes.add(handle === NULL);
      finishCycle(gc);
      expect([collected(), gc.upgrade(weak)]).toEqual([handle ? [] : [1, 2, 3], handle]);
    },
  );
  expect(outcomes.size).toBe(2);
});
