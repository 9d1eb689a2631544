import { once } from "node:events";
import { connect } from "node:net";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { expect, onTestFinished, vi } from "vitest";
import { expectSound } from "../../../test/support/index.js";
import { BatchReplySchema, BatchRequestSchema } from "../dist/serve/batch_pb.js";
import { createStore, startServer } from "../dist/serve/index.js";

export const MIB = 2 ** 20;
/** More than the kernel buffers for a client that does not read. */
export const LARGE = 8 * MIB;

/** Bytes that differ by `seed`, with a period that no chunk size shares. */
export const pattern = (length, seed = 0) =>
  Buffer.alloc(
    length,
    Uint8Array.from({ length: 251 }, (_, i) => i + seed),
  );
export const until = (check) => vi.waitFor(check, { interval: 2, timeout: 30_000 });
export const batchOf = (keys) => toBinary(BatchRequestSchema, create(BatchRequestSchema, { keys }));
export const valuesIn = (body) =>
  fromBinary(BatchReplySchema, body).results.map(({ found, value }) => (found ? Buffer.from(value) : undefined));

/** A request's bytes. A body brings its Content-Length. */
export function wire(method, path, body = undefined, headers = []) {
  const length = body === undefined ? [] : [`Content-Length: ${Buffer.byteLength(body)}`];
  const head = [`${method} ${path} HTTP/1.1`, "Host: cache", ...length, ...headers, "", ""].join("\r\n");
  return Buffer.concat([Buffer.from(head), Buffer.from(body ?? "")]);
}

export const CHUNKED = ["Transfer-Encoding: chunked"];
export const chunk = (bytes) =>
  Buffer.concat([Buffer.from(`${bytes.length.toString(16)}\r\n`), Buffer.from(bytes), Buffer.from("\r\n")]);

/** A connection that reads only when asked to. */
export function client(url) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  socket.setNoDelay();
  const closed = new Promise((resolve) => socket.on("close", resolve));
  const chunks = socket[Symbol.asyncIterator]();
  let pending = Buffer.alloc(0);

  async function more() {
    const { done, value } = await chunks.next();
    if (done) throw new Error("The server closed the connection");
    return value;
  }

  async function response() {
    while (!pending.includes("\r\n\r\n")) pending = Buffer.concat([pending, await more()]);
    const start = pending.indexOf("\r\n\r\n") + 4;
    const head = pending.toString("latin1", 0, start);
    const end = start + Number(head.match(/content-length: (\d+)/i)?.[1] ?? 0);
    const parts = [pending];
    for (let length = pending.length; length < end; length += parts.at(-1).length) parts.push(await more());
    const all = Buffer.concat(parts);
    pending = all.subarray(end);
    return { status: Number(head.slice(9, 12)), head, body: all.subarray(start, end) };
  }

  const send = (...parts) => socket.write(Buffer.concat(parts));
  return {
    socket,
    closed,
    send,
    response,
    /** Resolves when the first bytes of a response have come, and reads no further. */
    started: () => once(socket, "readable"),
    ask(...request) {
      send(wire(...request));
      return response();
    },
  };
}

/** A server in this process. When the test ends, it must hold nothing but its entries. */
export async function start({ memoryMiB = 64, entries = 1e9, ...options } = {}) {
  const store = createStore(memoryMiB * MIB, entries);
  const { memory, cache } = store;
  const server = await startServer(store, { port: 0, ...options });
  onTestFinished(async () => {
    await server.close(0);
    for (const each of [memory, ...cache.memories]) expectSound(each);
    expect(memory.stats().live).toBe(0);
    store[Symbol.dispose]();
  });

  const { ask } = client(server.url);
  const stats = async () => JSON.parse((await ask("GET", "/stats")).body);
  return {
    memory,
    cache,
    server,
    ask,
    stats,
    open: () => client(server.url),
    untilHeld: (count) => until(async () => expect((await stats()).heldBlocks).toBe(count)),
  };
}
