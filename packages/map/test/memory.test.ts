import { execFileSync } from "node:child_process";
import { createMap } from "@offheap/map";
import { createMemory } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, thrown } from "../../../test/support/index.js";
import { ascending, fill, hog, range, setUp } from "./support.js";

test("running out at any page loses nothing, and the same call works once there is room", () => {
  const { memory, map } = setUp({ name: "users" }, 2 ** 19);
  const hoard = [];
  for (let page = memory.tryAllocPages(hog, 1); page; page = memory.tryAllocPages(hog, 1)) hoard.push(page);
  while (hoard.length > 0) {
    const error = thrown(() => fill(map, map.size, Infinity));
    expect([error.code, error.message]).toEqual(["ERR_OUT_OF_MEMORY", expect.stringContaining('map "users"')]);
    const keys = range(0, map.size);
    expect(ascending(map.keys())).toEqual(keys);
    expect(keys.filter((key) => map.get(key) !== key)).toEqual([]);
    expect(map.has(map.size)).toBe(false);
    memory.freePages(hog, hoard.pop());
  }
  expect(map.size).toBeGreaterThan(8000);
});

test("in a full Memory, values can be replaced, and deleting or clearing makes room", () => {
  const { map } = setUp({}, 2 ** 18);
  expect(codeOf(() => fill(map, 0, Infinity))).toBe("ERR_OUT_OF_MEMORY");
  map.set(0, 9).delete(1);
  map.set(1, 8);
  expect([map.get(0), map.get(1)]).toEqual([9, 8]);
  map.clear();
  fill(map, 0, 3000);
  expect(map.size).toBe(3000);
});

test("a key larger than the Memory is refused, and can be looked up", () => {
  const { map } = setUp({}, 2 ** 16);
  const key = "x".repeat(2 ** 17);
  expect(codeOf(() => map.set(key, 1))).toBe("ERR_OUT_OF_MEMORY");
  expect([map.has(key), map.size]).toEqual([false, 0]);
});

test("a capacity that does not fit leaves no page taken", () => {
  const memory = createMemory({ maxBytes: 2 ** 20 });
  expect(codeOf(() => createMap(memory, { capacity: 2 ** 28 }))).toBe("ERR_OUT_OF_MEMORY");
  expect(memory.stats().usedBytes).toBe(0);
});

test("capacity reserves the index, and is no limit", () => {
  const { memory, map } = setUp({ capacity: 20_000 });
  const reserved = map.stats().reservedBytes;
  expect(reserved).toBeGreaterThan(20_000 * 8);
  fill(map, 0, 60_000);
  expect(range(0, 60_000).every((key) => map.delete(key))).toBe(true);
  map.clear();
  expect(memory.stats().usedBytes).toBe(reserved);
});

test("clear leaves one page", () => {
  const { memory, map } = setUp();
  fill(map, 0, 50_000);
  map.clear();
  expect(memory.stats()).toMatchObject({ usedBytes: memory.pageSize, live: 0 });
  expect(map.set(1, 2).get(1)).toBe(2);
});

test("deleting gives pages back", () => {
  const { map } = setUp();
  fill(map, 0, 100_000);
  const full = map.stats().reservedBytes;
  for (const i of range(0, 100_000)) map.delete(i);
  expect(map.stats().reservedBytes).toBeLessThan(full / 10);
});

test("the footprint levels off under churn", () => {
  const { memory, map } = setUp();
  const live = 9000;
  const key = (i) => `${i}`.padStart(8 + (i % 50), "k");
  const churn = (from, to) => {
    for (let i = from; i < to; i++) map.set(key(i), i).delete(key(i - live));
    return memory.stats().peakBytes;
  };
  const early = churn(0, 3 * live);
  expect(churn(3 * live, 30 * live)).toBeLessThan(early * 1.1);
  expect(map.size).toBe(live);
});

test("addresses above 2^31 work", () => {
  const memory = createMemory({ maxBytes: 2 ** 32 });
  memory.allocPages(hog, (2 ** 32 - 2 ** 21) / memory.pageSize);
  const map = createMap(memory);
  fill(map, 0, 10_000);
  for (const key of ["text", "\u0100", Uint8Array.of(1), 0.5]) {
    const entry = map.set(key, 1).entryOf(key);
    expect(entry).toBeGreaterThan(2 ** 31);
    expect(map.keyOf(entry)).toEqual(key);
    map.deleteEntry(entry);
  }
  for (const i of range(100, 10_000)) map.delete(i);
  expect(ascending(map.values())).toEqual(range(0, 100));
  fill(map, 0, 10_000);
  map.clear();
  expect(map.stats().reservedBytes).toBe(memory.pageSize);
});

test("two million entries fit under a JS heap limit of 16 MiB", () => {
  const program = `
    import { createMap } from "@offheap/map";
    import { createMemory } from "@offheap/pool";
    const map = createMap(createMemory());
    for (let i = 0; i < 2e6; i++) map.set("key:" + i, i);
    let sum = 0;
    for (const value of map.values()) sum += value;
    console.log(map.size, sum, map.get("key:1234567"));`;
  const flags = ["--max-old-space-size=16", `--conditions=offheap-${process.env.OFFHEAP_BUILD}`, "--input-type=module"];
  const output = execFileSync(process.execPath, flags, { input: program, cwd: import.meta.dirname, encoding: "utf8" });
  expect(output.trim()).toBe("2000000 1999999000000 1234567");
});
