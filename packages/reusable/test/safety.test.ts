import { inspect } from "node:util";
import * as pool from "@offheap/pool";
import { array, f32, f64, struct, toObject, u8, u32, utf8 } from "@offheap/pool";
import { blob, bytesOf, ensure, isSet, list, message, oneof, optional, text, unset } from "@offheap/reusable";
import { layoutOf, messageLayoutOf } from "@offheap/reusable/layout";
import { describe, expect, test } from "vitest";
import { wrapped } from "../../pool/test/wrap/module.js";
import { byHand, codeOf, fill, filled, Hit, json, managed, Reply, stackType, times } from "./support.js";

const STALE = "ERR_USE_AFTER_FREE";
const Point = struct("Point", { x: f64, tint: array(u8, 2) });

/** For each type that has views: an input for a number, and that number read back from a view. */
const ELEMENTS = [
  ["messages", Hit, (n) => ({ score: n }), (hit) => hit.score],
  ["structs", Point, (n) => ({ x: n }), (point) => point.x],
  ["arrays", array(u32, 2), (n) => [n], (pair) => pair.get(0)],
  ["lists", list(u32), (n) => [n], (ids) => ids.get(0)],
  ["blobs", blob(), (n) => Uint8Array.of(n), (bytes) => bytes.get(0)],
  ["optional messages", optional(Hit), (n) => ({ score: n }), (hit) => hit.score],
  ["optional blobs", optional(blob()), (n) => Uint8Array.of(n), (bytes) => bytes.get(0)],
  ["oneofs", oneof({ n: u32 }), (n) => ({ case: "n", value: n }), (one) => one.value],
];

describe.each(ELEMENTS)("in a list of %s", (_, element, make, read) => {
  function listOf(...numbers) {
    const { value: items } = byHand(list(element));
    for (const n of numbers) items.push(make(n));
    return items;
  }

  test.each([
    ["remove", (items) => items.remove(2)],
    ["pop", (items) => items.pop()],
    ["resize", (items) => items.resize(2)],
    ["set", (items) => items.set(2, make(9))],
    ["set from itself", (items) => items.set(2, items.get(2))],
  ])("%s ends the element that it takes out for good, and no other", (_, change) => {
    const items = listOf(1, 2, 3);
    const [first, second, third] = items;
    change(items);
    expect(codeOf(() => read(third))).toBe(STALE);
    times(50, (n) => items.push(make(n)));
    expect([read(first), read(second), codeOf(() => read(third))]).toEqual([1, 2, STALE]);
  });

  test("an element follows its value through growth, removal, insertion, swap and sort", () => {
    const items = listOf(5, 3, 9, 1);
    const [, three, nine, one] = items;
    items.remove(0);
    items.insert(1, make(4));
    items.reserve(1000);
    items.swap(0, 3);
    expect(Array.from(items, read)).toEqual([1, 4, 9, 3]);
    items.sort((a, b) => read(b) - read(a));
    expect([Array.from(items, read), [one, three, nine].map(read)]).toEqual([
      [9, 4, 3, 1],
      [1, 3, 9],
    ]);
  });

  test.each([
    ["add", (items) => items.add()],
    ["push", (items) => items.push(make(9))],
    ["push of itself", (items, popped) => items.push(popped)],
    ["insert", (items) => items.insert(0, make(9))],
    ["set", (items) => items.set(0, make(9))],
    ["pop", (items) => items.pop()],
    ["remove", (items) => items.remove(0)],
    ["swap", (items) => items.swap(0, 1)],
    ["sort", (items) => items.sort(() => 0)],
    ["resize", (items) => items.resize(3)],
    ["clear", (items) => items.clear()],
  ])("what pop returned can be read until %s", (_, change) => {
    const items = listOf(1, 2, 3);
    const popped = items.pop();
    items.reserve(100);
    listOf(1).pop();
    expect([read(popped), read(items.get(1))]).toEqual([3, 2]);
    change(items, popped);
    expect(codeOf(() => read(popped))).toBe(STALE);
    items.push(make(7));
    expect(read(items.get(items.length - 1))).toBe(7);
  });

  test.each([
    ["the next lease has the same instance", (use, _, again) => use(again)],
    ["the manager is disposed", (_, manager) => manager.dispose()],
    ["the Memory is disposed", (_, manager) => manager.memory.dispose()],
  ])("the list and its elements are stale once %s", (_, after) => {
    const { use, manager } = managed(list(element));
    const again = (items) => void items.push(make(2));
    const [items, item] = use((items) => again(items) ?? [items, items.get(0)]);
    after(use, manager, again);
    const uses = [() => read(item), () => items.length, () => items.add(), () => again(items), () => items.clear()];
    expect(uses.map(codeOf)).toEqual(uses.map(() => STALE));
    expect(inspect([items, item])).toContain(`<${STALE}>`);
  });

  test("a spread copy of an element is refused, with the way out", () => {
    const items = listOf(1);
    const spread = { ...items.get(0) };
    for (const use of [() => items.push(spread), () => JSON.stringify(spread), () => structuredClone(items.get(0))]) {
      expect(use).toThrow(element.kind === "array" ? /toObject|iterable/ : /toObject/);
    }
    items.push(toObject(items.get(0)));
    expect(Array.from(items, read)).toEqual([1, 1]);
  });

  test("Object.assign does not aim one element at another", () => {
    const [first, second] = listOf(1, 2);
    try {
      Object.assign(first, second);
    } catch (error) {
      expect(error).toBeInstanceOf(TypeError);
    }
    expect([read(first), read(second)]).toEqual([1, 2]);
  });
});

