import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { debug } from "../../../../test/support/index.js";

// In a process of its own, since the fault is a loop that never ends, and needs code that has not yet run.
const program = `
import { createMemory, createPool } from "@offheap/pool";
let runs = 0;
const pool = createPool(createMemory(), 8, { destroy: () => runs++ });
pool.alloc();
pool.clear();
pool.weak(pool.alloc());
(function descend() {
  try { descend(); } catch { pool.clear(); }
})();
console.log(JSON.stringify({ runs, live: pool.stats().live }));`;

test("a clear with no stack left throws, and a later one frees the blocks", () => {
  const flags = [`--conditions=offheap-${debug ? "debug" : "release"}`, "--input-type=module"];
  const output = execFileSync(process.execPath, [...flags, "-e", program], { encoding: "utf8", timeout: 10_000 });
  expect(JSON.parse(output)).toEqual({ runs: 2, live: 0 });
});
