import { track, verify } from "@offheap/diagnostics";
import { createHeap, createMemory, createPool, f64, struct } from "@offheap/pool";
import { createScopeStack } from "@offheap/scope-stack";
import { describe, expect, test } from "vitest";
import { codeOf, debug, thrown } from "../../../../test/support/index.js";
import { createBump, linesOf } from "./support.js";

const file = import.meta.filename;
const line = linesOf(file);
const Point = struct("Point", { x: f64, y: f64 });

function setUp(options = {}) {
  const memory = createMemory();
  return { memory, points: createPool(memory, Point), heap: createHeap(memory), tracker: track(memory, options) };
}

test.runIf(!debug)("a release build says how to turn it on", () => {
  expect(thrown(() => track(createMemory()))).toMatchObject({
    code: "ERR_NOT_COMPILED",
    message: expect.stringContaining("offheap-debug"),
  });
});

describe.runIf(debug)("leaks", () => {
  test("are grouped by line and name, the most bytes first", () => {
    const { points, heap, tracker } = setUp();
    const make = () => points.alloc(); // make
    make();
    make();
    points.free(make());
    heap.realloc(heap.alloc(10), 100); // both
    heap.of(Point).tryAlloc(); // typed
    expect(tracker.leaks()).toEqual([
      { file, line: line("both"), name: "heap", count: 1, bytes: 100 },
      { file, line: line("make"), name: "Point", count: 2, bytes: 32 },
      { file, line: line("typed"), name: "Point", count: 1, bytes: 16 },
    ]);
  });

  test("skip the frames of built-ins and of evaluated code", () => {
    const { points, tracker } = setUp();
    Array.from({ length: 2 }, points.allocUnsafe); // built-in
    new Function("points", "points.alloc()")(points); // evaluated
    expect(tracker.leaks().map((leak) => [leak.file, leak.line])).toEqual([
      [file, line("built-in")],
      [file, line("evaluated")],
    ]);
  });

  test("name no library frame when one allocator calls another", () => {
    const { memory, points, tracker } = setUp();
    createScopeStack(memory).scope(points.allocUnsafe); // nested
    expect(tracker.leaks()).toMatchObject([{ file, line: line("nested") }]);
  });

  test("have no line when no code of the user's is on the stack", async () => {
    const { points, tracker } = setUp();
    await new Promise((resolve) => {
      setImmediate(points.allocUnsafe);
      setImmediate(resolve);
    });
    expect(tracker.leaks()).toMatchObject([{ file: "<unknown>", line: 0, count: 1 }]);
  });

  test("leave out what a clear, a scope's end or a disposal freed", () => {
    const { memory, points, heap, tracker } = setUp();
    const stack = createScopeStack(memory);
    points.alloc();
    heap.alloc(200_000);
    stack.scope(() => {
      stack.alloc(3);
      expect(tracker.leaks()).toHaveLength(3);
    });
    points.clear();
    heap.dispose();
    expect(tracker.leaks()).toEqual([]);
  });

  test("are each tracker's own, from its start to its stop", () => {
    const { memory, points, tracker: first } = setUp();
    const older = points.alloc();
    const second = track(memory);
    points.alloc();
    first.stop();
    first.stop();
    points.free(older);
    points.alloc();
    points.alloc();
    second[Symbol.dispose]();
    memory.dispose();
    expect([first.leaks().length, second.leaks().length]).toEqual([2, 3]);
  });

  test("keep their line in more stacks than are remembered", () => {
    const { points, tracker } = setUp();
    const leaf = () => points.alloc(); // leaf
    const walk = (depth) => (depth ? [walk(depth - 1), walk(depth - 1), walk(depth - 1), walk(depth - 1)] : leaf());
    walk(8);
    expect(tracker.leaks()).toEqual([{ file, line: line("leaf"), name: "Point", count: 4 ** 8, bytes: 16 * 4 ** 8 }]);
    expect(tracker.toHeapProfile().samples.length).toBeLessThan(4 ** 8 / 2);
  });

  test("take nothing on the JS heap, for a block or for a name that is gone", () => {
    const { memory, points, tracker } = setUp();
    const used = () => {
      gc();
      return process.memoryUsage().heapUsed;
    };
    const before = used();
    for (let i = 0; i < 50_000; i++) points.alloc();
    for (let i = 0; i < 5000; i++) {
      using pool = createPool(memory, 8, { name: `${i}`.repeat(200) });
      pool.alloc();
    }
    expect(used() - before).toBeLessThan(1_500_000);
    expect(tracker.leaks()).toMatchObject([{ count: 50_000 }]);
  });
});

