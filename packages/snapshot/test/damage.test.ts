import { closeSync, ftruncateSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { crc32 } from "node:zlib";
import { verify } from "@offheap/diagnostics";
import { restore, save } from "@offheap/snapshot";
import { expect, test } from "vitest";
import { debug, expectSound, thrown } from "../../../test/support/index.js";
import { snapshotPath } from "../../../test/support/snapshot.js";
import { contentsOf, createParts, fill } from "./sample.mjs";

function setUp(addMore = (_) => {}) {
  const path = snapshotPath();
  const saved = createParts({ maxBytes: 1 << 24 });
  const data = fill(saved, { withLarge: false });
  addMore(saved);
  save(path, saved, { data });
  const whole = readFileSync(path);
  const destroyed = [];
  const parts = createParts({ maxBytes: 1 << 24, destroy: (...what) => destroyed.push(what) });
  const { memory } = parts.heap;
  const usedBytes = memory.usedBytes();

  function expectEmpty() {
    const state = `${memory.stats().live} ${parts.cache.size} ${destroyed.length} ${memory.usedBytes()}`;
    if (state !== `0 0 0 ${usedBytes}`) expect.unreachable(state);
  }
  return {
    path,
    whole,
    parts,
    expectEmpty,
    expectRefused() {
      const error = thrown(() => restore(path, parts));
      if (!/^ERR_(CORRUPT|SNAPSHOT)$/.test(error.code) || !error.message.includes(path)) throw error;
      expectEmpty();
      return error;
    },
    expectUsable() {
      expectSound(memory);
      writeFileSync(path, whole);
      expect(contentsOf(parts, restore(path, parts))).toEqual(contentsOf(saved, data));
    },
  };
}

/** Makes the checksums right again. */
function resealed(bytes) {
  let crc = 0;
  for (
    let start = 0, end = 12;
    end + 4 <= bytes.length;
    end = start + 4 + 4 * bytes.readUInt32LE(Math.min(start, bytes.length - 4))
  ) {
    crc = crc32(bytes.subarray(start, end), crc);
    bytes.writeUInt32LE(crc, end);
    start = end + 4;
  }
  return bytes;
}

test("a file that is cut at any length, or has any byte changed or added, is refused", () => {
  const { path, whole, expectRefused, expectUsable } = setUp();
  const file = openSync(path, "r+");
  for (let at = 0; at < whole.length; at++) {
    writeSync(file, Uint8Array.of(whole[at] ^ (1 << (at % 8))), 0, 1, at);
    expectRefused();
    writeSync(file, whole, at, 1, at);
  }
  writeSync(file, "\n", whole.length);
  expect(expectRefused().message).toContain("goes on after its end");
  for (let length = whole.length - 1; length >= 0; length--) {
    ftruncateSync(file, length);
    expect(expectRefused().code).toBe("ERR_CORRUPT");
  }
  closeSync(file);
  expectUsable();
});

test("damage that is met when any part is half restored is undone", () => {
  const { path, whole, expectRefused, expectUsable } = setUp(({ cities, heap, map, string, cache }) => {
    for (let index = 0; index < 40_000; index++) {
      map.set(`key ${index}`, cities.alloc({ name: `The city of number ${index}` }));
      string.set(`a key that is long enough to fill frames ${index}`, index);
    }
    heap.alloc(2 << 20);
    for (let index = 0; index < 5; index++) cache.set(index, new Uint8Array(100_000));
  });
  for (let at = whole.length - 1; at > 0; at -= 1 << 20) {
    writeFileSync(path, Buffer.from(whole).fill(whole[at] ^ 1, at, at + 1));
    expect(expectRefused().code).toBe("ERR_CORRUPT");
  }
  expectUsable();
});

/** A key's padding is not checked, since no change to it can lead to other memory. */
function expectSoundButForKeys(memory) {
  if (debug) expect(verify(memory).filter(({ message }) => !message.includes("whose key or hash"))).toEqual([]);
}

test("a wrong word under a right checksum gives an error, or parts that are sound", () => {
  const { path, whole, parts, expectEmpty, expectUsable } = setUp();
  const afterManifest = 24 + 4 * Math.ceil(whole.readUInt32LE(20) / 4);
  let refused = 0;
  for (let at = afterManifest; at < whole.length - 12; at += 4) {
    for (const word of [0xffffffff, whole.readUInt32LE(at) ^ 1]) {
      const bytes = Buffer.from(whole);
      bytes.writeUInt32LE(word >>> 0, at);
      writeFileSync(path, resealed(bytes));
      // The last report comes once all is restored, and a throw there undoes it.
      const onProgress = (done, total) =>
        done === total && (expectSoundButForKeys(parts.heap.memory) ?? JSON.parse("{"));
      const error = thrown(() => restore(path, parts, { onProgress }));
      if (/^ERR_(CORRUPT|SNAPSHOT|OUT_OF_MEMORY)$/.test(error.code)) refused++;
      else if (!(error instanceof SyntaxError)) throw error;
      expectEmpty();
    }
  }
  expect(refused).toBeGreaterThan(100);
  expectUsable();
});

test.each([
  ["a later format", (bytes) => bytes.fill(2, 8, 9), "its format is version 2"],
  [
    "a later part",
    (bytes) => Buffer.from(bytes.toString("latin1").replace('"version":1', '"version":2'), "latin1"),
    'the part "cities" was saved by a later release',
  ],
  ["another kind of file", () => Buffer.from('{"cities":["Oslo","Lima"]}'), "not a snapshot"],
])("%s is ERR_SNAPSHOT", (name, change, text) => {
  const { path, whole, expectRefused } = setUp();
  writeFileSync(path, name.includes("later") ? resealed(change(whole)) : change(whole));
  expect(expectRefused()).toMatchObject({ code: "ERR_SNAPSHOT", message: expect.stringContaining(text) });
});