describe("a view", () => {
  test("of anything inside an element ends with it, at any depth", () => {
    const Deep = message("Deep", { point: Point, reply: Reply });
    const { value: rows } = byHand(list(list(Deep)));
    const { point, reply } = rows.add().add();
    const { ids, hits, body, best, result } = fill(reply);
    const views = [point, point.tint, reply, ids, hits, hits.get(0).tags, body, best, result, result.value];
    views.push(bytesOf(reply, "note"), bytesOf(hits.get(0).tags, 0));
    rows.add();
    rows.remove(1);
    expect(views.map((view) => typeof toObject(view))).toEqual(views.map(() => "object"));
    rows.remove(0);
    fill(rows.add().add().reply);
    expect(views.map((view) => codeOf(() => toObject(view)))).toEqual(views.map(() => STALE));
  });

  test.each([
    ["an assignment", (page) => (page.reply = { id: 7 })],
    ["unset", (page) => unset(page, "reply")],
    ["clear", (page) => Reply.clear(page.reply)],
  ])("of a member outlasts %s, while those of its elements end", (_, empty) => {
    const { value: page } = byHand(message("Page", { reply: Reply }));
    const { reply } = page;
    const { hits, body, result, best } = fill(reply);
    const elements = [hits.get(0), best, result.value, hits.pop()];
    empty(page);
    expect([hits.length, body.length, result.case, reply.best]).toEqual([0, 0, undefined, undefined]);
    fill(reply);
    expect(elements.map((hit) => codeOf(() => hit.title))).toEqual(times(4, () => STALE));
  });

  test("of an optional's or a case's message ends when another is stored there", () => {
    const reply = fill(byHand().value);
    const held = [reply.best, reply.result.value];
    expect([ensure(reply, "best").title, reply.result.select("hit").title]).toEqual(held.map((hit) => hit.title));
    reply.best = { title: "new" };
    reply.result.set("hit", { title: "new" });
    expect(held.map((hit) => codeOf(() => hit.title))).toEqual([STALE, STALE]);
  });

  test("is judged exactly, however many other elements have come and gone", () => {
    const { value: hits } = byHand(list(Hit));
    const [kept, removed] = [hits.add(), hits.add()];
    for (let round = 0; round < 70_000; round++) {
      hits.remove(1);
      hits.add();
    }
    expect([kept.score, codeOf(() => removed.score)]).toEqual([0, STALE]);
  });

  test("that is stale is refused by every function that takes one", () => {
    const { use } = managed();
    const [reply, tags] = use((reply) => [fill(reply), reply.hits.get(0).tags]);
    const layout = messageLayoutOf(Reply);
    const uses = [
      ...[ensure, isSet, unset, bytesOf].map((call) => () => call(reply, "note")),
      ...[Reply.clear, Reply.measure, layout.slotOf, layout.storeOf, toObject, json].map((call) => () => call(reply)),
      () => bytesOf(tags, 0),
      () => tags[0],
      () => byHand(list(Reply)).value.push(reply),
    ];
    expect(uses.map(codeOf)).toEqual(uses.map(() => STALE));
  });

  test("of an element ends when /layout clears its list", () => {
    const Hits = list(Hit);
    const Page = message("Page", { hits: Hits });
    const { value: page } = byHand(Page);
    const hit = page.hits.add();
    const { storeOf, slotOf, offsetOf } = messageLayoutOf(Page);
    layoutOf(Hits).clear(storeOf(page), slotOf(page) + offsetOf("hits"));
    expect(codeOf(() => hit.score)).toBe(STALE);
  });
});

