import type { ServerResponse } from "node:http";
import { DIAGNOSTICS, renderHeapMap } from "@offheap/diagnostics";
import { type Batches, MAX_BATCH_BYTES } from "./batch.js";
import type { Connection, Handler } from "./connection.js";
import { Refusal } from "./refusal.js";
import { isConditional, isRead, meetsConditions, pathOf } from "./request.js";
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

function sendText(response: ServerResponse, status: number, type: string, text: string): void {
  response.writeHead(status, { "Content-Type": type, "Content-Length": Buffer.byteLength(text) }).end(text);
}

export function routes(store: Store, batches: Batches): Handler {
  const { cache, memory, counter, maxBytes } = store;

  /** It looks the key up only for a request that has conditions. */
  function mayUse(response: ServerResponse, key: string): boolean {
    if (!isConditional(response.req)) return true;
    const exists = cache.has(key);
    // What would be a 404 anyway stays one.
    return (!exists && response.req.method !== "PUT") || meetsConditions(response, exists);
  }

  function get(connection: Connection, response: ServerResponse, key: string): void {
    if (!mayUse(response, key)) return;
    const value = store.copyOf(key);
    try {
      if (value) connection.send(response, "application/octet-stream", value);
      else sendText(response, 404, "text/plain", NO_KEY);
    } finally {
      counter.release(value);
    }
  }

  function put(connection: Connection, response: ServerResponse, key: string): void {
    if (!mayUse(response, key)) return;
    connection.receive(response, store.maxValueBytes, (value) => {
      // Another client may have changed the key while the body came.
      if (!mayUse(response, key)) return;
      cache.set(key, value);
      response.writeHead(204).end();
    });
  }

  function byKey(connection: Connection, response: ServerResponse, key: string): void {
    const { method } = response.req;
    if (isRead(response.req)) get(connection, response, key);
    else if (method === "PUT") put(connection, response, key);
    else if (method !== "DELETE") throw wrongMethod(response, "GET, HEAD, PUT, DELETE");
    else if (mayUse(response, key) && cache.delete(key)) response.writeHead(204).end();
    else sendText(response, 404, "text/plain", NO_KEY);
  }

  function batch(connection: Connection, response: ServerResponse): void {
    if (response.req.method !== "POST") throw wrongMethod(response, "POST");
    if (!meetsConditions(response, false)) return;
    connection.receive(response, MAX_BATCH_BYTES, (body) => {
      using reply = counter.hold(batches.answer(body));
      connection.send(response, "application/x-protobuf", reply.value);
    });
  }

  function stats(response: ServerResponse): void {
    if (!isRead(response.req)) throw wrongMethod(response, "GET, HEAD");
    if (!meetsConditions(response, true)) return;
    const { entries, usedBytes: inCache, hits, misses, evictions } = cache.stats();
    // A small cache has a little more than was asked for, so that the longest value fits with its key.
    const usedBytes = Math.min(inCache, maxBytes);
    const figures = { entries, heldBlocks: memory.stats().live, usedBytes, maxBytes, hits, misses, evictions };
    sendText(response, 200, "application/json", JSON.stringify(figures));
  }

  function heap(response: ServerResponse): void {
    if (!isRead(response.req)) throw wrongMethod(response, "GET, HEAD");
    if (!DIAGNOSTICS) throw new Refusal(404, "The heap map is in the debug build. Run node with -C offheap-debug.");
    if (meetsConditions(response, true)) sendText(response, 200, "text/html; charset=utf-8", renderHeapMap(memory));
  }

  return (connection, response) => {
    const path = pathOf(response.req);
    if (path.startsWith(KEYS)) byKey(connection, response, keyIn(path));
    else if (path === "/batch") batch(connection, response);
    else if (path === "/stats") stats(response);
    else if (path === "/heap") heap(response);
    else throw new Refusal(404, `No such path. There are ${KEYS}KEY, /batch, /stats and /heap.`);
  };
}
