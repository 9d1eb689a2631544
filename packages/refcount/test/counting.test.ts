import { createHeap, createPool, NULL, struct, tail, u8 } from "@offheap/pool";
import { autoRefcount, createRefCounter } from "@offheap/refcount";
import { expect, test } from "vitest";
import {
  codeOf,
  debug,
  exhaust,
  expectSound,
  hogPages,
  KiB,
  NOT_NUMBERS,
  Node,
  poke,
  setup,
  smallMemory,
  thrown,
  times,
} from "./support.js";

const Text = struct("Text", { bytes: tail(u8) });

const KINDS = Object.entries({
  "a struct": ({ nodes }) => nodes.alloc(),
  "a struct with a tail": ({ counter }) => counter.of(Text).alloc({}, 30),
  "an empty struct": ({ counter }) => counter.of(struct("Empty", {})).alloc(),
  "a raw block": ({ counter }) => counter.alloc(40),
  "an empty raw block": ({ counter }) => counter.alloc(0),
  "a large raw block": ({ counter }) => counter.alloc(200 * KiB),
});

test.each(KINDS)("%s is freed with its last reference, and refused after that", (_, make) => {
  const world = setup();
  const { retain, release, count, sizeOf, weak, hold } = world.counter;
  const block = make(world);
  expect([block % 8, count(block), world.live(), world.memory.stats().live]).toEqual([0, 1, 1, 1]);
  expect(retain(block)).toBe(block);
  expect(count(block)).toBe(2);
  release(block);
  expect([count(block), world.live()]).toEqual([1, 1]);
  release(block);
  expect([world.live(), world.memory.stats().live]).toEqual([0, 0]);

  expect(codeOf(() => release(block))).toBe("ERR_DOUBLE_FREE");
  for (const use of [retain, count, sizeOf, weak, hold]) expect(codeOf(() => use(block))).toBe("ERR_USE_AFTER_FREE");
  expectSound(world.memory);
});

test("NULL is ignored", () => {
  const { retain, release, count, weak, upgrade, hold } = setup().counter;
  expect([retain(NULL), release(NULL), count(NULL), weak(NULL), upgrade(NULL)]).toEqual([0, undefined, 0, 0, 0]);
  using held = hold(NULL);
  expect(held.value).toBe(NULL);
});

test("a foreign, interior or impossible handle is refused, and changes nothing", () => {
  const { memory, counter, nodes } = setup();
  const node = nodes.alloc({ id: 5 });
  const holder = nodes.alloc();
  const pooled = createPool(memory, Node).alloc();
  const others = [pooled, createHeap(memory).alloc(16), createRefCounter(memory).alloc(16), counter.alloc(64) + 16];
  const impossible = [
    node - 8,
    node + 4,
    node + 8,
    node + 1,
    node + 0.5,
    -node,
    node + 2 ** 32,
    8,
    2 ** 31,
    Number.NaN,
  ];
  for (const use of [counter.retain, counter.release, counter.count, counter.weak, counter.hold, counter.sizeOf]) {
    for (const bad of [...others, ...impossible]) expect(codeOf(() => use(bad))).toBe("ERR_INVALID_HANDLE");
    for (const bad of [...NOT_NUMBERS, undefined, String(node)]) expect(() => use(bad)).toThrow(TypeError);
  }
  for (const other of others) {
    expect(codeOf(() => nodes.alloc({ other }))).toBe("ERR_INVALID_HANDLE");
    expect(codeOf(() => Object.assign(nodes.view(holder), { other }))).toBe("ERR_INVALID_HANDLE");
  }
  expect(thrown(() => counter.retain(pooled)).message).toMatch(/^counter: 0x.* belongs to pool "Node"\. Pass/);
  expect([counter.count(node), nodes.view(holder).other, counter.stats().live]).toEqual([1, NULL, 3]);
  expectSound(memory);
});

test("a freed handle cannot be stored in the block that takes over its slot", () => {
  const { counter, nodes, live } = setup();
  const stale = nodes.alloc();
  counter.release(stale);
  expect(codeOf(() => nodes.alloc({ next: stale }))).toBe("ERR_USE_AFTER_FREE");
  expect(live()).toBe(0);
  expect(nodes.alloc()).toBe(stale);
});

test("a count at its limit refuses one more", () => {
  const { memory, counter, nodes, live } = setup();
  const node = nodes.alloc();
  const weak = counter.weak(node);
  poke(memory, node, -1, 2 ** 30 - 2);
  counter.retain(node);
  for (const more of [() => counter.retain(node), () => nodes.alloc({ next: node }), () => counter.upgrade(weak)]) {
    expect(more).toThrow(/count of \d+ is at its limit/);
  }
  expect([counter.count(node), live()]).toEqual([2 ** 30 - 1, 1]);
  counter.release(node);
  expect(counter.count(counter.retain(node))).toBe(2 ** 30 - 1);
});