describe("an input's own code", () => {
  test.each([
    [
      "a getter",
      (end) => ({
        score: 1,
        get title() {
          return end() ?? "secret";
        },
      }),
    ],
    [
      "an iterator",
      (end) => ({
        tags: (function* () {
          yield "a";
          yield end() ?? "secret";
        })(),
      }),
    ],
  ])("%s that ends the lease stores nothing in the next", (_, inputOf) => {
    const stores = [
      (page, hit) => page.hits.push(hit),
      (page, hit) => page.hits.set(0, hit),
      (page, hit) => (page.top = hit),
    ];
    for (const store of stores) {
      const { manager } = managed(message("Page", { top: Hit, hits: list(Hit) }));
      const lease = manager.acquire();
      const page = lease.value;
      page.hits.add();
      let next = null;
      function end() {
        lease.dispose();
        next ??= Object.assign(manager.acquire().value, { top: { title: "mine" }, hits: [{}, { title: "mine" }] });
      }
      expect(codeOf(() => store(page, inputOf(end)))).toBe(STALE);
      expect([next.top.title, next.hits.get(1).title]).toEqual(["mine", "mine"]);
      expect(JSON.stringify(next)).not.toContain("secret");
    }
  });

  test("that changes the list being pushed to is refused", () => {
    const { hits } = fill(byHand().value);
    function* drain() {
      yield hits.pop().title;
    }
    expect(() => hits.push({ tags: drain() })).toThrow(/list changed/);
    expect(json(hits)).toEqual(filled(2).hits);
  });
});

