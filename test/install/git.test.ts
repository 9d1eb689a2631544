import { beforeAll, expect, test } from "vitest";
import { emptyProject, scratchClone } from "../support/outside.js";
import { expectCacheRuns, expectShipped, installCache, installedIn } from "../support/recipes.js";
import { packageAt, root } from "../support/workspace.js";

const app = emptyProject();

// For each package, pnpm clones the repository and installs the whole workspace.
beforeAll(async () => {
  const add = `npx -y ${packageAt(root).manifest.packageManager} add`;
  await installCache(app, await scratchClone(), "git+file://", add);
}, 900_000);

test.each(["release", "debug"])("the cache example runs on the %s build from a git URL", async (build) => {
  await expectCacheRuns(app, build);
});

test("a package from a git URL has its README, licence and types, and no sources", () => {
  expect(packageAt(app).manifest.dependencies["@offheap/pool"]).toMatch(/^git\+file:/);
  for (const name of installedIn(app)) expectShipped(app, name);
});
