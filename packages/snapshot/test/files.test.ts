import { spawn } from "node:child_process";
import { once } from "node:events";
import fs, { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createCache } from "@offheap/cache";
import { bytes, nullable, string, vector } from "@offheap/fields";
import { createMap, createSortedMap } from "@offheap/map";
import { createHeap, createMemory, createPool, struct, utf8 } from "@offheap/pool";
import { restore, save } from "@offheap/snapshot";
import { expect, onTestFinished, test, vi } from "vitest";
import { codeOf, debug } from "../../../test/support/index.js";
import { snapshotPath } from "../../../test/support/snapshot.js";

function startSaver(path, first, count) {
  const script = fileURLToPath(new URL("saver.mjs", import.meta.url));
  const child = spawn(process.execPath, [script, path, first, count], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, hasSaved: once(child.stdout, "data"), closed: once(child, "close") };
}

function expectWhole(path) {
  using memory = createMemory({ maxBytes: 1 << 23 });
  const { block, mark } = restore(path, { heap: createHeap(memory) });
  expect(Buffer.alloc(3 << 20, mark).equals(memory.bytes(block, 3 << 20))).toBe(true);
  return mark;
}

test.skipIf(debug)("a process that is killed at any moment leaves a whole snapshot", async () => {
  const path = snapshotPath();
  for (let turn = 0; turn < 12; turn++) {
    const { child, hasSaved, closed } = startSaver(path, 1, Infinity);
    await hasSaved;
    await setTimeout(3 * turn);
    child.kill("SIGKILL");
    await closed;
    expectWhole(path);
  }
  expect(readdirSync(dirname(path)).length, "Some were killed in the middle of a file").toBeGreaterThan(1);
});

test.skipIf(debug)("two processes may save to one path at once", async () => {
  const path = snapshotPath();
  const savers = [startSaver(path, 1, 40), startSaver(path, 101, 40)];
  await savers[0].hasSaved;
  while (savers.some(({ child }) => child.exitCode === null)) await setTimeout(0, expectWhole(path));
  expect([savers.map(({ child }) => child.exitCode), readdirSync(dirname(path))]).toEqual([[0, 0], [basename(path)]]);
});

test.each(["writeFileSync", "fsyncSync", "renameSync"])(
  "a full disk at %s leaves the old file, and no other",
  (name) => {
    const path = snapshotPath();
    const heap = createHeap(createMemory());
    save(path, { heap }, { data: "old" });
    heap.alloc(3 << 20);
    const real = fs[name];
    let calls = name === "writeFileSync" ? 2 : 0;
    const spy = vi.spyOn(fs, name).mockImplementation((...args) => {
      if (calls-- > 0) return real(...args);
      throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
    });
    syncBuiltinESMExports();
    const code = codeOf(() => save(path, { heap }, { data: "new" }));
    spy.mockRestore();
    syncBuiltinESMExports();
    expect([code, readdirSync(dirname(path))]).toEqual(["ENOSPC", [basename(path)]]);
    expect(restore(path, { heap: createHeap(createMemory()) })).toBe("old");
  },
);

test("the file is private, a link is followed, and what a killed save left long ago is removed", () => {
  const path = snapshotPath();
  const [old, recent] = [1, 2].map(() => `${path}.${crypto.randomUUID()}.unfinished`);
  for (const file of [path, old, recent, `${path}.backup`]) writeFileSync(file, "", { mode: 0o644 });
  for (const file of [old, `${path}.backup`]) utimesSync(file, 0, 0);
  symlinkSync(path, `${path}.link`);
  save(`${path}.link`, {}, { data: 1 });
  expect([statSync(path).mode & 0o777, lstatSync(`${path}.link`).isSymbolicLink(), restore(path, {})]).toEqual([
    0o600,
    true,
    1,
  ]);
  expect(readdirSync(dirname(path)).sort()).toEqual(
    [path, recent, `${path}.backup`, `${path}.link`].map((file) => basename(file)).sort(),
  );
  expect(codeOf(() => restore(old, {}))).toBe("ENOENT");
});

test("what was freed, overwritten or deleted is nowhere in the file", () => {
  const path = snapshotPath();
  const memory = createMemory();
  // Any two bytes of it show, so a secret's end in a word of padding does too. A map's random secret could hold those.
  const random = vi.spyOn(crypto, "getRandomValues").mockImplementation((words) => words.fill(1));
  const Row = struct("Row", {
    code: utf8(21),
    text: string(),
    list: vector(string()),
    data: bytes(),
    maybe: nullable(utf8(21)),
  });
  const parts = {
    rows: createPool(memory, Row),
    raw: createPool(memory, 21),
    heap: createHeap(memory),
    map: createMap(memory),
    sorted: createSortedMap(memory, { keyType: "string" }),
    cache: createCache({ maxBytes: 1 << 22 }),
  };
  const { rows, raw, heap, map, sorted, cache } = parts;
  const secret = (length) => "~".repeat(length);
  const spoil = (block, length) => memory.bytes(block, length).fill(0x7e) && block;
  for (const length of [7, 21, 24, 100, 3000, 60_001]) {
    const short = secret(Math.min(length, 21));
    const values = {
      code: short,
      text: secret(length),
      list: ["kept", secret(length)],
      data: Buffer.from(`k${secret(length)}`),
      maybe: short,
    };
    const [freed, kept] = [rows.alloc(values), rows.view(rows.alloc(values))];
    rows.free(freed);
    Object.assign(kept, { code: "k", text: "k".repeat(length - 5), maybe: null });
    kept.list.pop();
    kept.data.resize(1);

    raw.free(spoil(raw.alloc(), raw.blockSize));
    raw.alloc();
    const blocks = [0, 1, 2].map(() => spoil(heap.alloc(length), length));
    for (const block of blocks.slice(0, 2)) heap.free(block);
    heap.alloc(length - 3);
    memory.bytes(heap.realloc(blocks[2], length - 3), length - 3).fill(1);

    for (const store of [map, sorted])
      store.set(secret(length), 1).delete(secret(length)) && store.set("k".repeat(length - 3), 1);
    cache.set(secret(length), "deleted").delete(secret(length));
    cache.set(length, secret(length)).set(length, "k".repeat(length - 3));
  }
  random.mockRestore();
  save(path, parts);
  const file = readFileSync(path);
  expect([file.includes("kkkk"), file.subarray(0, -12).indexOf("~~")]).toEqual([true, -1]);
});
