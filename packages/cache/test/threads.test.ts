import { on, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { attachCache } from "@offheap/cache";
import { expect, onTestFinished, test, vi } from "vitest";
import { codeOf } from "../../../test/support/index.js";
import { cacheFor, expectCacheSound, MiB, pattern, range, seededRandom } from "./support.js";

/** Resolves once the worker has posted its first message. */
async function start(cache, settings) {
  const token = cache.share();
  const worker = new Worker(new URL("./worker.mjs", import.meta.url), {
    workerData: { token, ...settings },
    execArgv: [`--conditions=offheap-${process.env.OFFHEAP_BUILD}`],
  });
  onTestFinished(async () => void (await worker.terminate()));
  const messages = on(worker, "message");
  const next = async () => (await messages.next()).value[0];
  await next();
  return { worker, token, next };
}

const LIMITS = [{ maxBytes: MiB }, { maxBytes: 8 * MiB, maxEntries: 1100 }];

test.each(LIMITS)("four workers never see a wrong value, and each entry is removed once (%j)", async (limits) => {
  const cache = cacheFor({ ...limits, shared: true });
  const workers = await Promise.all(range(4).map((seed) => start(cache, { role: "mixed", seed, operations: 150_000 })));
  const counts = await Promise.all(workers.map(({ next }) => next()));
  const total = (figure) => counts.reduce((sum, count) => sum + count[figure], 0);
  expect(total("sets")).toBe(total("removals") + cache.size);
  expect(cache.stats().hits).toBe(total("hits"));
  expect(Math.min(total("hits"), cache.stats().evictions)).toBeGreaterThan(5000);
  expect([...cache.keys()].length).toBeLessThanOrEqual(limits.maxEntries ?? 5000);
});

test.each(LIMITS)("workers that are terminated at random moments lose no room (%j)", async (limits) => {
  const cache = cacheFor({ ...limits, shared: true });
  const random = seededRandom();
  const errors = [];
  async function liveAndDie(lives) {
    for (const _ of range(lives)) {
      const { worker, token } = await start(cache, { role: "mixed", seed: random(1e9), operations: 1e12 });
      worker.on("error", (error) => errors.push(error)).on("exit", () => cache.reclaim(token));
      await sleep(random(30));
      await worker.terminate();
    }
  }
  await Promise.all(range(4).map(() => liveAndDie(Number(process.env.OFFHEAP_CACHE_KILLS ?? 8))));
  // On a loaded machine the main thread can take two seconds to reclaim.
  expect(errors.filter(({ code }) => code !== "ERR_BUSY")).toEqual([]);
  expectCacheSound(cache);
  for (const key of range(5000)) cache.set(`after ${key}`, pattern(1000));
  if (limits.maxEntries) expect(cache.size).toBe(limits.maxEntries);
  else expect(cache.stats().usedBytes).toBeGreaterThan(0.9 * MiB);
});

async function withLockHeld() {
  const cache = cacheFor({ maxBytes: 8 * MiB, shared: true }).set("timed", "value", 1e9);
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const held = await start(cache, { role: "stall", gate });
  const started = performance.now();
  expect(codeOf(() => cache.get("timed"))).toBe("ERR_BUSY");
  expect(performance.now() - started).toBeGreaterThanOrEqual(2000);
  return { cache, gate, ...held };
}

test("a slow thread keeps its lock, later calls do not wait for it, and other shards go on", async () => {
  const { cache, gate, next } = await withLockHeld();
  const wait = vi.spyOn(Atomics, "wait");
  onTestFinished(() => wait.mockRestore());
  const outcomes = range(20_000).map((key) => {
    try {
      return cache.set(key, pattern(1000)).has(key);
    } catch (error) {
      return error.code;
    }
  });
  expect([new Set(outcomes), wait.mock.calls.length]).toEqual([new Set([true, "ERR_BUSY"]), 0]);
  expect(outcomes.filter((outcome) => outcome === true).length).toBeGreaterThan(18_000);
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  expect([await next(), cache.get("timed")]).toEqual(["value", "value"]);
});

test("reclaim frees the lock of a worker that was terminated in a read, and drops nothing", async () => {
  const { cache, worker, token } = await withLockHeld();
  await Promise.all([once(worker, "exit"), worker.terminate()]);
  expect(() => cache.get("timed")).toThrow("call reclaim with its token");
  cache.reclaim(token);
  cache.reclaim(token);
  expect(cache.get("timed")).toBe("value");
});

test("an attachment has the creator's entries, ttl and stats, and its own codec and onRemove", () => {
  const removed = [];
  const cache = cacheFor({ shared: true, name: "users", onRemove: () => removed.push("creator") }).set("a", "[1]");
  const codec = { encode: JSON.stringify, decode: JSON.parse };
  const other = attachCache(structuredClone(cache.share()), { codec, onRemove: () => removed.push("other") });
  expect([other.get("a"), other.set("a", [2]).memories, cache.get("a"), removed]).toEqual([[1], [], "[2]", ["other"]]);
  expect(other.stats()).toEqual(cache.stats());
  const third = attachCache(other.share());
  other.dispose();
  expect([codeOf(() => other.get("a")), third.get("a")]).toEqual(["ERR_DISPOSED", "[2]"]);
  const late = cache.share();
  cache.dispose();
  expect([codeOf(() => third.get("a")), codeOf(() => attachCache(late)), third.size]).toEqual([
    "ERR_DISPOSED",
    "ERR_DISPOSED",
    0,
  ]);
  cache.reclaim(late);
});

test("a token attaches once, and only to its own cache", () => {
  const cache = cacheFor({ shared: true });
  const [used, reclaimed] = [cache.share(), cache.share()];
  const other = attachCache(structuredClone(used));
  cache.reclaim(reclaimed);
  for (const token of [used, reclaimed]) expect(() => attachCache(token)).toThrow("Call share() once for each worker");
  expect(() => cacheFor({ shared: true }).reclaim(used)).toThrow("another cache's");
  expect(() => other.reclaim(used)).toThrow("the thread's own token");
  for (const damaged of [
    undefined,
    { ...cache.share(), arenas: [] },
    JSON.parse(JSON.stringify({ ...cache.share(), arenas: 0 })),
  ]) {
    expect(() => attachCache(damaged)).toThrow("sent whole by postMessage");
  }
  cache.reclaim(used);
  expect(() => other.get("a")).toThrow("this thread's token was reclaimed");
});

test("an attachment must have a codec if the creator has one", () => {
  const codec = { encode: JSON.stringify, decode: JSON.parse };
  const token = cacheFor({ shared: true, codec }).set("a", [1]).share();
  expect(() => attachCache(token)).toThrow("Pass the same one to attachCache");
  expect(attachCache(token, { codec }).get("a")).toEqual([1]);
});
