import { assertNoLeaks, inspect, renderHeapMap, track } from "@offheap/diagnostics";
import { i32 } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { debug, PAGE, setUp, Vec3 } from "./support.js";

/** The caller's line. */
const here = () => Number(/:(\d+):\d+\)?$/.exec(new Error().stack.split("\n")[2])[1]);

test("assertNoLeaks passes a scope that ended, and catches one left open", () => {
  const { stack, memory } = setUp();
  assertNoLeaks(memory, () => stack.scope(() => stack.alloc(8)));
  expect(() => assertNoLeaks(memory, () => [stack.enter(), stack.alloc(8)])).toThrow(/leak/i);
});

describe.runIf(debug)("the stack shows", () => {
  test("in inspect and the heap map", () => {
    const { stack, memory } = setUp({ name: "io" });
    stack.enter();
    stack.alloc(PAGE / 4);
    stack.alloc(PAGE);
    expect([...inspect(memory)]).toMatchObject([
      { allocator: 'stack "io"', live: 2, usedBytes: 1.25 * PAGE, reservedBytes: 3 * PAGE, unknownBytes: 0 },
    ]);
    const pages = renderHeapMap(memory).matchAll(/title="stack [^,]*io[^,]*, \w+, (\d+)% full"/g);
    expect(Array.from(pages, ([, percent]) => Number(percent))).toEqual([25, 100, 0]);
  });

  test("in track, with the user's line for each block until its scope ends", () => {
    const { stack, memory } = setUp();
    const events = [];
    using tracker = track(memory, { onEvent: (event) => events.push(event) });
    stack.enter();
    const made = [
      ["bytes", PAGE, stack.alloc(PAGE), here()],
      ["Vec3", 12, stack.of(Vec3).alloc(), here()],
      ["cString", 3, stack.cString("ab"), here()],
      ["copy", 5, stack.copy(new Uint8Array(5)), here()],
      ["array", 16, stack.array(Float64Array, 2).address, here()],
      ["out", 4, stack.out(i32).address, here()],
    ];
    const file = expect.stringContaining("diagnostics.test.ts");
    expect(events).toEqual(
      made.map(([name, bytes, address, line]) => ({ type: "alloc", name, bytes, address, file, line })),
    );
    stack.scope(() => stack.alloc(8));
    expect(tracker.leaks()).toHaveLength(made.length);

    events.length = 0;
    const [, line] = [stack.leave(), here()];
    expect(events).toEqual(made.map(() => expect.objectContaining({ type: "free", file, line })));
    expect(tracker.leaks()).toEqual([]);
  });
});
