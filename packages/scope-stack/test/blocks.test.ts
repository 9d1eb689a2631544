import { array, bool, createHeap, f64, i32, NULL, ptr, tail, u8, u64, utf8 } from "@offheap/pool";
import { createScopeStack, scratch } from "@offheap/scope-stack";
import { describe, expect, test } from "vitest";
import { codeOf, expectSound, PAGE, Run, setUp, thrown, Vec3 } from "./support.js";

const DIRTY = 4096;

/** With a scope open on bytes that are not zero. */
function dirty(options?, maxBytes?) {
  const made = setUp(options, maxBytes);
  made.stack.scope((stack) => void made.memory.bytes(stack.alloc(DIRTY), DIRTY).fill(0xff));
  made.stack.enter();
  return made;
}

test("structs and their tails are zeroed, then filled", () => {
  const { stack } = dirty();
  const { alloc, view } = stack.of(Vec3);
  const runs = stack.of(Run);
  expect(view(alloc({ y: 2 })).toJSON()).toEqual({ x: 0, y: 2, z: 0 });
  expect(
    runs
      .view(runs.alloc({ items: [5] }, 3))
      .toJSON()
      .items.toJSON(),
  ).toEqual([5, 0, 0]);
});

test("an init that throws takes no bytes and leaves no destructor", () => {
  const { stack, memory, log, note } = dirty();
  const runs = stack.of(Run, { destroy: note("destroyed") });
  for (const length of [1, PAGE]) {
    expect(() => runs.alloc({ items: new Array(length + 1).fill(0) }, length)).toThrow(RangeError);
    expect([stack.stats().usedBytes, memory.stats().live]).toEqual([0, 0]);
  }
  stack.leave();
  expect(log).toEqual([]);
});

test("a block that a failed init allocated stays its own", () => {
  const { stack, memory } = dirty();
  let text = NULL;
  function* items() {
    text = stack.cString("mine");
    yield* [1, 2];
  }
  expect(() => stack.of(Run).alloc({ items: items() }, 1)).toThrow(RangeError);
  stack.alloc(64);
  expect(memory.readCString(text)).toBe("mine");
});

test("an array is a zeroed typed array on its block", () => {
  const { stack, memory } = dirty();
  stack.alloc(1);
  const samples = stack.array(Float32Array, 3);
  samples.value[1] = 1.5;
  expect([samples.length, samples.address % 16]).toEqual([3, 0]);
  expect(memory.array(Float32Array, samples.address, 3)).toEqual(Float32Array.of(0, 1.5, 0));
  expect(stack.array(BigInt64Array, 0).value).toEqual(new BigInt64Array(0));
});

test.each([
  [i32, 0, -2],
  [f64, 0, 0.1],
  [u64, 0n, 2n ** 63n],
  [bool, false, true],
  [ptr(), 0, 2 ** 32 - 8],
  [utf8(5), "", "héy"],
])("an out-parameter starts at zero, and holds a value (%#)", (field, zero, value) => {
  const { stack, memory } = dirty();
  const [first, second] = [stack.out(field), stack.out(field)];
  first.value = value;
  expect([first.value, second.value]).toEqual([value, zero]);
  memory.bytes(second.address, field.size).set(memory.bytes(first.address, field.size));
  expect(second.value).toBe(value);
});

test("an out-parameter may be a struct or an array", () => {
  const { stack } = dirty();
  const vector = stack.out(Vec3);
  vector.value.z = 3;
  expect(vector.value.toJSON()).toEqual({ x: 0, y: 0, z: 3 });
  expect([...stack.out(array(u8, 2)).value]).toEqual([0, 0]);
});

test.each(["", "map.bin", "\ufeffé€😀\r\n", "a".repeat(PAGE / 2), "€".repeat(PAGE)])(
  "a C string takes its UTF-8 and a NUL (%#)",
  (text) => {
    const { stack, memory } = dirty();
    expect(memory.readCString(stack.cString(text))).toBe(text);
    expect(stack.stats().usedBytes).toBe(Buffer.byteLength(text) + 1);
  },
);

test("copy takes just the bytes of any view, also one on the stack", () => {
  const { stack, memory } = dirty();
  const { buffer } = Uint8Array.of(1, 2, 3, 4, 5, 6);
  const sources = [new Uint8Array(buffer, 2, 2), new Uint16Array(buffer, 2, 1), new DataView(buffer, 2, 2)];
  for (const source of sources) expect([...memory.bytes(stack.copy(source), 2)]).toEqual([3, 4]);
  const own = stack.array(Uint8Array, 10_000).value.fill(9);
  expect(memory.bytes(stack.copy(own), 10_000)).toEqual(new Uint8Array(10_000).fill(9));
});

