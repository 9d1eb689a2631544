import { createPool, f64, type Handle, type Memory, struct, u32 } from "@offheap/pool";
import type { Loop } from "../../harness/benchmark.js";
import { xorshift } from "./random.js";

/** Which record is freed next. */
export type Order = "oldest" | "newest" | "random";

export interface Churn {
  live: number;
  order: Order;
  /** In a batch. */
  operations: number;
}

export interface Fields {
  x: number;
  y: number;
  id: number;
  owner: number;
  kind: number;
  flags: number;
}

// The keys are in another order than in the peers' literals, so that this one does not share their hidden class.
const Record = struct("Record", { y: f64, x: f64, id: u32, owner: u32, kind: u32, flags: u32 });

export function victimsOf({ live, order, operations }: Churn): Int32Array {
  let state = 1;
  return Int32Array.from({ length: operations }, (_, i) => {
    state = xorshift(state);
    return order === "oldest" ? i % live : order === "newest" ? live - 1 : (state >>> 0) % live;
  });
}

/** Every batch leaves the same records, and the checksum is their sum. */
export function churnLoop({ live, operations }: Churn, batch: () => void, read: (slot: number) => Fields): Loop {
  function checksum(): number {
    let sum = 0;
    for (let slot = 0; slot < live; slot++) {
      const { x, y, id, owner, kind, flags } = read(slot);
      sum += x + y + id + owner + kind + flags;
    }
    return sum;
  }
  return { operations, batch, checksum };
}

export function churnPool(memory: Memory, churn: Churn): Loop {
  const victims = victimsOf(churn);
  const pool = createPool(memory, Record);
  const make = (i: number): number =>
    pool.alloc({ x: i + 0.5, y: i + 0.25, id: i, owner: i >> 3, kind: i & 7, flags: 1 });
  const records = new Uint32Array(churn.live);
  for (let i = 0; i < records.length; i++) records[i] = make(i);
  const batch = (): void => {
    for (let i = 0; i < victims.length; i++) {
      const slot = victims[i];
      pool.free(records[slot] as Handle<"Record">);
      records[slot] = make(i);
    }
  };
  return churnLoop(churn, batch, (slot) => pool.view(records[slot] as Handle<"Record">));
}
