import { inspect, renderHeapMap, track, verify } from "@offheap/diagnostics";
import { createHeap, createMemory, createPool } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { codeOf, debug } from "../../../test/support/index.js";

const titles = (html) => Array.from(html.matchAll(/ title="([^"]*)"/g), ([, title]) => title.replaceAll("&#34;", '"'));
const owner = (name) => ({ name, stats: () => ({ live: 0 }), dispose() {} });

test.skipIf(debug)("it is not in the release build", () => {
  expect(codeOf(() => renderHeapMap(createMemory()))).toBe("ERR_NOT_COMPILED");
});

describe.runIf(debug)("renderHeapMap", () => {
  test("gives each page its owner, address and fill", () => {
    const memory = createMemory();
    const pool = createPool(memory, memory.pageSize / 4, { name: "p", capacity: 12 });
    for (let i = 0; i < 5; i++) pool.alloc();
    memory.allocPages(owner("custom"), 1);
    expect(titles(renderHeapMap(memory))).toEqual([
      'pool "p", 0x00004000, 100% full',
      'pool "p", 0x00008000, 25% full',
      'pool "p", 0x0000c000, 0% full',
      "custom, 0x00010000, fill unknown",
    ]);
  });

  test("changes nothing", () => {
    const memory = createMemory();
    const block = createHeap(memory).alloc(100);
    const state = () => [memory.stats(), inspect(memory), memory.copy(block, 1000), verify(memory)];
    const before = state();
    renderHeapMap(memory);
    expect(state()).toEqual(before);
  });

  test("stays small for a full 1 GiB Memory", () => {
    using memory = createMemory({ maxBytes: 2 ** 30 });
    const pool = createPool(memory, 2 ** 16);
    while (pool.stats().live < 16_383) pool.allocUnsafe();
    memory.allocPages(owner("the last three pages"), 3);
    const html = renderHeapMap(memory);
    expect(titles(html)).toHaveLength(2048);
    expect(html).toContain("<dd>1 GiB <small>of 1 GiB");
    expect(html.length).toBeLessThan(250_000);
  });

  test("stays small for 1 GiB in single pages, among thousands of owners with long names", () => {
    using memory = createMemory({ maxBytes: 2 ** 30 });
    const owners = Array.from({ length: 5000 }, (_, i) => owner(`${i}`.padEnd(300, "x")));
    const pages = Array.from({ length: 65_535 }, (_, i) => memory.allocPages(owners[i % 5000], 1));
    for (let i = 0; i < pages.length; i += 2) memory.freePages(owners[i % 5000], pages[i]);
    const html = renderHeapMap(memory);
    expect(titles(html)[1]).toMatch(/x… and 15 more, 0x00080000, fill unknown, 16 of 32 pages$/);
    expect(html).toContain("4,960 more");
    expect(html.length).toBeLessThan(400_000);
  });

  test("lists the allocating lines only while tracking", () => {
    const memory = createMemory();
    const tracker = track(memory);
    createHeap(memory).alloc(100);
    const place = `heap-map.test.ts:${tracker.leaks()[0].line}<`;
    expect(renderHeapMap(memory)).toContain(place);
    tracker.stop();
    expect(renderHeapMap(memory)).not.toContain(place);
  });
});
