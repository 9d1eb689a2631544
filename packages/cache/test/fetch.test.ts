import { getEventListeners } from "node:events";
import { attachCache } from "@offheap/cache";
import { describe, expect, test, vi } from "vitest";
import { cacheFor, fakeClock, KiB, MiB, MODES, pattern, range } from "./support.js";

/** A loader whose calls stay open until the test settles them. */
function slowLoader() {
  const calls = [];
  return { calls, load: (key) => new Promise((resolve, reject) => calls.push({ key, resolve, reject })) };
}

const OVERTAKERS = {
  set: [(cache) => cache.set("key", "set"), "set"],
  delete: [(cache) => cache.delete("key"), undefined],
  clear: [(cache) => cache.clear(), undefined],
  "set and delete": [(cache) => cache.set("key", "set").delete("key"), undefined],
};

describe.each(MODES)("shared: $shared", (mode) => {
  test("callers share one load, whose value is stored for its ttl", async () => {
    const pass = fakeClock();
    const cache = cacheFor(mode);
    const { calls, load } = slowLoader();
    const results = [cache.fetch("key", load, { ttl: 10 }), cache.fetch("key", load)];
    pass(100);
    calls[0].resolve("loaded");
    expect([...(await Promise.all(results)), await cache.fetch("key", load), calls.length]).toEqual([
      "loaded",
      "loaded",
      "loaded",
      1,
    ]);
    pass(9);
    expect(cache.has("key")).toBe(true);
    pass(1);
    expect(cache.has("key")).toBe(false);
  });

  test("a load that fails, or gives what cannot be stored, stores nothing and is tried again", async () => {
    const cache = cacheFor(mode);
    const fails = () => {
      throw new Error("at once");
    };
    await expect(cache.fetch("key", fails)).rejects.toThrow("at once");
    await expect(cache.fetch("key", () => Promise.reject(new Error("later")))).rejects.toThrow("later");
    await expect(cache.fetch("key", () => ({}))).rejects.toThrow("pass a codec");
    await expect(cache.fetch("key", () => pattern(200 * KiB))).rejects.toThrow("an eighth");
    expect([await cache.fetch("key", () => undefined), cache.size, await cache.fetch("key", (key) => key)]).toEqual([
      undefined,
      0,
      "key",
    ]);
  });

  test("keys of bytes are shared by content, and are copied", async () => {
    const cache = cacheFor(mode);
    const { calls, load } = slowLoader();
    const key = Buffer.of(1);
    const results = [key, Uint8Array.of(1), "1", 1].map((each) => cache.fetch(each, load));
    key[0] = 2;
    for (const [index, call] of calls.entries()) call.resolve(`${index}`);
    expect([await Promise.all(results), cache.get(Uint8Array.of(1)), cache.has(key)]).toEqual([
      ["0", "0", "1", "2"],
      "0",
      false,
    ]);
  });

  test("more loads than there is room for all give their values", async () => {
    const cache = cacheFor({ ...mode, maxEntries: 3 });
    const { calls, load } = slowLoader();
    const results = [...range(5000), ...range(5000)].map((key) => cache.fetch(key, load));
    expect(calls.length).toBe(5000);
    for (const { key, resolve } of calls) resolve(`${key}`);
    expect(await Promise.all(results)).toEqual([...range(5000), ...range(5000)].map(String));
    expect([cache.size, cache.get(4999)]).toEqual([3, "4999"]);
  });

  test.each(
    Object.keys(OVERTAKERS).flatMap((name) =>
      (mode.shared ? ["this", "another"] : ["this"]).map((where) => [name, where]),
    ),
  )("a load that a %s in %s thread overtakes is not stored, or joined", async (name, where) => {
    const cache = cacheFor(mode);
    const [overtake, left] = OVERTAKERS[name];
    const { calls, load } = slowLoader();
    const first = cache.fetch("key", load);
    overtake(where === "this" ? cache : attachCache(cache.share()));
    const second = cache.fetch("key", load);
    calls[0].resolve(pattern(50 * KiB));
    expect([(await first).length, cache.peek("key")]).toEqual([50 * KiB, left]);
    calls[1]?.resolve("fresh");
    expect([await second, cache.peek("key")]).toEqual([left ?? "fresh", left ?? "fresh"]);
  });

  test("writes to other keys overtake nothing, and nor does a set that is refused", async () => {
    const cache = cacheFor({ ...mode, maxBytes: 16 * MiB });
    const other = mode.shared ? attachCache(cache.share()) : cache;
    const { calls, load } = slowLoader();
    const results = range(1000).map((key) => cache.fetch(key, load));
    for (const key of range(20_000)) other.set(`other ${key}`, "");
    for (const key of range(500)) other.delete(2 * key);
    expect(() => other.set(1, {})).toThrow();
    for (const { resolve } of calls) resolve("loaded");
    await Promise.all(results);
    expect(range(1000).filter((key) => cache.has(key))).toEqual(range(500).map((n) => 2 * n + 1));
  });

  test("a loader that deletes its own key at once has overtaken itself", async () => {
    const cache = cacheFor(mode);
    expect([await cache.fetch("key", (key) => `${cache.delete(key)}`), cache.size]).toEqual(["false", 0]);
  });

  test("a signal ends one caller's wait, and the load goes on", async () => {
    const cache = cacheFor(mode);
    const { calls, load } = slowLoader();
    const [leaving, staying] = [new AbortController(), new AbortController()];
    const results = [leaving, staying].map(({ signal }) => cache.fetch("key", load, { signal }));
    leaving.abort("gone");
    await expect(results[0]).rejects.toBe("gone");
    await expect(cache.fetch("other", load, { signal: leaving.signal })).rejects.toBe("gone");
    calls[0].resolve("loaded");
    expect([await results[1], cache.get("key"), calls.length]).toEqual(["loaded", "loaded", 1]);
    await vi.waitFor(() => expect(getEventListeners(staying.signal, "abort")).toEqual([]));
  });

  test("a load that never settles holds up only its key, until a delete", async () => {
    const cache = cacheFor(mode);
    const { calls, load } = slowLoader();
    await expect(cache.fetch("key", load, { signal: AbortSignal.timeout(1) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect(await cache.fetch("other", () => "1")).toBe("1");
    cache.delete("key");
    expect(await cache.fetch("key", () => "2")).toBe("2");
    // No one waits for this, and Vitest fails a run that has an unhandled rejection.
    calls[0].reject(new Error("late"));
  });

  test("a load that outlasts the cache still gives its value", async () => {
    const cache = cacheFor(mode);
    const { calls, load } = slowLoader();
    const result = cache.fetch("key", load);
    cache.dispose();
    calls[0].resolve("loaded");
    expect(await result).toBe("loaded");
  });
});

test("with more loads in flight than a shared cache can watch, none that is overtaken is stored", async () => {
  const cache = cacheFor({ shared: true });
  const { calls, load } = slowLoader();
  const results = range(5000).map((key) => cache.fetch(key, load));
  const other = attachCache(cache.share());
  for (const key of range(2500)) other.delete(2 * key);
  for (const { resolve } of calls) resolve("");
  await Promise.all(results);
  expect([...cache.keys()].filter((key) => key % 2 === 0)).toEqual([]);
  expect(cache.size).toBeGreaterThan(400);
});

test("a load that another thread has overtaken evicts nothing", async () => {
  const cache = cacheFor({ shared: true });
  for (const key of range(2000)) cache.set(key, pattern(1000));
  const { size } = cache;
  await cache.fetch("key", () => (attachCache(cache.share()).delete("key") ? "" : pattern(100 * KiB)));
  expect(cache.size).toBe(size);
});

test("bad arguments reject", async () => {
  const cache = cacheFor();
  await expect(cache.fetch("key")).rejects.toThrow("a function that loads the value");
  await expect(cache.fetch("key", String, AbortSignal.timeout(1))).rejects.toThrow("such as { ttl, signal }");
  await expect(cache.fetch({}, String)).rejects.toThrow("a key must be");
  await expect(cache.fetch("key", String, { ttl: 0 })).rejects.toThrow(RangeError);
  await expect(cache.fetch("key", String, { signal: new AbortController() })).rejects.toThrow("an AbortSignal");
});
