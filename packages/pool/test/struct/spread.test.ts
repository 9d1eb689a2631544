import { array, createPool, f32, struct, u32 } from "@offheap/pool";
import { expect, test } from "vitest";
import { smallMemory } from "../support.js";

const Point = struct("Point", { x: f32, y: f32 });
const Line = struct("Line", { from: Point, to: Point });
const Shape = struct("Shape", { id: u32, line: Line, corners: array(Point, 1) });
const values = { id: 7, line: { from: { x: 1, y: 2 }, to: { x: 3, y: 4 } }, corners: [{ x: 5, y: 6 }] };
const plain = (view) => JSON.parse(JSON.stringify(view));

function setUp() {
  const shapes = createPool(smallMemory(), Shape);
  return { shapes, shape: shapes.view(shapes.alloc(values)) };
}

test("assigning a spread view is refused, and the fields that it left out are kept", () => {
  const { shape } = setUp();
  const moved = { ...shape.line.from, x: 9 };
  for (const assign of [
    () => Object.assign(shape.line, { from: moved }),
    () => Object.assign(shape, { line: { to: moved } }),
    () => Object.assign(shape, { corners: [moved] }),
    () => shape.corners.set(0, moved),
  ]) {
    expect(assign).toThrow(/spread from a view/);
    expect(plain(shape)).toEqual(values);
  }
});

test("it refuses to allocate from a spread view", () => {
  const { shapes, shape } = setUp();
  expect(() => shapes.alloc({ ...shape, id: 8 })).toThrow(/spread from a view/);
  expect(() => shapes.alloc({ line: { ...shape.line } })).toThrow(/spread from a view/);
  expect(shapes.stats().live).toBe(1);
});

test("a view itself gives all its fields", () => {
  const { shapes, shape } = setUp();
  expect(plain(shapes.view(shapes.alloc(shape)))).toEqual(values);
  shape.line.to = shape.line.from;
  expect(plain(shape.line.to)).toEqual(values.line.from);
});
