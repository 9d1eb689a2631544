import { array, createMemory, f64, struct, u8, u32, u64 } from "@offheap/pool";
import { blob, bytesOf, createManager, list, message, optional, text } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { MODULES, wrapped } from "../../pool/test/wrap/module.js";
import {
  beforePages,
  byHand,
  codeOf,
  EMPTY_REPLY,
  expectSound,
  fill,
  filled,
  GiB,
  hogPages,
  json,
  KiB,
  MiB,
  managed,
  memoryFrom,
  Reply,
  smallMemory,
  stackType,
  times,
} from "./support.js";

/** Long texts here are all of one letter, so their lengths tell them apart. */
const snapshot = (value) => JSON.stringify(value, (_, part) => (typeof part === "string" ? part.length : part));

describe("out of memory", () => {
  test.each([
    ["once", (request, at) => request === at],
    ["from then on", (request, at) => request >= at],
  ])("at any request for pages, %s, changes no value, leaks nothing and leaves the manager usable", (_, refuses) => {
    let failures = 0;
    for (let at = 0, requests = 1; at < requests; at++) {
      const memory = createMemory({ maxBytes: 8 * MiB });
      const { type, open } = stackType();
      const Job = message("Job", { reply: Reply, stack: type });
      const manager = createManager(memory, Job, { rebuildEvery: 2 });
      const large = (scale) => "x".repeat(memory.pageSize * scale);
      const steps = [
        ({ reply }) => reply.hits.push({ title: large(1), tags: ["a", large(1)] }),
        ({ reply }) => (reply.note = large(2)),
        ({ reply }) => reply.result.set("reason", large(3)),
        ({ reply }) => (reply.hits = [{ title: "first" }, ...reply.hits, { title: large(2) }]),
        ({ reply }) => (reply.best = { title: large(1) }),
        ({ reply }) => (reply.best = { title: "half", tags: [large(3)] }),
        ({ reply }) => reply.hits.insert(0, reply.best ?? {}),
        ({ reply }) => reply.ids.reserve(memory.pageSize * 4),
        ({ stack }) => stack.grow(memory.pageSize * 4),
      ];
      let armed = true;
      requests = 0;
      beforePages(memory, () => !armed || !refuses(requests++, at));

      function attempt(action, state) {
        const before = snapshot(state);
        try {
          return action();
        } catch (error) {
          failures++;
          expect([error.code ?? error, snapshot(state)]).toEqual(["ERR_OUT_OF_MEMORY", before]);
        }
      }
      for (let round = 0; round < 3; round++) {
        using lease = attempt(manager.acquire);
        if (!lease) continue;
        expect(json(lease.value)).toEqual({ reply: EMPTY_REPLY, stack: [] });
        if (round !== 1) for (const step of steps) attempt(() => step(lease.value), lease.value);
      }
      armed = false;
      {
        using lease = manager.acquire();
        expect(json(fill(lease.value.reply))).toEqual(filled());
      }
      expect(memory.stats()).toMatchObject({ live: 0, usedBytes: manager.stats().reservedBytes });
      expectSound(memory);
      manager.dispose();
      expect([memory.stats().usedBytes, open.size]).toEqual([0, 0]);
      // A refusal ends some steps early, so there may be later requests still to try.
      if (requests > at) requests = at + 2;
    }
    expect(failures).toBeGreaterThan(10);
  });

  test("at any byte of a page, a store is whole or not made", () => {
    const outcomes = new Set();
    const { memory, resource } = byHand(Reply, smallMemory(64 * KiB));
    hogPages(memory);
    const hit = filled().hits[0];
    for (let left = 0; left < 400; left += 8) {
      resource.release();
      const reply = Reply.create(resource);
      resource.alloc(memory.pageSize - resource.stats().usedBytes - left);
      try {
        reply.hits = [hit, hit];
      } catch (error) {
        expect(error.code).toBe("ERR_OUT_OF_MEMORY");
      }
      outcomes.add(JSON.stringify(reply.hits));
    }
    expect([...outcomes]).toEqual(["[]", JSON.stringify([hit, hit])]);
  });

  test("a length that no Memory could hold is refused at once", () => {
    const reply = fill(byHand().value);
    for (const items of [reply.ids, reply.hits, reply.body]) {
      for (const length of [2 ** 30, 2 ** 32]) expect(codeOf(() => items.resize(length))).toBe("ERR_OUT_OF_MEMORY");
    }
    expect(json(reply)).toEqual(filled());
  });

  test("idle instances make room, for a lease of their own manager or for anything else", () => {
    const { memory, manager, use } = managed(Reply, { memory: smallMemory() });
    function burst() {
      const leases = times(7, manager.acquire);
      for (const { value } of leases) value.body.resize(100 * KiB);
      for (const lease of leases) lease.dispose();
    }
    burst();
    use((reply) => {
      fill(reply).best.title = "x".repeat(400 * KiB);
      expect([manager.stats(), json(reply.hits)]).toMatchObject([{ live: 1, instances: 1 }, filled().hits]);
    });
    byHand(Reply, memory).value.body.resize(900 * KiB);
    expect(manager.stats()).toMatchObject({ live: 0, instances: 0 });
    expect(use((reply) => json(fill(reply)))).toEqual(filled());
    expectSound(memory);
  });

  test("no destructor runs inside an allocation, so an idle instance that has one stays", () => {
    const { type, open } = stackType();
    const { memory, manager, use } = managed(message("Job", { stack: type }), { memory: smallMemory() });
    const leases = times(3, manager.acquire);
    leases[1].value.stack.push(1);
    for (const lease of leases) lease.dispose();
    hogPages(memory);
    expect([manager.stats().instances, open.size, use(json)]).toEqual([1, 1, { stack: [] }]);
  });

  test("a lease is smaller than what was learnt, rather than refused", () => {
    const { manager } = managed(Reply, { memory: smallMemory(), capacity: { body: 600 * KiB } });
    expect(times(2, manager.acquire).map(({ value }) => value.body.capacity)).toEqual([600 * KiB, 0]);
  });
});

