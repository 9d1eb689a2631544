import { describe, expect, it } from "vitest";
import { debug, sanitizerSwitch } from "../../../test/support/index.js";
import { batchOf, CHUNKED, chunk, LARGE, MIB, pattern, start, until, valuesIn, wire } from "./serve-support.js";

const text = ({ status, body }) => [status, String(body)];

/** `toEqual` is slow on megabytes. */
function expectBody({ status, body }, expected) {
  expect([status, body.length, body.equals(expected)]).toEqual([200, expected.length, true]);
}

describe("keys", () => {
  it("are put, got and deleted", async () => {
    const { ask } = await start();
    expect((await ask("GET", "/keys/a")).status).toBe(404);
    for (const length of [0, 1, 300, 200_000]) {
      expect((await ask("PUT", "/keys/a", pattern(length))).status).toBe(204);
      expectBody(await ask("GET", "/keys/a?ignored"), pattern(length));
    }
    expect((await ask("DELETE", "/keys/a")).status).toBe(204);
    expect((await ask("DELETE", "/keys/a")).status).toBe(404);
    expect((await ask("GET", "/keys/a")).status).toBe(404);
  });

  it("have a length to HEAD, and no body", async () => {
    const { server, cache } = await start();
    cache.set("a", pattern(300));
    const response = await fetch(`${server.url}/keys/a`, { method: "HEAD" });
    expect([response.headers.get("content-length"), await response.text()]).toEqual(["300", ""]);
  });

  it("are percent-decoded text, the same as in a batch", async () => {
    const { ask } = await start();
    const keys = ["東京 😀", "a/b?c#d", "100%", "a+b", "\0", "\ufeffa", "__proto__", "../heap"];
    for (const key of keys) await ask("PUT", `/keys/${encodeURIComponent(key)}`, key);
    expect(valuesIn((await ask("POST", "/batch", batchOf(keys))).body).map(String)).toEqual(keys);
    expect(text(await ask("GET", "/keys/%61+%62"))).toEqual([200, "a+b"]);
  });

  it("that were not used are evicted first when there are too many", async () => {
    const { ask } = await start({ entries: 2 });
    await ask("PUT", "/keys/a", "1");
    await ask("PUT", "/keys/b", "2");
    await ask("GET", "/keys/a");
    await ask("PUT", "/keys/c", "3");
    const { body } = await ask("POST", "/batch", batchOf(["a", "b", "c"]));
    expect(valuesIn(body)).toEqual([Buffer.from("1"), undefined, Buffer.from("3")]);
  });

  it("never become markup in the heap map, which only the debug build has", async () => {
    const { ask } = await start();
    await ask("PUT", `/keys/${encodeURIComponent("<script>alert(1)</script>")}`, "<script>alert(2)</script>");
    const [status, page] = text(await ask("GET", "/heap"));
    expect(status).toBe(debug ? 200 : 404);
    expect(page).toMatch(debug ? /^<!doctype html>.*counter .{1,6}values/is : /-C offheap-debug/);
    expect(page).not.toContain("<script>alert");
  });
});

describe("a bad request", () => {
  it.each([
    ["GET", "/keys/%E0%A4", undefined, 400, /percent-encoded UTF-8/],
    ["PUT", "/keys/100%", "value", 400, /percent-encoded UTF-8/],
    ["GET", "/keys/", undefined, 400, /empty/],
    ["GET", "/a", undefined, 404, /\/keys\/KEY/],
    ["POST", "/keys/a", "value", 405, /GET, HEAD, PUT, DELETE/],
    ["GET", "/batch", undefined, 405, /POST/],
    ["DELETE", "/stats", undefined, 405, /GET/],
    ["POST", "/batch", Buffer.of(0x0a, 0x05, 0x61), 400, /Cannot decode.*at byte/],
    ["POST", "/batch", Buffer.of(0x0a, 0x01, 0xff), 400, /UTF-8/],
    ["POST", "/batch", Buffer.alloc(5000, 0x13), 400, /Cannot decode/],
    ["POST", "/batch", '{"keys":["a"]}', 400, /Cannot decode/],
    ["POST", "/batch", batchOf(Array(1001).fill("a")), 413, /1001 keys.*1000/],
    ["POST", "/batch", batchOf(["k".repeat(2 ** 17)]), 413, /131072 bytes/],
  ])("%s %s is refused with its cause, and the connection goes on (%#)", async (method, path, body, status, cause) => {
    const { ask, stats } = await start();
    expect(text(await ask(method, path, body))).toEqual([status, expect.stringMatching(cause)]);
    expect(await stats()).toMatchObject({ entries: 0, heldBlocks: 0 });
  });
});

