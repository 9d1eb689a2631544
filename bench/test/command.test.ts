import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, root } from "../../test/support/workspace.js";

const MAIN = join(root, "bench/dist/main.js");

function bench(...args: string[]) {
  return spawnSync(process.execPath, [MAIN, ...args], { encoding: "utf8" });
}

function quickResults(...args: string[]) {
  const { status, stdout, stderr } = bench(...args, "--quick", "--json");
  expect([status, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout.trim().split("\n").at(-1)).results;
}

/** A built checkout whose only package is a pool with this source. */
function checkoutWith(source: string): string {
  return project({
    "packages/pool/package.json": JSON.stringify({ name: "@offheap/pool", type: "module", exports: "./dist/index.js" }),
    "packages/pool/dist/index.js": source,
  });
}

test("a name runs the benchmarks that hold it, and their loops are paired slice by slice", () => {
  const results = quickResults("fields", "--runs", "2");
  expect(results.map(({ name }) => name)).toEqual(["fields-20k", "fields-1m"]);
  const [{ figures, targets }] = results;
  expect(Object.keys(figures.objects)).toEqual(["ns/record", "peak MiB"]);
  expect(targets[0]).toMatchObject({ ours: "offheap", peer: "objects", atLeast: 0.8, sets: 2, pairs: 16 });
});

test("a whole run makes one pair with a loop, and the C program agrees with the rest", () => {
  const [{ targets, skipped }] = quickResults("churn-1k-oldest");
  expect(Object.fromEntries(targets.map(({ peer, pairs }) => [peer, pairs]))).toEqual({
    objects: 8,
    deepool: 8,
    "@thi.ng/malloc": 1,
    ...("C malloc" in skipped ? {} : { "C malloc": 8 }),
  });
});

test("JS collections are counted, and compared with those of objects", () => {
  const [{ figures, targets }] = quickResults("reply-numbers", "--only", "offheap", "--only", "objects");
  expect(Object.keys(figures)).toEqual(["offheap", "objects"]);
  expect(figures.objects.collections.median).toBeGreaterThanOrEqual(0);
  expect(targets[1]).toMatchObject({ metric: "collections", baseline: "objects", atMost: 0.05 });
});

test("--against races offheap with the other build, and leaves out the peers", () => {
  const [{ figures, targets }] = quickResults("trees-pool", "--against", root);
  expect(targets).toMatchObject([{ metric: "ms", ours: "offheap", atMost: 1.15 }]);
  const { baseline, value } = targets[0];
  expect(Object.keys(figures)).toEqual(["offheap", baseline]);
  expect(value).toBe(figures.offheap.ms.median / figures[baseline].ms.median);
});

test("--against skips a contender that needs an export, a package or a method that the other build lacks", () => {
  const pool = JSON.stringify(new URL("../../packages/pool/dist/release/index.js", import.meta.url));
  const reason = (name: string, source: string): string[] => {
    const [{ skipped, targets }] = quickResults(name, "--against", checkoutWith(source));
    expect(targets).toEqual([]);
    return Object.values(skipped);
  };
  expect(reason("trees-pool", "export {};")).toEqual([expect.stringMatching(/^this build has no create\w+$/)]);
  expect(reason("trees-counted", `export * from ${pool};`)).toEqual(["this build has no @offheap/refcount"]);
  expect(
    reason("trees-pool", `export * from ${pool}; export const createPool = () => ({ [Symbol.dispose]() {} });`),
  ).toEqual(["this build has no others.alloc"]);
});

test.skipIf(process.platform === "win32")("an interrupted --against removes its copy of the benchmarks", async () => {
  const folder = project({}, []);
  const copies = () => readdirSync(folder).filter((name) => name.startsWith("offheap-bench-"));
  const args = [MAIN, "fields-20k", "--quick", "--runs", "1000", "--against", root];
  const child = spawn(process.execPath, args, { env: { ...process.env, TMPDIR: folder } });
  await once(child.stdout, "data");
  const before = copies();
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);
  expect([before.length, copies()]).toEqual([1, []]);
});

test.each([
  [["fields", "--only", "nobody"], "--only: no contender in this race has nobody in its name"],
  [["nothing-like-this"], "No benchmark's name holds nothing-like-this. Try --list."],
  [["--runs", "0"], '--runs must be a whole number above 0, got "0"'],
  [["--cap", "soon"], '--cap must be a whole number above 0, got "soon"'],
  [["--against", "no-such-commit"], `--against: "no-such-commit" is neither a commit nor a checkout's folder`],
  [["--against", "HEAD", "--docs"], "--docs needs a whole run, with no NAME, --only, --against or --quick"],
])("%j is a one-line error", (args, message) => {
  const { status, stderr } = bench(...args);
  expect([status, stderr]).toEqual([1, `${message}\n`]);
});