const Point = struct("Point", { x: f64, tint: array(u8, 3) });
const Shape = message("Shape", {
  big: u64,
  size: optional(f64),
  start: Point,
  points: list(Point),
  levels: list(u8),
  ids: list(u32),
  parts: list(blob()),
  name: text(),
  data: blob(),
});

describe.each(MODULES)("in %s", (_, options) => {
  test("values outlast growth between any two uses", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    managed(message("Both", { reply: Reply, shape: Shape }), { memory, rebuildEvery: 2 }).repeat(3, (both) => {
      const { start, data, ids } = both.shape;
      data.view();
      module.grow();
      both.reply.body.set(data);
      start.x = 1;
      data.set(Uint8Array.of(2));
      data.view();
      module.grow();
      ids.push(3);
      fill(both.reply, 30);
      both.shape.name = "é".repeat(40 * KiB);
      both.shape.points.push({
        get x() {
          module.grow();
          return 4;
        },
      });
      expect([start.x, data.view()[0], ids.get(0), both.shape.points.get(0).x]).toEqual([1, 2, 3, 4]);
      expect([json(both.reply), both.shape.name.length]).toEqual([filled(30), 40 * KiB]);
    });
    expectSound(memory);
    expectCleanExit();
  });

  test.each([
    ["a blob", (shape, view) => [Object.assign(shape, { data: view }), shape.data]],
    ["a range", (shape, view) => [bytesOf(shape, "name").set(view, 0, view.length), bytesOf(shape, "name")]],
    ["a list of numbers", (shape, view) => [Object.assign(shape, { levels: view }), shape.levels]],
    ["a new element", (shape, view) => [shape.parts.push(view), shape.parts.get(0)]],
  ])("a typed array on the memory is copied into %s, though that grows it", (_, store) => {
    const { module, memory } = wrapped(options);
    const { resource, value } = byHand(Shape, memory);
    const size = memory.pageSize - resource.stats().usedBytes;
    const view = memory.bytes(resource.alloc(size), size).fill(9);
    beforePages(memory, () => module.grow());
    const [, copy] = store(value, view);
    expect([copy.length, copy.get(0), copy.get(size - 1)]).toEqual([size, 9, 9]);
  });
});

test("a typed array that growth has emptied is refused, not taken for no bytes", () => {
  const { module, memory } = wrapped();
  const { value } = byHand(Shape, memory);
  value.data = Uint8Array.of(1);
  const view = value.data.view();
  module.grow();
  expect(() => (value.data = view)).toThrow(/detached/);
  expect(json(value.data)).toEqual([1]);
});

test.each([
  ["across 2^31", 2 * GiB - 64 * KiB],
  ["near the last byte", 4 * GiB - 512 * KiB],
])("every kind of member works %s", (_, start) => {
  const memory = memoryFrom(start);
  const shape = {
    big: "18446744073709551615",
    size: 0.5,
    start: { x: 1, tint: [1, 2, 3] },
    points: [{ x: 2, tint: [4, 5, 6] }],
    levels: [3, 1, 2],
    ids: [2 ** 32 - 1],
    parts: [[7]],
    name: "né",
    data: [],
  };
  const Both = message("Both", { pad: blob(), replies: list(Reply), shapes: list(Shape) });
  managed(Both, { memory, rebuildEvery: 2 }).repeat(5, ({ pad, replies, shapes }) => {
    pad.resize(64 * KiB);
    fill(replies.add(), 50);
    const first = shapes.add();
    Object.assign(first, { ...shape, big: 2n ** 64n - 1n, levels: [1, 2], parts: [Buffer.of(7)], data: Buffer.of() });
    first.levels.insert(0, 3);
    shapes.insert(0, first);
    expect(bytesOf(first, "name").view().byteOffset).toBeGreaterThan(2 ** 31);
    expect(json([replies, shapes])).toEqual([[filled(50)], [shape, shape]]);
  });
  expectSound(memory);
});