describe("an upload", () => {
  it("needs no Content-Length", async () => {
    const { ask, open } = await start();
    const value = pattern(300_000);
    const pieces = [0, 1, 2, 70_000, 70_001, 300_000].map((from, i, cuts) => value.subarray(from, cuts[i + 1]));
    const uploader = open();
    uploader.send(wire("PUT", "/keys/a", undefined, CHUNKED), ...pieces.map(chunk));
    expect((await uploader.response()).status).toBe(204);
    expectBody(await ask("GET", "/keys/a"), value);
  });

  it("may be as long as the limit, and is refused by its declared length before it is sent", async () => {
    const { ask, open } = await start({ memoryMiB: 8 });
    expect((await ask("PUT", "/keys/a", pattern(MIB))).status).toBe(204);
    for (const more of [[], ["Expect: 100-continue"]]) {
      const uploader = open();
      uploader.send(wire("PUT", "/keys/a", undefined, [`Content-Length: ${MIB + 1}`, ...more]));
      expect(text(await uploader.response())).toEqual([413, "The body is longer than the limit of 1048576 bytes.\n"]);
    }
    expectBody(await ask("GET", "/keys/a"), pattern(MIB));
  });

  it("is asked for when the client waits to be asked", async () => {
    const uploader = (await start()).open();
    uploader.send(wire("PUT", "/keys/a", undefined, ["Content-Length: 1", "Expect: 100-continue"]));
    expect((await uploader.response()).status).toBe(100);
    uploader.send(Buffer.from("1"));
    expect((await uploader.response()).status).toBe(204);
  });

  it("of no declared length is refused and freed as soon as it passes the limit", async () => {
    const { open, stats } = await start({ memoryMiB: 8 });
    const uploader = open();
    uploader.send(wire("PUT", "/keys/a", undefined, CHUNKED), chunk(pattern(MIB + 1)));
    expect((await uploader.response()).status).toBe(413);
    expect(await stats()).toMatchObject({ entries: 0, heldBlocks: 0 });
    uploader.send(chunk(pattern(10)), chunk([]));
    expect((await uploader.ask("GET", "/keys/a")).status).toBe(404);
  });

  it("gets its 413 though it sends all before it reads, and has asked to close", async () => {
    const uploader = (await start({ memoryMiB: 8 })).open();
    await new Promise((sent) =>
      uploader.socket.write(wire("PUT", "/keys/a", pattern(LARGE), ["Connection: close"]), sent),
    );
    expect((await uploader.response()).status).toBe(413);
  });

  it("that is aborted is freed, and leaves the old value", async () => {
    const { ask, open, untilHeld } = await start();
    await ask("PUT", "/keys/a", "old");
    const uploader = open();
    uploader.send(wire("PUT", "/keys/a", pattern(MIB)).subarray(0, MIB / 2));
    await untilHeld(1);
    uploader.socket.destroy();
    await untilHeld(0);
    expect(text(await ask("GET", "/keys/a"))).toEqual([200, "old"]);
  });
});

