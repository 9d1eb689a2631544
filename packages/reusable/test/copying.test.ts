import { f64, struct, toObject, u8, u32 } from "@offheap/pool";
import { blob, bytesOf, ensure, list, message, optional, text } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { byHand, EMPTY_HIT, fill, filled, Hit, json, Reply, Tree, times } from "./support.js";

const tree = (name, kids = [], next = undefined) => ({ name, kids, next });

describe("a copy from the same value", () => {
  test("is right while the list grows, and an element stays good", () => {
    const { hits } = fill(byHand().value, 1);
    const first = hits.get(0);
    for (let index = 0; index < 100; index++) {
      hits.push(first);
      hits.insert(0, hits.get(hits.length - 1));
    }
    expect(json(hits)).toEqual(times(201, () => filled(1).hits[0]));
    first.title = "changed";
    expect([...hits].findIndex((hit) => hit.title === "changed")).toBe(100);
    expect([...hits].filter((hit) => hit.title === "changed").length).toBe(1);
  });

  test("may be of the whole into a part, or of a part into the whole", () => {
    const { value: root } = byHand(Tree);
    root.name = "a";
    root.kids.push(root);
    root.next = root;
    const once = tree("a", [tree("a")]);
    expect(json(root)).toEqual(tree("a", [tree("a")], once));
    root.kids.set(0, root);
    root.next = root.next.kids.get(0);
    expect(json(root)).toEqual(tree("a", [tree("a", [tree("a")], once)], tree("a")));
    root.kids = root.kids.get(0).kids;
    expect(json(root)).toEqual(tree("a", [tree("a")], tree("a")));
  });

  test("sees the value as it was before the assignment, even in an empty list", () => {
    const { value: root } = byHand(Tree);
    root.kids = [root, { kids: root.kids }, root];
    expect(json(root.kids)).toEqual(times(3, () => tree("")));
    root.kids.clear();
    root.kids = new Set([{ name: "b" }, root]);
    expect(json(root.kids)).toEqual([tree("b"), tree("")]);
  });

  test("may be of bytes that overlap", () => {
    const { body } = byHand().value;
    for (const length of [10, 1000]) {
      const source = Uint8Array.from({ length }, (_, index) => index);
      body.set(source);
      body.set(body);
      body.set(body, 1);
      body.set(body.view().subarray(2));
      expect(body.view()).toEqual(source.subarray(3));
    }
  });

  test.each([
    ["messages", Hit, (id) => ({ score: id, title: `${id}`, tags: [`${id}`] })],
    ["structs", struct("Point", { x: f64 }), (id) => ({ x: id })],
    ["lists", list(text()), (id) => [`${id}`]],
    ["blobs", blob(), (id) => Buffer.of(id)],
    ["optionals", optional(Hit), (id) => ({ ...EMPTY_HIT, score: id })],
  ])("may be of the element just popped, in a list of %s", (_, element, make) => {
    const [{ value }, { value: expected }] = times(2, () => byHand(list(element)));
    for (const id of [1, 2, 3]) value.push(make(id));
    for (const id of [3, 1, 2]) expected.push(make(id));
    value.push(value.pop());
    value.insert(0, value.pop());
    expect(json(value)).toEqual(json(expected));
  });

  test("may be of a part of the element just popped", () => {
    const reply = fill(byHand().value, 1);
    reply.hits.push({ tags: reply.hits.pop().tags });
    reply.hits = [reply.hits.pop()];
    expect(json(reply.hits)).toEqual([{ ...EMPTY_HIT, tags: ["é"] }]);
  });
});

test("a copy from another Memory owes nothing to its source", () => {
  const source = byHand();
  const { value: replies } = byHand(list(Reply));
  replies.push(fill(source.value));
  source.memory.dispose();
  expect(json(replies)).toEqual([filled()]);
});

test("a message of another type is refused, and its plain copy gives the members that it shares", () => {
  const { value: other } = byHand(message("Other", { title: text(), extra: u8 }));
  other.title = "shared";
  const { value } = byHand();
  expect(() => (value.best = other)).toThrow(/view of Other.*toObject/);
  value.best = toObject(other);
  expect(json(value.best)).toEqual({ ...EMPTY_HIT, title: "shared" });
});

describe.each([
  ["an empty", () => {}],
  ["a full", fill],
])("a refused store leaves %s message as it was", (_, prepare) => {
  const bad = { title: "half", tags: ["done", 5] };
  function* failing() {
    yield 1;
    throw new TypeError("the source failed");
  }
  test.each([
    (reply) => (reply.id = 1n),
    (reply) => (reply.note = 1),
    (reply) => (reply.id = null),
    (reply) => (reply.body = "text"),
    (reply) => (reply.ids = [1, 2n]),
    (reply) => (reply.ids = "12"),
    (reply) => (reply.ids = failing()),
    (reply) => (reply.hits = [{}, bad]),
    (reply) => (reply.best = bad),
    (reply) => (reply.result = { case: "hit", value: bad }),
    (reply) => (reply.result = {}),
    (reply) => reply.ids.push(1n),
    (reply) => reply.hits.push(bad),
    (reply) => reply.hits.push({ ...Hit.create(byHand().resource) }),
    (reply) => reply.hits.insert(0, null),
    (reply) => reply.result.set("hit", bad),
    (reply) => reply.result.set("code", 1n),
    (reply) => reply.result.set("code"),
    (reply) => reply.result.select("nothing"),
    (reply) => bytesOf(reply, "note").set([1]),
  ])("%s", (store) => {
    const { value } = byHand();
    prepare(value);
    const before = json(value);
    expect(() => store(value)).toThrow(TypeError);
    expect(json(value)).toEqual(before);
  });
});

describe("depth", () => {
  test("an input that holds itself is refused", () => {
    const { value: root } = byHand(Tree);
    const loop = { name: "loop", kids: [] };
    loop.kids.push(loop, loop);
    for (const store of [() => root.kids.push(loop), () => (root.next = loop), () => (root.kids = loop.kids)]) {
      expect(store).toThrow(/more than 400 deep/);
    }
    expect(json(root)).toEqual(tree(""));
  });

  test("a chain too deep to copy can be built, measured, overwritten and cleared", () => {
    const Link = message("Link", { id: u32, next: optional(() => Link) });
    const { resource, value: head } = byHand(Link);
    let last = head;
    for (let id = 1; id <= 20_000; id++) last = ensure(last, "next");
    expect(() => (last.next = head)).toThrow(/more than 400 deep/);
    expect(Link.create(resource, json(Link.measure(head))).next).toBeUndefined();
    head.next = { id: 1 };
    expect(json(head)).toEqual({ id: 0, next: { id: 1 } });
    Link.clear(head);
    expect(json(ensure(ensure(head, "next"), "next"))).toEqual({ id: 0 });
  });
});
