import { array, createMemory, u8, u32 } from "@offheap/pool";
import { blob, createManager, ensure, list, message, oneof, optional, text } from "@offheap/reusable";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  byHand,
  codeOf,
  EMPTY_REPLY,
  fill,
  filled,
  hogPages,
  json,
  KiB,
  MiB,
  managed,
  Reply,
  requestsIn,
  smallMemory,
  Tree,
  thrown,
  times,
} from "./support.js";

test("a server starts warm from saved JSON", () => {
  const cold = managed();
  cold.use((reply) => fill(reply, 100));
  const { memory, manager, use } = managed(Reply, { capacity: json(cold.manager.capacity()) });
  const before = manager.stats();
  expect(requestsIn(memory, () => use((reply) => expect(json(fill(reply, 100))).toEqual(filled(100))))).toBe(0);
  expect([manager.stats(), manager.capacity()]).toEqual([before, cold.manager.capacity()]);
});

test("measure gives the greater of the use and what it is given, and changes neither", () => {
  const { value } = byHand();
  expect(Reply.measure(value)).toBeNull();
  value.ids = [1, 2, 3];
  value.hits.push({ title: "four" });
  const previous = { ids: 2, body: 9, hits: [{ title: 1, tags: 2 }, { title: 8 }] };
  const given = json(previous);
  expect(Reply.measure(value, given)).toEqual({ ids: 3, body: 9, hits: [{ title: 4, tags: 2 }, { title: 8 }] });
  expect([given, Reply.measure(value)]).toEqual([previous, { ids: 3, hits: [{ title: 4 }] }]);
});

test("a manager shares no capacity object with its caller", () => {
  const capacity = { ids: 10 };
  const { manager } = managed(Reply, { capacity });
  capacity.ids = "spoilt";
  manager.capacity().ids = "spoilt";
  expect(manager.capacity()).toEqual({ ids: 10 });
  expect(times(2, manager.acquire).map(({ value }) => value.ids.capacity)).toEqual([10, 10]);
});

describe("damaged capacity", () => {
  const deep = times(100_000, () => 0).reduce((inner) => ({ kids: [inner] }), null);
  const loop = { kids: [] };
  loop.kids.push(loop);
  const wide = times(60, () => 0).reduce((inner) => ({ kids: [inner, inner] }), null);

  test.each([
    ["a string", Reply, "{}", /must be an object/],
    ["an array for a message", Reply, [], /must be an object/],
    ["an unknown member", Reply, { idz: 1 }, /idz/],
    ["a size for a number", Reply, { id: 1 }, /at id .*fixed size/],
    ["a negative size", Reply, { hits: [null, { title: -1 }] }, /at hits\.1\.title .*-1/],
    ["a fraction", Reply, { ids: 1.5 }, /at ids .*1\.5/],
    ["a size in quotes", Reply, { body: "8" }, /at body/],
    ["a function", Reply, { body() {} }, /at body/],
    ["an array for numbers", Reply, { ids: [1] }, /at ids/],
    ["two of an optional", Reply, { best: 2 }, /at best/],
    ["an endless size", Reply, { hits: 1e300 }, /at hits/],
    ["more than the Memory", Reply, { hits: 2 ** 31 }, /more than the Memory/],
    ["parts that add up to more", Reply, { hits: times(20, () => ({ title: 100 * KiB })) }, /more than the Memory/],
    ["deep nesting", Tree, deep, /nests more than/],
    ["a loop", Tree, loop, /nests more than/],
    ["parts shared 2^60 times", Tree, wide, /more than the Memory/],
  ])("%s is refused, and takes nothing", (_, type, capacity, reason) => {
    const { memory, resource, value } = byHand(type, smallMemory());
    const before = [memory.stats(), resource.stats()];
    expect(() => type.create(resource, capacity)).toThrow(reason);
    expect(() => type.measure(value, capacity)).toThrow(reason);
    expect(() => createManager(memory, type, { capacity })).toThrow(reason);
    expect([memory.stats(), resource.stats()]).toEqual(before);
  });

  test("any JSON at any place gives an empty value or a clear error", () => {
    const { resource, value } = byHand(Reply, smallMemory());
    const good = Reply.measure(fill(value));
    const damage = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.nat(2000));
    function spoil(node, [step, ...path], junk) {
      if (step === undefined || typeof node !== "object" || node === null) return junk;
      const key = Object.keys(node)[step % Object.keys(node).length];
      return Object.assign(json(node), { [key]: spoil(node[key], path, junk) });
    }
    fc.assert(
      fc.property(fc.array(fc.nat(9), { maxLength: 4 }), damage, (path, junk) => {
        resource.release();
        let reply: object;
        try {
          reply = Reply.create(resource, spoil(good, path, junk));
        } catch (error) {
          expect(error.message).toMatch(/^The capacity/);
          return;
        }
        expect(json(reply)).toEqual(EMPTY_REPLY);
        expect(json(fill(reply))).toEqual(filled());
      }),
    );
  });

  test("a sound capacity that has no room just now is out of memory", () => {
    const memory = smallMemory();
    const free = hogPages(memory);
    expect(codeOf(() => createManager(memory, Reply, { capacity: { body: 8 } }))).toBe("ERR_OUT_OF_MEMORY");
    free();
    expect(thrown(() => createManager(memory, Reply, { capacity: 8 }))).toBeInstanceOf(TypeError);
    expect(memory.stats().usedBytes).toBe(0);
  });
});

