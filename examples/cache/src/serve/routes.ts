import type { ServerResponse } from "node:http";
import { DIAGNOSTICS, renderHeapMap } from "@offheap/diagnostics";
import { type Batches, MAX_BATCH_BYTES } from "./batch.js";
import type { Connection, Handler } from "./connection.js";
import { Refusal } from "./refusal.js";
import type { Store } from "./store.js";

const KEYS = "/keys/";
const NO_KEY = "No such key.\n";

function keyIn(path: string): string {
  if (path === KEYS) throw new Refusal(400, `The key after ${KEYS} is empty.`);
  const key = path.slice(KEYS.length);
  try {
    return key.includes("%") ? decodeURIComponent(key) : key;
  } catch {
    throw new Refusal(400, "The key is not percent-encoded UTF-8.");
  }
}

function wrongMethod(response: ServerResponse, allowed: string): Refusal {
  response.setHeader("Allow", allowed);
  return new Refusal(405, `This path takes ${allowed}.`);
}

function isRead({ req: { method } }: ServerResponse): boolean {
  return method === "GET" || method === "HEAD";
}

function sendText(response: ServerResponse, status: number, type: string, text: string): void {
  response.writeHead(status, { "Content-Type": type, "Content-Length": Buffer.byteLength(text) }).end(text);
}

export function routes(store: Store, batches: Batches): Handler {
  const { memory, counter, lru } = store;

  function byKey(connection: Connection, response: ServerResponse, key: string): void {
    const { method } = response.req;
    if (isRead(response)) {
      const item = lru.get(key);
      if (item) connection.send(response, "application/octet-stream", lru.bytesOf(item), item);
      else sendText(response, 404, "text/plain", NO_KEY);
    } else if (method === "PUT") {
      connection.receive(response, store.maxValueBytes, (value) => {
        store.set(key, value);
        response.writeHead(204).end();
      });
    } else if (method === "DELETE") {
      if (lru.delete(key)) response.writeHead(204).end();
      else sendText(response, 404, "text/plain", NO_KEY);
    } else {
      throw wrongMethod(response, "GET, HEAD, PUT, DELETE");
    }
  }

  function batch(connection: Connection, response: ServerResponse): void {
    if (response.req.method !== "POST") throw wrongMethod(response, "POST");
    connection.receive(response, MAX_BATCH_BYTES, (body) => {
      using reply = counter.hold(batches.answer(body));
      const length = counter.sizeOf(reply.value);
      connection.send(response, "application/x-protobuf", memory.bytes(reply.value, length), reply.value, length);
    });
  }

  function stats(response: ServerResponse): void {
    if (!isRead(response)) throw wrongMethod(response, "GET, HEAD");
    const { live, usedBytes, maxBytes } = memory.stats();
    // An entry is two blocks, its key and its item, and the LRU has one item of its own.
    const heldBlocks = live - 2 * lru.size - 1;
    sendText(response, 200, "application/json", JSON.stringify({ entries: lru.size, heldBlocks, usedBytes, maxBytes }));
  }

  function heap(response: ServerResponse): void {
    if (!isRead(response)) throw wrongMethod(response, "GET, HEAD");
    if (!DIAGNOSTICS) throw new Refusal(404, "The heap map is in the debug build. Run node with -C offheap-debug.");
    sendText(response, 200, "text/html; charset=utf-8", renderHeapMap(memory));
  }

  return (connection, response) => {
    const { url = "" } = response.req;
    const query = url.indexOf("?");
    const path = query < 0 ? url : url.slice(0, query);
    if (path.startsWith(KEYS)) byKey(connection, response, keyIn(path));
    else if (path === "/batch") batch(connection, response);
    else if (path === "/stats") stats(response);
    else if (path === "/heap") heap(response);
    else throw new Refusal(404, `No such path. There are ${KEYS}KEY, /batch, /stats and /heap.`);
  };
}