test.each([
  [RangeError, "-1", (stack) => stack.alloc(-1)],
  [RangeError, "1.5", (stack) => stack.tryAlloc(1.5)],
  [TypeError, '"8"', (stack) => stack.alloc("8")],
  [RangeError, "got 3", (stack) => stack.alloc(8, 3)],
  [RangeError, "32768", (stack) => stack.alloc(8, 2 * PAGE)],
  [TypeError, "got 1", (stack) => stack.cString(1)],
  [RangeError, "index 1", (stack) => stack.cString("a\0")],
  [RangeError, "surrogate", (stack) => stack.cString("\ud800")],
  [RangeError, "surrogate", (stack) => stack.cString(`${"a".repeat(PAGE)}\udc00`)],
  [TypeError, "an array", (stack) => stack.copy([1])],
  [TypeError, "constructor", (stack) => stack.array(Array, 1)],
  [RangeError, "NaN", (stack) => stack.array(Uint8Array, Number.NaN)],
  [TypeError, '"i32"', (stack) => stack.out("i32")],
  [TypeError, "tail", (stack) => stack.out(tail(u8))],
  [TypeError, "an object", (stack) => stack.of({})],
  [TypeError, "destory", (stack) => stack.of(Vec3, { destory() {} })],
  [TypeError, "destroy", (stack) => stack.of(Vec3, { destroy: 1 })],
  [RangeError, "-1", (stack) => stack.of(Run).alloc({}, -1)],
  [TypeError, "undefined", (stack) => stack.scope()],
  [TypeError, '"1"', (stack) => stack.leave("1")],
  [RangeError, "-1", (stack) => stack.cleanup(-1)],
  [TypeError, "a Memory", () => createScopeStack({})],
  [TypeError, "a Memory", () => scratch(undefined)],
  [RangeError, "maxBytes", (stack) => createScopeStack(stack.memory, { maxBytes: -1 })],
  [TypeError, "size", (stack) => createScopeStack(stack.memory, { size: 1 })],
])("a bad argument is named, and changes nothing (%#)", (type, shown, action) => {
  const { stack, memory } = dirty();
  const error = thrown(() => action(stack));
  expect(error).toBeInstanceOf(type);
  expect(error.message).toContain(shown);
  expect(stack.stats()).toMatchObject({ depth: 1, usedBytes: 0, peakBytes: DIRTY });
  expect(memory.stats().live).toBe(0);
});

describe("room", () => {
  test.each([
    ["would pass maxBytes (5000)", { maxBytes: 5000, name: "io" }, undefined],
    ["no room for", { name: "io" }, 65536],
  ])("blocks that %s are ERR_OUT_OF_MEMORY, and the stack stays usable", (cause, options, maxBytes) => {
    const { stack, memory } = dirty(options, maxBytes);
    stack.alloc(8);
    const runs = stack.of(Run);
    for (const action of [
      () => stack.alloc(2 ** 32),
      () => stack.array(Float64Array, 9000),
      () => stack.cString("a".repeat(70_000)),
      () => stack.copy(new Uint8Array(70_000)),
      () => stack.out(array(u8, 70_000)),
      () => runs.alloc({}, 40_000),
    ]) {
      const { code, message } = thrown(action);
      expect(code).toBe("ERR_OUT_OF_MEMORY");
      expect(message).toContain('stack "io"');
      expect(message).toContain(cause);
    }
    expect([stack.tryAlloc(70_000), runs.tryAlloc({}, 40_000)]).toEqual([NULL, NULL]);
    stack.cString("a".repeat(4991));
    expect(stack.stats().usedBytes).toBe(5000);
    expectSound(memory);
  });

  test("pages that an earlier scope used do not stand in the way of a larger block", () => {
    const { stack, memory } = setUp({}, 16 * PAGE);
    for (const pages of [8, 10, 1, 15]) {
      stack.scope(() => {
        stack.scope(() => stack.alloc(pages * PAGE));
        expectSound(memory);
      });
      expect(stack.stats().reservedBytes).toBe(memory.stats().usedBytes);
    }
  });

  test.each([0, 1])("another allocator gets the pages that hold no block, at depth %i", (depth) => {
    const { stack, memory } = setUp({}, 16 * PAGE);
    stack.scope(() => stack.alloc(10 * PAGE));
    if (depth > 0) stack.enter();
    const block = createHeap(memory).alloc(12 * PAGE);
    expect(memory.ownerOf(stack.scope(() => stack.alloc(8)))).not.toBe(memory.ownerOf(block));
    expectSound(memory);
  });

  test.each([
    [0, [12_000, 12_000]],
    [PAGE - 8, [16]],
    [PAGE - 8, [12_000, 36_000, 12_000, 80_000]],
  ])("on top of %i bytes, a loop of scopes of %j soon asks for no more pages", (below, sizes) => {
    const { stack, memory } = setUp();
    if (below > 0) {
      stack.enter();
      stack.alloc(below);
    }
    const turn = () => stack.scope(() => sizes.map((bytes) => stack.alloc(bytes)));
    for (let i = 0; i < 8; i++) turn();
    const before = [turn(), stack.stats(), memory.stats()];
    const { tryAllocPages } = memory;
    let requests = 0;
    memory.tryAllocPages = (owner, pages) => ++requests && tryAllocPages(owner, pages);
    for (let i = 0; i < 2000; i++) turn();
    expect([turn(), stack.stats(), memory.stats()]).toEqual(before);
    expect(requests).toBe(0);
    stack.scope(() => stack.alloc(100 * PAGE));
    expect(requests).toBe(1);
    expect(stack.stats().reservedBytes).toBeLessThan(100 * PAGE);
  });
});

