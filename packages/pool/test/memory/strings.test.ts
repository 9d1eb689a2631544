import fc from "fast-check";
import { expect, test } from "vitest";
import { BAD_SIZES, codeOf, isFilled, MiB, smallMemory } from "../support.js";

const memory = smallMemory();
const AT = 64;

test.each(["", "plain", "\ufeffmarked", "a\0b", "a\r\nb\n", "é東😀", "\u07ff\u0800\uffff", "x".repeat(33)])(
  "%j fits exactly its UTF-8 length, and comes back the same",
  (text) => {
    const bytes = Buffer.byteLength(text);
    memory.bytes(AT, 64).fill(0xaa);
    expect(memory.writeString(AT, text, bytes)).toBe(bytes);
    expect(memory.readString(AT, bytes)).toBe(text);
    expect(isFilled(memory, AT + bytes, 8, 0xaa)).toBe(true);
  },
);

test("any text comes back exactly, or is refused with nothing written", () => {
  const unit = fc.oneof(
    { weight: 30, arbitrary: fc.string({ unit: "binary-ascii", maxLength: 4 }) },
    { weight: 10, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
    { weight: 1, arbitrary: fc.constantFrom("\ud800", "\udbff", "\udc00", "\udfff") },
  );
  const property = fc.property(fc.array(unit, { maxLength: 20 }), fc.integer({ min: -2, max: 2 }), (units, spare) => {
    const text = units.join("");
    const bytes = Buffer.byteLength(text);
    const room = Math.max(bytes + spare, 0);
    memory.bytes(AT, 256).fill(0xaa);
    if (text.isWellFormed() && bytes <= room) {
      expect(memory.readString(AT, memory.writeString(AT, text, room))).toBe(text);
    } else {
      expect(() => memory.writeString(AT, text, room)).toThrow(RangeError);
      expect(isFilled(memory, AT, 256, 0xaa)).toBe(true);
    }
  });
  fc.assert(property);
});

test.each(["\ud83d", "\ude00", "a\ud83db", "\ude00\ud83d", "😀\ud83d"])("the lone surrogate in %j is named", (text) => {
  expect(() => memory.writeString(AT, text, 64)).toThrow(/lone surrogate/);
});

test("writeString refuses a bad argument", () => {
  for (const text of [1, null, undefined, ["a"]]) expect(() => memory.writeString(AT, text, 8)).toThrow(TypeError);
  for (const maxBytes of BAD_SIZES) expect(() => memory.writeString(AT, "a", maxBytes)).toThrow(RangeError);
  expect(() => memory.writeString(MiB - 2, "abc", 3)).toThrow(RangeError);
});

test("bytes that are not UTF-8 read as U+FFFD", () => {
  memory.bytes(AT, 4).set([0x61, 0xff, 0x62, 0xe6]);
  expect(memory.readString(AT, 4)).toBe("a\ufffdb\ufffd");
});

test("readCString stops at the first NUL", () => {
  memory.writeString(AT, "\ufeffé\0rest\0", 16);
  expect(memory.readCString(AT)).toBe("\ufeffé");
  expect(memory.readCString(AT + 5)).toBe("");
});

test("readCString refuses NULL, and a string that the Memory's end cuts off", () => {
  expect(codeOf(() => memory.readCString(0))).toBe("ERR_INVALID_HANDLE");
  memory.writeString(MiB - 3, "ab\0", 3);
  expect(memory.readCString(MiB - 3)).toBe("ab");
  memory.writeString(MiB - 3, "abc", 3);
  expect(() => memory.readCString(MiB - 3)).toThrow(/No NUL/);
  expect(() => memory.readCString(MiB)).toThrow(RangeError);
});
