import { GCProfiler } from "node:v8";
import type { Loop, Sample } from "./benchmark.js";

/** `count` at this scale, and at least 1. */
export function scaled(count: number, scale: number): number {
  return Math.max(1, Math.round(count * scale));
}

export function milliseconds(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * Nanoseconds for each of a batch's `operations`. It is the mean over `batches`, so that a collection counts
 * however rare it is, after half as many batches of warm-up.
 */
export function nanosecondsEach(operations: number, batches: number, batch: () => void): number {
  const repeat = (times: number): void => {
    for (let i = 0; i < times; i++) batch();
  };
  repeat(batches >> 1);
  return (milliseconds(() => repeat(batches)) * 1e6) / (operations * batches);
}

/** Measures a loop as one whole run. It is for a contender so slow that one batch takes far longer than a slice. */
export function wholeRun(loop: Loop, metric: string, batches: number): Sample {
  const time = nanosecondsEach(loop.operations, batches, loop.batch);
  return { checksum: loop.checksum(), metrics: { [metric]: time } };
}

/** The JS collections, young or full, that `work` sets off. */
export function collectionsDuring(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  work();
  return profiler.stop().statistics.length;
}
