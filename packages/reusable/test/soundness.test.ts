import { createMemory, f64, struct, toObject } from "@offheap/pool";
import { bytesOf, createManager, createResource, message } from "@offheap/reusable";
import { layoutOf, messageLayoutOf } from "@offheap/reusable/layout";
import { expect, test } from "vitest";
import { codeOf, expectSound, fill, filled, json, Reply, stackType } from "./support.js";

/** Calls `action` with ever more room on the call stack, from none, until it returns. `padding` shifts each frame. */
function fromFullStack(action, padding) {
  function recurse(...values) {
    try {
      recurse(...values);
    } catch (error) {
      if (!(error instanceof RangeError) && error.name !== "SuppressedError") throw error;
      action();
    }
  }
  recurse(...Array(padding).fill(0));
}

test("a call-stack overflow anywhere in a lease or a rebuild leaves the manager and the Memory sound", () => {
  const memory = createMemory();
  for (let round = 0; round < 6; round++) {
    const manager = createManager(memory, Reply, { rebuildEvery: 1 + (round % 2) });
    const kept = [];
    function serve(reply) {
      kept.push(reply);
      fill(reply, 5).hits = [{ title: "x".repeat(20_000) }, reply.hits.pop()];
    }
    for (let padding = 0; padding < 4; padding++) fromFullStack(() => manager.scope(serve), padding + round);

    const replies = [1, 2, 3].map((size) => fill(manager.acquire().value, size));
    expect(json(replies)).toEqual([1, 2, 3].map(filled));
    expectSound(memory);
    fromFullStack(manager.dispose, round);
    expect(new Set(kept.map((reply) => codeOf(() => reply.id)))).toEqual(new Set(["ERR_USE_AFTER_FREE"]));
    expect([memory.stats().usedBytes, memory.owners()]).toEqual([0, []]);
  }
});

test("a call-stack overflow while a list grows, or in a release, leaves the resource and the Memory sound", () => {
  const memory = createMemory();
  const resource = createResource(memory);
  for (let round = 0; round < 8; round++) {
    const reply = Reply.create(resource);
    const { hits } = reply;
    for (let id = 0; id < 12; id++) fromFullStack(() => hits.push({ title: `${id}`.repeat(3000), tags: ["a"] }), round);
    expect(toObject(hits).map(({ title, tags }) => [title.length, tags])).toEqual(
      Array.from({ length: 12 }, (_, id) => [`${id}`.length * 3000, ["a"]]),
    );
    expectSound(memory);
    fromFullStack(resource.release, round);
    expect([codeOf(() => hits.length), memory.stats().usedBytes]).toEqual(["ERR_USE_AFTER_FREE", 0]);
  }
  fromFullStack(resource.dispose, 0);
  expect(memory.owners()).toEqual([]);
});

test("nothing public leads to an arena, a codec or a manager's instances", () => {
  const memory = createMemory();
  const Whole = message("Whole", { reply: Reply, point: struct("Point", { x: f64 }), stack: stackType().type });
  const manager = createManager(memory, Whole);
  const lease = manager.acquire();
  const { reply, point, stack } = lease.value;
  const { ids, hits, body, best, result } = fill(reply);
  const resource = createResource(memory);
  const layout = messageLayoutOf(Reply);
  const roots = [Whole, manager, lease, resource, Reply.create(resource), stack.resource, point, ids, hits, body, best];
  roots.push(result, bytesOf(reply, "note"), hits[Symbol.iterator](), layout, layoutOf(Reply), layout.storeOf(reply));
  roots.push(...memory.owners().flatMap((owner) => [owner, owner.stats()]));

  const reached = new Set(roots);
  for (const object of reached) {
    if (ArrayBuffer.isView(object)) continue;
    const values = Reflect.ownKeys(object).map((key) => Object.getOwnPropertyDescriptor(object, key).value);
    for (const next of [...values, Object.getPrototypeOf(object)]) if (Object(next) === next) reached.add(next);
  }
  const INSIDES = ["chunks", "arena", "zeroWords", "idle", "destructors", "arenaOf"];
  expect(reached.size).toBeGreaterThan(roots.length);
  expect([...reached].flatMap((object) => INSIDES.filter((key) => Object.hasOwn(object, key)))).toEqual([]);
});