test.each([
  ["across 2^31", 2 ** 31 - PAGE],
  ["up to the last byte", 2 ** 32 - 2 * PAGE],
])("blocks work %s", (_, start) => {
  const { stack, memory, log } = setUp({}, 2 ** 32);
  memory.allocPages({ name: "filler", stats: () => ({ live: 0 }), dispose() {} }, start / PAGE - 1);
  stack.scope(() => void memory.bytes(stack.alloc(2 * PAGE), 2 * PAGE).fill(0xff));
  stack.scope(() => {
    expect(stack.alloc(PAGE)).toBe(start);
    const vector = stack.of(Vec3, { destroy: (view, handle) => log.push(view.x, view.y, handle) }).alloc({ x: 1 });
    expect(vector).toBe(start + PAGE);
    expect(memory.readCString(stack.cString("high"))).toBe("high");
    expect([...memory.bytes(stack.copy(Uint8Array.of(4)), 1)]).toEqual([4]);
    expect([stack.out(i32).value, ...stack.array(Int32Array, 2).value]).toEqual([0, 0, 0]);
    const rest = 2 * PAGE - stack.stats().usedBytes;
    const last = stack.alloc(rest);
    expect([last + rest, memory.bytes(last, rest).some(Boolean)]).toEqual([start + 2 * PAGE, false]);
    expectSound(memory);
  });
  expect(log).toEqual([1, 0, start + PAGE]);
});

describe("past its scope", () => {
  test.each(["not reused", "reused by a new scope", "reused by the outer scope"])(
    "a view whose scope has ended throws when its bytes are %s",
    (how) => {
      const { stack } = dirty();
      const vectors = stack.of(Vec3);
      const make = () => [vectors.view(vectors.alloc()), stack.array(Uint8Array, 4), stack.out(i32)];
      const outer = vectors.view(vectors.alloc({ x: 5 }));
      const [view, bytes, out] = stack.scope(make);
      if (how === "reused by a new scope") stack.enter();
      if (how !== "not reused") make();
      for (const use of [() => view.x, () => Object.assign(view, { x: 1 }), () => bytes.value, () => out.value]) {
        expect(codeOf(use)).toBe("ERR_USE_AFTER_FREE");
      }
      expect(outer.x).toBe(5);
    },
  );

  test("view refuses a dead handle, NULL and another allocator's block", () => {
    const { stack, memory } = setUp();
    const { alloc, view } = stack.of(Vec3);
    const handles = [stack.scope(() => alloc()), NULL, createHeap(memory).alloc(12)];
    expect(handles.map((handle) => codeOf(() => view(handle)))).toEqual([
      "ERR_USE_AFTER_FREE",
      "ERR_INVALID_HANDLE",
      "ERR_INVALID_HANDLE",
    ]);
  });
});
