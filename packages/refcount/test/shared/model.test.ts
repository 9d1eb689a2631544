import { NULL } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ascending, codeOf, expectSound, setup, sharedMemory } from "./support.js";

const command = fc.record({
  op: fc.constantFrom(
    "alloc",
    "alloc",
    "retain",
    "release",
    "release",
    "release",
    "misuse",
    "weak",
    "upgrade",
    "reattach",
  ),
  thread: fc.constantFrom("creator", "a", "b"),
  pick: fc.nat(),
});

function follows(memory, capacity, commands) {
  const { counter, open, log } = setup({ memory, capacity });
  const counters = { creator: counter, a: open("a"), b: open("b") };
  /** `{ handle, stamp, count }` of every block there has been. */
  const blocks = [];
  const weaks = [];
  const live = () => blocks.filter(({ count }) => count > 0);

  for (const { op, thread, pick } of commands) {
    const here = counters[thread];
    const any = (list) => list[pick % list.length];
    const block = any(live());
    const ops = {
      alloc() {
        const handle = here.tryAlloc({ stamp: blocks.length });
        expect(handle === NULL).toBe(live().length === capacity);
        if (handle !== NULL) blocks.push({ handle, stamp: blocks.length, count: 1 });
      },
      retain() {
        if (!block) return;
        expect(here.retain(block.handle)).toBe(block.handle);
        block.count++;
      },
      release() {
        if (!block) return;
        here.release(block.handle);
        if (--block.count === 0) expect(log.pop()).toEqual([thread, block.stamp]);
      },
      misuse() {
        const gone = any(blocks.filter(({ handle }) => live().every((other) => other.handle !== handle)));
        if (!gone) return;
        const codes = [here.release, here.retain, here.count, here.weak, here.hold].map((use) =>
          codeOf(() => use(gone.handle)),
        );
        expect(codes).toEqual(["ERR_DOUBLE_FREE", ...Array(4).fill("ERR_USE_AFTER_FREE")]);
      },
      weak: () => block && weaks.push([here.weak(block.handle), block]),
      upgrade() {
        if (weaks.length === 0) return;
        const [weak, target] = any(weaks);
        expect(here.upgrade(weak)).toBe(target.count > 0 ? target.handle : NULL);
        if (target.count > 0) target.count++;
      },
      reattach() {
        if (here === counter) return;
        here.dispose();
        counters[thread] = open(thread);
      },
    };
    ops[op]();
    const witness = any(Object.values(counters));
    const seen = live().map(({ handle }) => ({
      handle,
      stamp: witness.view(handle).stamp,
      count: witness.count(handle),
    }));
    expect([seen, witness.stats().live, log]).toEqual([live(), live().length, []]);
  }

  expectSound(memory);
  counters.a.dispose();
  counters.b.dispose();
  counter.dispose();
  expect(ascending(log.map(([, stamp]) => stamp))).toEqual(live().map(({ stamp }) => stamp));
  expect(memory.stats().usedBytes).toBe(0);
}

test("three holds on one counter follow a plain model", () => {
  const memory = sharedMemory();
  const commands = fc.array(command, { maxLength: 60, size: "max" });
  fc.assert(fc.property(fc.constantFrom(1, 3, 40), commands, (capacity, steps) => follows(memory, capacity, steps)));
});
