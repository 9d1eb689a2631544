import { GCProfiler } from "node:v8";

/** `count` at this scale, and at least 1. */
export function scaled(count: number, scale: number): number {
  return Math.max(1, Math.round(count * scale));
}

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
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

/** The JS collections, young or full, that `work` sets off. */
export function collectionsDuring(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  work();
  return profiler.stop().statistics.length;
}