describe.each([
  ["a Memory", () => pool.createMemory()],
  ["a wrapped Memory", () => wrapped().memory],
])("in %s", (_, makeMemory) => {
  const memory = makeMemory();

  test.each([
    ["u8", pool.u8, 255, [256, -1, 0.5, Number.NaN], ["1", 1n, true]],
    ["i8", pool.i8, -128, [128, -129], [{}]],
    ["u16", pool.u16, 65535, [65536], [[1]]],
    ["i16", pool.i16, -32768, [32768], ["1"]],
    ["u32", pool.u32, 2 ** 32 - 1, [2 ** 32, -1, 1e12], [new Date(1)]],
    ["i32", pool.i32, -(2 ** 31), [2 ** 31, Number.POSITIVE_INFINITY], [1n]],
    ["f32", pool.f32, Number.NEGATIVE_INFINITY, [1e39], ["1", 1n]],
    ["f64", pool.f64, Number.NaN, [], ["1", false]],
    ["u64", pool.u64, 2n ** 64n - 1n, [2n ** 64n, -1n], [1, "1"]],
    ["i64", pool.i64, -(2n ** 63n), [2n ** 63n], [1]],
    ["bool", pool.bool, true, [], [1, "true"]],
    ["ptr", pool.ptr(), 8, [2 ** 32, 0.5], ["8"]],
    ["utf8", utf8(2), "é", ["éa", "\0"], [1]],
    ["text", text(), "é", ["\ud800"], [1, ["a"]]],
  ])("%s refuses what does not fit, wherever it is stored", (_, field, fits, outOfRange, wrongType) => {
    const Inner = message("Inner", { own: field });
    const members = { own: field, maybe: optional(field), all: list(field), one: oneof({ it: field }), inner: Inner };
    const { value } = byHand(message("Row", { ...members, rows: list(Inner), some: list(optional(field)) }), memory);
    const stores = [
      (v) => (value.own = v),
      (v) => (value.maybe = v),
      (v) => (value.all = [fits, v]),
      (v) => value.all.push(v),
      (v) => value.all.set(0, v),
      (v) => value.all.insert(0, v),
      (v) => value.one.set("it", v),
      (v) => (value.inner = { own: v }),
      (v) => value.rows.push({ own: v }),
      (v) => value.some.push(v),
    ];
    for (const store of stores) store(fits);
    const before = toObject(value);
    expect([before.own, before.maybe, before.all, before.one.value]).toEqual([fits, fits, times(4, () => fits), fits]);
    for (const store of stores) {
      for (const v of outOfRange) expect(() => store(v)).toThrow(RangeError);
      for (const v of wrongType) expect(() => store(v)).toThrow(TypeError);
    }
    for (const index of [0, 2, 3, 4, 5, 6, 7, 8]) expect(() => stores[index](null)).toThrow(TypeError);
    expect(toObject(value)).toEqual(before);
  });
});

test.each([
  ["a number", f64, 1],
  ["a bool", pool.bool, true],
  ["text", text(), "a"],
  ["a utf8 field", utf8(2), "a"],
  ["a blob", blob(), Uint8Array.of(1)],
  ["a struct", Point, {}],
  ["a list", list(u8), [1]],
  ["a message", Hit, {}],
])("null makes an optional of %s absent", (_, type, present) => {
  const { value: rows } = byHand(list(message("Row", { it: optional(type), all: list(optional(type)) })));
  rows.push({ it: null, all: [null, present] });
  const row = rows.get(0);
  row.all.set(1, null);
  expect(toObject(row)).toEqual({ it: undefined, all: [undefined, undefined] });
  row.it = present;
  expect(isSet(row, "it")).toBe(true);
  row.it = null;
  expect([row.it, isSet(row, "it")]).toEqual([undefined, false]);
});

test.each([
  ["an array", () => [1]],
  ["a Date", () => new Date()],
  ["a Set", () => new Set()],
  ["a promise", () => Promise.resolve({})],
  ["a typed array", () => new Float32Array(1)],
  ["an error", () => new Error("failed")],
  ["a struct's view", () => byHand(struct("Score", { score: f32 })).value],
  ["another message", () => byHand().value],
  ["a list", () => byHand().value.hits],
])("%s is no message and no oneof", (_, make) => {
  const reply = fill(byHand().value);
  const stores = [(v) => (reply.best = v), (v) => reply.hits.push(v), (v) => (reply.result = v)];
  for (const store of [...stores, (v) => reply.result.set("hit", v)]) expect(() => store(make())).toThrow(TypeError);
  expect(json(reply)).toEqual(filled());
});

