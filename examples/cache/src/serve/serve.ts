import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { restore, save } from "@offheap/snapshot";
import { type ServerOptions, startServer } from "./server.js";
import { createStore } from "./store.js";

const GRACE_MS = 5000;
const SIGNALS = ["SIGINT", "SIGTERM"];

/** Serves until a signal comes. A `snapshot` that cannot be restored stops it from starting, so that file is never saved over. */
export async function serve(
  memoryMiB: number,
  maxEntries: number | undefined,
  options: ServerOptions,
  snapshot?: string,
): Promise<void> {
  using store = createStore(memoryMiB * 2 ** 20, maxEntries);
  const parts = { cache: store.cache };
  if (snapshot !== undefined) {
    // Better now than when the entries are about to be lost.
    accessSync(dirname(snapshot), constants.W_OK);
    if (existsSync(snapshot)) restore(snapshot, parts);
  }
  const server = await startServer(store, options);
  // The listeners stay, since under npm one Ctrl-C arrives twice.
  const signalled = new Promise((resolve) => {
    for (const signal of SIGNALS) process.on(signal, resolve);
  });
  console.log(`Listening on ${server.url}`);

  await signalled;
  await server.close(GRACE_MS);
  if (snapshot !== undefined) save(snapshot, parts);
  console.log("Stopped");
}
