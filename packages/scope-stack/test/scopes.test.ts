import { createMemory } from "@offheap/pool";
import { createScopeStack, scratch } from "@offheap/scope-stack";
import { describe, expect, test } from "vitest";
import { codeOf, expectSound, fail, PAGE, setUp, thrown, Vec3 } from "./support.js";

test("scope passes the stack, returns the callback's result, and frees its blocks", () => {
  const { stack, memory } = setUp();
  const inside = stack.scope((given) => {
    expect(given).toBe(stack);
    stack.alloc(100);
    expect(memory.stats().live).toBe(1);
    return stack.stats();
  });
  expect(inside).toEqual({ depth: 1, usedBytes: 100, peakBytes: 100, reservedBytes: PAGE });
  expect(stack.stats()).toEqual({ depth: 0, usedBytes: 0, peakBytes: 100, reservedBytes: PAGE });
  expect(memory.stats().live).toBe(0);
});

test.each([new Error("body"), new RangeError("body"), undefined, null])(
  "a throw of %s comes out as it is, with the top where the scope began",
  (error) => {
    const { stack, log, note } = setUp();
    stack.scope(() => {
      const first = stack.alloc(8);
      const body = () => {
        stack.alloc(2 * PAGE);
        stack.defer(note("outer"));
        stack.enter();
        stack.open();
        stack.defer(note("abandoned"));
        throw error;
      };
      expect(thrown(() => stack.scope(body))).toBe(error);
      expect(log).toEqual(["abandoned", "outer"]);
      expect(stack.stats()).toMatchObject({ depth: 1, usedBytes: 8 });
      expect(stack.alloc(8)).toBe(first + 8);
    });
  },
);

test("using ends a frame, and disposing it again spares a newer frame at its index", () => {
  const { stack, log, note } = setUp();
  let old = null;
  {
    using frame = stack.open();
    old = frame;
    stack.defer(note("ended"));
  }
  expect(log).toEqual(["ended"]);
  expect(stack.enter()).toBe(old.index);
  old[Symbol.dispose]();
  expect(stack.stats().depth).toBe(1);
});

test("only the top frame can be left or disposed", () => {
  const { stack } = setUp();
  const frame = stack.open();
  expect([frame.index, stack.enter(), stack.enter()]).toEqual([1, 2, 3]);
  for (const action of [() => frame[Symbol.dispose](), () => stack.leave(2), () => stack.leave(4)]) {
    expect(codeOf(action)).toBe("ERR_SCOPE");
  }
  stack.leave(3);
  stack.leave();
  frame[Symbol.dispose]();
  expect(codeOf(() => stack.leave())).toBe("ERR_SCOPE");
  expect(stack.scope(() => codeOf(() => stack.leave()))).toBe("ERR_SCOPE");
});

test("cleanup purges the frames above one, or all, inner first", () => {
  const { stack, log, note } = setUp();
  for (let i = 0; i < 4; i++) stack.defer(note(stack.enter()));
  expect(codeOf(() => stack.cleanup(5))).toBe("ERR_SCOPE");
  stack.cleanup(4);
  expect(log).toEqual([]);
  stack.cleanup(2);
  expect(log).toEqual([4, 3]);
  stack.cleanup();
  stack.cleanup();
  expect(log).toEqual([4, 3, 2, 1]);
});

test.each(["cleanup", "dispose"])("%s inside a callback ends its scope once", (member) => {
  const { stack, log, note } = setUp();
  stack.scope(() => {
    stack.defer(note("once"));
    stack[member]();
    expect(log).toEqual(["once"]);
  });
  expect([log, stack.stats().depth]).toEqual([["once"], 0]);
});

describe.each([
  ["with no scope open", "ERR_SCOPE", () => {}],
  ["after dispose", "ERR_DISPOSED", (stack) => stack.dispose()],
  ["after the Memory's dispose", "ERR_DISPOSED", (stack) => stack.memory.dispose()],
])("%s", (_, code, prepare) => {
  test(`whatever needs a scope is ${code}`, () => {
    const { stack } = setUp();
    const vectors = stack.of(Vec3);
    stack.scope(() => stack.alloc(8));
    prepare(stack);
    const calls = [
      () => stack.alloc(1),
      () => stack.tryAlloc(1),
      () => vectors.alloc(),
      () => vectors.tryAlloc(),
      () => stack.cString("a"),
      () => stack.copy(new Uint8Array(1)),
      () => stack.array(Uint8Array, 1),
      () => stack.out(Vec3),
      () => stack.use(null),
      () => stack.adopt(1, () => {}),
      () => stack.defer(() => {}),
      () => stack.keep(1),
      () => stack.leave(),
    ];
    expect(calls.map(codeOf)).toEqual(calls.map(() => code));
  });
});

