import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, root } from "./support/workspace.js";

const suite = (status: string, ...tests: string[]) => ({ status, assertionResults: tests.map((s) => ({ status: s })) });
const report = (...testResults: object[]) => ({ testResults });
const good = { "a.status": "0\n", "a.json": report(suite("passed", "passed", "passed", "skipped")) };

test.each([
  ["adds up the runs", { "b.status": "0", "b.json": report(suite("passed", "passed")) }, "3 passed, 0 failed\n"],
  ["fails for a step with no report", { "b.status": "127" }, "Failed: b\n2 passed, 1 failed\n"],
  [
    "fails for an error outside the tests",
    { "b.status": "1", "b.json": report(suite("passed", "passed")) },
    "Failed: b\n3 passed, 1 failed\n",
  ],
  [
    "counts each failed test, and each file that does not load",
    { "b.status": "1", "b.json": report(suite("failed", "failed", "failed", "passed"), suite("failed")) },
    "Failed: b\n3 passed, 3 failed\n",
  ],
])("CI's last line %s", (_, files, stdout) => {
  const folder = project({ ...good, ...files }, []);
  const result = spawnSync(process.execPath, [join(root, ".ci/count.mjs"), folder], { encoding: "utf8" });
  expect(result).toMatchObject({ stdout, status: stdout.includes("Failed") ? 1 : 0 });
});
