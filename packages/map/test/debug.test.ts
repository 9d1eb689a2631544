import { readFileSync } from "node:fs";
import { track, verify } from "@offheap/diagnostics";
import { describe, expect, test } from "vitest";
import { debug, expectSound, lineOf } from "../../../test/support/index.js";
import { fill, setUp } from "./support.js";

test("only the debug file talks to the tools", () => {
  const code = readFileSync(new URL(`../dist/${debug ? "debug" : "release"}/index.js`, import.meta.url), "utf8");
  expect(/pool\/debug|traced|noteAlloc|noteFree|checkEntries/.test(code)).toBe(debug);
});

test.runIf(debug)("track puts each entry down to the line that added it, until it goes", () => {
  const { memory, map } = setUp({ name: "index" });
  const tracker = track(memory);
  for (const key of ["a", "b", "c", "d"]) map.set(key, 1); // adds
  map.set("a", 2).delete("b");
  map.deleteEntry(map.entryOf("c"));
  const site = { file: expect.stringContaining("debug.test.ts"), line: lineOf(import.meta.url, "adds") };
  expect(tracker.leaks()).toMatchObject([{ ...site, name: 'map "index"', count: 2, bytes: 32 }]);
  map.clear();
  expect(tracker.leaks()).toEqual([]);
  map.set("a", 1)[Symbol.dispose]();
  expect(tracker.leaks()).toEqual([]);
});

describe.runIf(debug)("verify", () => {
  test("notices a change to any byte of an entry but its value, and names the entry", () => {
    const { memory, map } = setUp({ name: "index" });
    const entry = map.set("abcd", 1).set("other", 2).entryOf("abcd");
    const bytes = memory.bytes(entry, 16);
    for (let i = 4; i < bytes.length; i++) {
      bytes[i] ^= 0x40;
      expect(verify(memory)).toMatchObject([{ allocator: 'map "index"', address: entry }]);
      bytes[i] ^= 0x40;
    }
    expectSound(memory);
    expect(map.get("abcd")).toBe(1);
  });

  test.each([0, 1, 0xff])("ends on an index that is filled with %i", (byte) => {
    const { memory, map } = setUp();
    fill(map, 0, 100);
    // The index takes the first page.
    memory.bytes(memory.pageSize, memory.pageSize).fill(byte);
    expect(verify(memory).at(-1).message).toBe("map counts 100 entries, but holds 100 and its index lists 0");
  });
});
