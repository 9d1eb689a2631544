import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { createCache } from "@offheap/cache";
import { save } from "@offheap/snapshot";
import { expect, onTestFinished, test } from "vitest";
import { debug } from "../../../test/support/index.js";
import { carriedOver, snapshotPath } from "../../../test/support/snapshot.js";
import { expectCacheSound, fakeClock, MiB } from "../../cache/test/support.js";

test("entries keep their deadlines on the wall clock", () => {
  const pass = fakeClock();
  const before = createCache({ maxBytes: MiB, ttl: 1000 })
    .set("soon", "a", 10)
    .set("later", "b")
    .set("never", "c", Infinity);
  const { cache } = carriedOver({ cache: before }, () => {
    pass(500);
    return { cache: createCache({ maxBytes: MiB, ttl: 5 }) };
  });
  expect([cache.size, cache.get("later")]).toEqual([2, "b"]);
  pass(500);
  expect([...cache.keys()]).toEqual(["never"]);
});

test.each([{ maxBytes: MiB }, { maxBytes: 16 * MiB, maxEntries: 3000 }])(
  "a smaller cache keeps what fits, and what was used: %j",
  (limits) => {
    const before = createCache({ maxBytes: 16 * MiB }).set("too large", new Uint8Array(MiB));
    for (let key = 0; key < 30_000; key++) before.set(key, String(key).padEnd(200));
    for (let key = 0; key < 30_000; key += 100) before.get(key);
    const removed = [];
    const { cache } = carriedOver({ cache: before }, () => ({
      cache: createCache({ ...limits, onRemove: (key) => removed.push(key) }),
    }));
    expect([cache.size > 2900, cache.size < 5000, cache.has("too large"), removed]).toEqual([true, true, false, []]);
    expect([...cache].filter(([key, value]) => value !== String(key).padEnd(200))).toEqual([]);
    expect([...cache.keys()].filter((key) => key % 100 === 0)).toHaveLength(300);
    expectCacheSound(cache);
  },
);

/** Each value is one byte again and again, as many times as that byte says. */
const WRITER = `
  const { parentPort, workerData: { token, stop } } = require("node:worker_threads");
  import("@offheap/cache").then(({ attachCache }) => {
    const cache = attachCache(token);
    for (let turn = 0; Atomics.load(stop, 0) === 0; turn++) {
      const byte = 1 + (turn % 251);
      if (turn % 7 === 0) cache.delete(turn % 3001);
      else cache.set(turn % 3001, new Uint8Array(byte * 9).fill(byte));
      if (turn === 3001) parentPort.postMessage("filled");
    }
  });`;

async function withWriters(cache, count) {
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const workers = Array.from(
    { length: count },
    () => new Worker(WRITER, { eval: true, workerData: { token: cache.share(), stop } }),
  );
  onTestFinished(() => Promise.all(workers.map((worker) => worker.terminate())).then(() => {}));
  await Promise.all(workers.map((worker) => once(worker, "message")));
  const exits = Promise.all(workers.map((worker) => once(worker, "exit")));
  return () => Atomics.store(stop, 0, 1) && exits;
}

test("a shared cache is saved while workers write to it, and each entry is whole", async () => {
  const cache = createCache({ maxBytes: 8 * MiB, shared: true });
  const stop = await withWriters(cache, 2);
  for (let turn = 0; turn < 10; turn++) {
    using copy = carriedOver({ cache }, () => ({ cache: createCache({ maxBytes: 8 * MiB }) })).cache;
    const torn = [...copy.values()].filter((value) => !Buffer.alloc(9 * value[0], value[0]).equals(value));
    expect([copy.size > 1000, torn]).toEqual([true, []]);
  }
  expect(await stop()).toEqual([[0], [0]]);
});

test.skipIf(debug)("workers wait for a save that is slow, for as long as it goes on", async () => {
  const cache = createCache({ maxBytes: 64 * MiB, maxEntries: 500, shared: true });
  const stop = await withWriters(cache, 1);
  for (let key = 0; key < 6; key++) cache.set(`large ${key}`, new Uint8Array(MiB)).get(`large ${key}`);
  const started = performance.now();
  save(
    snapshotPath(),
    { cache },
    { onProgress: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500) },
  );
  expect([performance.now() - started > 2500, await stop()]).toEqual([true, [[0]]]);
});
