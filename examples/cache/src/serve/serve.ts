import { type ServerOptions, startServer } from "./server.js";
import { createStore } from "./store.js";

const GRACE_MS = 5000;
const SIGNALS = ["SIGINT", "SIGTERM"];

/** Serves until a signal comes. */
export async function serve(memoryMiB: number, maxEntries: number | undefined, options: ServerOptions): Promise<void> {
  using store = createStore(memoryMiB * 2 ** 20, maxEntries);
  const server = await startServer(store, options);
  // The listeners stay, since under npm one Ctrl-C arrives twice.
  const signalled = new Promise((resolve) => {
    for (const signal of SIGNALS) process.on(signal, resolve);
  });
  console.log(`Listening on ${server.url}`);

  await signalled;
  await server.close(GRACE_MS);
  console.log("Stopped");
}
