import { MemPool } from "@thi.ng/malloc";
import { create } from "deepool";
import type { Benchmark, Loop, Ratio, Sample } from "../harness/benchmark.js";
import { scaled, wholeRun } from "../harness/measure.js";
import { compileC, withoutGcc } from "../harness/native.js";
import { type Churn, churnLoop, churnPool, type Fields, type Order, victimsOf } from "./shared/churn.js";
import { ALLOCATION_SLOWDOWN } from "./shared/targets.js";
import { warmMemory } from "./shared/warm.js";

const TIME = "ns/op";

function makeObject(i: number): Fields {
  return { x: i + 0.5, y: i + 0.25, id: i, owner: i >> 3, kind: i & 7, flags: 1 };
}

function objects(churn: Churn): Loop {
  const victims = victimsOf(churn);
  const records = Array.from({ length: churn.live }, (_, i) => makeObject(i));
  const batch = (): void => {
    for (let i = 0; i < victims.length; i++) records[victims[i]] = makeObject(i);
  };
  return churnLoop(churn, batch, (slot) => records[slot]);
}

function deepool(churn: Churn): Loop {
  const victims = victimsOf(churn);
  const pool = create(() => makeObject(0));
  pool.grow(churn.live);
  const make = (i: number): Fields => {
    const record = pool.use();
    record.x = i + 0.5;
    record.y = i + 0.25;
    record.id = i;
    record.owner = i >> 3;
    record.kind = i & 7;
    record.flags = 1;
    return record;
  };
  const records = Array.from({ length: churn.live }, (_, i) => make(i));
  const batch = (): void => {
    for (let i = 0; i < victims.length; i++) {
      const slot = victims[i];
      pool.recycle(records[slot]);
      records[slot] = make(i);
    }
  };
  return churnLoop(churn, batch, (slot) => records[slot]);
}

function thing(churn: Churn): Loop {
  const victims = victimsOf(churn);
  // Blocks of one size need neither merging nor splitting.
  const pool = new MemPool({ size: churn.live * 48 + 4096, compact: false, split: false });
  const f64 = new Float64Array(pool.buf);
  const u32 = new Uint32Array(pool.buf);
  const make = (i: number): number => {
    const at = pool.malloc(32);
    f64[at >>> 3] = i + 0.5;
    f64[(at >>> 3) + 1] = i + 0.25;
    u32[(at >>> 2) + 4] = i;
    u32[(at >>> 2) + 5] = i >> 3;
    u32[(at >>> 2) + 6] = i & 7;
    u32[(at >>> 2) + 7] = 1;
    return at;
  };
  const records = Uint32Array.from({ length: churn.live }, (_, i) => make(i));
  const batch = (): void => {
    for (let i = 0; i < victims.length; i++) {
      const slot = victims[i];
      pool.free(records[slot]);
      records[slot] = make(i);
    }
  };
  return churnLoop(churn, batch, (slot) => {
    const [x, y] = new Float64Array(pool.buf, records[slot], 2);
    const [id, owner, kind, flags] = new Uint32Array(pool.buf, records[slot] + 16, 4);
    return { x, y, id, owner, kind, flags };
  });
}

function churn(live: number, order: Order, goals: Record<string, number>): Benchmark {
  const work = (scale: number): Churn => ({
    live: scaled(live, scale),
    order,
    operations: scaled(200_000, scale),
  });
  // Its free walks the live blocks from the newest, so it gets fewer operations unless that walk is short.
  const slow = order !== "newest";
  const runThing = (scale: number): Loop | Sample =>
    slow ? wholeRun(thing({ ...work(scale), operations: scaled(1e8 / live, scale) }), TIME, 1) : thing(work(scale));

  return {
    name: `churn-${live / 1000}k-${order}`,
    title: `free + alloc + fill of 32-byte records, ${live.toLocaleString("en")} live, ${order} freed first`,
    time: TIME,
    // Objects that live this long are promoted, and set off a full collection every 200 ms or so.
    sliceMs: live >= 100_000 && order !== "newest" ? 250 : undefined,
    contenders: {
      offheap: { run: (scale) => churnPool(warmMemory(), work(scale)) },
      objects: { run: (scale) => objects(work(scale)) },
      deepool: { run: (scale) => deepool(work(scale)) },
      "@thi.ng/malloc": { run: runThing, ownChecksum: slow },
      "C malloc": {
        command: (scale) => [compileC("churn"), ...Object.values(work(scale)).map(String)],
        unavailable: withoutGcc,
      },
    },
    targets: ["objects", "deepool", "@thi.ng/malloc", "C malloc"].map(
      (peer): Ratio => ({ metric: TIME, ours: "offheap", peer, atLeast: goals[peer] }),
    ),
    againstAtMost: ALLOCATION_SLOWDOWN,
  };
}

const ORDERS = ["oldest", "newest", "random"] as const;

export const benchmarks: Benchmark[] = [
  ...ORDERS.map((order) => churn(100_000, order, { objects: 3, deepool: 1, "@thi.ng/malloc": 100, "C malloc": 1 })),
  ...ORDERS.map((order) => churn(1000, order, { objects: 1 })),
];
