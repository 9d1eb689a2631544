import { addressOf, array, createHeap, createPool, f32, struct, tail, u8, u16, u32, utf8 } from "@offheap/pool";
import { expect, test } from "vitest";
import { BAD_SIZES, isFilled, NOT_NUMBERS, smallMemory } from "../support.js";

const Point = struct("Point", { x: f32, y: f32, tag: utf8(2) });
const Shape = struct("Shape", { id: u8, origin: Point, corners: array(Point, 2), grid: array(array(u16, 2), 2) });
const Path = struct("Path", { id: u32, points: tail(Point) });

const memory = smallMemory();
const heap = createHeap(memory);
const shapes = createPool(memory, Shape);
const paths = heap.of(Path);
const shape = (init) => shapes.view(shapes.alloc(init));
const plain = (view) => JSON.parse(JSON.stringify(view));
const point = (x = 0, y = 0, tag = "") => ({ x, y, tag });

test("nested structs and arrays are filled by init, and written in place", () => {
  const view = shape({ origin: { y: 1 }, corners: [undefined, { tag: "b" }], grid: [[1]] });
  view.origin.x = 2;
  view.corners.get(0).y = 3;
  view.grid.get(1).set(1, 4);
  const grid = [
    [1, 0],
    [0, 4],
  ];
  expect(plain(view)).toEqual({ id: 0, origin: point(2, 1), corners: [point(0, 3), point(0, 0, "b")], grid });
});

test("addressOf gives the address of a view, a nested struct, an array and an element", () => {
  const block = shapes.alloc();
  const view = shapes.view(block);
  const views = [view, view.origin, view.corners, view.corners.get(1), view.grid.get(1)];
  expect(views.map((each) => addressOf(each) - block)).toEqual([0, 4, 16, 28, 44]);
  for (const other of [block, {}, null, undefined]) expect(() => addressOf(other)).toThrow(TypeError);
});

test("storing a whole struct or array zeroes what is left out", () => {
  const view = shape({
    origin: point(1, 2, "a"),
    corners: [point(3, 4), point(5, 6)],
    grid: [
      [1, 2],
      [3, 4],
    ],
  });
  view.origin = { y: 9 };
  view.corners.set(1, { tag: "z" });
  view.grid.set(0, [7]);
  const grid = [
    [7, 0],
    [3, 4],
  ];
  expect(plain(view)).toEqual({ id: 0, origin: point(0, 9), corners: [point(3, 4), point(0, 0, "z")], grid });
});

test("a store may read from the bytes that it replaces", () => {
  const view = shape({ origin: point(1, 2), corners: [point(3), point(4)] });
  const { origin, corners } = view;
  view.origin = origin;
  view.corners = [corners.get(1), corners.get(0)];
  expect(plain([origin, corners])).toEqual([point(1, 2), [point(4), point(3)]]);
});

test("a view serves as init, and the copy is independent", () => {
  const source = shape({ id: 1, origin: point(1, 2, "a"), grid: [[], [3, 4]] });
  const copy = shape(source);
  expect(plain(copy)).toEqual(plain(source));
  copy.origin.x = 5;
  expect(source.origin.x).toBe(1);
});

test("a whole store that fails halfway changes nothing", () => {
  const view = shape({ origin: point(1, 2), corners: [point(3), point(4)] });
  const before = plain(view);
  for (const origin of [point(9, 9, "too long"), null, undefined, 1]) {
    expect(() => Object.assign(view, { origin })).toThrow(/Point/);
  }
  for (const corners of [[point(9), point(9, 9, "too long")], [{}, {}, {}], 1]) {
    expect(() => Object.assign(view, { corners })).toThrow(/Point|Shape\.corners/);
  }
  expect(plain(view)).toEqual(before);
});

test("an array is filled from any iterable that fits, and an endless one is refused", () => {
  for (const row of [[1, 2], new Uint8Array([1, 2]), new Set([1, 2]), [1, 2].values()]) {
    expect([...shape({ grid: [row] }).grid.get(0)]).toEqual([1, 2]);
  }
  const endless = { [Symbol.iterator]: () => ({ next: () => ({ done: false, value: 1 }) }) };
  for (const row of [[1, 2, 3], new Uint8Array(3), endless]) expect(() => shape({ grid: [row] })).toThrow(RangeError);
  for (const row of ["12", 1, null, { length: 1 }]) expect(() => shape({ grid: [row] })).toThrow(TypeError);
});

test("an index out of bounds is refused in both builds", () => {
  const view = shape();
  for (const elements of [view.corners, view.grid.get(0), paths.view(paths.alloc({}, 2)).points]) {
    expect(elements.length).toBe(2);
    for (const index of [2, 2 ** 32, ...BAD_SIZES]) {
      expect(() => elements.get(index)).toThrow(RangeError);
      expect(() => elements.set(index, elements.get(0))).toThrow(RangeError);
    }
    for (const index of ["0", 0n, undefined]) expect(() => elements.get(index)).toThrow(TypeError);
  }
});

test("a tail is as long as alloc is told, and zeroed in a reused block", () => {
  const dirty = heap.alloc(Path.sizeWith(30));
  memory.bytes(dirty, Path.sizeWith(30)).fill(0xff);
  heap.free(dirty);
  const block = paths.alloc({ points: [point(1)] }, 30);
  expect(block).toBe(dirty);
  expect(heap.sizeOf(block)).toBe(8 + 30 * 12);
  expect(paths.view(block).points.length).toBe(30);
  expect(isFilled(memory, block + 8 + 12, 29 * 12, 0)).toBe(true);
  expect([...paths.view(paths.alloc()).points]).toEqual([]);
});

test("storing a whole tail keeps its length", () => {
  const path = paths.view(paths.alloc({ points: [point(1), point(2)] }, 2));
  path.points = [point(3)];
  expect(plain(path.points)).toEqual([point(3), point()]);
  expect(() => Object.assign(path, { points: [{}, {}, {}] })).toThrow(RangeError);
});

test("a bad tail length is refused, with nothing allocated", () => {
  const { live } = heap.stats();
  for (const length of [2 ** 31, ...BAD_SIZES]) expect(() => paths.tryAlloc({}, length)).toThrow(RangeError);
  for (const length of NOT_NUMBERS) expect(() => paths.alloc({}, length)).toThrow(TypeError);
  expect(() => paths.alloc({ points: [{}] })).toThrow(/tailLength/);
  expect(() => heap.of(Point).alloc({}, 1)).toThrow(/no tail/);
  expect(heap.stats().live).toBe(live);
});

test("a pool refuses a struct with a tail", () => {
  expect(() => createPool(memory, Path)).toThrow(/heap\.of/);
});
