import { existsSync } from "node:fs";
import { SAVABLE } from "@offheap/pool";
import { restore, save } from "@offheap/snapshot";
import { expect, test } from "vitest";
import { snapshotPath } from "../../../test/support/snapshot.js";

function part(members) {
  const savable = { kind: "own", version: 1, shape: () => ({}), isEmpty: () => true, release() {}, ...members };
  return { own: { [SAVABLE]: () => savable } };
}

test.each([
  [(writer) => writer.word(Date.now()), "32 bits"],
  [(writer) => writer.word(1.5), "32 bits"],
  [(writer) => writer.word(undefined), "32 bits"],
  [(writer) => writer.words(Int32Array.of(1, 2), 0, 4), "an array of 2"],
  [(writer) => writer.words(Int32Array.of(1, 2), 0, 1.5), "whole words"],
  [(writer) => writer.words(Float64Array.of(1), 0, 1), "an Int32Array"],
  [(writer) => writer.text(1), "a string"],
])("%s is refused, and leaves no file", (saveEntries, message) => {
  const path = snapshotPath();
  expect(() => save(path, part({ saveEntries }))).toThrow(message);
  expect(existsSync(path)).toBe(false);
});

test("a version is a whole number", () => {
  expect(() => save(snapshotPath(), part({ version: 1.5 }))).toThrow('version of the part "own"');
});

test("a part that does not read what it wrote is named", () => {
  const path = snapshotPath();
  save(path, part({ saveBlocks: (writer) => writer.words(Int32Array.of(1, 2), 0, 2) }));
  const reading = (count, length = count) =>
    part({ restoreBlocks: (reader) => reader.words(new Int32Array(length), 0, count) });
  for (const count of [0, 1, 3]) expect(() => restore(path, reading(count))).toThrow('the part "own"');
  expect(() => restore(path, reading(2, 1))).toThrow("an array of 1");
  expect(restore(path, reading(2))).toBeUndefined();
});
