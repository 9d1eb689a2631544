import { createResource, message } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import {
  BAD_SIZES,
  byHand,
  codeOf,
  expectNoOverlap,
  expectSound,
  fill,
  filled,
  isFilled,
  json,
  managed,
  NOT_NUMBERS,
  smallMemory,
  stackType,
  thrown,
  times,
  unchain,
} from "./support.js";

const fail = (what) => () => {
  throw what;
};

describe("a resource", () => {
  test("allocates zeroed, aligned blocks that do not overlap, again after each release", () => {
    const memory = smallMemory();
    const { alloc, release, stats } = createResource(memory);
    for (let round = 0; round < 2; round++) {
      expect([stats(), memory.stats().usedBytes]).toEqual([{ usedBytes: 0, reservedBytes: 0 }, 0]);
      const blocks = times(100, (index) => {
        const [size, align] = [(index * index * 37) % 5000, 2 ** (index % 11)];
        const address = alloc(size, align);
        expect([address % Math.max(align, 8), isFilled(memory, address, size, 0)]).toEqual([0, true]);
        memory.bytes(address, size).fill(255);
        return [address, size];
      });
      expectNoOverlap(blocks);
      expect(memory.stats()).toMatchObject({ live: 100, usedBytes: stats().reservedBytes });
      expectSound(memory);
      release();
    }
  });

  test("refuses bad arguments and what does not fit, and changes nothing", () => {
    const { memory, resource } = byHand(undefined, smallMemory());
    const before = [resource.stats(), memory.stats()];
    for (const size of BAD_SIZES) expect(() => resource.alloc(size)).toThrow(RangeError);
    for (const size of NOT_NUMBERS) expect(() => resource.alloc(size)).toThrow(TypeError);
    for (const align of [0, 3, 2 ** 20]) expect(() => resource.alloc(8, align)).toThrow(RangeError);
    for (const size of [2 ** 20, 2 ** 32]) expect(codeOf(() => resource.alloc(size, 64))).toBe("ERR_OUT_OF_MEMORY");
    expect(() => resource.defer(5)).toThrow(TypeError);
    expect(() => createResource({})).toThrow(TypeError);
    expect([resource.stats(), memory.stats()]).toEqual(before);
  });

  describe.each([
    ["release", ({ resource }) => resource.release()],
    ["dispose", ({ resource }) => resource[Symbol.dispose]()],
    ["the Memory's dispose", ({ memory }) => memory.dispose()],
  ])("%s", (_, end) => {
    test("runs each destructor once, newest first, while the values can be read", () => {
      const world = byHand();
      const { memory, resource, value } = world;
      const log = [];
      fill(value);
      resource.defer(() => log.push(json(value)));
      resource.defer(() => {
        log.push("second");
        resource.defer(() => log.push("added"));
      });
      end(world);
      expect(memory.stats().usedBytes).toBe(0);
      memory.dispose();
      expect(log).toEqual(["second", "added", filled()]);
    });

    test("chains what destructors throw, and still frees", () => {
      const world = byHand();
      for (const error of ["c", "b", "a"]) world.resource.defer(fail(error));
      expect([unchain(thrown(() => end(world))), world.memory.stats().usedBytes]).toEqual([["a", "b", "c"], 0]);
    });

    test.each(["resource", "memory"])("lets a destructor dispose of the %s", (key) => {
      const world = byHand();
      let runs = 0;
      world.resource.defer(() => runs++);
      world.resource.defer(() => world[key].dispose());
      end(world);
      expect([runs, world.memory.stats().usedBytes]).toEqual([1, 0]);
      expect(codeOf(() => world.resource.alloc(8))).toBe("ERR_DISPOSED");
    });
  });

  test("is of no use once disposed", () => {
    const { resource } = byHand();
    resource.dispose();
    resource.dispose();
    const calls = [() => resource.alloc(8), () => resource.defer(() => {}), resource.release];
    expect(calls.map(codeOf)).toEqual(times(3, () => "ERR_DISPOSED"));
  });
});

describe.each(["manager", "memory"])("disposing of the %s", (key) => {
  function withStacks(onDestroy, options = {}) {
    const { type, open } = stackType({ onDestroy });
    return { open, ...managed(message("Job", { stack: type }), options) };
  }

  test("runs the destructors of idle and leased instances, and ends the leases", () => {
    const seen = [];
    const world = withStacks((stack) => seen.push(json(stack)));
    const leases = times(2, world.manager.acquire);
    for (const { value } of leases) value.stack.push(5);
    leases[0].dispose();
    times(2, () => world[key].dispose());
    expect([seen.sort(), world.memory.stats().usedBytes, world.manager.stats().live]).toEqual([[[], [5]], 0, 0]);
    leases[1].dispose();
    const calls = [() => leases[1].value, world.manager.acquire, world.manager.capacity];
    expect(calls.map(codeOf)).toEqual(times(3, () => "ERR_DISPOSED"));
  });

  test("chains what the destructors throw, and still frees", () => {
    const world = withStacks(fail("failed"));
    for (const { value } of times(3, world.manager.acquire)) value.stack.push(5);
    expect(unchain(thrown(world[key].dispose))).toEqual(times(3, () => "failed"));
    expect([world.open.size, world.memory.stats().usedBytes]).toEqual([0, 0]);
  });

  test("from a destructor, in the middle of a rebuild, is clean", () => {
    const world = withStacks(() => world[key].dispose(), { rebuildEvery: 1 });
    const leases = times(3, world.manager.acquire);
    for (const { value } of leases) value.stack.push(5);
    for (const lease of leases) lease.dispose();
    expect([world.open.size, world.memory.stats().usedBytes]).toEqual([0, 0]);
    expect(world.manager.stats()).toMatchObject({ live: 0, instances: 0 });
  });
});