describe("learning", () => {
  const HUGE = "x".repeat(200 * KiB);

  test("one huge element does not inflate its neighbours", () => {
    const { manager, repeat } = managed(Reply, { rebuildEvery: 2 });
    repeat(6, (reply) => {
      fill(reply, 100).hits.get(50).title = HUGE;
    });
    expect(manager.stats().usedBytes).toBeGreaterThan(HUGE.length);
    expect(manager.stats().usedBytes).toBeLessThan(HUGE.length + 16 * KiB);
  });

  const Choice = message("Choice", { one: oneof({ small: u32, large: text() }), all: list(text()) });
  describe.each([
    ["a blob", Reply, fill, (reply) => reply.body.resize(HUGE.length)],
    ["a list's length", Reply, fill, (reply) => reply.hits.resize(4000)],
    ["an element", Reply, fill, (reply) => reply.hits.push({ title: HUGE })],
    ["an optional", Reply, fill, (reply) => (reply.best = { tags: [HUGE] })],
    [
      "an element that is only reserved",
      Choice,
      ({ all }) => [all.reserve(2), all.push("a")],
      ({ all }) => [all.push("a"), all.push(HUGE)],
    ],
    ["a case not chosen again", Choice, (value) => value.one.set("small", 1), (value) => value.one.set("large", HUGE)],
  ])("in %s", (_, type, usual, spike) => {
    test.each([1, 3, 4, 9, 12])("a spike of %i leases is forgotten", (leases) => {
      const { memory, manager, repeat } = managed(type, { rebuildEvery: 4 });
      repeat(8, usual);
      const before = [manager.stats().usedBytes, memory.stats().usedBytes, manager.capacity()];
      repeat(leases, spike);
      expect(manager.stats().usedBytes).toBeGreaterThan(HUGE.length);
      repeat(16, usual);
      expect([manager.stats().usedBytes, memory.stats().usedBytes, manager.capacity()]).toEqual(before);
    });
  });

  test("a size that comes once in each period is kept, with no more rebuilds", () => {
    const { memory, manager, repeat } = managed(Reply, { rebuildEvery: 10 });
    const period = () => [repeat(1, (reply) => fill(reply, 100)), repeat(9, fill)];
    period();
    expect([requestsIn(memory, () => times(5, period)), manager.stats().rebuilds]).toEqual([0, 1]);
  });

  test("a new instance starts with what the others have learnt", () => {
    const { manager, repeat } = managed(Reply, { rebuildEvery: 2 });
    repeat(2, (reply) => fill(reply, 40));
    expect(times(3, manager.acquire).map(({ value }) => value.hits.capacity)).toEqual([40, 40, 40]);
  });

  test("a spike is forgotten with the instance that had it", () => {
    const { manager, repeat } = managed(Reply, { rebuildEvery: 10 });
    repeat(30, fill);
    const usual = manager.capacity();
    const held = manager.acquire();
    repeat(10, (reply) => reply.body.resize(HUGE.length));
    held.dispose();
    repeat(35, fill);
    expect([manager.stats().instances, manager.capacity()]).toEqual([1, usual]);
    expect(times(2, manager.acquire).map(({ value }) => value.body.capacity)).toEqual([3, 3]);
  });

  test("the instances of a burst are given back", () => {
    const { memory, manager, repeat } = managed(Reply, { rebuildEvery: 10 });
    for (const lease of times(50, manager.acquire)) lease.dispose();
    repeat(30, fill);
    expect([manager.stats().instances, memory.stats().usedBytes]).toEqual([1, memory.pageSize]);
  });
});

