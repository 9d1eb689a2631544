import { verify } from "@offheap/diagnostics";
import { createPool, NULL } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { carriedOver } from "../../../../test/support/snapshot.js";
import {
  ascending,
  codeOf,
  debug,
  expectNoOverlap,
  expectSound,
  GiB,
  isFilled,
  KiB,
  memoryFrom,
  sanitizerSwitch,
  smallMemory,
  thrown,
  unchain,
} from "../support.js";

const settings = fc.record({
  size: fc.constantFrom(1, 12, 24, 100, 1000, 3000, 5000, 20_000),
  align: fc.constantFrom(undefined, 4, 16, 256),
  capacity: fc.constantFrom(undefined, undefined, undefined, 1, 9),
  destructor: fc.constantFrom("none", "quiet", "throws"),
});
const command = fc.record({
  op: fc.constantFrom(
    "alloc",
    "alloc",
    "alloc",
    "free",
    "free",
    "freeAgain",
    "weak",
    "trim",
    "clear",
    "toggle",
    "restart",
  ),
  count: fc.integer({ min: 1, max: 20 }),
  pick: fc.nat(),
});

/** It goes from one of the two `memories` to the other at each restart. */
function follows(memories, { size, align, capacity, destructor }, commands, sanitize) {
  let [memory] = memories;
  let sanitizer = sanitizerSwitch(memory);
  using _ = { [Symbol.dispose]: () => sanitizer.turn(false) };
  sanitizer.turn(sanitize);
  const destroyed = [];
  const destroy = (bytes, handle) => {
    destroyed.push([handle, bytes[0]]);
    if (destructor === "throws") throw new Error("destructor");
  };
  const create = () =>
    createPool(memory, size, { align, capacity, destroy: destructor === "none" ? undefined : destroy });
  const elsewhere = memory.usedBytes();
  let pool = create();
  /** Each live block's fill byte. */
  const live = new Map();
  const weaks = new Map();
  /** The last is handed out next, unless the sanitizer is in play. */
  let freed = [];
  let peak = 0;
  let serial = 0;

  function end(blocks, action) {
    if (destructor === "throws" && blocks.length > 0)
      expect(unchain(thrown(action))).toHaveLength(Math.min(blocks.length, 101));
    else action();
    expect(destroyed.splice(0)).toEqual(destructor === "none" ? [] : blocks.map((block) => [block, live.get(block)]));
    for (const block of blocks) live.delete(block);
    for (const [weak, block] of weaks) if (!live.has(block)) weaks.set(weak, NULL);
  }

  const anyLive = (pick) => [...live.keys()][pick % live.size];
  const ops = {
    alloc(count) {
      for (let made = 0; made < count; made++) {
        const block = pool.tryAlloc();
        if (block === NULL) return expect(live.size).toBe(capacity ?? pool.stats().capacity);
        if (sanitize) freed = freed.filter((other) => other !== block);
        else if (freed.length > 0) expect(block).toBe(freed.pop());
        expect(!live.has(block) && block % (align ?? 8) === 0 && isFilled(memory, block, size, 0)).toBe(true);
        live.set(block, 1 + (serial++ % 255));
        memory.bytes(block, size).fill(live.get(block));
        peak = Math.max(peak, live.size);
      }
    },
    free(count, pick) {
      for (let left = count; left > 0 && live.size > 0; left--) {
        const block = anyLive(pick);
        end([block], () => pool.free(block));
        freed.push(block);
      }
    },
    freeAgain(_, pick) {
      if (freed.length > 0) expect(codeOf(() => pool.free(freed[pick % freed.length]))).toBe("ERR_DOUBLE_FREE");
    },
    weak: (_, pick) => live.size > 0 && weaks.set(pool.weak(anyLive(pick)), anyLive(pick)),
    toggle: () => sanitize && sanitizer.toggle(),
    trim() {
      pool.trim();
      freed = freed.filter(memory.ownerOf);
      if (live.size === 0) expect(pool.stats().capacity).toBe(capacity ?? 0);
    },
    clear() {
      end(ascending(live.keys()), pool.clear);
      freed = [];
    },
    restart() {
      const kept = [new Map(live), new Map(weaks)];
      ({ pool } = carriedOver({ pool }, () => {
        end(ascending(live.keys()), pool.dispose);
        sanitizer.turn(false);
        memory = memories.find((other) => other !== memory);
        sanitizer = sanitizerSwitch(memory);
        sanitizer.turn(sanitize);
        return { pool: create() };
      }));
      for (const [block, byte] of kept[0]) live.set(block, byte);
      for (const [weak, block] of kept[1]) weaks.set(weak, block);
      freed = [];
      // It may count the free slots among the live ones.
      peak = Math.max(live.size, pool.stats().peak);
    },
  };

  for (const { op, count, pick } of commands) {
    ops[op](count, pick);
    expect([...pool]).toEqual(ascending(live.keys()));
    expect([...live].every(([block, byte]) => pool.has(block) && isFilled(memory, block, size, byte))).toBe(true);
    expect([...weaks.keys()].map(pool.upgrade)).toEqual([...weaks.values()]);
    expect(pool.stats()).toMatchObject({ live: live.size, peak, reservedBytes: memory.stats().usedBytes - elsewhere });
    expectNoOverlap([...live.keys(), ...freed].map((block) => [block, pool.blockSize]));
    // A fixed pool that is older than the sanitizer can be too full for guards, which `verify` says.
    if (debug) expect(verify(memory).filter(({ message }) => !message.includes("too full"))).toEqual([]);
  }
  end(ascending(live.keys()), pool.dispose);
  expect(memory.stats().usedBytes).toBe(elsewhere);
  expectSound(memory);
}

describe.each([
  ["in a Memory that runs out", [smallMemory(256 * KiB), smallMemory(256 * KiB)]],
  ["at the top of 4 GiB", [memoryFrom(4 * GiB - 256 * KiB), memoryFrom(4 * GiB - 256 * KiB)]],
])("a pool follows a plain model %s", (_, memories) => {
  const commands = fc.array(command, { maxLength: 40, size: "max" });
  const check = (sanitize) => () =>
    fc.assert(fc.property(settings, commands, (chosen, steps) => follows(memories, chosen, steps, sanitize)));
  test("with no sanitizer", check(false));
  test.runIf(debug)("while the sanitizer comes and goes", check(true));
});
