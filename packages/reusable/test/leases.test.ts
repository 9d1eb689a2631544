import { setImmediate } from "node:timers/promises";
import { array, createMemory, f64, struct } from "@offheap/pool";
import { bytesOf, createManager, defineReusable, list, message } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { byHand, codeOf, EMPTY_REPLY, fill, filled, json, managed, Reply, times } from "./support.js";

test("requests in flight never share an instance, and no rebuild disturbs one", async () => {
  const { manager } = managed(Reply, { rebuildEvery: 2 });
  async function serve(size) {
    using lease = manager.acquire();
    expect(json(lease.value)).toEqual(EMPTY_REPLY);
    fill(lease.value, size);
    for (let turn = 0; turn < size % 5; turn++) await setImmediate();
    expect(json(lease.value)).toEqual(filled(size));
  }
  const slow = manager.acquire();
  fill(slow.value);
  await Promise.all(
    times(8, async (client) => {
      for (let request = 0; request < 10; request++) await serve(client * 3 + request);
    }),
  );
  expect([json(slow.value), manager.stats().live]).toEqual([filled(), 1]);
  expect(manager.stats().rebuilds).toBeGreaterThan(10);
});

test("a lease that has ended gives no value, and cannot end the next", () => {
  const { acquire, stats } = managed().manager;
  const old = acquire();
  old.dispose();
  const next = acquire();
  fill(next.value);
  old.dispose();
  old[Symbol.dispose]();
  expect(codeOf(() => old.value)).toBe("ERR_USE_AFTER_FREE");
  expect([json(next.value), stats().live, stats().instances]).toEqual([filled(), 1, 1]);
});

test("scope lends an instance for one call, however that ends", () => {
  const { scope, stats } = managed().manager;
  expect(scope((reply, size) => [json(fill(reply, size)), scope(json)], 2)).toEqual([filled(2), EMPTY_REPLY]);
  expect(() => scope((reply) => fill(reply).hits.get(9))).toThrow(RangeError);
  expect(() => scope(async (reply) => void fill(reply))).toThrow(/acquire/);
  expect(() => scope()).toThrow(TypeError);
  expect([scope(json), stats().live]).toEqual([EMPTY_REPLY, 0]);
});

test("a new lease does not walk the others", () => {
  const memory = createMemory();
  const { manager } = managed(Reply, { memory });
  manager.acquire();
  let walks = 0;
  memory.addOwner({ name: "witness", stats: () => ({ live: 0 * walks++ }), dispose() {} });
  times(100, manager.acquire);
  expect([walks, memory.stats().live, walks]).toEqual([0, 101, 1]);
});

test.each([{ rebuildEvery: 0 }, { rebuildEvery: 1.5 }, { rebuildEvery: "1" }, { rebuild: 1 }, { name: 1 }, null])(
  "the options %j are refused",
  (options) => {
    expect(() => createManager(createMemory(), Reply, options)).toThrow(/rebuild|name|options/);
  },
);

test("a misspelt member is refused, so it cannot reach the next lease", () => {
  const Whole = message("Whole", { reply: Reply, point: struct("Point", { x: f64 }), row: array(f64, 2) });
  managed(Whole).use((whole) => {
    const { ids, hits, body, best, result } = fill(whole.reply);
    const parts = [
      whole,
      ids,
      hits,
      hits.get(0),
      body,
      best,
      result,
      bytesOf(whole.reply, "note"),
      whole.point,
      whole.row,
    ];
    for (const part of parts) expect(() => (part.titel = "secret")).toThrow(TypeError);
  });
});

test("a frozen value, and a method bound earlier, expire like any other", () => {
  const { memory, resource, value } = byHand();
  const { ids, hits } = fill(value);
  const uses = [() => value.id, () => (value.id = 1), () => value.hits, ids.push.bind(ids, 1), hits.add.bind(hits)];
  for (const part of [value, ids, hits]) Object.freeze(part);
  resource.release();
  expect(memory.stats().usedBytes).toBe(0);
  expect(uses.map(codeOf)).toEqual(uses.map(() => "ERR_USE_AFTER_FREE"));
});

test("a release leaves alone a value that a custom type has from another resource", () => {
  const shared = fill(byHand().value);
  const Shared = defineReusable({ create: () => shared, clear() {}, measure: () => null });
  const { resource, value } = byHand(message("Job", { shared: Shared }));
  expect(value.shared).toBe(shared);
  resource.release();
  expect(json(shared)).toEqual(filled());
});

