import { array, f64, struct, tail, u8, u32 } from "@offheap/pool";
import { blob, bytesOf, createResource, ensure, isReusable, list, optional, text } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import {
  byHand,
  codeOf,
  EMPTY_HIT,
  EMPTY_REPLY,
  expectSound,
  fill,
  filled,
  Hit,
  json,
  managed,
  Reply,
  requestsIn,
  times,
} from "./support.js";

describe("by hand", () => {
  test("create, use, clear, measure, release, and create with that capacity", () => {
    const { memory, resource, value } = byHand();
    expect(json(value)).toEqual(EMPTY_REPLY);
    expect(json(fill(value, 200))).toEqual(filled(200));
    const grown = resource.stats().usedBytes;
    Reply.clear(value);
    expect([json(value), resource.stats().usedBytes]).toEqual([EMPTY_REPLY, grown]);

    const capacity = Reply.measure(value);
    resource.release();
    expect(memory.stats().usedBytes).toBe(0);
    expect(codeOf(() => value.id)).toBe("ERR_USE_AFTER_FREE");

    let rebuilt: object;
    expect(requestsIn(memory, () => (rebuilt = Reply.create(resource, capacity)))).toBe(1);
    const built = resource.stats();
    expect(built.usedBytes).toBeLessThan(grown);
    expect(built.reservedBytes - built.usedBytes).toBeLessThan(memory.pageSize);
    expect(json(rebuilt)).toEqual(EMPTY_REPLY);
    expect(json(fill(rebuilt, 200))).toEqual(filled(200));
    expect([resource.stats(), Reply.measure(rebuilt)]).toEqual([built, capacity]);
    expectSound(memory);
  });

  test("a rebuild has no holes: a list takes its items' bytes and no more", () => {
    const Numbers = list(f64);
    const { resource, value } = byHand(Numbers);
    const empty = resource.stats().usedBytes;
    for (let index = 0; index < 1000; index++) value.push(index);
    expect(resource.stats().usedBytes).toBeGreaterThan(empty + 16_000);
    const capacity = Numbers.measure(value);
    resource.release();
    expect([Numbers.create(resource, capacity).capacity, resource.stats().usedBytes]).toEqual([1000, empty + 8000]);
  });

  test("a rebuilt value is stored in one run, however scattered the free pages are", () => {
    const { memory, resource, value } = byHand();
    const others = times(20, () => createResource(memory));
    for (const other of others) {
      other.alloc(8);
      value.hits.add().title = "x".repeat(memory.pageSize / 2);
    }
    const capacity = Reply.measure(value);
    resource.release();
    const { hits } = Reply.create(resource, capacity);
    const places = others.map(() => {
      const title = bytesOf(hits.add(), "title");
      title.resize(memory.pageSize / 2);
      return title.view().byteOffset;
    });
    expect(Math.max(...places) + memory.pageSize / 2 - Math.min(...places)).toBeLessThan(resource.stats().usedBytes);
  });

  test.each([
    ["clear", (reply) => Reply.clear(reply)],
    ["clearing the list", (reply) => reply.hits.clear()],
    ["pop", (reply) => times(50, () => reply.hits.pop())],
    ["remove", (reply) => times(50, () => reply.hits.remove(0))],
    ["resize", (reply) => reply.hits.resize(0)],
    ["assigning an empty array", (reply) => (reply.hits = [])],
  ])("%s keeps the elements' storage, and none of their values", (_, empty) => {
    const { memory, resource, value } = byHand();
    const hits = times(50, () => ({ score: 1, title: "x".repeat(500), tags: ["a", "b"] }));
    value.hits = hits;
    const before = resource.stats();
    empty(value);
    value.hits.resize(50);
    expect(json(value.hits)).toEqual(times(50, () => EMPTY_HIT));
    empty(value);
    expect(requestsIn(memory, () => hits.map((hit) => value.hits.push(hit)))).toBe(0);
    expect([json(value.hits), resource.stats()]).toEqual([hits, before]);
  });

  test("storage that is used again shows nothing of its last use", () => {
    const { value } = byHand();
    Reply.clear(fill(value));
    value.body.resize(3);
    value.ids.resize(2);
    const title = bytesOf(value.hits.add(), "title");
    title.resize(5);
    expect([...value.body.view(), ...value.ids, value.ids.add(), ...title.view()]).toEqual(times(11, () => 0));
    expect([value.hits.get(0).tags.add().length, ensure(value, "note").length]).toEqual([0, 0]);
    expect(json([ensure(value, "best"), value.result.select("hit")])).toEqual([EMPTY_HIT, EMPTY_HIT]);
  });

  test("a value on dirty pages is empty", () => {
    const { memory, resource, value } = byHand();
    const capacity = Reply.measure(fill(value));
    resource.release();
    memory.bytes(resource.alloc(100_000), 100_000).fill(255);
    resource.release();
    const reply = Reply.create(resource, capacity);
    reply.hits.resize(30);
    expect(json(reply)).toEqual({ ...EMPTY_REPLY, hits: times(30, () => EMPTY_HIT) });
  });

  test("clear and measure refuse a value of another type", () => {
    const { value } = byHand(Hit);
    for (const wrong of [value, {}, undefined]) {
      expect(() => Reply.clear(wrong)).toThrow(TypeError);
      expect(() => Reply.measure(wrong)).toThrow(/Reply/);
    }
    expect(() => Reply.create({})).toThrow(/Resource/);
  });
});

