// The process of one contender. protocol.ts describes its messages.
import { readSync, writeSync } from "node:fs";
import { COLLECTIONS, type Loop, type NodeContender, PEAK, type Sample } from "./benchmark.js";
import { loadWorkload } from "./catalog.js";
import { collectionsDuring } from "./measure.js";
import { missingApi } from "./missing-api.js";
import type { Assignment, Message } from "./protocol.js";

const STDIN = 0;
const STDOUT = 1;
const COUNTING_MS = 250;
const RETRY_MS = 5;

const { file, name, label, scale, isOtherBuild }: Assignment = JSON.parse(process.argv[2]);
const request = Buffer.alloc(64);
const sleeper = new Int32Array(new SharedArrayBuffer(4));

function send(message: Message): void {
  writeSync(STDOUT, `${JSON.stringify(message)}\n`);
}

/**
 * The length of the next slice, or nothing after the last. The read blocks, since an idle event loop would let V8
 * collect garbage while the clock is stopped.
 */
function nextRequest(): number | undefined {
  for (;;) {
    try {
      const length = readSync(STDIN, request);
      return length === 0 ? undefined : Number(request.toString("latin1", 0, length));
    } catch (error) {
      // A library that touches `process.stdin` makes the descriptor non-blocking.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(sleeper, 0, 0, RETRY_MS);
    }
  }
}

/** Runs whole batches for at least `ms`. */
function repeat(loop: Loop, ms: number): { operations: number; elapsed: number } {
  const start = performance.now();
  let batches = 0;
  let elapsed: number;
  do {
    loop.batch();
    batches++;
    elapsed = performance.now() - start;
  } while (elapsed < ms);
  return { operations: batches * loop.operations, elapsed };
}

/** Collections are counted apart from the slices, since the profiler makes each one slower. */
function collectionsFor(operations: number, loop: Loop): number {
  let done = 0;
  const collections = collectionsDuring(() => {
    done = repeat(loop, COUNTING_MS * scale).operations;
  });
  return (collections * operations) / done;
}

function serveSlices(loop: Loop): Sample {
  send({ ready: true });
  for (let ms = nextRequest(); ms !== undefined; ms = nextRequest()) {
    const { operations, elapsed } = repeat(loop, ms);
    send({ time: (elapsed * 1e6) / operations });
  }
  const metrics: Sample["metrics"] = {};
  if (loop.collectionsPer !== undefined) metrics[COLLECTIONS] = collectionsFor(loop.collectionsPer, loop);
  return { checksum: loop.checksum(), metrics };
}

try {
  const benchmark = (await loadWorkload(file)).find((candidate) => candidate.name === name);
  if (benchmark === undefined) throw new Error(`${file} has no benchmark ${name}`);
  const work = await (benchmark.contenders[label] as NodeContender).run(scale);
  const sample = "batch" in work ? serveSlices(work) : work;
  sample.metrics[PEAK] ??= process.resourceUsage().maxRSS / 1024;
  send({ sample });
} catch (error) {
  const api = missingApi(error, isOtherBuild);
  if (api === undefined) throw error;
  send({ lacks: `this build has no ${api}` });
}
