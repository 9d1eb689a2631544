import { fileURLToPath } from "node:url";
import { assertNoLeaks, inspect, renderHeapMap, track, verify } from "@offheap/diagnostics";
import { describe, expect, test } from "vitest";
import { lineOf } from "../../../test/support/index.js";
import { atEveryStep, debug, finishCycle, Node, setup } from "./support.js";

const file = fileURLToPath(import.meta.url);
const line = (mark) => lineOf(import.meta.url, mark);

describe("dump", () => {
  test("is empty for a clean heap", () => {
    const { gc, ring } = setup();
    expect(gc.dump()).toBe("");
    ring(2);
    expect(gc.dump()).not.toBe("");
    gc.collect();
    expect(gc.dump()).toBe("");
  });

  test("lists the roots with their counts, and the garbage, but not what the roots reach", () => {
    const { gc, nodes, node } = setup();
    const retained = gc.retain(gc.retain(gc.retain(node())));
    const child = node();
    nodes.view(retained).next = child;
    const [cell, marked, garbage] = [gc.root(node()), node(), gc.scope(() => gc.alloc(100))];
    gc.addRoots(() => gc.mark(marked));
    gc.scope(() => {
      const scoped = nodes.alloc();
      const [roots, rest] = gc.dump().split(/garbage/i);
      expect(roots).toMatch(new RegExp(`Node.*${retained}.*\\b3\\b`));
      for (const root of [cell.value, marked, scoped]) expect(roots).toContain(`${root}`);
      expect(rest).toMatch(new RegExp(`bytes.*${garbage}`));
      expect(rest).not.toContain("Node");
      expect(roots).not.toContain(`${child}`);
    });
  });

  test("frees nothing, and disturbs no cycle", () => {
    atEveryStep(
      () => {
        const world = setup();
        world.chain(3, world.node(0));
        world.ring(2);
        return world;
      },
      ({ gc, log, live, collected }) => {
        const before = [live(), log.length];
        expect(gc.dump()).toContain("Link");
        expect([live(), log.length]).toEqual(before);
        finishCycle(gc);
        expect([collected(), live()]).toEqual([[1, 2], 4]);
      },
    );
  });

  test.each([true, false])("names the allocating lines only with sites, in the debug build (sites: %s)", (sites) => {
    const { gc, nodes } = setup({ sites });
    gc.scope(() => {
      gc.retain(nodes.alloc()); // rooted
      gc.tryAlloc(8); // garbage
    });
    const named = ["rooted", "garbage"].map((mark) => gc.dump().includes(`${file}:${line(mark)}`));
    expect(named).toEqual([sites && debug, sites && debug]);
  });
});

test("assertNoLeaks finds an object that a forgotten root holds", () => {
  const { memory, gc, ring } = setup();
  assertNoLeaks(memory, () => [ring(3), gc.collect()]);
  expect(() => assertNoLeaks(memory, () => [gc.retain(ring(3)), gc.collect()])).toThrow(/3 more live blocks/);
});

describe.runIf(debug)("in the debug build", () => {
  test("leaks have the user's line, the struct's name and the size asked for", () => {
    const { memory, gc, nodes } = setup({ manualRoots: true });
    using tracker = track(memory);
    nodes.alloc();
    gc.retain(nodes.tryAlloc()); // leaked node
    gc.retain(gc.alloc(100)); // leaked bytes
    gc.collect();
    expect(tracker.leaks()).toEqual([
      { file, line: line("leaked bytes"), name: "bytes", count: 1, bytes: 100 },
      { file, line: line("leaked node"), name: "Node", count: 1, bytes: Node.size },
    ]);
  });

  test("each allocation and free is reported once, with its handle and the user's line", () => {
    const { memory, gc, nodes } = setup({ manualRoots: true });
    const events = [];
    using _ = track(memory, { onEvent: (event) => events.push(event) });
    const first = nodes.alloc(); // first
    gc.collect(); // collect
    const second = nodes.alloc(); // second
    gc.dispose(); // dispose
    const event = (type, mark, address) => ({ type, address, file, line: line(mark), name: "Node", bytes: Node.size });
    expect(events).toEqual([
      event("alloc", "first", first),
      event("free", "collect", first),
      event("alloc", "second", second),
      event("free", "dispose", second),
    ]);
  });

  test("verify reports a field that points at no object", () => {
    const { memory, gc, node } = setup({ name: "scene" });
    const address = gc.retain(node());
    memory.array(Uint32Array, address + Node.offsetOf("next"), 1)[0] = 24;
    expect(verify(memory)).toEqual([
      { allocator: expect.stringContaining("scene"), address, message: expect.stringContaining("24") },
    ]);
  });

  test("inspect and the heap map show the collector as one allocator", () => {
    const { memory, gc, ring } = setup({ name: "scene" });
    gc.retain(ring(10));
    ring(5);
    gc.scope(() => gc.retain(gc.alloc(4 * memory.pageSize)));
    gc.collect();
    const { reservedBytes, liveBytes } = gc.stats();
    expect(inspect(memory)).toMatchObject([
      { allocator: expect.stringContaining("scene"), live: 11, reservedBytes, usedBytes: liveBytes, unknownBytes: 0 },
    ]);
    expect(renderHeapMap(memory).match(/ title="[^"]*scene[^"]*100% full"/g)).toHaveLength(4);
  });
});
