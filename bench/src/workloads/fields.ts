import { createPool, f64, type Handle, struct } from "@offheap/pool";
import type { Benchmark, Loop } from "../harness/benchmark.js";
import { scaled } from "../harness/measure.js";
import { needMethod } from "../harness/missing-api.js";
import { warmMemory } from "./shared/warm.js";

const TIME = "ns/record";

// The keys are in another order than in the peer's literal, so that the two do not share a hidden class.
const Body = struct("Body", { vx: f64, vy: f64, x: f64, y: f64 });

type Fields = Record<"x" | "y" | "vx" | "vy", number>;

function body(i: number): Fields {
  return { x: i + 0.5, y: 0.25, vx: (i & 7) + 0.5, vy: -0.125 };
}

/** The checksum takes every step back. That is exact, since all values are multiples of 1/8. */
function stepping(count: number, step: () => void, read: (i: number) => Fields): Loop {
  let steps = 0;
  return {
    operations: count,
    batch() {
      step();
      steps++;
    },
    checksum() {
      let sum = 0;
      for (let i = 0; i < count; i++) {
        const { x, y, vx, vy } = read(i);
        sum += x + y - steps * (vx + vy);
      }
      return sum;
    },
  };
}

function pooled(count: number) {
  const pool = createPool(warmMemory(), Body);
  const bodies = new Uint32Array(count);
  for (let i = 0; i < count; i++) bodies[i] = pool.alloc(body(i));
  return { pool, bodies, read: (i: number): Fields => pool.view(bodies[i] as Handle<"Body">) };
}

function views(count: number): Loop {
  const { pool, bodies, read } = pooled(count);
  const step = (): void => {
    for (let i = 0; i < bodies.length; i++) {
      const view = pool.view(bodies[i] as Handle<"Body">);
      view.x += view.vx;
      view.y += view.vy;
    }
  };
  return stepping(count, step, read);
}

function visits(count: number): Loop {
  const { pool, read } = pooled(count);
  needMethod(pool, "pool", "forEachView");
  const move = (view: Fields): void => {
    view.x += view.vx;
    view.y += view.vy;
  };
  const step = (): void => (pool as unknown as { forEachView(visit: typeof move): void }).forEachView(move);
  return stepping(count, step, read);
}

function objects(count: number): Loop {
  const bodies = Array.from({ length: count }, (_, i) => body(i));
  const step = (): void => {
    for (let i = 0; i < bodies.length; i++) {
      const object = bodies[i];
      object.x += object.vx;
      object.y += object.vy;
    }
  };
  return stepping(count, step, (i) => bodies[i]);
}

function fields(name: string, count: number, goals: Record<"offheap" | "forEachView", number>): Benchmark {
  return {
    name,
    title: `x += vx; y += vy through a fresh view, ${count.toLocaleString("en")} records`,
    time: TIME,
    contenders: {
      offheap: { run: (scale) => views(scaled(count, scale)) },
      forEachView: { run: (scale) => visits(scaled(count, scale)) },
      objects: { run: (scale) => objects(scaled(count, scale)) },
    },
    ours: Object.keys(goals),
    targets: Object.entries(goals).map(([ours, atLeast]) => ({ metric: TIME, ours, peer: "objects", atLeast })),
  };
}

export const benchmarks: Benchmark[] = [
  fields("fields-20k", 20_000, { offheap: 0.8, forEachView: 1.2 }),
  fields("fields-1m", 1_000_000, { offheap: 1.5, forEachView: 3 }),
];
