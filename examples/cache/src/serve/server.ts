import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, Server, type Socket } from "node:net";
import { getSystemErrorMap } from "node:util";
import { createBatches } from "./batch.js";
import { Connection } from "./connection.js";
import { routes } from "./routes.js";
import type { Store } from "./store.js";

export interface ServerOptions {
  /** 0 takes any free port. */
  port: number;
  host?: string | undefined;
  /** A client that neither sends nor reads for this long is dropped, so that it cannot hold blocks for ever. */
  stallMs?: number;
}

export interface CacheServer {
  readonly url: string;
  /** Takes no more clients, and drops those that are not done after `graceMs`. It leaves only the entries in the store. */
  close(graceMs: number): Promise<void>;
}

const DEFAULT_HOST = "127.0.0.1";
const STALL_MS = 60_000;

/** Resolves once it is listening. */
export async function startServer(store: Store, options: ServerOptions): Promise<CacheServer> {
  const { port, host = DEFAULT_HOST, stallMs = STALL_MS } = options;
  const batches = createBatches(store);
  const handle = routes(store, batches);
  const connections = new Map<Socket, Connection>();

  const accept = ({ socket }: IncomingMessage, response: ServerResponse) => connections.get(socket)?.accept(response);
  // Left to itself, Node would ask for a body before its length is checked, and refuse a missing Host out of turn.
  const server = createServer({ requireHostHeader: false }, accept).on("checkContinue", accept).setTimeout(stallMs);
  server.on("connection", (socket: Socket) => {
    connections.set(socket, new Connection(socket, store, handle));
    socket.on("close", () => connections.delete(socket));
  });

  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    batches[Symbol.dispose]();
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot listen on port ${port} of ${host}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
  // Such as running out of file descriptors, which passes.
  server.on("error", (error) => console.error(error.message));

  const bound = server.address() as AddressInfo;
  return {
    url: `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`,

    async close(graceMs) {
      // The HTTP server's own close() cuts off a response that has been ended but is still being sent.
      Server.prototype.close.call(server);
      const timer = setTimeout(() => server.closeAllConnections(), graceMs);
      for (const connection of connections.values()) connection.close();
      await Promise.all(Array.from(connections.keys(), (socket) => new Promise((done) => socket.on("close", done))));
      clearTimeout(timer);
      server.close();
      batches[Symbol.dispose]();
    },
  };
}
