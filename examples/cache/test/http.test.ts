import { expect, it } from "vitest";
import { chunk, start, wire } from "./serve-support.js";

async function startWithKey() {
  const started = await start({ memoryMiB: 8 });
  started.cache.set("a", Buffer.from("old"));
  const stored = (key) => started.cache.has(key) && Buffer.from(started.cache.peek(key)).toString();
  return { ...started, stored };
}

it.each([
  ["PUT", "a", "If-None-Match: *", 412, "old"],
  ["PUT", "b", "If-None-Match: *", 204, "new"],
  ["PUT", "a", 'If-None-Match: "x", W/"*"', 204, "new"],
  ["PUT", "a", 'If-None-Match: "x", *', 400, "old"],
  ["PUT", "a", "If-Match: *", 204, "new"],
  ["PUT", "b", "If-Match: *", 412, false],
  ["PUT", "a", 'If-Match: "x"', 412, "old"],
  ["PUT", "a", "If-Unmodified-Since: Sat, 29 Oct 1994 19:43:31 GMT", 204, "new"],
  ["DELETE", "a", 'If-Match: "x"', 412, "old"],
  ["DELETE", "a", "If-None-Match: *", 412, "old"],
  ["DELETE", "a", "If-Match: *", 204, false],
  ["DELETE", "b", "If-Match: *", 404, false],
  ["GET", "a", "If-None-Match: *", 304, "old"],
  ["GET", "a", 'If-None-Match: "x"', 200, "old"],
  ["GET", "a", 'If-Match: "x"', 412, "old"],
  ["GET", "b", "If-Match: *", 404, false],
  ["PUT", "a", "Content-Range: bytes 3-5/6", 400, "old"],
  ["PUT", "a", "Content-Encoding: gzip", 415, "old"],
  ["PUT", "a", "Content-Encoding: Identity", 204, "new"],
  ["PUT", "a#b", "Accept: */*", 400, false],
])("%s of %s with %s is %i", async (method, key, header, status, value) => {
  const { ask, stored } = await startWithKey();
  const response = await ask(method, `/keys/${key}`, method === "PUT" ? "new" : undefined, [header]);
  expect([response.status, stored(key)]).toEqual([status, value]);
  expect((await ask("GET", "/stats")).status).toBe(200);
});

it("a condition holds at the moment of the store, not only when the request began", async () => {
  const { open, ask, stored } = await startWithKey();
  const slow = open();
  slow.send(wire("PUT", "/keys/b", undefined, ["If-None-Match: *", "Content-Length: 4", "Expect: 100-continue"]));
  expect((await slow.response()).status).toBe(100);
  await ask("PUT", "/keys/b", "fast");
  slow.send(Buffer.from("slow"));
  expect([(await slow.response()).status, stored("b")]).toEqual([412, "fast"]);
});

it("a range is answered with the whole value, as a 200", async () => {
  const { status, body } = await (await startWithKey()).ask("GET", "/keys/a", undefined, ["Range: bytes=0-0"]);
  expect([status, String(body)]).toEqual([200, "old"]);
});

it("a target may be in absolute form, and a key keeps its dots", async () => {
  const { ask, stored } = await startWithKey();
  expect(String((await ask("GET", "HTTP://cache:80/keys/a?query")).body)).toBe("old");
  await ask("PUT", "http://cache/keys/../a", "dots");
  expect([stored("../a"), stored("a")]).toEqual(["dots", "old"]);
});

it("a transfer coding other than chunked is refused", async () => {
  const { open, stored } = await startWithKey();
  const client = open();
  client.send(wire("PUT", "/keys/a", undefined, ["Transfer-Encoding: gzip, chunked"]), chunk("zip"), chunk([]));
  expect([(await client.response()).status, stored("a")]).toEqual([501, "old"]);
});

it.each([
  ["Content-Length: 3\r\nExpect: 100-continue\r\n\r\nnew", 204, "new"],
  ["\r\n", 411, "old"],
  ["Transfer-Encoding: chunked\r\n\r\n3\r\nnew\r\n0\r\n\r\n", 400, "old"],
])("a PUT by HTTP/1.0 that goes on %j is %i", async (rest, status, value) => {
  const { open, stored } = await startWithKey();
  const client = open();
  client.send(Buffer.from(`PUT /keys/a HTTP/1.0\r\n${rest}`));
  expect([(await client.response()).status, stored("a")]).toEqual([status, value]);
  await expect(client.response()).rejects.toThrow("closed");
});

it.each([
  ["PUT /keys/b HTTP/1.0\r\nConnection: keep-alive", 411],
  ["PUT /keys/b HTTP/1.0\r\nConnection: keep-alive\r\nContent-Length: 0", 204],
  ["PUT /keys/ HTTP/1.1\r\nHost: cache\r\nExpect: 100-continue", 400],
  ["DELETE /keys/a HTTP/1.1", 400],
  ["DELETE /keys/a HTTP/1.1\r\nHost: cache\r\nhost: other", 400],
  ["DELETE /keys/a HTTP/1.1\r\nHost: a b/c", 400],
  ["DELETE http://user@cache/keys/a HTTP/1.1\r\nHost: cache", 400],
  ["DELETE http://:80/keys/a HTTP/1.1\r\nHost: cache", 400],
  ["DELETE /keys/a HTTP/1.0\r\nConnection: keep-alive\r\nTransfer-Encoding: chunked\r\n\r\n0", 400],
])("%j is %i, and ends its connection before the request behind it", async (head, status) => {
  const { open, stored } = await startWithKey();
  const client = open();
  client.send(Buffer.from(`${head}\r\n\r\n`), wire("DELETE", "/keys/a"));
  expect((await client.response()).status).toBe(status);
  await expect(client.response()).rejects.toThrow(/closed|ECONNRESET/);
  expect(stored("a")).toBe("old");
});

it.each(["HTTP/2.0\r\nHost: cache", "HTTP/1.1\r\nHost: cache\r\nTransfer-Encoding: gzip"])(
  "a DELETE by %j has no effect",
  async (rest) => {
    const { open, stored } = await startWithKey();
    const client = open();
    client.send(Buffer.from(`DELETE /keys/a ${rest}\r\n\r\n`));
    // Node's parser may end the connection before the refusal is sent.
    expect([505, 400, "closed"]).toContain(
      await client.response().then(
        ({ status }) => status,
        () => "closed",
      ),
    );
    expect(stored("a")).toBe("old");
  },
);
