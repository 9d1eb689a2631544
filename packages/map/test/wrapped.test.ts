import { createMap } from "@offheap/map";
import { createHeap } from "@offheap/pool";
import { describe, expect, it } from "vitest";
import { codeOf, expectSound, thrown } from "../../../test/support/index.js";
import { MODULES, wrapped } from "../../pool/test/wrap/module.js";

describe.each(MODULES)("a map in %s", (_, options) => {
  it("splits and merges its index while the memory grows under it", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    const map = createMap(memory);
    const count = 20_000;
    for (let i = 0; i < count; i++) map.set(`key ${i}`, i);
    let seen = 0;
    for (const [key, value] of map) {
      if (key === `key ${value}`) seen++;
      if (value % 1000 === 0) module.grow();
      else map.delete(key);
    }
    expect([seen, map.size, map.get("key 7000")]).toEqual([count, count / 1000, 7000]);
    expectSound(memory);
    map.dispose();
    expect(memory.stats().usedBytes).toBe(0);
    expectCleanExit();
  });

  it("stores a byte key that is in the memory, when storing it causes growth", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    const map = createMap(memory);
    const key = Uint8Array.from({ length: 200_000 }, (_, index) => index % 251);
    const block = createHeap(memory).alloc(key.length);
    memory.bytes(block, key.length).set(key);
    const before = module.wasm.buffer.byteLength;
    map.set(memory.bytes(block, key.length), 7);
    expect(module.wasm.buffer.byteLength).toBeGreaterThan(before);
    expect(map.get(key)).toBe(7);
    expect(Buffer.compare(map.keyOf(map.entryOf(key)), key)).toBe(0);
    expectCleanExit();
  });

  it("loses nothing when the module is full or throws", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    const map = createMap(memory);
    const fill = () => {
      for (;;) map.set(map.size, map.size);
    };
    module.budget = 300_000;
    expect(codeOf(fill)).toBe("ERR_OUT_OF_MEMORY");
    module.failure = new Error("abort");
    expect(thrown(fill)).toBe(module.failure);
    expect(thrown(() => createMap(memory, { capacity: 100_000 }))).toBe(module.failure);
    expect(map.size).toBeGreaterThan(1000);
    expect([...map].filter(([key, value]) => key === value)).toHaveLength(map.size);
    expectSound(memory);
    expectCleanExit();
  });
});