describe("a slow client", () => {
  it.each([
    ["overwritten", "PUT", "/keys/a", "new"],
    ["evicted", "PUT", "/keys/b", "new"],
    ["deleted", "DELETE", "/keys/a", undefined],
  ])("gets the whole of a value that is %s meanwhile, which is then freed", async (_, ...request) => {
    const { ask, open, memory, cache, untilHeld } = await start({ entries: 1 });
    sanitizerSwitch(memory).turn(true);
    cache.set("a", pattern(LARGE));
    const reader = open();
    reader.send(wire("GET", "/keys/a"));
    await reader.started();
    await ask(...request);
    // These take the room that the value had in the cache.
    for (const seed of [1, 2]) cache.set("c", pattern(LARGE, seed));
    await untilHeld(1);
    expectBody(await reader.response(), pattern(LARGE));
    await untilHeld(0);
  });

  it.each(["finishes", "drops"])("that has pipelined holds one long value until it %s", async (ending) => {
    const { open, cache, untilHeld } = await start();
    const values = { a: pattern(LARGE), b: pattern(100, 1), c: pattern(100_000, 2) };
    for (const [key, value] of Object.entries(values)) cache.set(key, value);
    const reader = open();
    reader.send(...Object.keys(values).map((key) => wire("GET", `/keys/${key}`)));
    await reader.started();
    cache.set("a", pattern(LARGE, 9));
    await untilHeld(1);
    if (ending === "drops") reader.socket.destroy();
    else for (const value of Object.values(values)) expectBody(await reader.response(), value);
    await untilHeld(0);
  });

  it("shares its copy of a long value with the others that read it, until that value changes", async () => {
    const { open, cache, untilHeld } = await start();
    const readers = [];
    for (const seed of [0, 1]) {
      cache.set("a", pattern(LARGE, seed));
      for (let i = 0; i < 10; i++) {
        readers.push(open());
        readers.at(-1).send(wire("GET", "/keys/a"));
        await readers.at(-1).started();
      }
    }
    await untilHeld(2);
    expectBody(await readers[9].response(), pattern(LARGE, 0));
    expectBody(await readers[10].response(), pattern(LARGE, 1));
  });

  it("that stalls is dropped, and what it held is freed", async () => {
    const { open, cache, memory } = await start({ stallMs: 200 });
    cache.set("a", pattern(LARGE));
    const reader = open();
    reader.send(wire("GET", "/keys/a"));
    await reader.started();
    expect(memory.stats().live).toBe(1);
    await until(() => expect(memory.stats().live).toBe(0));
  });

  it("finishes during a shutdown, which drops one that does not", async () => {
    const { open, server, cache, memory } = await start();
    cache.set("a", pattern(LARGE));
    const [reader, stalled] = [open(), open()];
    reader.send(wire("GET", "/keys/a"), wire("GET", "/keys/none"));
    stalled.send(wire("GET", "/keys/a"));
    await Promise.all([reader.started(), stalled.started()]);
    const closing = server.close(60_000);
    expectBody(await reader.response(), pattern(LARGE));
    expect((await reader.response()).status).toBe(404);
    await expect(reader.response()).rejects.toThrow("closed");
    await Promise.all([closing, server.close(0)]);
    expect(memory.stats().live).toBe(0);
  });
});

it("pipelined requests take effect in their order", async () => {
  const pipeline = (await start()).open();
  const get = wire("GET", "/keys/a");
  const chunked = [wire("PUT", "/keys/a", undefined, CHUNKED), chunk("2"), chunk("3"), chunk([])];
  pipeline.send(wire("PUT", "/keys/a", "1"), get, ...chunked, get, wire("PUT", "/keys/a", ""), get);
  pipeline.send(wire("DELETE", "/keys/a"), get);
  for (const body of ["1", "23", ""]) {
    expect((await pipeline.response()).status).toBe(204);
    expect(text(await pipeline.response())).toEqual([200, body]);
  }
  expect((await pipeline.response()).status).toBe(204);
  expect((await pipeline.response()).status).toBe(404);
});

