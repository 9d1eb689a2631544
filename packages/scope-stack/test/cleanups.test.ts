import { createPool } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { codeOf, expectSound, fail, PAGE, setUp, shapeOf, thrown, Vec3 } from "./support.js";

test("clean-ups of every kind run once, newest first, while the blocks are readable", () => {
  const { stack, memory, log, note } = setUp();
  const vectors = stack.of(Vec3, { destroy: (view, handle) => log.push([view.x, handle]) });
  const handle = stack.scope(() => {
    const first = vectors.alloc({ x: 7 });
    stack.use({ [Symbol.dispose]: note("use") });
    stack.adopt(stack.cString("x".repeat(PAGE)), (text) => log.push(memory.readCString(text).length));
    stack.defer(note("defer"));
    return first;
  });
  stack.scope(() => {});
  expect(log).toEqual(["defer", PAGE, "use", [7, handle]]);
});

test("a destructor can free into a pool while the Memory is being disposed", () => {
  const { stack, memory, log } = setUp();
  const pool = createPool(memory, 8);
  stack.enter();
  stack.adopt(pool.alloc(), (block) => log.push(pool.has(block), pool.free(block)));
  memory.dispose();
  expect(log).toEqual([true, undefined]);
});

// Where the platform has a DisposableStack, it is held to the same expectations.
const subjects = [
  ["scope", (body) => setUp().stack.scope(body)],
  [
    "open",
    (body) => {
      const { stack } = setUp();
      using _frame = stack.open();
      body(stack);
    },
  ],
  [
    "DisposableStack",
    (body) => {
      using stack = new DisposableStack();
      body(stack);
    },
  ],
].filter(([name]) => name !== "DisposableStack" || name in globalThis);

describe.each(subjects)("as DisposableStack defines it: %s", (_, run) => {
  test("each kind of clean-up gets its own `this` and arguments", () => {
    const calls = [];
    function record(...args) {
      calls.push([this, args]);
    }
    const resource = { [Symbol.dispose]: record };
    run((stack) => {
      expect(stack.use(resource)).toBe(resource);
      expect(stack.adopt(null, record)).toBe(null);
      expect(stack.defer(record)).toBe(undefined);
      expect([stack.use(null), stack.use(undefined)]).toEqual([null, undefined]);
      resource[Symbol.dispose] = fail("the method is read by use, not at the end");
    });
    expect(calls).toEqual([
      [undefined, []],
      [undefined, [null]],
      [resource, []],
    ]);
  });

  test("what cannot be disposed is a TypeError", () => {
    run((stack) => {
      for (const value of [1, "a", false, {}, { [Symbol.dispose]: 1 }]) {
        expect(() => stack.use(value)).toThrow(TypeError);
      }
      expect(() => stack.adopt(1, null)).toThrow(TypeError);
      expect(() => stack.defer({})).toThrow(TypeError);
    });
  });

  test.each([
    [["a"], [], "a"],
    [[undefined], [], undefined],
    [["a", "b", "c"], [], ["a", ["b", "c"]]],
    [["a"], ["body"], ["a", "body"]],
    [["a", "b"], ["body"], [["a", "b"], "body"]],
  ])("clean-ups that throw %j after a body that throws %j give %j", (errors, bodyErrors, shape) => {
    const body = (stack) => {
      for (const error of errors) stack.defer(fail(error));
      for (const error of bodyErrors) throw error;
    };
    expect(shapeOf(thrown(() => run(body)))).toEqual(shape);
  });
});