test("dispose runs what is due, gives the pages back, and opens no more scopes", () => {
  const { stack, memory, log, note } = setUp();
  stack.enter();
  stack.defer(note("due"));
  stack.defer(fail("bad"));
  stack.alloc(20_000);
  expect(thrown(stack[Symbol.dispose])).toBe("bad");
  stack.dispose();
  expect(log).toEqual(["due"]);
  expect(memory.stats()).toMatchObject({ usedBytes: 0, live: 0 });
  for (const action of [stack.enter, stack.open, stack.cleanup, () => stack.scope(() => {}), () => stack.of(Vec3)]) {
    expect(codeOf(action)).toBe("ERR_DISPOSED");
  }
  expectSound(memory);
});

test("a callback that returns a promise is ERR_SCOPE, and its scope ends", async () => {
  const { stack, log, note } = setUp();
  const task = async () => {
    stack.defer(note("ended"));
    await null;
    stack.alloc(8);
  };
  expect(codeOf(() => stack.scope(task))).toBe("ERR_SCOPE");
  expect([log, stack.stats().depth]).toEqual([["ended"], 0]);
  // An unhandled rejection would fail the run here.
  await new Promise((resolve) => setTimeout(resolve));
});

test("async tasks interleave on stacks of their own, which take no page until they allocate", async () => {
  const { memory } = setUp();
  expect(memory.stats().usedBytes).toBe(0);
  async function task(text) {
    using stack = createScopeStack(memory);
    using _frame = stack.open();
    const address = stack.cString(text);
    await null;
    return memory.readCString(address);
  }
  expect(await Promise.all(["a", "b", "c"].map(task))).toEqual(["a", "b", "c"]);
  expect(memory.stats().usedBytes).toBe(0);
});

test("scratch is one stack for each Memory, made anew once disposed", () => {
  const { memory } = setUp();
  const first = scratch(memory);
  expect(scratch(memory)).toBe(first);
  expect(scratch(createMemory({ maxBytes: 1 }))).not.toBe(first);
  first.dispose();
  const { scope, alloc } = scratch(memory);
  expect(scope(() => alloc(8))).toBeGreaterThan(0);
  memory.dispose();
  expect(codeOf(() => scratch(memory))).toBe("ERR_DISPOSED");
});

describe("when the call stack overflows in nested scopes", () => {
  const padded = (frames, action) => (frames === 0 ? action() : padded(frames - 1, action) + 1);

  // The padding moves the overflow from one call of the library to the next.
  test.each([0, 1, 2, 3, 5, 8])("each clean-up runs once, newest first (%i frames of padding)", (frames) => {
    const { stack, memory } = setUp();
    const ran = [];
    let added = 0;
    const dive = () =>
      stack.scope(() => {
        stack.alloc(24);
        stack.adopt(added, (id) => padded(20, () => ran.push(id)));
        added++;
        dive();
      });
    expect(thrown(() => padded(frames, dive))).toBeInstanceOf(RangeError);
    expect(added).toBeGreaterThan(100);
    expect(ran).toEqual(Array.from({ length: added }, (_, index) => added - 1 - index));
    expect(stack.stats()).toMatchObject({ depth: 0, usedBytes: 0 });
    expectSound(memory);
  });

  test.each([0, 1, 2, 3])("cleanup recovers frames made by hand (%i frames of padding)", (frames) => {
    const { stack } = setUp();
    function dive() {
      stack.enter();
      try {
        stack.defer(stack.enter);
        dive();
      } finally {
        stack.leave();
      }
    }
    thrown(() => padded(frames, dive));
    stack.cleanup();
    expect(stack.scope(() => stack.stats().depth)).toBe(1);
  });
});
