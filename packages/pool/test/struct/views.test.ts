import { inspect } from "node:util";
import { addressOf, array, bool, createHeap, createPool, f64, i64, struct, tail, u8, u32, utf8 } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, GiB, MiB, smallMemory } from "../support.js";

const Cell = struct("Cell", { value: u32 });

test("two views never alias, and reuse re-aims an old one", () => {
  const pool = createPool(smallMemory(), Cell);
  const [a, b] = [pool.alloc({ value: 1 }), pool.alloc({ value: 2 })];
  const [first, second] = [pool.view(a), pool.view(a)];
  expect(pool.view(b, second)).toBe(second);
  expect([first.value, second.value, addressOf(second)]).toEqual([1, 2, b]);
});

test("a nested view stays where it was when its parent is re-aimed", () => {
  const pool = createPool(smallMemory(), struct("Outer", { cell: Cell }));
  const outer = pool.view(pool.alloc({ cell: { value: 1 } }));
  const { cell } = outer;
  pool.view(pool.alloc({ cell: { value: 2 } }), outer);
  expect([cell.value, outer.cell.value]).toEqual([1, 2]);
});

test("reuse refuses a view of another struct or another Memory", () => {
  const memory = smallMemory();
  const pool = createPool(memory, Cell);
  const block = pool.alloc();
  const others = [memory.of(struct("Cell", { value: u8 })).view(8), smallMemory().of(Cell).view(8), {}, null, 1];
  for (const other of others) expect(() => pool.view(block, other)).toThrow(TypeError);
});

test("a view prints its fields", () => {
  const Item = struct("Item", { on: bool, big: i64, name: utf8(4), cell: Cell, pair: array(u8, 2), rest: tail(i64) });
  const items = createHeap(smallMemory()).of(Item);
  const view = items.view(items.alloc({ on: true, big: -5n, name: "é", pair: [1, 2], rest: [3n] }, 1));
  expect(JSON.stringify(view)).toBe('{"on":true,"big":"-5","name":"é","cell":{"value":0},"pair":[1,2],"rest":["3"]}');
  expect(inspect(view).replace(/\s+/g, " ")).toBe(
    "Item { on: true, big: -5n, name: 'é', cell: Cell { value: 0 }, pair: [ 1, 2 ], rest: [ 3n ] }",
  );
});

test("init takes an object or nothing", () => {
  const pool = createPool(smallMemory(), Cell);
  for (const init of [null, 1, "value", true]) expect(() => pool.alloc(init)).toThrow(TypeError);
  expect(pool.view(pool.alloc(Object.create({ value: 3 }))).value).toBe(3);
});

test("a struct with no fields still gets blocks of its own", () => {
  const memory = smallMemory();
  const Empty = struct("Empty", {});
  for (const { alloc, view } of [createPool(memory, Empty), createHeap(memory).of(Empty)]) {
    expect(alloc()).not.toBe(alloc({}));
    expect(JSON.stringify(view(alloc()))).toBe("{}");
  }
});

test("memory.of checks the address of a struct that other code owns", () => {
  const memory = smallMemory();
  const { view, init } = memory.of(struct("Wide", { value: f64 }));
  init(MiB - 8, { value: 0.5 });
  expect(view(MiB - 8).value).toBe(0.5);
  for (const use of [view, init]) {
    expect(codeOf(() => use(0))).toBe("ERR_INVALID_HANDLE");
    for (const address of [MiB, 12, 8.5, -8, 2 ** 32 + 8]) expect(() => use(address)).toThrow(RangeError);
    expect(() => use("8")).toThrow(TypeError);
  }
  expect(() => memory.of(struct("Tailed", { rest: tail(u8) })).init(MiB - 8, {}, 5)).toThrow(RangeError);
  expect(() => memory.of(u32)).toThrow(TypeError);
});

test.each([-32, 2 ** 31 - 16])("every kind of member works at address %i of a 4 GiB Memory", (address) => {
  const Mixed = struct("Mixed", { id: f64, name: utf8(4), cell: Cell, pair: array(Cell, 2), rest: tail(u8) });
  const { init, view } = smallMemory(4 * GiB).of(Mixed);
  init(address, { id: 1, name: "top", cell: { value: 2 }, rest: [1] }, 4);
  const mixed = view(address);
  mixed.pair.set(1, mixed.cell);
  mixed.rest = [5, 6, 7, 8];
  expect(addressOf(mixed.rest)).toBe((address >>> 0) + 28);
  expect(JSON.stringify(mixed)).toBe(
    '{"id":1,"name":"top","cell":{"value":2},"pair":[{"value":0},{"value":2}],"rest":[5,6,7,8]}',
  );
});
