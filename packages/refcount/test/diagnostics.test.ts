import { fileURLToPath } from "node:url";
import { assertNoLeaks, inspect, track, verify } from "@offheap/diagnostics";
import { array, NULL, ref, struct } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { lineOf } from "../../../test/support/index.js";
import { codeOf, debug, KiB, Node, poke, setup, thrown } from "./support.js";

const file = fileURLToPath(import.meta.url);
const line = (mark) => lineOf(import.meta.url, mark);

test("assertNoLeaks finds a cycle that was not collected", () => {
  const { memory, counter, chain, ring } = setup();
  assertNoLeaks(memory, () => counter.release(chain(3)));
  expect(() => assertNoLeaks(memory, () => counter.release(ring(3)))).toThrow(/3 more live blocks/);
});

describe.runIf(debug)("in the debug build", () => {
  test("leaks have the user's line, the struct's name and the size without the header", () => {
    const { memory, counter, nodes } = setup();
    using tracker = track(memory);
    counter.release(nodes.alloc());
    nodes.tryAlloc(); // leaked node
    counter.realloc(counter.alloc(5), 100); // leaked bytes
    expect(tracker.leaks()).toEqual([
      { file, line: line("leaked bytes"), name: "bytes", count: 1, bytes: 100 },
      { file, line: line("leaked node"), name: "Node", count: 1, bytes: Node.size },
    ]);
  });

  test("each allocation and free is reported once, with its handle and the user's line", () => {
    const { memory, counter, nodes } = setup();
    const events = [];
    using _ = track(memory, { onEvent: (event) => events.push(event) });
    const next = nodes.alloc(); // child
    const parent = nodes.alloc({ next }); // parent
    counter.release(next);
    counter.release(parent); // release
    const event = (type, mark, address) => ({ type, address, file, line: line(mark), name: "Node", bytes: Node.size });
    expect(events).toEqual([
      event("alloc", "child", next),
      event("alloc", "parent", parent),
      event("free", "release", parent),
      event("free", "release", next),
    ]);
  });

  test("a free that a store, a held reference, a collection or dispose causes has the user's line", () => {
    const { memory, counter, nodes, chain, ring } = setup();
    const boxes = counter.of(struct("Box", { items: array(ref(), 2) }));
    const lines = [];
    using _ = track(memory, { onEvent: (event) => event.type === "free" && lines.push([event.file, event.line]) });
    const items = [counter.alloc(1), counter.alloc(1)];
    const box = boxes.view(boxes.alloc({ items }));
    for (const block of [...items, ring(1)]) counter.release(block);
    const head = chain(2);

    nodes.view(head).next = NULL; // field
    box.items.set(0, NULL); // element
    box.items = []; // whole
    counter.hold(head)[Symbol.dispose](); // held
    counter.collectCycles(); // collect
    counter.dispose(); // dispose
    expect(lines).toEqual(
      ["field", "element", "whole", "held", "collect", "dispose"].map((mark) => [file, line(mark)]),
    );
  });

  test.each([
    ["a count too low for the fields that hold it", -1, 1, "has a count of 1, and 2 ref fields hold it"],
    ["a count of 0", -1, 0, "has a count of 0"],
    ["an unknown type", -2, 0x7fff00, "has a header that was overwritten"],
    ["a field that points at no block", 1, 24, "refers to 24, which is not a live block"],
  ])("verify reports %s", (_, word, value, message) => {
    const { memory, nodes } = setup();
    const next = nodes.alloc();
    nodes.alloc({ next, other: next });
    poke(memory, next, word, value);
    expect(verify(memory)).toEqual([
      { allocator: "counter", address: next, message: expect.stringContaining(message) },
    ]);
  });

  test("inspect shows the counter as one allocator, headers included", () => {
    const { memory, counter, chain } = setup();
    chain(10);
    counter.release(chain(5));
    counter.alloc(24);
    expect(inspect(memory)).toMatchObject([
      { allocator: "counter", live: 11, reservedBytes: 32 * KiB, usedBytes: 10 * 24 + 32, unknownBytes: 0 },
    ]);
  });

  describe.each([
    ["a struct", Node.size],
    ["a raw block", 5],
  ])("the sanitizer, for %s,", (kind, size) => {
    function sanitized() {
      const { memory, counter, nodes } = setup();
      const tracker = track(memory, { sanitize: true });
      const alloc = () => (kind === "a struct" ? nodes.alloc() : counter.alloc(size)); // alloc
      return { memory, counter, tracker, alloc, block: alloc() };
    }
    const lines = (freed) => new RegExp(`allocated at:\\n.*:${line("alloc")}:[^]*freed at:\\n.*:${line(freed)}:`);

    test("delays reuse, and reports a write after free with both lines", () => {
      const { memory, counter, tracker, alloc, block } = sanitized();
      using _ = tracker;
      counter.release(block); // early
      expect(alloc()).not.toBe(block);
      expect(codeOf(() => counter.retain(block))).toBe("ERR_USE_AFTER_FREE");
      expect(codeOf(() => counter.release(block))).toBe("ERR_DOUBLE_FREE");
      memory.bytes(block, 1)[0] = 1;
      const [{ message }, ...rest] = verify(memory);
      expect([message, rest]).toEqual([expect.stringMatching(/^counter: write after free/), []]);
      expect(message).toMatch(lines("early"));
    });

    test("reports one byte past the end with both lines", () => {
      const { memory, counter, tracker, block } = sanitized();
      using _ = tracker;
      memory.bytes(block + size, 1)[0] = 1;
      const { code, message } = thrown(() => counter.release(block)); // overrun
      expect([code, message]).toEqual(["ERR_CORRUPT", expect.stringMatching(/^counter: write past the end/)]);
      expect(message).toMatch(lines("overrun"));
      expect(counter.stats().live).toBe(0);
    });
  });
});
