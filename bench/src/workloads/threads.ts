import type { Worker } from "node:worker_threads";
import { createMemory, createSharedPool } from "@offheap/pool";
import type { Benchmark, Sample } from "../harness/benchmark.js";
import { scaled } from "../harness/measure.js";
import { Entry, JOB_WORDS, Job, startWorker, writeJob } from "./threads/roles.js";

const LIVE = 1000;
/** The operations that one message asks for. */
const ROUND = 100_000;
/** Messages that are posted before the first is answered, so that neither thread waits for the other. */
const IN_FLIGHT = 16;

/** Times `work` on `count` operations, after half as many of warm-up, and ends the workers. */
async function timed(workers: Worker[], count: number, work: (count: number) => Promise<number>) {
  await work(Math.ceil(count / 2));
  const start = performance.now();
  const checksum = await work(count);
  const nanoseconds = ((performance.now() - start) * 1e6) / count;
  await Promise.all(workers.map((worker) => worker.terminate()));
  return { checksum, nanoseconds };
}

/** Every thread does the same work, and the time is divided by the operations of all. */
async function churn(threads: number, scale: number): Promise<Sample> {
  const token = createSharedPool(createMemory({ shared: true }), Entry, { capacity: 8 * LIVE }).share();
  const workers = await Promise.all(Array.from({ length: threads }, () => startWorker("churn", { token, live: LIVE })));
  const { checksum, nanoseconds } = await timed(workers, scaled(200, scale), async (rounds) => {
    const sums = await Promise.all(workers.map((worker) => stream(worker, rounds, () => worker.postMessage(ROUND))));
    return sums.reduce((total, sum) => total + sum) / threads;
  });
  return { checksum, metrics: { "ns/op": nanoseconds / (ROUND * threads) } };
}

/** Has `post` send `messages` messages, and gives the sum of the answers. */
function stream(worker: Worker, messages: number, post: (index: number) => void): Promise<number> {
  return new Promise((resolve) => {
    let posted = 0;
    let answered = 0;
    let sum = 0;
    worker.on("message", function onAnswer(answer: number) {
      sum = (sum + answer) | 0;
      if (posted < messages) post(posted++);
      if (++answered < messages) return;
      worker.off("message", onAnswer);
      resolve(sum);
    });
    while (posted < Math.min(IN_FLIGHT, messages)) post(posted++);
  });
}

async function handOver(
  worker: Worker,
  batch: number,
  scale: number,
  post: (firstId: number) => void,
): Promise<Sample> {
  const messages = scaled(Math.min(1_000_000 / batch, 100_000), scale);
  const { checksum, nanoseconds } = await timed([worker], messages, (count) =>
    stream(worker, count, (index) => post(index * batch)),
  );
  return { checksum, metrics: { "ns/job": nanoseconds / batch } };
}

async function byHandle(batch: number, scale: number): Promise<Sample> {
  const memory = createMemory({ shared: true });
  // The receiver may hold 64 back.
  const pool = createSharedPool(memory, Job, { capacity: IN_FLIGHT * batch + 64 });
  const worker = await startWorker("handles", { token: pool.share() });
  const words = memory.raw().i32;
  const jobs = Array.from({ length: batch }, () => 0);
  return handOver(worker, batch, scale, (firstId) => {
    for (let index = 0; index < batch; index++) {
      const job = pool.allocUnsafe();
      writeJob(words, job >>> 2, firstId + index);
      jobs[index] = job;
    }
    worker.postMessage(jobs);
  });
}

/** A batch is one buffer. When it is copied, the sender fills the same one again. */
async function byBytes(batch: number, scale: number, transfer: boolean): Promise<Sample> {
  const worker = await startWorker("bytes");
  let words = new Int32Array(batch * JOB_WORDS);
  return handOver(worker, batch, scale, (firstId) => {
    if (transfer) words = new Int32Array(batch * JOB_WORDS);
    for (let index = 0; index < batch; index++) writeJob(words, index * JOB_WORDS, firstId + index);
    worker.postMessage(words.buffer, transfer ? [words.buffer] : undefined);
  });
}

function jobs(batch: number, atLeast?: number): Benchmark {
  return {
    name: `threads-jobs-${batch}`,
    title: `Fill a 4 KiB job and read it in a worker; handles or bytes go by postMessage, ${batch} to a message`,
    time: "ns/job",
    contenders: {
      offheap: { run: (scale) => byHandle(batch, scale) },
      copies: { run: (scale) => byBytes(batch, scale, false) },
      transfers: { run: (scale) => byBytes(batch, scale, true) },
    },
    targets: [
      { metric: "ns/job", ours: "offheap", peer: "copies", atLeast },
      { metric: "ns/job", ours: "offheap", peer: "transfers" },
    ],
  };
}

export const benchmarks: Benchmark[] = [
  {
    name: "threads-churn",
    title: "Free and allocate 32-byte records in one shared pool, 1,000 live in each thread",
    time: "ns/op",
    ours: ["two threads", "one thread"],
    contenders: {
      "two threads": { run: (scale) => churn(2, scale) },
      "one thread": { run: (scale) => churn(1, scale) },
    },
    targets: [{ metric: "ns/op", ours: "two threads", peer: "one thread", atLeast: 1.3 }],
  },
  jobs(64, 3),
  jobs(1),
];