describe("a batch", () => {
  it("has a result for each key, and nothing of the batch before", async () => {
    const { ask, cache } = await start();
    cache.set("a", pattern(300));
    cache.set("empty", pattern(0));
    const batch = async (...keys) => valuesIn((await ask("POST", "/batch", batchOf(keys))).body);
    expect(await batch("a", "none", "empty", "a")).toEqual([pattern(300), undefined, pattern(0), pattern(300)]);
    expect(await batch("none", "")).toEqual([undefined, undefined]);
    expect(await batch()).toEqual([]);
  });

  it("with a huge reply is refused, and evicts nothing", async () => {
    const { ask, stats, cache } = await start({ memoryMiB: 8 });
    cache.set("a", pattern(MIB));
    const refusal = await ask("POST", "/batch", batchOf(Array(1000).fill("a")));
    expect(text(refusal)).toEqual([413, expect.stringMatching(/more than the limit of 1048576/)]);
    expect(await stats()).toMatchObject({ entries: 1, heldBlocks: 0 });
  });

  it("does not keep room for a long value at each place where it has had one", async () => {
    const { ask, memory, cache } = await start({ memoryMiB: 8 });
    cache.set("a", pattern(300_000));
    for (let i = 0; i < 40; i++) await ask("POST", "/batch", batchOf([...Array(i).fill("none"), "a"]));
    expect(memory.usedBytes()).toBeLessThan(3 * MIB);
  });

  it("is built only when a client that pipelines many has read the one before", async () => {
    const { open, stats, cache, untilHeld } = await start();
    cache.set("a", pattern(LARGE));
    const reader = open();
    reader.send(...Array(50).fill(wire("POST", "/batch", batchOf(["a"]))));
    await untilHeld(1);
    for (let i = 0; i < 2; i++) expect(valuesIn((await reader.response()).body)[0].equals(pattern(LARGE))).toBe(true);
    expect((await stats()).entries).toBe(1);
    reader.socket.destroy();
    await untilHeld(0);
  });
});

describe("a full cache", () => {
  async function startFull() {
    const started = await start({ memoryMiB: 8 });
    const value = pattern(1000);
    for (let i = 0; i < 9000; i++) started.cache.set(`key ${i}`, value);
    return started;
  }

  it("takes the longest value under the longest key, and evicts about that much", async () => {
    const { ask, cache } = await startFull();
    const { size } = cache;
    const path = `/keys/%E6%9D%B1${"k".repeat(16_000)}`;
    expect((await ask("PUT", path, pattern(MIB))).status).toBe(204);
    expectBody(await ask("GET", path), pattern(MIB));
    expect(size - cache.size).toBeGreaterThan(1000);
    expect(size - cache.size).toBeLessThan(1200);
  });

  it("evicts nothing for a batch", async () => {
    const { ask, cache } = await startFull();
    const { size } = cache;
    const keys = Array.from({ length: 900 }, (_, i) => `key ${8000 + i}`);
    const values = valuesIn((await ask("POST", "/batch", batchOf(keys))).body);
    expect([values.filter((value) => value?.equals(pattern(1000))).length, cache.size]).toEqual([900, size]);
  });

  it("evicts nothing for a request that gets a 503, and recovers", async () => {
    const { ask, memory, cache } = await startFull();
    const { size } = cache;
    const ballast = { name: "ballast", stats: () => ({ live: 0 }), dispose() {} };
    while (memory.tryAllocPages(ballast, 1));
    expect(text(await ask("PUT", "/keys/a", pattern(200_000)))).toEqual([503, expect.stringContaining("Try again")]);
    expect((await ask("POST", "/batch", batchOf(["a"]))).status).toBe(503);
    expect(cache.size).toBe(size);
    memory.removeOwner(ballast);
    expect((await ask("PUT", "/keys/a", pattern(200_000))).status).toBe(204);
    expect((await ask("POST", "/batch", batchOf(["a"]))).status).toBe(200);
  });
});
