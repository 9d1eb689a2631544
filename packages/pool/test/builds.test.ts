import * as hooks from "@offheap/pool/debug";
import fc from "fast-check";
import { expect, test } from "vitest";
import { debug } from "../../../test/support/index.js";

test("the export condition picks the build", () => {
  expect("noteAlloc" in hooks).toBe(debug);
});

test("both builds hand out the same addresses, and lay structs out alike", async () => {
  const steps = fc.sample(fc.noBias(fc.nat()), 3000);
  function trace({ array, createHeap, createMemory, createPool, f64, ref, struct, u8 }) {
    const memory = createMemory();
    const Node = struct("Node", { tag: u8, weight: f64, edges: array(ref(), 3) });
    const [pool, heap] = [createPool(memory, Node), createHeap(memory)];
    const live = [];
    const addresses = steps.map((step) => {
      const from = step % 2 ? pool : heap;
      const block = step % 2 ? pool.alloc() : heap.allocUnsafe(step % (step % 7 ? 500 : 100_000));
      live.push(() => from.free(block));
      if (step % 3 === 0) live.splice(step % live.length, 1)[0]();
      return block;
    });
    return [Node.size, Node.refOffsets, addresses, memory.stats()];
  }
  expect(trace(await import("../dist/debug/index.js"))).toEqual(trace(await import("../dist/release/index.js")));
});