describe("a list used as an array", () => {
  test.each(["ids", "hits"])("%s refuses a push of any number of values but one", (key) => {
    const items = fill(byHand().value)[key];
    const item = items.get(0);
    for (const values of [[], [item, item], [item, undefined, item]])
      expect(() => items.push(...values)).toThrow(/exactly one value/);
    expect(items.length).toBe(3);
  });

  test("reads and writes by index, and checks it", () => {
    const { ids, hits, body } = fill(byHand().value);
    ids[1] = 9;
    hits[0] = hits[2];
    expect([ids[1], hits[0].title, body[2]]).toEqual([9, "hit 2", 7]);
    expect([[...Buffer.from(ids)], [...Buffer.from(body)]]).toEqual([
      [0, 9, 2],
      [7, 7, 7],
    ]);
    for (const use of [() => ids[3], () => (ids[3] = 1), () => hits[-1], () => (ids[0] = -1)])
      expect(use).toThrow(RangeError);
    for (const use of [() => (ids.length = 0), () => (body[0] = 1)]) expect(use).toThrow(TypeError);
  });

  test.each([
    [u8, [3, 1, 2]],
    [f64, [0.5, -1, 0.25]],
    [pool.i64, [3n, -1n, 2n]],
    [utf8(3), ["ccc", "a", "bb"]],
    [text(), ["ccc", "a", "bb"]],
  ])("sorts and swaps plain values (%#)", (type, [high, low, middle]) => {
    const { value: items } = byHand(list(type));
    for (const item of [high, low, middle]) items.push(item);
    items.sort((a, b) => (a < b ? -1 : 1));
    items.swap(0, 2);
    items.swap(1, 1);
    expect([...items]).toEqual([high, middle, low]);
  });

  test("sorts stably, and changes nothing if the comparison fails", () => {
    const { hits } = fill(byHand().value, 40);
    const scores = () => Array.from(hits, (hit) => hit.score);
    const expected = scores().sort((a, b) => (a % 3) - (b % 3));
    hits.sort((a, b) => (a.score % 3) - (b.score % 3));
    expect(() => hits.sort()).toThrow(TypeError);
    expect(() => hits.sort((a, b) => (a.score === 20 ? expect.unreachable("failed") : b.score - a.score))).toThrow(
      /failed/,
    );
    expect(() => hits.swap(0, 40)).toThrow(RangeError);
    expect(scores()).toEqual(expected);
    expect(() => hits.sort(() => (hits.length === 40 ? hits.add().score : -1))).toThrow(
      /changed while it was being sorted/,
    );
    expect(scores()).toEqual([...expected, 0]);
  });
});

describe("toObject", () => {
  test("is deep and plain, outlasts the lease, and can be stored again", () => {
    const Whole = message("Whole", {
      reply: Reply,
      point: Point,
      big: pool.u64,
      data: optional(blob(), Uint8Array.of(1)),
    });
    const { use } = managed(Whole);
    const copy = use((whole) => fill(whole.reply) && toObject(whole));
    use((whole) => fill(whole.reply, 9).body.view().fill(0));
    const reply = { ...filled(), body: Uint8Array.of(7, 7, 7) };
    expect(structuredClone(copy)).toStrictEqual({
      reply,
      point: { x: 0, tint: [0, 0] },
      big: 0n,
      data: Uint8Array.of(1),
    });
    copy.data[0] = 2;
    expect(use((whole) => toObject(whole.data))).toEqual(Uint8Array.of(1));
    expect(use((whole) => toObject(Object.assign(whole, copy)))).toStrictEqual(copy);
  });

  test("refuses a value of the user's own type, which it could only share", () => {
    expect(() => toObject(byHand(message("Job", { stack: stackType().type })).value)).toThrow(/cannot copy/);
  });
});

describe("a scope's result", () => {
  const Whole = message("Whole", { reply: Reply, point: Point });

  test.each([
    (whole) => whole,
    ({ point }) => point,
    ({ point }) => point.tint,
    ({ reply }) => reply.hits,
    ({ reply }) => reply.hits.add(),
    ({ reply }) => reply.result,
    ({ reply }) => reply.body,
    ({ reply }) => fill(reply).body.view(),
    function* () {},
    async function* () {},
  ])("is refused for %s", (body) => {
    const { scope, stats } = managed(Whole).manager;
    expect([codeOf(() => scope(body)), stats().live]).toEqual(["ERR_SCOPE", 0]);
  });

  test("may be a copy, or a value of another lease", () => {
    const { scope } = managed(Whole).manager;
    expect(scope(({ reply }) => fill(reply).body.view().slice())).toEqual(Uint8Array.of(7, 7, 7));
    expect(scope(({ reply }) => json(scope(() => fill(reply))))).toEqual(filled());
  });
});
