import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { restore, save } from "@offheap/snapshot";
import { expect, test } from "vitest";
import { debug, expectSound, sanitizerSwitch } from "../../../test/support/index.js";
import { snapshotPath } from "../../../test/support/snapshot.js";
import { fakeClock } from "../../cache/test/support.js";
import { contentsOf, createParts, FAR_FUTURE, fill } from "./sample.mjs";

const EXPECTED = {
  live: [2, 1, 5, 7, 3, 2, 3, 1, 3, 7],
  city: {
    name: "Tromsø by the sea",
    people: null,
    tags: ["north", "a longer tag"],
    ports: [{ code: "TOS", at: [69.6, 18.9] }],
    flag: Uint8Array.of(1, 2),
    twin: "Oslo",
    next: { name: "Oslo", people: 717_710, tags: [], ports: [], flag: new Uint8Array(0), twin: 0, next: 0 },
    expired: 0,
  },
  slot: [true, "sixsix"],
  blocks: [0, 5, 3, 49_153].map((bytes) => [bytes, true]),
  series: { id: 2n ** 63n, title: "A title of some length", samples: [4, 5, 0] },
  map: ["東京", 0, 1, 2, 3, 4, 5, 6],
  sorted: [[-Infinity, 0, 2.5], [-1n, 2n ** 64n - 1n], ["", "Oslo", "Tromsø 東"], [Uint8Array.of(0, 255)]].map((keys) =>
    keys.map((key, index) => [key, index]),
  ),
  multimap: [
    ["capital", "Oslo"],
    ["port", "Oslo"],
    ["port", "Tromsø by the sea"],
  ],
  cache: ["", "Oslo", "東京", "\ud800", "0.5", "-9223372036854775808", Uint8Array.of(1, 2, 3)],
};

function expectOpens(path) {
  const parts = createParts();
  const data = restore(path, parts);
  expect(contentsOf(parts, data)).toEqual(EXPECTED);
  expectSound(parts.heap.memory);
  return { parts, data };
}

// These files are never made again. A change of the format adds one.
test.each(readdirSync(new URL("files", import.meta.url)))("%s opens whole, and can be used and saved again", (name) => {
  const { parts, data } = expectOpens(new URL(`files/${name}`, import.meta.url));
  const path = snapshotPath();
  save(path, parts, { data });
  expectOpens(path);

  fakeClock()(FAR_FUTURE - Date.now() + 60_000);
  expect([parts.cache.has("Oslo"), parts.cache.has("東京")]).toEqual([false, true]);
  parts.cities.free(parts.cities.view(data.tromso).next);
  expect(parts.cities.upgrade(parts.cities.view(data.tromso).twin)).toBe(0);
});

test("a file that the other build saved opens", () => {
  const path = snapshotPath();
  const script = `import { save } from "@offheap/snapshot";
    import { createParts, fill } from ${JSON.stringify(new URL("sample.mjs", import.meta.url))};
    const parts = createParts();
    save(process.argv[1], parts, { data: fill(parts) });`;
  execFileSync(process.execPath, [
    "-C",
    debug ? "offheap-release" : "offheap-debug",
    "--input-type=module",
    "-e",
    script,
    path,
  ]);
  expectOpens(path);
});

test.runIf(debug)("the sanitizer's guards and quarantine are not saved", () => {
  const path = snapshotPath();
  const parts = createParts();
  using sanitizer = sanitizerSwitch(parts.heap.memory);
  sanitizer.turn(true);
  save(path, parts, { data: fill(parts) });
  expectOpens(path);
});
