import { track, verify } from "@offheap/diagnostics";
import { createHeap, createMemory, createPool } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { debug } from "../../../../test/support/index.js";
import { createBump } from "./support.js";

const step = fc.tuple(
  fc.constantFrom("pool", "pool", "heap", "heap", "bump", "bump", "free", "free", "realloc", "rewind", "clear"),
  fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 40_000 })),
);

test.runIf(debug).each([false, true])("leaks and events agree with a map of blocks (sanitize: %s)", (sanitize) => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
      using memory = createMemory({ maxBytes: 2 ** 24 });
      const allocators = { pool: createPool(memory, 24, { name: "pool" }), heap: createHeap(memory) };
      const { pool, heap } = allocators;
      const bump = createBump(memory, 2 ** 22 / memory.pageSize);
      const model = new Map();
      const reported = new Map();
      using tracker = track(memory, {
        sanitize,
        onEvent({ type, address, name, bytes }) {
          expect(reported.get(address)).toEqual(type === "free" ? { name, bytes } : undefined);
          if (type === "free") reported.delete(address);
          else reported.set(address, { name, bytes });
        },
      });
      const blocks = (...names) => [...model.keys()].filter((address) => names.includes(model.get(address).name));

      for (const [kind, bytes] of steps) {
        const pick = (...names) => blocks(...names)[bytes % blocks(...names).length];
        if (kind === "pool") model.set(pool.alloc(), { name: "pool", bytes: 24 });
        if (kind === "heap") model.set(heap.alloc(bytes), { name: "heap", bytes });
        if (kind === "bump") model.set(bump.alloc(bytes), { name: "bumped", bytes });
        if (kind === "clear") {
          for (const address of blocks("pool")) model.delete(address);
          pool.clear();
        }
        const victim = pick(...({ free: ["pool", "heap"], realloc: ["heap"], rewind: ["bumped"] }[kind] ?? []));
        if (victim === undefined) continue;
        if (kind === "free") allocators[model.get(victim).name].free(victim);
        model.delete(victim);
        if (kind === "realloc") model.set(heap.realloc(victim, bytes), { name: "heap", bytes });
        if (kind === "rewind") {
          for (const address of blocks("bumped")) if (address > victim) model.delete(address);
          bump.rewind(victim);
        }
      }

      const totals = (rows) => {
        const sums = { pool: [0, 0], heap: [0, 0], bumped: [0, 0] };
        for (const { name, count = 1, bytes } of rows) sums[name] = [sums[name][0] + count, sums[name][1] + bytes];
        return sums;
      };
      expect(totals(tracker.leaks())).toEqual(totals(model.values()));
      expect(reported).toEqual(model);
      expect(verify(memory)).toEqual([]);
    }),
  );
});
