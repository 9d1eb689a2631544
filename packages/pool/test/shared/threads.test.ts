import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { exhaust, heldBack, sharedPool, sharedWords, startThread, startThreads, times } from "./support.js";
import { randomFrom } from "./thread.js";

const worker = new URL("worker.js", import.meta.url);

function churning(capacity, most) {
  const pool = sharedPool(capacity);
  const data = { owners: sharedWords(capacity), stop: sharedWords(1), progress: sharedWords(32), most, bursts: 0 };
  return { pool, ...data, data: { ...data, token: pool.share() } };
}

test.each([
  { what: "a pool that holds none back", capacity: 24, most: 4, bursts: 20_000, full: false },
  { what: "a pool with full batches", capacity: 4096, most: 300, bursts: 700, full: false },
  { what: "a pool that runs out", capacity: 256, most: 300, bursts: 700, full: true },
])("four threads never share a block of $what, and lose none", async ({ capacity, most, bursts, full }) => {
  const { pool, data, stop } = churning(capacity, most);
  const mailboxes = sharedWords(8);
  stop[0] = 1;
  const threads = await startThreads(worker, 4);
  const tallies = await Promise.all(
    threads.map((it, at) => it.run("churn", { ...data, id: at + 1, mailboxes, bursts })),
  );

  expect(tallies.some(({ foreign }) => foreign > 0)).toBe(true);
  expect(tallies.some(({ refused }) => refused > 0)).toBe(full);
  expect(pool.stats().live).toBe(mailboxes.filter(Boolean).length);
  for (const block of mailboxes) pool.free(block);
  const all = exhaust(pool.tryAlloc);
  expect([all.length, new Set(all).size]).toEqual([capacity, capacity]);
});

test("of two threads that free one block, exactly one throws", async () => {
  const pool = sharedPool(10_000);
  const blocks = exhaust(pool.tryAlloc);
  const data = { token: pool.share(), blocks, rounds: sharedWords(2) };
  const threads = await startThreads(worker, 2);
  const [first, second] = await Promise.all(threads.map((thread, me) => thread.run("freeAll", { ...data, me })));

  const outcomes = new Set(blocks.map((_, at) => [first[at], second[at]].sort().join(" and ")));
  expect([...outcomes]).toEqual(["ERR_DOUBLE_FREE and freed"]);
  expect(exhaust(pool.tryAlloc).sort()).toEqual(blocks.sort());
});

test.each([
  { capacity: 63, most: 3 },
  { capacity: 4096, most: 200 },
])("terminated threads stop no other, and lose a bounded part of $capacity blocks", async ({ capacity, most }) => {
  const { pool, data, owners, stop, progress } = churning(capacity, most);
  const random = randomFrom(capacity);
  const [survivor, ...victims] = await startThreads(worker, 7);
  async function goesOn(id) {
    for (const start = Atomics.load(progress, id); Atomics.load(progress, id) < start + 20; ) await sleep(1);
  }

  async function kill(victim, id) {
    await goesOn(id);
    await sleep(random(10));
    await victim.terminate();
    await goesOn(1);
  }
  async function killEach() {
    // A victim's task never ends, unless one of its checks fails.
    for (const [at, victim] of victims.entries()) {
      await Promise.race([victim.run("churn", { ...data, id: at + 2 }), kill(victim, at + 2)]);
    }
    Atomics.store(stop, 0, 1);
  }
  const [tally] = await Promise.all([survivor.run("churn", { ...data, id: 1 }), killEach()]);
  expect(tally.refused).toBe(0);

  const left = exhaust(pool.tryAlloc);
  expect(new Set(left).size).toBe(left.length);
  expect(left.filter((block) => owners[(block - pool.address) / pool.blockSize] !== 0)).toEqual([]);
  const lost = capacity - left.length - owners.filter(Boolean).length;
  expect(lost).toBeLessThanOrEqual(victims.length * heldBack(capacity));
});

test("text goes to another thread and comes back", async () => {
  const pool = sharedPool(4);
  const thread = await startThread(worker);
  for (const title of ["", "plain", "naïve café 🦀", ...times(2, (more) => "x".repeat(47 + more))]) {
    const reply = await thread.run("shout", { token: pool.share(), job: pool.alloc({ title }) });
    expect(pool.view(reply).title).toBe(title.toUpperCase());
    pool.free(reply);
  }
  expect(pool.stats().live).toBe(0);
});
