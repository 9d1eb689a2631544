import { getHeapStatistics } from "node:v8";
import { createMemory, f32, u32 } from "@offheap/pool";
import { list, message } from "@offheap/reusable";
import { expect, test } from "vitest";
import { byHand, debug, filled, Hit, hogPages, json, MiB, managed, Reply, requestsIn } from "./support.js";

test("after warm-up, whole lists and messages are assigned with the Memory full", () => {
  const { memory, repeat } = managed(message("Page", { reply: Reply, ids: list(u32), top: Hit }), { rebuildEvery: 2 });
  const elsewhere = byHand(Hit).value;
  elsewhere.title = "elsewhere";
  function serve(page) {
    page.reply = { ...filled(), body: Uint8Array.of(7, 7, 7) };
    page.ids = Uint32Array.of(1, 2);
    page.top = elsewhere;
    page.reply.hits.pop();
    page.reply.hits.push(filled().hits[2]);
    expect(json(page)).toEqual({ reply: filled(), ids: [1, 2], top: json(elsewhere) });
  }
  repeat(2, serve);
  // An idle instance would be given up.
  repeat(1, () => hogPages(memory));
  expect(requestsIn(memory, () => repeat(6, serve))).toBe(0);
});

// Without generated accessors, numbers are boxed.
const generates = !debug && !process.execArgv.includes("--disallow-code-generation-from-strings");

test.runIf(generates)("after warm-up, the optimiser removes the views of elements, and no pages are taken", () => {
  const Point = message("Point", { x: f32, tags: list(u32) });
  const { memory, manager } = managed(message("Path", { points: list(Point) }));
  function serve({ points }, id) {
    for (let index = 0; index < 20; index++) {
      const point = points.add();
      point.x = index + 0.5;
      point.tags.push(id);
    }
    return points.length;
  }
  const ROUNDS = 1000;
  function bytesForEach() {
    globalThis.gc();
    const before = getHeapStatistics().used_heap_size;
    for (let id = 0; id < ROUNDS; id++) manager.scope(serve, id);
    return (getHeapStatistics().used_heap_size - before) / ROUNDS;
  }
  for (let id = 0; id < 50_000; id++) manager.scope(serve, id);
  const before = manager.stats();
  // The optimiser works on another thread, so on a busy machine warm-up takes longer. The 40 views would take 1,920 bytes.
  const isSmall = (bytes) => bytes > 0 && bytes < 200;
  let bytes = 0;
  const requests = requestsIn(memory, () => {
    for (let tries = 0; tries < 100 && !isSmall(bytes); tries++) bytes = bytesForEach();
  });
  expect(bytes).toSatisfy(isSmall);
  expect([requests, manager.stats()]).toEqual([0, before]);
});

test("reading a million elements leaves nothing on the JS heap", () => {
  const Row = message("Row", { id: u32, tags: list(u32) });
  const { value: rows } = byHand(list(Row), createMemory());
  rows.resize(1_000_000);
  const heapBytes = () => globalThis.gc() ?? getHeapStatistics().used_heap_size;
  const before = heapBytes();
  let seen = 0;
  for (const row of rows) seen += 1 + row.id + row.tags.length;
  expect([seen, rows.length]).toEqual([1_000_000, 1_000_000]);
  expect(heapBytes() - before).toBeLessThan(MiB);
});