describe("a clean-up", () => {
  test("may allocate and open scopes, and those that it abandons end before the next clean-up", () => {
    const { stack, memory, log, note } = setUp();
    stack.scope(() => {
      stack.defer(note("older"));
      stack.defer(() => {
        log.push(memory.readCString(stack.cString("allocated")));
        stack.scope(() => stack.defer(note("nested")));
        stack.enter();
        stack.alloc(PAGE);
        stack.defer(note("abandoned"));
      });
    });
    expect(log).toEqual(["allocated", "nested", "abandoned", "older"]);
    expect(stack.stats()).toMatchObject({ depth: 0, usedBytes: 0 });
    expectSound(memory);
  });

  test.each([
    ["defer", (stack) => stack.defer(() => {})],
    ["adopt", (stack) => stack.adopt(1, () => {})],
    ["use", (stack) => stack.use(null)],
    ["keep", (stack) => stack.keep("older")],
    ["allocate with a destructor", (stack) => stack.of(Vec3, { destroy() {} }).alloc()],
    ["leave", (stack) => stack.leave()],
    ["purge its scope", (stack) => stack.cleanup(1)],
    ["dispose the stack", (stack) => stack.dispose()],
  ])("may not %s, and the rest still run", (_, action) => {
    const { stack, log } = setUp();
    stack.enter();
    stack.enter();
    stack.adopt("older", (value) => log.push(value));
    stack.defer(() => action(stack));
    expect(codeOf(stack.leave)).toBe("ERR_SCOPE");
    expect(log).toEqual(["older"]);
    expect(stack.stats()).toMatchObject({ depth: 1, usedBytes: 0 });
  });

  test("that disposes what is already being disposed does nothing", () => {
    const { stack, log, note } = setUp();
    stack.enter();
    stack.defer(note("stack"));
    stack.use(stack);
    const frame = stack.open();
    stack.defer(note("frame"));
    stack.use(frame);
    frame[Symbol.dispose]();
    stack.dispose();
    expect(log).toEqual(["frame", "stack"]);
  });

  test("that disposes the Memory is refused, and the stack goes on", () => {
    const { stack, memory, log, note } = setUp();
    stack.enter();
    stack.alloc(8);
    stack.enter();
    stack.alloc(PAGE);
    stack.defer(note("older"));
    stack.defer(memory.dispose);
    expect(codeOf(stack.leave)).toBe("ERR_SCOPE");
    expect(log).toEqual(["older"]);
    expect(memory.ownerOf(stack.alloc(8)).name).toBe("stack");
  });
});

describe("keep", () => {
  test("among many entries, takes the newest for a value, and tells -0 from 0", () => {
    const { stack, log } = setUp();
    stack.enter();
    stack.scope(() => {
      const adopt = (value, name) => stack.adopt(value, () => log.push(name));
      for (let index = 0; index < 40; index++) adopt(index % 20, index);
      for (const value of [3, 4, 4, 4]) stack.keep(value);
      expect(codeOf(() => stack.keep(-0))).toBe("ERR_SCOPE");
      stack.scope(() => {
        for (let index = 0; index < 40; index++) stack.adopt(`inner ${index}`, () => {});
        stack.keep("inner 0");
      });
      stack.keep(adopt("late", "late"));
    });
    log.length = 0;
    stack.leave();
    expect(log).toEqual(["late", 24, 23, 4]);
  });

  test("moves the duty to the enclosing scope, in order, and from the outermost to the caller", () => {
    const { stack, log, note } = setUp();
    const adopt = (value) => stack.adopt(value, () => log.push(value));
    const kept = stack.scope(() => {
      adopt("outer");
      stack.scope(() => {
        adopt("a");
        const used = stack.use({ [Symbol.dispose]: note("b") });
        adopt("dropped");
        for (const value of [used, "a", "a", adopt("caller's")]) stack.keep(value);
      });
      expect(log).toEqual(["dropped"]);
      return stack.keep("caller's");
    });
    stack.dispose();
    expect([kept, log]).toEqual(["caller's", ["dropped", "b", "a", "outer"]]);
  });

  test("ignores what use ignores", () => {
    const { stack } = setUp();
    expect(stack.scope(() => [null, undefined].map((value) => stack.keep(stack.use(value))))).toEqual([
      null,
      undefined,
    ]);
  });

  test("refuses stack memory, a stranger and an outer scope's value", () => {
    const { stack } = setUp();
    stack.enter();
    const outer = stack.adopt({}, () => {});
    stack.enter();
    for (const value of [outer, {}, stack.alloc(8), stack.of(Vec3, { destroy() {} }).alloc()]) {
      expect(codeOf(() => stack.keep(value))).toBe("ERR_SCOPE");
    }
  });
});
