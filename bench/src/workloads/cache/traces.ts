import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { hitRate, type Policy, recordsOf, sizesFor, traceOf } from "@offheap/example-cache/compare";
import type { Contender } from "../../harness/benchmark.js";

export const MEAN_MISSES = "mean miss %";

const folder = process.env.OFFHEAP_TRACES;
const names = folder ? readdirSync(folder).flatMap((file) => file.match(/^(.*)\.txt\.gz$/)?.[1] ?? []) : [];
const pointsOf = (name: string): string[] => [2, 10, 30].map((percent) => `${name} at ${percent}% miss %`);

/** A metric for each trace and size. */
export const POINTS = names.flatMap(pointsOf);

export function replaying(policy: Policy): Contender {
  return {
    unavailable: () =>
      names.length > 0 ? undefined : "set OFFHEAP_TRACES to a folder of NAME.txt.gz files, one key a line",
    run() {
      const metrics: Record<string, number> = { "ns/op": 0, [MEAN_MISSES]: 0 };
      let requests = 0;
      let milliseconds = 0;
      for (const name of names) {
        const trace = traceOf(recordsOf(gunzipSync(readFileSync(join(folder as string, `${name}.txt.gz`)))));
        const started = performance.now();
        for (const [index, entries] of sizesFor(trace).entries()) {
          const misses = 100 * (1 - hitRate(policy, trace, entries));
          metrics[pointsOf(name)[index]] = misses;
          metrics[MEAN_MISSES] += misses / POINTS.length;
          requests += trace.requests.length;
        }
        milliseconds += performance.now() - started;
      }
      return { checksum: requests, metrics: { ...metrics, "ns/op": (milliseconds * 1e6) / requests } };
    },
  };
}
