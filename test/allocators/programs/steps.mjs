// Prints how many blocks of offheap's code a job runs, at two sizes. V8 counts them, so no clock is involved.
import { Session } from "node:inspector/promises";

const session = new Session();
session.connect();
await session.post("Profiler.enable");
await session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
const { createMemory, createPool } = await import("@offheap/pool");
const { createScopeStack } = await import("@offheap/scope-stack");

const JOBS = {
  keep(count) {
    const stack = createScopeStack(createMemory());
    stack.enter();
    stack.enter();
    for (const value of Array.from({ length: count }, () => stack.adopt({}, () => {}))) stack.keep(value);
  },
  drain(count) {
    const pool = createPool(createMemory(), 1000);
    for (let made = 0; made < count; made++) pool.alloc();
    for (let [first] = pool; first !== undefined; [first] = pool) pool.free(first);
  },
};

async function stepsOf(count) {
  await session.post("Profiler.takePreciseCoverage");
  JOBS[process.argv[2]](count);
  const { result } = await session.post("Profiler.takePreciseCoverage");
  const ranges = result
    .filter(({ url }) => url.includes("/dist/"))
    .flatMap(({ functions }) => functions.flatMap((f) => f.ranges));
  return ranges.reduce((sum, range) => sum + range.count, 0);
}
console.log(JSON.stringify([await stepsOf(1000), await stepsOf(10_000)]));
