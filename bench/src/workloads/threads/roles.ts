// The work of the `threads` benchmarks. Its workers run this file.
import { once } from "node:events";
import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import { array, attachPool, type Handle, type PoolToken, struct, u32 } from "@offheap/pool";
import { xorshift } from "../shared/random.js";

export const Entry = struct("Entry", { id: u32, amount: u32, rest: array(u32, 6) });
export const JOB_WORDS = 1024;
export const Job = struct("Job", { words: array(u32, JOB_WORDS) });

/** A job has a word to write and to read in each of its cache lines, so that all of it has to change threads. */
const LINE_WORDS = 16;

export function writeJob(words: Int32Array, start: number, id: number): void {
  for (let word = 0; word < JOB_WORDS; word += LINE_WORDS) words[start + word] = id + word;
}

function readJob(words: Int32Array, start: number): number {
  let sum = 0;
  for (let word = 0; word < JOB_WORDS; word += LINE_WORDS) sum = (sum + words[start + word]) | 0;
  return sum;
}

/** Each is set up once, and gives the function that answers every later message. */
const roles = {
  /** Replaces a random one of its live records, as many times as it is told. */
  churn({ token, live }: { token: PoolToken; live: number }) {
    const { alloc, free, view } = attachPool(token, Entry);
    const held = Uint32Array.from({ length: live }, () => alloc());
    return (operations: number): number => {
      let sum = 0;
      for (let id = 0, random = 1; id < operations; id++) {
        random = xorshift(random);
        const slot = (random >>> 1) % live;
        free(held[slot] as Handle<"Entry">);
        const entry = alloc({ id, amount: slot });
        held[slot] = entry;
        sum = (sum + view(entry).amount) | 0;
      }
      return sum;
    };
  },

  handles({ token }: { token: PoolToken }) {
    const pool = attachPool(token, Job);
    const words = pool.memory.raw().i32;
    return (jobs: Handle<"Job">[]): number => {
      let sum = 0;
      for (const job of jobs) {
        sum = (sum + readJob(words, job >>> 2)) | 0;
        pool.free(job);
      }
      return sum;
    };
  },

  bytes:
    () =>
    (buffer: ArrayBuffer): number => {
      const words = new Int32Array(buffer);
      let sum = 0;
      for (let start = 0; start < words.length; start += JOB_WORDS) sum = (sum + readJob(words, start)) | 0;
      return sum;
    },
};

export async function startWorker(role: keyof typeof roles, setup: object = {}): Promise<Worker> {
  const worker = new Worker(new URL(import.meta.url));
  worker.postMessage({ role, setup });
  await once(worker, "message");
  return worker;
}

function serve(port: MessagePort): void {
  port.once("message", ({ role, setup }: { role: keyof typeof roles; setup: never }) => {
    const answer = roles[role](setup);
    port.on("message", (message) => port.postMessage(answer(message as never)));
    port.postMessage("ready");
  });
}

if (parentPort) serve(parentPort);