describe("through a manager", () => {
  test("each lease starts empty, and after one rebuild the same content takes nothing new", () => {
    const { memory, manager, repeat } = managed(Reply, { rebuildEvery: 5 });
    function serve(reply) {
      expect(json(reply)).toEqual(EMPTY_REPLY);
      expect(json(fill(reply, 100))).toEqual(filled(100));
    }
    repeat(4, serve);
    const grown = manager.stats();
    expect(grown).toMatchObject({ live: 0, instances: 1, rebuilds: 0 });
    repeat(1, serve);
    const rebuilt = manager.stats();
    expect(rebuilt.rebuilds).toBe(1);
    expect(rebuilt.usedBytes).toBeLessThan(grown.usedBytes);
    expect(requestsIn(memory, () => repeat(30, serve))).toBe(0);
    expect(manager.stats()).toEqual(rebuilt);
    expectSound(memory);
  });

  const Point = struct("Point", { x: f64, y: u8 });
  test.each([
    ["a number", u32, (cell) => (cell.value = 5), { value: 5 }, { value: 0 }],
    ["a struct", Point, (point) => (point.y = 5), { x: 0, y: 5 }, { x: 0, y: 0 }],
    ["an array", array(u8, 3), (items) => items.set(2, 5), [0, 0, 5], [0, 0, 0]],
    [
      "a long array",
      array(u8, 201),
      (items) => items.set(200, 5),
      times(201, (i) => (i < 200 ? 0 : 5)),
      Array(201).fill(0),
    ],
    ["text", text(), (cell) => (cell.value = "five"), { value: "five" }, { value: "" }],
    ["a blob", blob(), (data) => data.set(Uint8Array.of(5)), [5], []],
    ["a list", list(Point), (points) => points.push({ x: 5 }), [{ x: 5, y: 0 }], []],
    ["an optional", optional(u32), (cell) => (cell.value = 0), { value: 0 }, {}],
  ])("%s is reusable on its own", (_, type, change, changed, empty) => {
    expect(isReusable(type)).toBe(true);
    managed(type, { rebuildEvery: 2 }).repeat(5, (value) => {
      expect(json(value)).toEqual(empty);
      change(value);
      expect(json(value)).toEqual(changed);
    });
  });

  test("a type's own traits take the value of a lease", () => {
    const Text = text();
    managed(Text).use((cell) => {
      cell.value = "four";
      Text.clear(cell);
      expect([cell.value, Text.measure(cell)]).toEqual(["", { value: 4 }]);
    });
  });

  test.each(
    [undefined, null, 4, "u32", {}, [], text, { create() {} }, tail(u8), struct("T", { rest: tail(u8) })].map(
      (type) => [type],
    ),
  )("%o is not reusable", (type) => {
    expect(isReusable(type)).toBe(false);
    expect(() => managed(type ?? null)).toThrow(/reusable type/);
  });
});
