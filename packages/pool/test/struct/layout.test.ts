import {
  array,
  bool,
  f32,
  f64,
  i8,
  i16,
  i32,
  i64,
  ptr,
  ref,
  struct,
  tagged,
  tail,
  u8,
  u16,
  u32,
  u64,
  utf8,
  weakRef,
} from "@offheap/pool";
import { expect, test } from "vitest";
import { BAD_SIZES, NOT_NUMBERS, smallMemory } from "../support.js";

function layoutOf(fields) {
  const { size, align, offsetOf } = struct("S", fields);
  return { size, align, offsets: Object.keys(fields).map(offsetOf) };
}

test.each([
  [1, [u8, i8, bool]],
  [2, [u16, i16]],
  [4, [u32, i32, f32, ptr(), ref(), tagged()]],
  [8, [u64, i64, f64, weakRef("S")]],
])("fields of %i bytes are aligned to their size", (size, fields) => {
  for (const field of fields) {
    expect(layoutOf({ a: u8, field, b: u8 })).toEqual({ size: 3 * size, align: size, offsets: [0, size, 2 * size] });
  }
});

test.each([
  ["{}", {}, 0, 1, []],
  ["{ char a[3]; char b[2]; }", { a: utf8(3), b: utf8(2) }, 5, 1, [0, 3]],
  ["{ char a; short b; char c; int d; }", { a: u8, b: i16, c: u8, d: i32 }, 12, 4, [0, 2, 4, 8]],
  ["{ char a; short b[2][3]; double c; }", { a: u8, b: array(array(i16, 3), 2), c: f64 }, 24, 8, [0, 2, 16]],
  [
    "{ char a; struct { double x; char y; } b; char c; }",
    { a: u8, b: struct("B", { x: f64, y: u8 }), c: u8 },
    32,
    8,
    [0, 8, 24],
  ],
  ["{ char a; uint32_t n; char b[]; }", { a: u8, b: tail(u8) }, 8, 4, [0, 8]],
  ["{ uint32_t n; double a[]; }", { a: tail(f64) }, 8, 8, [8]],
  ["{ double a; uint32_t n; char b[]; }", { a: f64, b: tail(u8) }, 16, 8, [0, 12]],
])("the layout is that of C's struct %s", (_, fields, size, align, offsets) => {
  expect(layoutOf(fields)).toEqual({ size, align, offsets });
});

test("refOffsets lists the owning words, nested ones too, and a tail lists its own", () => {
  const Edge = struct("Edge", { weight: u32, to: ref() });
  const Node = struct("Node", {
    up: ptr(),
    value: tagged(),
    edges: array(Edge, 2),
    weak: weakRef("Node"),
    rest: tail(Edge),
  });
  expect(Node.refOffsets).toEqual([4, 12, 20]);
  expect(Node.tail).toEqual({ lengthOffset: 32, offset: 36, elementSize: 8, refOffsets: [4] });
  expect(Edge.tail).toBeUndefined();
});

test("sizeWith adds the tail, and refuses a length that is bad or would pass 4 GiB", () => {
  const { sizeWith } = struct("Text", { id: f64, units: tail(u16) });
  expect([undefined, 0, 2, 3, 2 ** 30].map(sizeWith)).toEqual([16, 16, 16, 18, 2 ** 31 + 12]);
  for (const length of [2 ** 31, ...BAD_SIZES]) expect(() => sizeWith(length)).toThrow(RangeError);
  for (const length of NOT_NUMBERS) expect(() => sizeWith(length)).toThrow(TypeError);
  expect(() => struct("Plain", { id: u8 }).sizeWith(1)).toThrow(/no tail/);
});

test("a struct does not change when the object of its fields does", () => {
  const fields = { a: u8 };
  const Byte = struct("Byte", fields);
  fields.b = f64;
  expect(Byte.fields).toEqual({ a: u8 });
  for (const name of ["b", "toString"]) expect(() => Byte.offsetOf(name)).toThrow(`Byte has no field "${name}"`);
});

test("a tail can only be the last field of the outermost struct", () => {
  const Tailed = struct("Tailed", { rest: tail(u8) });
  for (const declare of [
    () => struct("S", { rest: tail(u8), after: u8 }),
    () => struct("S", { inner: Tailed }),
    () => array(Tailed, 2),
    () => tail(tail(u8)),
  ]) {
    expect(declare).toThrow(/last field/);
  }
});

test("what is not a field, a name or a size is refused", () => {
  for (const field of [undefined, "u8", 4, utf8, { ...u8 }]) {
    expect(() => struct("S", { field })).toThrow(/S\.field must be a field type/);
    expect(() => array(field, 1)).toThrow(TypeError);
  }
  for (const declare of [() => struct({ a: u8 }), () => struct("S"), () => ref(u8), () => weakRef()]) {
    expect(declare).toThrow(TypeError);
  }
  for (const size of [0, ...BAD_SIZES]) {
    expect(() => utf8(size)).toThrow(RangeError);
    expect(() => array(u8, size)).toThrow(RangeError);
  }
  expect(() => tail(struct("Empty", {}))).toThrow(RangeError);
});

test("a field or struct of 4 GiB is refused", () => {
  const half = array(u8, 2 ** 31);
  expect(struct("Half", { half }).size).toBe(2 ** 31);
  expect(() => array(f64, 2 ** 29)).toThrow(RangeError);
  expect(() => struct("Whole", { low: half, high: half })).toThrow(RangeError);
});

test("structs nest 64 deep, and no deeper", () => {
  let type = u8;
  let value = 7;
  for (let depth = 0; depth < 64; depth++) {
    type = struct("Level", { inner: type });
    value = { inner: value };
  }
  const { init, view } = smallMemory().of(type);
  init(8, value);
  expect(JSON.stringify(view(8))).toBe(JSON.stringify(value));
  expect(() => struct("Level", { inner: type })).toThrow(/at most 64 deep/);
  expect(() => array(type, 1)).toThrow(/at most 64 deep/);
});