/** Each takes hold of a part of a filled reply, and returns a use of it. */
const USES = [
  ["reading a number", (reply) => () => reply.id],
  ["writing text", (reply) => () => (reply.note = "late")],
  [
    "a list of numbers",
    ({ ids }) =>
      () =>
        ids.push(1),
  ],
  [
    "a list of messages",
    ({ hits }) =>
      () =>
        hits.add(),
  ],
  ["an iterator", ({ hits }) => Array.from.bind(Array, hits[Symbol.iterator]())],
  [
    "an element",
    ({ hits: [hit] }) =>
      () =>
        hit.title,
  ],
  [
    "an element's list",
    ({ hits: [{ tags }] }) =>
      () =>
        tags.length,
  ],
  [
    "a blob",
    ({ body }) =>
      () =>
        body.view(),
  ],
  ["text's bytes", (reply) => [bytesOf(reply, "note")].map((note) => () => note.get(0))[0]],
  [
    "an optional",
    ({ best }) =>
      () =>
        (best.score = 1),
  ],
  [
    "a oneof",
    ({ result }) =>
      () =>
        result.select("code"),
  ],
  [
    "a copy's source",
    ({ best }) =>
      () =>
        byHand().value.hits.push(best),
  ],
];

describe.each(USES)("%s throws", (_, hold) => {
  test("once its lease has ended, though the instance is lent again", () => {
    const { use } = managed();
    const late = use((reply) => hold(fill(reply)));
    expect(codeOf(late)).toBe("ERR_USE_AFTER_FREE");
    use((reply) => {
      fill(reply);
      expect(late).toThrow(/manager "Reply".*lease that has ended/);
      expect(json(reply)).toEqual(filled());
    });
  });

  test("once its pages have been given back", () => {
    const rebuilt = managed(Reply, { rebuildEvery: 1 }).use((reply) => hold(fill(reply)));
    const { resource, value } = byHand();
    const released = hold(fill(value));
    resource.release();
    fill(Reply.create(resource));
    expect([rebuilt, released].map(codeOf)).toEqual(["ERR_USE_AFTER_FREE", "ERR_USE_AFTER_FREE"]);
  });
});

describe("within a lease", () => {
  test.each([
    ["clear", (reply) => Reply.clear(reply)],
    ["remove", (reply) => reply.hits.remove(2)],
    ["resize", (reply) => reply.hits.resize(1)],
    ["two pops", (reply) => times(2, () => reply.hits.pop())],
    ["a pop and a push", (reply) => reply.hits.push(reply.hits.pop())],
    ["an assignment", (reply) => (reply.hits = filled().hits)],
  ])("%s expires an element and all in it, for good", (_, drop) => {
    const reply = fill(byHand().value);
    const hit = reply.hits.get(2);
    const { tags } = hit;
    drop(reply);
    expect(codeOf(() => hit.score)).toBe("ERR_USE_AFTER_FREE");
    reply.hits.resize(5);
    expect([() => hit.score, () => tags.length].map(codeOf)).toEqual(times(2, () => "ERR_USE_AFTER_FREE"));
  });

  test("an optional's value and a case's expire when they are replaced", () => {
    const reply = fill(byHand().value);
    const held = [reply.best, reply.result.value];
    reply.best = undefined;
    reply.result.set("code", 1);
    fill(reply);
    for (const hit of held) expect(codeOf(() => hit.title)).toBe("ERR_USE_AFTER_FREE");
  });

  test.each([
    ["another is chosen", (result) => result.set("code", 1)],
    ["the oneof is cleared", (result) => result.clear()],
  ])("the bytes of a case expire for good when %s", (_, leave) => {
    const { result } = byHand().value;
    const reason = result.select("reason");
    result.set("reason", "kept");
    expect(reason.length).toBe(4);
    leave(result);
    expect(codeOf(() => reason.set(Uint8Array.of(65)))).toBe("ERR_USE_AFTER_FREE");
    result.select("reason").set(Uint8Array.of(66));
    expect([codeOf(() => reason.length), result.value]).toEqual(["ERR_USE_AFTER_FREE", "B"]);
  });

  test("a struct's view expires with its lease", () => {
    const Point = struct("Point", { x: f64 });
    const { use } = managed(message("Path", { start: Point, rest: list(Point) }));
    const points = use((path) => [path.start, path.rest.add()]);
    for (const point of points) expect(codeOf(() => point.x)).toBe("ERR_USE_AFTER_FREE");
  });
});
