import { fileURLToPath } from "node:url";
import { assertNoLeaks, inspect, renderHeapMap, track, verify } from "@offheap/diagnostics";
import { createResource } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { lineOf } from "../../../test/support/index.js";
import { debug, fill, filled, Hit, json, managed, Reply, smallMemory } from "./support.js";

const file = fileURLToPath(import.meta.url);
const line = (mark) => lineOf(import.meta.url, mark);

test("assertNoLeaks passes idle instances, and finds a lease that was not ended", () => {
  const { memory, manager, repeat } = managed(Reply, { rebuildEvery: 2 });
  assertNoLeaks(memory, () => repeat(5, (reply) => void fill(reply)));
  expect(() => assertNoLeaks(memory, () => void manager.acquire())).toThrow(/1 more live block/);
});

test("assertNoLeaks finds a resource that was not released", () => {
  const memory = smallMemory();
  const resource = createResource(memory);
  assertNoLeaks(memory, () => [fill(Reply.create(resource)), resource.alloc(8), resource.release()]);
  expect(() => assertNoLeaks(memory, () => void Reply.create(resource))).toThrow(/1 more live block/);
});

describe.runIf(debug)("in the debug build", () => {
  test.each([false, true])("track names the caller's lines (sanitize: %s)", (sanitize) => {
    const { memory, manager, repeat } = managed(Reply, { rebuildEvery: 2 });
    const tracker = track(memory, { sanitize });
    const resource = createResource(memory);
    repeat(5, (reply) => expect(json(fill(reply, 300))).toEqual(filled(300)));
    const lease = manager.acquire(); // lease
    Hit.create(resource); // value
    resource.alloc(24); // block
    expect(tracker.leaks().sort((a, b) => a.line - b.line)).toMatchObject([
      { file, line: line("lease"), name: 'a lease of manager "Reply"', count: 1 },
      { file, line: line("value"), name: "Hit", count: 1 },
      { file, line: line("block"), name: "bytes", count: 1, bytes: 24 },
    ]);
    expect(verify(memory)).toEqual([]);
    lease.dispose();
    resource.release();
    expect(tracker.leaks()).toEqual([]);
    manager.acquire();
    manager.dispose();
    expect([tracker.leaks(), verify(memory)]).toEqual([[], []]);
  });

  test("inspect and the heap map show each by name, with its bytes", () => {
    const { memory, manager } = managed(Reply, { name: "replies" });
    const resource = createResource(memory, { name: "scratch" });
    fill(manager.acquire().value, 300);
    resource.alloc(1000);
    const row = (allocator, { usedBytes, reservedBytes }) => ({ allocator, live: 1, usedBytes, reservedBytes });
    expect(inspect(memory)).toMatchObject([
      row('manager "replies"', manager.stats()),
      row('resource "scratch"', resource.stats()),
    ]);
    expect(renderHeapMap(memory)).toMatch(/replies[\s\S]*scratch/);
  });
});
