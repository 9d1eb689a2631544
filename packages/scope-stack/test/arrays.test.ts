import { string } from "@offheap/fields";
import { addressOf, array, createMemory, createPool, i32, ptr, struct, toObject, utf8 } from "@offheap/pool";
import { describe, expect, it } from "vitest";
import { codeOf, expectSound, Run, setUp, Vec3 } from "./support.js";

describe("an array of structs", () => {
  it.each([0, 1, 5000])("has %i zeroed elements in a row, and ends with its scope", (length) => {
    const { memory, stack } = setUp();
    stack.scope(() => void memory.bytes(stack.alloc(100), 100).fill(255));
    stack.enter();
    const points = stack.array(Vec3, length);
    const { value } = points;
    expect([points.length, value.length, addressOf(value)]).toEqual([length, length, points.address]);
    expect(toObject(points).value).toEqual(Array.from({ length }, () => ({ x: 0, y: 0, z: 0 })));
    for (let index = 0; index < length; index++) value.set(index, { z: index });
    const again = memory.of(Vec3).array(points.address, length);
    expect(Array.from(again, ({ z }) => z)).toEqual(Array.from({ length }, (_, index) => index));
    expect(memory.array(Float32Array, points.address, 3 * length).at(-1)).toBe(length ? length - 1 : undefined);
    expect(() => value.get(length)).toThrow(RangeError);
    expectSound(memory);

    const held = [...value].slice(-1);
    stack.leave();
    for (const use of [() => points.value, () => value.length, ...held.map((point) => () => point.x)])
      expect(codeOf(use)).toBe("ERR_USE_AFTER_FREE");
  });

  it("is refused where C could have none, and takes nothing", () => {
    const { stack } = setUp();
    stack.enter();
    expect(() => stack.array(Run, 1)).toThrow("has a tail");
    expect(() => stack.array(struct("Named", { name: string() }), 1)).toThrow("owns storage");
    for (const type of [i32, undefined, Date]) expect(() => stack.array(type, 1)).toThrow("a struct or a typed array");
    for (const length of [-1, 1.5, 2 ** 30]) expect(() => stack.array(Vec3, length)).toThrow(RangeError);
    expect(stack.stats().usedBytes).toBe(0);
  });

  it("of another's is checked against the Memory", () => {
    const { array } = createMemory({ maxBytes: 2 ** 16 }).of(Vec3);
    expect([array(0, 0).length, array(2 ** 16 - 24, 2).length]).toEqual([0, 2]);
    for (const [address, length] of [
      [2 ** 16 - 24, 3],
      [2, 1],
      [16, -1],
      [16, 0.5],
    ])
      expect(() => array(address, length)).toThrow(RangeError);
    expect(() => array(0, 1)).toThrow("NULL");
  });
});

describe("what out and array return", () => {
  // (func (export "same") (param i32) (result i32) local.get 0)
  const bytes = Buffer.from("0061736d0100000001060160017f017f030201000708010473616d6500000a0601040020000b", "hex");
  const { same } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  const Call = struct("Call", { result: ptr(), more: array(ptr(), 2) });

  it.each([(stack) => stack.out(i32), (stack) => stack.array(Uint8Array, 1), (stack) => stack.array(Vec3, 1)])(
    "is its address to WebAssembly and to a ptr field: %s",
    (make) => {
      const { memory, stack } = setUp();
      const calls = createPool(memory, Call);
      stack.enter();
      const [first, second] = [make(stack), make(stack)];
      expect(same(first)).toBe(first.address);
      const call = calls.view(calls.alloc({ result: first, more: [second] }));
      expect(toObject(call)).toEqual({ result: first.address, more: [second.address, 0] });
      call.result = second;
      call.more = [first, first];
      call.more.set(1, second);
      expect(toObject(call)).toEqual({ result: second.address, more: [first.address, second.address] });
      expect(() => createPool(createMemory(), Call).alloc({ result: first })).toThrow("another Memory");
      stack.leave();
      for (const use of [() => same(first), () => calls.alloc({ result: first })])
        expect(codeOf(use)).toBe("ERR_USE_AFTER_FREE");
    },
  );

  it("is the only kind of view that WebAssembly takes", () => {
    const { stack } = setUp();
    stack.enter();
    const { value } = stack.array(Vec3, 1);
    for (const view of [value, value.get(0)]) expect(() => same(view)).toThrow("Pass addressOf(view)");
    expect(`${value.get(0)}`).toContain("Vec3");
  });
});

it("fields that are spelt alike share an out's code, and no others do", () => {
  const { stack } = setUp();
  stack.enter();
  const classOf = (field) => Object.getPrototypeOf(stack.out(field).value);
  expect(new Set([2, 2, 3].map((length) => classOf(array(Vec3, length)))).size).toBe(2);
  expect(Object.keys(toObject(stack.out(array(struct("Vec3", { w: i32 }), 2)).value)[0])).toEqual(["w"]);
  for (let length = 1; length < 300; length++) expect(stack.out(array(i32, length)).value.length).toBe(length);
  expect(() => Object.assign(stack.out(utf8(4)), { value: "12345" })).toThrow(RangeError);
  expect(Object.assign(stack.out(utf8(5)), { value: "12345" }).value).toBe("12345");
});

it("allocUnsafe gives aligned bytes of its own, and leaves alloc's zeroed", () => {
  const { memory, stack } = setUp();
  for (let round = 0; round < 2; round++) {
    stack.enter();
    const blocks = [stack.alloc(8), stack.allocUnsafe(100, 64), stack.alloc(8)];
    expect([blocks[1] % 64, blocks[2] >= blocks[1] + 100]).toEqual([0, true]);
    memory.bytes(blocks[1], 100).fill(255);
    expect([...memory.bytes(blocks[0], 8), ...memory.bytes(blocks[2], 8)]).toEqual(Array(16).fill(0));
    stack.leave();
    stack.scope(() => expect(memory.bytes(stack.alloc(300), 300).some(Boolean)).toBe(false));
  }
  expect(codeOf(() => stack.allocUnsafe(1))).toBe("ERR_SCOPE");
  stack.scope(() => expect(() => stack.allocUnsafe(-1)).toThrow(RangeError));
});
