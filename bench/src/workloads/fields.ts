import { createPool, f64, type Handle, struct } from "@offheap/pool";
import type { Benchmark, Sample } from "../harness/benchmark.js";
import { nanosecondsEach, scaled } from "../harness/measure.js";
import { warmMemory } from "./shared/warm.js";

// The keys are in another order than in the peer's literal, so that the two do not share a hidden class.
const Body = struct("Body", { vx: f64, vy: f64, x: f64, y: f64 });

function body(i: number): { x: number; y: number; vx: number; vy: number } {
  return { x: i + 0.5, y: 0.25, vx: (i & 7) + 0.5, vy: -0.125 };
}

function sample(count: number, scale: number, step: () => void, read: (i: number) => { x: number; y: number }): Sample {
  const time = nanosecondsEach(count, scaled(1e8 / count, scale ** 2), step);
  let checksum = 0;
  for (let i = 0; i < count; i++) checksum += read(i).x + read(i).y;
  return { checksum, metrics: { "ns/record": time } };
}

function views(count: number, scale: number): Sample {
  const pool = createPool(warmMemory(), Body);
  const bodies = new Uint32Array(count);
  for (let i = 0; i < count; i++) bodies[i] = pool.alloc(body(i));
  const step = (): void => {
    for (let i = 0; i < bodies.length; i++) {
      const view = pool.view(bodies[i] as Handle<"Body">);
      view.x += view.vx;
      view.y += view.vy;
    }
  };
  return sample(count, scale, step, (i) => pool.view(bodies[i] as Handle<"Body">));
}

function objects(count: number, scale: number): Sample {
  const bodies = Array.from({ length: count }, (_, i) => body(i));
  const step = (): void => {
    for (let i = 0; i < bodies.length; i++) {
      const object = bodies[i];
      object.x += object.vx;
      object.y += object.vy;
    }
  };
  return sample(count, scale, step, (i) => bodies[i]);
}

function fields(name: string, count: number, atLeast: number): Benchmark {
  return {
    name,
    title: `x += vx; y += vy through a fresh view, ${count.toLocaleString("en")} records`,
    contenders: {
      offheap: { run: (scale) => views(scaled(count, scale), scale) },
      objects: { run: (scale) => objects(scaled(count, scale), scale) },
    },
    targets: [{ metric: "ns/record", ours: "offheap", peer: "objects", atLeast }],
  };
}

export const benchmarks: Benchmark[] = [fields("fields-20k", 20_000, 1 / 1.2), fields("fields-1m", 1_000_000, 2)];