describe("leases that each use other positions", () => {
  const Parts = message("Parts", { parts: list(blob()) });
  const Fork = message("Fork", { left: optional(() => Fork), right: optional(() => Fork) });
  function wander({ parts }, turn) {
    parts.resize(200);
    parts.get((turn * 37) % 200).resize(32 * KiB);
  }
  function branch(fork, turn) {
    for (let depth = 0; depth < 40; depth++) fork = ensure(fork, (turn >> (depth % 10)) & 1 ? "left" : "right");
  }

  describe.each([
    ["a large element at a changing index", Parts, wander],
    ["a tree of changing shape", Fork, branch],
  ])("%s", (_, type, serve) => {
    function expectBounded({ manager, use }) {
      const alone = byHand(type);
      serve(alone.value, 0);
      const sizes = times(300, (turn) => {
        use((value) => serve(value, turn));
        return manager.stats().usedBytes;
      });
      expect(Math.max(...sizes)).toBeLessThanOrEqual(16 * alone.resource.stats().usedBytes + 64 * KiB);
    }

    test.each([5, 1000])("stays within 16 times one lease, with a review every %i", (rebuildEvery) => {
      expectBounded(managed(type, { rebuildEvery }));
    });
  });

  test("the bound comes down when a spike is forgotten", () => {
    const { manager, use, repeat } = managed(Parts, { rebuildEvery: 100 });
    use(({ parts }) => parts.add().resize(4 * MiB));
    repeat(399, (value) => wander(value, 1));
    for (let turn = 0; turn < 60; turn++) use((value) => wander(value, turn));
    expect(manager.stats().usedBytes).toBeLessThan(MiB);
  });

  test.each([
    ["in place", ({ parts }, turn) => parts.get(turn % 20).resize(200 * KiB)],
    [
      "through temporary pages",
      (value, turn) => (value.parts = times(1 + (turn % 20), (at) => new Uint8Array(at === turn % 20 ? 200 * KiB : 0))),
    ],
  ])("an instance that runs out of memory %s serves the next lease", (_, store) => {
    const { use } = managed(Parts, { memory: createMemory({ maxBytes: MiB }) });
    const outcomes = times(30, (turn) =>
      use((value) => {
        value.parts.resize(20);
        try {
          store(value, turn);
          return "served";
        } catch (error) {
          return error.code;
        }
      }),
    ).join(" ");
    expect(outcomes).toContain("ERR_OUT_OF_MEMORY served");
    expect(outcomes).not.toContain("ERR_OUT_OF_MEMORY ERR_OUT_OF_MEMORY");
  });

  test("a load that grows slowly starts anew once, and then settles", () => {
    const { manager, use } = managed(Parts);
    const serve = (count) => use(({ parts }) => times(count, () => parts.add().resize(4 * KiB)));
    for (let count = 1; count <= 200; count++) serve(Math.min(count, 100));
    expect(manager.stats().rebuilds).toBe(1);
  });

  test("neither a large fixed part nor a warm start counts as sprawl", () => {
    const Frame = message("Frame", { pixels: array(u8, 200 * KiB), name: text(), data: blob() });
    for (const capacity of [null, { data: 4 * MiB }]) {
      const { manager, use } = managed(Frame, { capacity });
      for (const name of ["a", "a longer one"]) use((frame) => (frame.name = name));
      expect(manager.stats().rebuilds).toBe(0);
    }
  });
});
