import { NULL } from "@offheap/pool";
import { expect, test } from "vitest";
import { ascending, atEveryStep, exhaust, setup, sharedWords, startThreads, times } from "./support.js";

const worker = new URL("worker.js", import.meta.url);

test("when two threads race to release and upgrade, a block is destroyed once, after the last has let go", async () => {
  const capacity = 10_000;
  const { counter, log } = setup({ capacity });
  const blocks = times(capacity, (stamp) => counter.retain(counter.alloc({ stamp })));
  const holders = sharedWords(capacity).fill(2);
  const data = { token: counter.share(), blocks, weaks: blocks.map(counter.weak), holders, rounds: sharedWords(2) };
  const threads = await startThreads(worker, 2);
  const destroyed = await Promise.all(threads.map((thread, me) => thread.run("releaseAll", { ...data, me })));

  expect(ascending(destroyed.flat())).toEqual(times(capacity, (stamp) => stamp));
  expect([log, exhaust(counter.tryAlloc).length]).toEqual([[], capacity]);
});

test("four threads upgrade each other's blocks while slots are reused, and each block dies once", async () => {
  const { counter } = setup({ capacity: 40 });
  const each = 15_000;
  const deaths = sharedWords(4 * each);
  const data = { token: counter.share(), board: new BigInt64Array(sharedWords(8).buffer), deaths, each };
  const threads = await startThreads(worker, 4);
  const upgrades = await Promise.all(threads.map((thread, id) => thread.run("churn", { ...data, id })));

  expect(upgrades.every((count) => count > 0 && count < each)).toBe(true);
  expect(new Set(deaths)).toEqual(new Set([1]));
  expect(exhaust(counter.tryAlloc)).toHaveLength(40);
});

test("an upgrade that races the last release gives the block or NULL, never the slot's next block", () => {
  atEveryStep(() => {
    const { counter, open, log } = setup({ capacity: 1 });
    const other = open();
    const block = counter.alloc({ stamp: 1 });
    const weak = counter.weak(block);
    let upgraded = NULL;
    let next = NULL;
    return {
      action: () => (upgraded += other.upgrade(weak)),
      meanwhile() {
        counter.release(block);
        next = counter.tryAlloc({ stamp: 2 });
      },
      check() {
        expect([upgraded, next]).toEqual(next === NULL ? [block, NULL] : [NULL, block]);
        expect([counter.count(block), log]).toEqual([1, next === NULL ? [] : [["creator", 1]]]);
      },
    };
  });
});

test("whenever the creator disposes, every block that a thread was given is destroyed once", () => {
  atEveryStep(() => {
    const { counter, open, log } = setup();
    const other = open();
    const given = [];
    return {
      action() {
        try {
          for (const stamp of [1, 2]) {
            const block = other.alloc({ stamp });
            given.push(stamp);
            other.release(other.retain(block));
            other.release(block);
          }
        } catch (error) {
          expect(error.code).toBe("ERR_DISPOSED");
        }
      },
      meanwhile: counter.dispose,
      check: () => expect(log.map(([, stamp]) => stamp)).toEqual(given),
    };
  });
});