test("hold releases once, at the end of its block", () => {
  const { counter, nodes, log } = setup();
  const node = nodes.alloc({ id: 1 });
  const twice = counter.hold(counter.retain(node));
  twice[Symbol.dispose]();
  twice[Symbol.dispose]();
  expect(() => {
    using held = counter.hold(node);
    expect([held.value, counter.count(node)]).toEqual([node, 1]);
    throw new Error("early");
  }).toThrow("early");
  expect(log).toEqual([1]);
});

test("a weak reference upgrades to an owned one, and to NULL for ever once its block is freed", () => {
  const { counter, nodes } = setup();
  const node = nodes.alloc();
  const weak = counter.weak(node);
  expect(counter.count(node)).toBe(1);
  expect(counter.count(counter.upgrade(weak))).toBe(2);
  counter.release(node);
  counter.release(node);
  for (let life = 0; life < 300; life++) {
    expect(nodes.alloc()).toBe(node);
    expect(counter.weak(node)).not.toBe(weak);
    expect(counter.upgrade(weak)).toBe(NULL);
    counter.release(node);
  }
});

test("another allocator's weak reference is refused", () => {
  const { memory, counter } = setup();
  const pool = createPool(memory, 16);
  expect(codeOf(() => counter.upgrade(pool.weak(pool.alloc())))).toBe("ERR_INVALID_HANDLE");
});

test("a reused block is zero, and the last freed is the first reused, also after a trim", () => {
  const { memory, counter, nodes } = setup();
  const [a, b, c, d] = times(4, (id) => nodes.alloc({ id: id + 1 }));
  counter.release(c);
  counter.release(a);
  hogPages(memory)();
  counter.release(b);
  expect(times(4, () => nodes.alloc())).toEqual([b, a, c, d + 24]);
  expect(nodes.view(a).toJSON()).toEqual({ id: 0, next: NULL, other: NULL });
});

test("with no room, alloc throws and tryAlloc gives NULL, and neither retains anything", () => {
  const { memory, counter, nodes } = setup({ memory: smallMemory(128 * KiB) });
  const next = nodes.alloc();
  const all = exhaust(() => nodes.tryAlloc({ next }));
  const texts = counter.of(Text);
  expect([counter.tryAlloc(8), texts.tryAlloc({}, 8), counter.tryAlloc(2 ** 32)]).toEqual([NULL, NULL, NULL]);
  for (const alloc of [() => nodes.alloc({ next }), () => counter.alloc(8), () => texts.alloc({}, 8)]) {
    expect(thrown(alloc)).toMatchObject({ code: "ERR_OUT_OF_MEMORY", message: expect.stringMatching(/^counter: /) });
  }
  expect(counter.count(next)).toBe(all.length + 1);
  expect(counter.stats()).toEqual({ live: all.length + 1, reservedBytes: 112 * KiB });

  for (const node of [...all, next]) counter.release(node);
  expect(counter.sizeOf(counter.alloc(100 * KiB))).toBe(100 * KiB);
  expectSound(memory);
});

test("a free block whose header was overwritten is reported, and no slot is lost or handed out twice", () => {
  for (const word of debug ? [-2] : [-2, -1]) {
    const { memory, counter, nodes } = setup();
    const all = times(10, () => nodes.alloc());
    for (const node of all.slice(1)) counter.release(node);
    poke(memory, all[9], word, word === -1 ? 1 : all[0]);
    expect(codeOf(() => nodes.alloc())).toBe("ERR_CORRUPT");
    expect(new Set(times(9, () => nodes.alloc()))).toEqual(new Set(all.slice(1)));
    expectSound(memory);
  }
});

test("bad arguments are refused with the value", () => {
  const { memory, counter, nodes, live } = setup();
  expect(() => createRefCounter({})).toThrow(/memory must be a Memory.*got an object/);
  expect(() => createRefCounter(memory, { name: 5 })).toThrow("name must be a string, got 5");
  expect(() => createRefCounter(memory, { nmae: "x" })).toThrow('Unknown option "nmae"');
  expect(() => counter.of(16)).toThrow(TypeError);
  expect(() => counter.of(Node, { destroy: 1 })).toThrow("destroy must be a function, got 1");
  expect(() => counter.of(Node, { finalize() {} })).toThrow('Unknown option "finalize"');
  expect(() => nodes.alloc(7)).toThrow("got 7");
  expect(() => counter.of(Text).alloc({}, -1)).toThrow(RangeError);
  expect(live()).toBe(0);
  expect(() => createRefCounter(memory, { name: "scene" }).release(8)).toThrow(/^counter "scene": /);
});

test("it refuses a view of a freed block, and an old view of a reused one", () => {
  const { counter, nodes } = setup();
  const node = nodes.alloc();
  const view = nodes.view(node);
  counter.release(node);
  expect(codeOf(() => nodes.view(node))).toBe("ERR_USE_AFTER_FREE");
  expect(nodes.alloc()).toBe(node);
  expect(codeOf(() => view.id)).toBe("ERR_USE_AFTER_FREE");
});

test("the marker throws in a file that was not transformed", () => {
  expect(codeOf(() => autoRefcount(setup().counter))).toBe("ERR_NOT_COMPILED");
});
