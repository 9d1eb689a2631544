import { beforeAll, expect, test } from "vitest";
import { emptyProject, scratchClone } from "../support/outside.js";
import { expectCacheRuns, expectShipped, installByRecipe, installCache, installedIn } from "../support/recipes.js";
import { node, packageAt, root } from "../support/workspace.js";

const app = emptyProject();
const clone = await scratchClone();

// For each package, pnpm clones the repository and installs the whole workspace.
beforeAll(async () => {
  const add = `npx -y ${packageAt(root).manifest.packageManager} add`;
  await installCache(app, clone, "git+file://", add);
}, 900_000);

test.each(["release", "debug"])("the cache example runs on the %s build from a git URL", async (build) => {
  await expectCacheRuns(app, build);
});

test("a package from a git URL has its README, licence and types, and no sources", () => {
  expect(packageAt(app).manifest.dependencies["@offheap/pool"]).toMatch(/^git\+file:/);
  for (const name of installedIn(app)) expectShipped(app, name);
});

test.each(["fields", "snapshot"])(
  "%s installs from a git URL with only its peer",
  { timeout: 900_000 },
  async (name) => {
    const alone = emptyProject();
    await installByRecipe(alone, clone, "git+file://", ["pool", name]);
    expect(installedIn(alone).sort()).toEqual([`@offheap/${name}`, "@offheap/pool"].sort());
    expectShipped(alone, `@offheap/${name}`);
    const exported = await node(alone, [], "--print", `Object.keys(require("@offheap/${name}")).join()`);
    expect(exported).toMatch(name === "fields" ? /vector/ : /restore/);
  },
);
