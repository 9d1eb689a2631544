import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { attachPool, createMemory, createSharedPool } from "@offheap/pool";
import { expect, onTestFinished } from "vitest";
import { debug, MiB } from "../support.js";
import { Job } from "./thread.js";

export * from "../support.js";
export { Job };

export const sharedMemory = (maxBytes = MiB) => createMemory({ maxBytes, shared: true });

export const sharedWords = (length) => new Int32Array(new SharedArrayBuffer(4 * length));

export const sharedPool = (capacity) => createSharedPool(sharedMemory(4 * MiB), Job, { capacity });

/** As another thread would, but in this one. */
export const attach = (pool, struct = Job) => attachPool(structuredClone(pool.share()), struct);

/** The manual's bound: a thread holds back fewer blocks, and one that is terminated loses no more. */
export const heldBack = (capacity) => Math.min(64, Math.floor(capacity / 32));

/** A real thread that serves the tasks of the module at `url`, in this test's build. It ends with the test. */
export async function startThread(url) {
  const worker = new Worker(url, { execArgv: [`--conditions=offheap-${debug ? "debug" : "release"}`] });
  onTestFinished(() => worker.terminate().then(() => {}));
  const reply = async () => (await once(worker, "message"))[0];
  expect(await reply()).toEqual({ debug });
  return {
    terminate: () => worker.terminate(),
    run(task, data) {
      worker.postMessage({ task, data });
      return reply();
    },
  };
}

export const startThreads = (url, count) => Promise.all(Array.from({ length: count }, () => startThread(url)));

const ATOMICS = ["load", "store", "add", "sub", "and", "exchange", "compareExchange"];

/** Runs `action`, with `intrude` just before its atomic operation number `step`. Returns whether it had that many. */
function interrupt(step, intrude, action) {
  const originals = Object.fromEntries(ATOMICS.map((name) => [name, Atomics[name]]));
  let steps = 0;
  for (const name of ATOMICS) {
    Atomics[name] = (...args) => {
      if (steps++ === step) intrude();
      return originals[name](...args);
    };
  }
  try {
    action();
  } finally {
    Object.assign(Atomics, originals);
  }
  return steps > step;
}

/**
 * Plays a race out in every order. `scene` sets it up afresh, and gives an `action`, what another thread does in the
 * middle of it, and a `check` of the outcome.
 */
export function atEveryStep(scene) {
  for (let step = 0; ; step++) {
    const { action, meanwhile, check } = scene();
    if (!interrupt(step, meanwhile, action)) return expect(step).toBeGreaterThan(0);
    check();
  }
}
