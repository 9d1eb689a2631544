import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { shell } from "../support/shell.js";
import { expectedReport, smokeFolder } from "../support/smoke.js";
import { root } from "../support/workspace.js";

// They are large, so they are installed here on demand, and are not dependencies of the workspace.
describe.each([
  { name: "bun", version: "1.5.0", run: "run --no-install" },
  { name: "deno", version: "2.9.6", run: "run --no-config --node-modules-dir=manual --allow-read --allow-write" },
])("in $name $version", ({ name, version, run }) => {
  const home = join(root, ".tmp/runtimes", name);
  const variables = { RUNTIME: join(home, "node_modules/.bin", name), DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

  beforeAll(async () => {
    mkdirSync(home, { recursive: true });
    await shell(home, `npm install --prefix . --prefer-offline --save-exact ${name}@${version}`);
  }, 300_000);

  test.each(["release", "debug"])("the %s build passes the smoke test", async (build) => {
    const output = await shell(smokeFolder, `"$RUNTIME" ${run} --conditions=offheap-${build} main.js`, variables);
    expect(JSON.parse(output)).toEqual(expectedReport(build));
  });

  test("a snapshot is saved and restored", async () => {
    const output = await shell(smokeFolder, `"$RUNTIME" ${run} snapshot.js`, variables);
    expect(JSON.parse(output)).toEqual([[1], 1_800_000, "value"]);
  });
});
