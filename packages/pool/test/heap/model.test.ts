import { createHeap, createPool, NULL } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { carriedOver } from "../../../../test/support/snapshot.js";
import {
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
} from "../support.js";

const ROOM = 512 * KiB;
const size = fc.oneof(fc.nat(130), fc.nat(5000), fc.constantFrom(4096, 65_536, 65_537), fc.nat(200_000));
const command = fc.record({
  op: fc.constantFrom(
    "alloc",
    "alloc",
    "alloc",
    "free",
    "free",
    "realloc",
    "realloc",
    "poolAlloc",
    "poolTrim",
    "toggle",
    "restart",
  ),
  who: fc.nat(1),
  bytes: size,
  align: fc.constantFrom(8, 8, 8, 64, 4096),
  count: fc.integer({ min: 1, max: 6 }),
  pick: fc.nat(),
});

/** It goes from one of the two `memories` to the other at each restart. */
function follows(memories, commands, sanitize) {
  let [memory] = memories;
  let sanitizer = sanitizerSwitch(memory);
  sanitizer.turn(sanitize);
  const before = memory.stats().usedBytes;
  const create = () => ({ first: createHeap(memory), second: createHeap(memory), pool: createPool(memory, 3000) });
  let { first, second, pool } = create();
  let heaps = [first, second];
  function dispose() {
    for (const part of [first, second, pool]) part.dispose();
    sanitizer.turn(false);
  }
  using _ = { [Symbol.dispose]: dispose };
  const live = [];
  let serial = 0;

  function add(from, block, bytes, align, kept = 0) {
    expect(block % align === 0 && isFilled(memory, block + kept, bytes - kept, 0)).toBe(true);
    const byte = 1 + (serial++ % 255);
    memory.bytes(block, bytes).fill(byte);
    live.push({ from, block, bytes, align, byte });
  }

  const ops = {
    alloc({ who, bytes, align }) {
      const block = heaps[who].tryAlloc(bytes, align);
      if (block !== NULL) add(heaps[who], block, bytes, align);
    },
    free({ pick }) {
      if (live.length === 0) return;
      const [{ from, block }] = live.splice(pick % live.length, 1);
      from.free(block);
      expect(codeOf(() => from.free(block))).toBe("ERR_DOUBLE_FREE");
    },
    realloc({ pick, bytes }) {
      const old = live[pick % live.length];
      if (!heaps.includes(old?.from)) return;
      let block = NULL;
      try {
        block = old.from.realloc(old.block, bytes);
      } catch (error) {
        return expect(error.code).toBe("ERR_OUT_OF_MEMORY");
      }
      const kept = Math.min(bytes, old.bytes);
      expect(isFilled(memory, block, kept, old.byte)).toBe(true);
      live.splice(live.indexOf(old), 1);
      add(old.from, block, bytes, old.align, kept);
    },
    poolAlloc() {
      const block = pool.tryAlloc();
      if (block !== NULL) add(pool, block, 3000, 8);
    },
    poolTrim: () => pool.trim(),
    restart() {
      const old = [first, second, pool];
      ({ first, second, pool } = carriedOver({ first, second, pool }, () => {
        dispose();
        memory = memories.find((other) => other !== memory);
        sanitizer = sanitizerSwitch(memory);
        sanitizer.turn(sanitize);
        return create();
      }));
      heaps = [first, second];
      for (const block of live) block.from = [first, second, pool][old.indexOf(block.from)];
    },
    toggle: () => sanitize && sanitizer.toggle(),
  };

  for (const step of commands) {
    for (let turn = 0; turn < (step.op === "restart" ? 1 : step.count); turn++) ops[step.op](step);
    expectNoOverlap(live.map(({ block, bytes }) => [block, bytes]));
    expect(live.every(({ from, block, bytes, byte }) => from.has(block) && isFilled(memory, block, bytes, byte))).toBe(
      true,
    );
    for (const heap of heaps) {
      const own = live.filter(({ from }) => from === heap);
      expect(own.map(({ block }) => heap.sizeOf(block))).toEqual(own.map(({ bytes }) => bytes));
      expect(heap.stats()).toMatchObject({
        live: own.length,
        liveBytes: own.reduce((sum, { bytes }) => sum + bytes, 0),
      });
    }
    const usedBytes = [...heaps, pool].reduce((sum, each) => sum + each.stats().reservedBytes, before);
    expect(memory.stats()).toMatchObject({ live: live.length, usedBytes });
    expectSound(memory);
  }

  for (const { from, block } of live) from.free(block);
  pool.trim();
  expect(first.tryAlloc(ROOM - memory.pageSize)).not.toBe(NULL);
  expectSound(memory);
}

describe.each([
  ["in a Memory that runs out", () => smallMemory(ROOM)],
  ["across 2^31", () => memoryFrom(2 * GiB - ROOM / 2)],
  ["at the top of 4 GiB", () => memoryFrom(4 * GiB - ROOM)],
])("two heaps and a pool follow a plain model %s", (_, createMemory) => {
  const memories = [createMemory(), createMemory()];
  const commands = fc.array(command, { maxLength: 30, size: "max" });
  const check = (sanitize) => () => fc.assert(fc.property(commands, (steps) => follows(memories, steps, sanitize)));
  test("with no sanitizer", check(false));
  test.runIf(debug)("while the sanitizer comes and goes", check(true));
});
