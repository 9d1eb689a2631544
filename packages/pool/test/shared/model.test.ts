import { createSharedPool, NULL } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  attach,
  codeOf,
  exhaust,
  expectSound,
  GiB,
  heldBack,
  Job,
  KiB,
  pageOwner,
  sharedMemory,
  times,
} from "./support.js";

const settings = fc.record({
  capacity: fc.constantFrom(1, 5, 63, 64, 130, 500, 2100),
  align: fc.constantFrom(undefined, 64),
});
const command = fc.record({
  op: fc.constantFrom("alloc", "alloc", "alloc", "free", "free", "freeAgain", "weak", "flush", "reattach"),
  thread: fc.nat(2),
  count: fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 150 })),
  pick: fc.nat(),
});

function follows(memory, { capacity, align }, commands) {
  const { usedBytes } = memory.stats();
  const creator = createSharedPool(memory, Job, { capacity, align });
  const pools = [creator, ...times(2, () => attach(creator))];
  /** Each live block's stamp. */
  const live = new Map();
  const freed = new Set();
  const weaks = new Map();
  /** The threads that may be holding blocks back. */
  const unflushed = new Set();
  let serial = 0;

  const anyOf = (blocks, pick) => [...blocks.keys()][pick % blocks.size];
  const ops = {
    alloc(pool, count) {
      unflushed.add(pool);
      for (let made = 0; made < count; made++) {
        const block = pool.tryAlloc({ stamp: ++serial });
        if (block === NULL) {
          return expect(capacity - live.size).toBeLessThanOrEqual((unflushed.size - 1) * heldBack(capacity));
        }
        const index = (block - pool.address) / pool.blockSize;
        const isSlot = Number.isInteger(index) && index >= 0 && index < capacity && block % (align ?? 8) === 0;
        if (live.has(block) || !isSlot || pool.view(block).seal !== 0) expect.unreachable(`${block} was handed out`);
        pool.view(block).seal = serial;
        live.set(block, serial);
        freed.delete(block);
      }
    },
    free(pool, count, pick) {
      unflushed.add(pool);
      const start = pick % (live.size || 1);
      for (const block of [...live.keys()].slice(start, start + count)) {
        pool.free(block);
        live.delete(block);
        freed.add(block);
      }
      for (const [weak, block] of weaks) if (!live.has(block)) weaks.set(weak, NULL);
    },
    freeAgain: (pool, _, pick) =>
      freed.size > 0 && expect(codeOf(() => pool.free(anyOf(freed, pick)))).toBe("ERR_DOUBLE_FREE"),
    weak(pool, _, pick) {
      if (live.size === 0) return;
      const block = anyOf(live, pick);
      const weak = pool.weak(block);
      expect(weaks.get(weak) ?? block).toBe(block);
      weaks.set(weak, block);
    },
    flush(pool) {
      pool.flush();
      unflushed.delete(pool);
    },
    reattach(pool) {
      if (pool === creator) return;
      pools[pools.indexOf(pool)] = attach(pool);
      pool.dispose();
      unflushed.delete(pool);
    },
  };

  for (const { op, thread, count, pick } of commands) {
    ops[op](pools[thread], count, pick);
    const witness = pools[pick % pools.length];
    expect([...live].filter(([block, stamp]) => !witness.has(block) || witness.view(block).stamp !== stamp)).toEqual(
      [],
    );
    expect([...freed].filter(witness.has)).toEqual([]);
    expect([...weaks.keys()].map(witness.upgrade)).toEqual([...weaks.values()]);
    expect(witness.stats()).toMatchObject({ live: live.size, capacity });
  }
  expectSound(memory);
  for (const pool of pools.slice(1)) pool.dispose();
  expect(exhaust(creator.tryAlloc)).toHaveLength(capacity - live.size);
  creator.dispose();
  expect(memory.stats().usedBytes).toBe(usedBytes);
}

test.each([
  ["low in a Memory", 256 * KiB, 100],
  ["at the top of 4 GiB", 4 * GiB, 15],
])("three holds on one pool follow a plain model, %s", (_, maxBytes, percent) => {
  const memory = sharedMemory(maxBytes);
  memory.allocPages(pageOwner("filler"), (maxBytes - 192 * KiB) / memory.pageSize - 1);
  const commands = fc.array(command, { maxLength: 40, size: "max" });
  const numRuns = Math.ceil((fc.readConfigureGlobal().numRuns * percent) / 100);
  fc.assert(
    fc.property(settings, commands, (chosen, steps) => follows(memory, chosen, steps)),
    { numRuns },
  );
});
