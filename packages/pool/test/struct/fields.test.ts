import {
  array,
  bool,
  createHeap,
  createPool,
  f32,
  f64,
  i8,
  i16,
  i32,
  i64,
  NULL,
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
import { describe, expect, test } from "vitest";
import { GiB, isFilled, memoryFrom, smallMemory, thrown } from "../support.js";

// A field, its DataView reader, its zero, values that it holds, and values that it does not.
const WORDS = [
  [u8, "getUint8", 0, [1, 255], [-1, 256, 1.5, Number.NaN]],
  [i8, "getInt8", 0, [-128, 127], [-129, 128]],
  [u16, "getUint16", 0, [1, 65535], [-1, 65536]],
  [i16, "getInt16", 0, [-32768, 32767], [-32769, 32768]],
  [u32, "getUint32", 0, [2 ** 31, 2 ** 32 - 1], [-1, 2 ** 32]],
  [i32, "getInt32", 0, [-(2 ** 31), 2 ** 31 - 1], [2 ** 31, Number.POSITIVE_INFINITY]],
  [f32, "getFloat32", 0, [1.5, -0, Number.NaN, Number.NEGATIVE_INFINITY], [1e39]],
  [f64, "getFloat64", 0, [Math.PI, -0, Number.NaN, Number.MIN_VALUE], []],
  [u64, "getBigUint64", 0n, [1n, 2n ** 64n - 1n], [-1n, 2n ** 64n]],
  [i64, "getBigInt64", 0n, [-(2n ** 63n), 2n ** 63n - 1n], [2n ** 63n]],
  [bool, undefined, false, [true, false], []],
  [ptr(), "getUint32", NULL, [8, 2 ** 32 - 4], [-(2 ** 31) - 8, 2 ** 32, 0.5]],
  [ref(), "getUint32", NULL, [8, 2 ** 32 - 4], [-8, 2 ** 32]],
  [tagged(), undefined, NULL, [1, -1, 2 ** 31 - 1, 1 - 2 ** 31, 8, 2 ** 32 - 4], [-2, 2 ** 31 + 1, 1.5]],
  [weakRef("Box"), "getFloat64", NULL, [1, 2 ** 53 - 1], [-1, 0.5]],
  [utf8(5), undefined, "", ["exact", "a", "é東", "😀", "\ufeffa", "\r\n", ""], []],
].map(([field, reader, zero, values, misfits]) => ({ kind: field.kind, field, reader, zero, values, misfits }));

const memories = [smallMemory(), memoryFrom(3 * GiB)];

describe.each(WORDS)("$kind", ({ field, reader, zero, values, misfits }) => {
  const Box = struct("Box", { before: u8, value: field, after: u8 });
  const Row = struct("Row", { fixed: array(field, 2), rest: tail(field) });

  test("holds its extremes, low and high in the memory, and leaves its neighbours alone", () => {
    for (const memory of memories) {
      using pool = createPool(memory, Box);
      const stored = pool.view(pool.alloc({ before: 1, after: 2 }));
      for (const value of values) {
        stored.value = value;
        const block = pool.alloc({ value });
        expect([stored.before, stored.value, stored.after, pool.view(block).value]).toEqual([1, value, 2, value]);
        const data = new DataView(memory.copy(block, Box.size).buffer);
        if (reader) expect(data[reader](Box.offsetOf("value"), true)).toBe(value);
      }
    }
  });

  test("holds them in an array and in a tail", () => {
    for (const memory of memories) {
      using heap = createHeap(memory);
      const rows = heap.of(Row);
      const row = rows.view(rows.alloc({ rest: values }, values.length + 1));
      row.fixed.set(1, values[0]);
      expect([...row.fixed]).toEqual([zero, values[0]]);
      expect([...row.rest]).toEqual([...values, zero]);
    }
  });

  test("is zero in a reused block, padding included, when init leaves it out", () => {
    const [memory] = memories;
    using pool = createPool(memory, Box);
    for (const init of [undefined, {}, { value: undefined }]) {
      const dirty = pool.allocUnsafe();
      memory.bytes(dirty, pool.blockSize).fill(0xff);
      pool.free(dirty);
      expect(pool.view(pool.alloc(init)).value).toBe(zero);
      expect(isFilled(memory, dirty, pool.blockSize, 0)).toBe(true);
    }
  });

  test("refuses a value that does not fit, and keeps the old one", () => {
    using heap = createHeap(memories[0]);
    const [boxes, rows] = [heap.of(Box), heap.of(Row)];
    const box = boxes.view(boxes.alloc({ value: values[0] }));
    const row = rows.view(rows.alloc());
    const wrongTypes = [null, {}, typeof zero === "number" ? "1" : 1];
    for (const value of [...misfits, ...wrongTypes]) {
      const type = misfits.includes(value) ? RangeError : TypeError;
      const error = thrown(() => Object.assign(box, { value }));
      expect(error).toBeInstanceOf(type);
      expect(error.message).toContain("Box.value");
      expect(() => boxes.alloc({ value })).toThrow(type);
      expect(() => row.fixed.set(0, value)).toThrow(type);
    }
    expect(box.value).toBe(values[0]);
  });
});

test("text that is too long, or holds a NUL or a lone surrogate, is refused and never cut", () => {
  const pool = createPool(smallMemory(), struct("Tag", { label: utf8(4) }));
  const tag = pool.view(pool.alloc({ label: "keep" }));
  for (const label of ["fives", "abcé", "a😀", "a\0b", "\0", "\ud800"]) {
    expect(() => Object.assign(tag, { label })).toThrow(RangeError);
    expect(() => pool.alloc({ label })).toThrow(/Tag\.label/);
  }
  for (const label of [1, null, ["a"]]) expect(() => Object.assign(tag, { label })).toThrow(TypeError);
  expect(tag.label).toBe("keep");
});

test("shorter text is padded with NULs", () => {
  const memory = smallMemory();
  const pool = createPool(memory, struct("Tag", { label: utf8(4) }));
  const block = pool.alloc({ label: "long" });
  pool.view(block).label = "a";
  expect([...memory.bytes(block, 4)]).toEqual([97, 0, 0, 0]);
});

test("any byte but zero reads as true", () => {
  const memory = smallMemory();
  memory.bytes(8, 1)[0] = 2;
  expect(memory.of(struct("Flag", { on: bool })).view(8).on).toBe(true);
});

test.each([3, 124, 129, 1000])("init zeroes a struct of about %i bytes, and nothing past it", (length) => {
  for (const head of [u8, u32, f64]) {
    const [memory] = memories;
    const Wide = struct("Wide", { head, body: array(u8, length) });
    memory.bytes(8, 2000).fill(0xff);
    memory.of(Wide).init(16, {});
    expect(memory.bytes(8, 2000).filter((byte) => byte === 0)).toHaveLength(Wide.size);
    expect(isFilled(memory, 16, Wide.size, 0)).toBe(true);
  }
});