describe.runIf(debug)("an allocator from elsewhere", () => {
  test("shows up at its user's lines, with blocks at any address", () => {
    const events = [];
    const { memory, tracker } = setUp({ onEvent: (event) => events.push([event.type, event.line]) });
    const bump = createBump(memory);
    bump.alloc(1); // first bump
    bump.rewind(bump.alloc(3)); // second bump
    expect(tracker.leaks()).toEqual([{ file, line: line("first bump"), name: "bumped", count: 1, bytes: 1 }]);
    bump.release(); // release
    expect(events.slice(1)).toEqual([
      ["alloc", line("second bump")],
      ["free", line("second bump")],
      ["free", line("release")],
    ]);
  });
});

describe.runIf(debug)("the program's Error", () => {
  function withError(members, action) {
    const saved = Object.fromEntries(Object.keys(members).map((key) => [key, Error[key]]));
    Object.assign(Error, members);
    try {
      action();
      return Object.fromEntries(Object.keys(members).map((key) => [key, Error[key]]));
    } finally {
      Object.assign(Error, saved);
    }
  }

  test("keeps its settings, and formats each stack once", () => {
    const { points, tracker } = setUp();
    const original = Error.prepareStackTrace;
    let formatted = 0;
    const prepareStackTrace = (error, sites) => {
      formatted++;
      return original(error, sites);
    };
    const members = { stackTraceLimit: 0, prepareStackTrace };
    const after = withError(members, () => {
      for (let i = 0; i < 100; i++) points.alloc(); // once
    });
    expect(after).toEqual(members);
    expect(formatted).toBe(1);
    expect(tracker.leaks()).toMatchObject([{ line: line("once"), count: 100 }]);
  });

  test("may have a formatter that throws", () => {
    const { points, tracker } = setUp();
    const members = { stackTraceLimit: 3, prepareStackTrace: () => JSON.parse("{") };
    expect(withError(members, () => points.alloc())).toEqual(members);
    expect(tracker.leaks()).toMatchObject([{ file: "<unknown>", count: 1 }]);
  });

  test("may lack captureStackTrace", () => {
    const { memory, points, tracker } = setUp();
    withError({ captureStackTrace: undefined }, () => {
      points.alloc(); // uncut
      createBump(memory).alloc(1); // uncut bump
    });
    expect(tracker.leaks()).toMatchObject([
      { file, line: line("uncut") },
      { file, line: line("uncut bump") },
    ]);
  });
});

describe.runIf(debug)("onEvent", () => {
  test("is called for each allocation and free with its line, until the stop", () => {
    const events = [];
    const { points, tracker } = setUp({ onEvent: (event) => events.push(event) });
    const address = points.alloc(); // reported alloc
    points.free(address); // reported free
    tracker.stop();
    points.alloc();
    const block = { address, bytes: 16, name: "Point", file };
    expect(events).toEqual([
      { type: "alloc", ...block, line: line("reported alloc") },
      { type: "free", ...block, line: line("reported free") },
    ]);
  });

  test("is not called for its own allocations, which are tracked", () => {
    const { points, heap, tracker } = setUp({ onEvent: () => heap.alloc(8) }); // listener
    points.free(points.alloc());
    expect(tracker.leaks()).toMatchObject([{ line: line("listener"), count: 2 }]);
  });

  test("cannot fail an allocator: stop throws its first error", () => {
    let calls = 0;
    const onEvent = () => {
      throw new Error(`call ${++calls}`);
    };
    const { memory, points, tracker } = setUp({ onEvent });
    points.free(points.alloc());
    expect([calls, verify(memory), tracker.leaks()]).toEqual([2, [], []]);
    expect(tracker.stop).toThrow("call 1");
    tracker.stop();
    points.alloc();
    expect(calls).toBe(2);
  });

  test("may stop the tracker", () => {
    const { points, tracker } = setUp({ onEvent: () => tracker.stop() });
    points.alloc();
    points.alloc();
    expect(tracker.leaks()).toMatchObject([{ count: 1 }]);
  });
});

