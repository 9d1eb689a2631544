// One server of the `serve` benchmark, in a process of its own. It fills its cache directly, which over HTTP would take
// minutes, and then listens on loopback.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { constants, type NodeGCPerformanceDetail, PerformanceObserver } from "node:perf_hooks";
import { createStore, startServer } from "@offheap/example-cache/serve";
import { LRUCache } from "lru-cache";
import { FILLED_PER_ENTRY, keyOf, type Order, recordOf, type Usage } from "./protocol.js";

interface Server {
  set(key: string, value: Buffer): void;
  listen(): Promise<string>;
}

const KEYS = "/keys/";
const NO_KEY = "No such key.\n";
const MAX_VALUE_BYTES = 2 ** 24;

function offheap(entries: number): Server {
  const store = createStore(2 ** 32, entries);
  return {
    set: (key, value) => store.cache.set(key, value),
    listen: async () => (await startServer(store, { port: 0 })).url,
  };
}

/** The example's routes by key, with the same answers. It has no references to count, and so nothing for a connection. */
function onLruCache(entries: number, keep: (bytes: Buffer) => Buffer | string): Server {
  const cache = new LRUCache<string, Buffer | string>({ max: entries });
  const set = (key: string, value: Buffer): void => void cache.set(key, keep(value));

  function send(response: ServerResponse, status: number, type: string, body: Buffer | string): void {
    response.writeHead(status, { "Content-Type": type, "Content-Length": body.length }).end(body, "latin1");
  }

  const server = createServer((request, response) => {
    const { url = "", method } = request;
    if (!url.startsWith(KEYS)) return send(response, 404, "text/plain", "No such path.\n");
    const key = url.includes("%") ? decodeURIComponent(url.slice(KEYS.length)) : url.slice(KEYS.length);
    if (method === "GET") {
      const value = cache.get(key);
      if (value === undefined) send(response, 404, "text/plain", NO_KEY);
      else send(response, 200, "application/octet-stream", value);
    } else if (method === "PUT") {
      const chunks: Buffer[] = [];
      let length = 0;
      request.on("data", (chunk: Buffer) => {
        length += chunk.length;
        if (length <= MAX_VALUE_BYTES) chunks.push(chunk);
      });
      request.on("end", () => {
        if (length > MAX_VALUE_BYTES) return send(response, 413, "text/plain", "The body is too long.\n");
        set(key, chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
        response.writeHead(204).end();
      });
    } else {
      send(response, 405, "text/plain", "This path takes GET, PUT.\n");
    }
  });

  return {
    set,
    async listen() {
      await once(server.setTimeout(60_000).listen(0, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    },
  };
}

const servers: Record<Order["server"], (entries: number) => Server> = {
  offheap,
  // The copy goes into one of Node's shared slabs, where a request's chunk has an ArrayBuffer to itself.
  "lru-cache, Buffers": (entries) => onLruCache(entries, (bytes) => Buffer.from(bytes)),
  "lru-cache, strings": (entries) => onLruCache(entries, (bytes) => bytes.toString("latin1")),
};

const [{ server: name, records, entries }] = (await once(process, "message")) as [Order];
const server = servers[name](entries);
for (let n = 0; n < entries * FILLED_PER_ENTRY; n++) server.set(keyOf(n), recordOf(records, n));
let fullCollections = 0;
new PerformanceObserver((list) => {
  for (const { detail } of list.getEntries() as unknown as { detail: NodeGCPerformanceDetail }[]) {
    if (detail.kind === constants.NODE_PERFORMANCE_GC_MAJOR) fullCollections++;
  }
}).observe({ type: "gc" });
process.on("message", () => process.send?.({ ...process.resourceUsage(), fullCollections } satisfies Usage));
process.on("disconnect", () => process.exit());
process.send?.(await server.listen());
