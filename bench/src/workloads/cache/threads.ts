// The `cache-threads` benchmark. Its workers run this file.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { attachCache, type CacheToken, createCache } from "@offheap/cache";
import { cityRecords, keyOf } from "@offheap/example-cache/compare";
import { LRUCache } from "lru-cache";
import type { Sample } from "../../harness/benchmark.js";
import { scaled } from "../../harness/measure.js";
import { xorshift } from "../shared/random.js";
import { fill, hitRateChecksum, KEYS_PER_ENTRY, mixer } from "./mixed.js";
import { bytesIn, limitsFor, type Records } from "./subjects.js";

const ENTRIES = 3_000_000;
const OPERATIONS = 3_000_000;
const MESSAGES = 300_000;
/** The requests that the asking thread has under way, as a server has for its clients. */
const IN_FLIGHT = 64;

interface Order {
  records: Records;
  entries: number;
  /** Without one, the worker owns an lru-cache and answers for it. */
  token?: CacheToken;
  seed?: number;
}

async function start(order: Order): Promise<Worker> {
  const worker = new Worker(new URL(import.meta.url), {
    workerData: order,
    resourceLimits: { maxOldGenerationSizeMb: 16384 },
  });
  await once(worker, "message");
  return worker;
}

function textOf({ text, bounds }: Records, record: number): string {
  return Buffer.from(text.buffer, text.byteOffset, text.length).toString(
    "latin1",
    bounds[2 * record],
    bounds[2 * record + 1],
  );
}

/** Times `work` after a third as much of warm-up, and ends the workers. */
async function timed(
  workers: Worker[],
  operations: number,
  work: (operations: number) => Promise<number>,
): Promise<Sample> {
  await work(Math.ceil(operations / 3));
  const started = performance.now();
  const hits = await work(operations);
  const metrics = { "ns/op": ((performance.now() - started) * 1e6) / operations };
  await Promise.all(workers.map((worker) => worker.terminate()));
  return { checksum: hitRateChecksum(hits, operations), metrics };
}

/** The threads divide the operations between them. */
export async function onOneCache(threads: number, scale: number): Promise<Sample> {
  const records = cityRecords();
  const entries = scaled(ENTRIES, scale);
  const cache = createCache({ ...limitsFor(entries), shared: true });
  fill(bytesIn(cache, records), entries, records.count);
  const orders = Array.from({ length: threads }, (_, index) => ({
    records,
    entries,
    token: cache.share(),
    seed: 0x2545f491 * (index + 1),
  }));
  const workers = await Promise.all(orders.map(start));
  return timed(workers, scaled(OPERATIONS, scale), async (operations) => {
    for (const worker of workers) worker.postMessage(operations / threads);
    const answers = await Promise.all(workers.map((worker) => once(worker, "message")));
    return answers.reduce((sum, [hits]) => sum + hits, 0);
  });
}

/** A get is a key and its answer. A set is a pair, and has none. Answers come in order, so they need no ids. */
export async function byMessages(scale: number): Promise<Sample> {
  const records = cityRecords();
  const entries = scaled(ENTRIES, scale);
  const owner = await start({ records, entries });
  const keys = Math.ceil(entries * KEYS_PER_ENTRY);
  let state = 0x2545f491;
  const set = (key: string): void => owner.postMessage([key, textOf(records, (state >>> 8) % records.count)]);

  return timed([owner], scaled(MESSAGES, scale), (operations) => {
    const asked: string[] = [];
    let left = operations;
    let hits = 0;
    function ask(): void {
      while (left > 0 && asked.length < IN_FLIGHT) {
        left--;
        const first = xorshift(state);
        state = xorshift(first);
        const key = keyOf((first >>> 1) % keys);
        if ((state & 0xff) < 51) set(key);
        else owner.postMessage(asked[asked.push(key) - 1]);
      }
    }
    return new Promise((resolve) => {
      owner.removeAllListeners("message").on("message", (value: string | undefined) => {
        const key = asked.shift() as string;
        if (value === undefined) set(key);
        else hits++;
        ask();
        if (asked.length === 0) resolve(hits);
      });
      ask();
    });
  });
}

function answerer({ records, entries, token, seed }: Order): (message: never) => void {
  if (token !== undefined) {
    const mix = mixer(
      bytesIn(attachCache(token), records),
      Math.ceil(entries * KEYS_PER_ENTRY),
      records.count,
      (seed as number) | 0,
    );
    return (operations: number) => parentPort?.postMessage(mix(operations));
  }
  const cache = new LRUCache<string, string>({ max: entries });
  for (let key = 0; key < entries; key++) cache.set(keyOf(key), textOf(records, key % records.count));
  return (message: string | [string, string]) => {
    if (typeof message === "string") parentPort?.postMessage(cache.get(message));
    else cache.set(message[0], message[1]);
  };
}

if (!isMainThread) parentPort?.on("message", answerer(workerData) as (message: unknown) => void).postMessage("ready");