describe.runIf(debug)("a sanitizer's report", () => {
  const at = (title, mark) => new RegExp(`${title} at:\\n +at .*track\\.test\\.ts:${line(mark)}:\\d+`);

  test("has the stacks that allocated and freed the block, after a stop too", () => {
    const { memory, points, tracker } = setUp({ sanitize: true });
    track(memory);
    const point = points.alloc(); // born
    points.free(point); // died
    memory.bytes(point, 1)[0] = 1;
    const messages = [thrown(() => points.view(point)).message, verify(memory)[0].message];
    tracker.stop();
    for (const message of [...messages, verify(memory)[0].message]) {
      expect(message).toMatch(at("allocated", "born"));
      expect(message).toMatch(at("freed", "died"));
    }
  });

  test("on a live block has no free", () => {
    const { memory, heap } = setUp({ sanitize: true });
    memory.bytes(heap.alloc(5), 6).fill(1); // overrun
    const [{ message }] = verify(memory);
    expect(message).toMatch(at("allocated", "overrun"));
    expect(message).not.toContain("freed");
  });

  test("on a block older than the tracker has the free alone", () => {
    const memory = createMemory();
    const points = createPool(memory, Point);
    const point = points.alloc();
    track(memory, { sanitize: true });
    points.free(point); // old block
    const { message } = thrown(() => points.free(point));
    expect(message).toContain("allocated before the tracking began");
    expect(message).toMatch(at("freed", "old block"));
  });

  test("forgets a slot's earlier lives", () => {
    const { memory } = setUp({ sanitize: true });
    const one = createPool(memory, Point, { capacity: 1 });
    one.free(one.alloc());
    const point = one.alloc(); // reborn
    one.free(point); // died again
    const { message } = thrown(() => one.free(point));
    expect(message).toMatch(at("allocated", "reborn"));
    expect(message).toMatch(at("freed", "died again"));
  });
});

test.runIf(debug)("a heap profile is a tree of calls whose samples point at its leaves", () => {
  const { points, heap, tracker } = setUp();
  function inner() {
    points.alloc(); // profiled
  }
  function outer() {
    for (let i = 0; i < 3; i++) inner();
    heap.alloc(100);
  }
  outer();
  const { head, samples } = JSON.parse(JSON.stringify(tracker.toHeapProfile()));
  const flatten = (node) => [node, ...node.children.flatMap(flatten)];
  const nodes = flatten(head);
  const named = (root, name) => flatten(root).find((node) => node.callFrame.functionName === name);

  expect(head.callFrame).toEqual({ functionName: "(root)", scriptId: "0", url: "", lineNumber: -1, columnNumber: -1 });
  expect(new Set(nodes.map(({ id }) => id)).size).toBe(nodes.length);
  expect(named(head, "inner")).toMatchObject({
    callFrame: { url: file, lineNumber: line("profiled") - 1 },
    selfSize: 0,
    children: [{ callFrame: { functionName: "Point" }, selfSize: 48, children: [] }],
  });
  expect(named(named(head, "outer"), "inner")).toBeDefined();
  expect(samples).toEqual([
    { size: 48, nodeId: named(head, "Point").id, ordinal: 1 },
    { size: 100, nodeId: named(head, "heap").id, ordinal: 2 },
  ]);
});

test.runIf(debug)("bad arguments are refused by name", () => {
  const memory = createMemory();
  expect(() => track()).toThrow("memory must be a Memory");
  expect(() => track(memory, null)).toThrow("options must be an object");
  expect(() => track(memory, { sanitise: true })).toThrow('Unknown option "sanitise"');
  expect(() => track(memory, { sanitize: 1 })).toThrow("sanitize must be a boolean, got 1");
  expect(() => track(memory, { onEvent: "log" })).toThrow('onEvent must be a function, got "log"');
  memory.dispose();
  expect(codeOf(() => track(memory))).toBe("ERR_DISPOSED");
});
