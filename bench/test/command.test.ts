import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { checkAgreement } from "../dist/harness/run.js";

function bench(...args) {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  return spawnSync(process.execPath, [main, ...args], { encoding: "utf8" });
}

test("a name runs the benchmarks that hold it, and each target is a ratio of their figures", () => {
  const { status, stdout } = bench("fields", "--quick", "--json");
  expect(status).toBe(0);
  const { results } = JSON.parse(stdout.trim().split("\n").at(-1));
  expect(results.map(({ name }) => name)).toEqual(["fields-20k", "fields-1m"]);
  const [{ figures, targets }] = results;
  expect(targets[0].value).toBe(figures.objects["ns/record"].median / figures.offheap["ns/record"].median);
});

test("an unknown name is a one-line error", () => {
  const { status, stderr } = bench("nothing-like-this");
  expect([status, stderr]).toEqual([1, "No benchmark's name holds nothing-like-this. Try --list.\n"]);
});

test("contenders whose checksums differ fail the run", () => {
  const samples = new Map([
    ["a", [{ checksum: 1 }]],
    ["b", [{ checksum: 2 }]],
  ]);
  expect(() => checkAgreement({ name: "x", contenders: { a: {}, b: {} } }, samples)).toThrow("b gave the checksum 2");
  expect(() => checkAgreement({ name: "x", contenders: { a: {}, b: { ownChecksum: true } } }, samples)).not.toThrow();
});
