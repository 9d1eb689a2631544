import { GCProfiler } from "node:v8";
import { u32 } from "@offheap/pool";
import { bytesOf, ensure, list, message } from "@offheap/reusable";
import { expect, test } from "vitest";
import { byHand, bytes, debug, filled, Hit, hogPages, json, managed, Reply, requestsIn } from "./support.js";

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

test.runIf(generates)("after warm-up, building and reading a reply causes no JS collection", () => {
  const { memory, manager } = managed();
  const payload = bytes("a payload of some length");
  function serve(reply, id) {
    reply.id = id;
    reply.body.set(payload);
    for (let index = 0; index < 3; index++) {
      const hit = reply.hits.add();
      hit.score = index + 0.5;
      hit.title = "title";
      hit.tags.push("tag");
      reply.ids.push(index);
    }
    ensure(reply, "best").score = 1;
    reply.result.set("code", 2);
    const last = reply.hits.get(2);
    return reply.ids.get(2) + last.score * 2 + bytesOf(last, "title").length + reply.result.value;
  }
  function collectionsIn(count) {
    globalThis.gc();
    const profiler = new GCProfiler();
    profiler.start();
    let wrong = 0;
    for (let id = 0; id < count; id++) if (manager.scope(serve, id) !== 14) wrong++;
    const { statistics } = profiler.stop();
    expect(wrong).toBe(0);
    return statistics.length;
  }
  collectionsIn(5000);
  const before = manager.stats();
  // The optimiser works on another thread, so on a busy machine warm-up takes longer.
  let collections = 1;
  const requests = requestsIn(memory, () => {
    for (let tries = 0; tries < 10 && collections > 0; tries++) collections = collectionsIn(600_000);
  });
  expect([collections, requests, manager.stats()]).toEqual([0, 0, before]);
});
