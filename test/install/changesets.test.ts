import { appendFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { COMMIT, scratchClone } from "../support/outside.js";
import { shell } from "../support/shell.js";
import { packageAt, packages, read, root } from "../support/workspace.js";

const POOL = "@offheap/pool";
const VERSION = "node node_modules/@changesets/cli/bin.js version";

const clone = await scratchClone();
const folders = packages.map(({ folder }) => join(clone, "packages", basename(folder)));

// The changesets that are waiting are released first, so that each test has only its own.
beforeAll(async () => {
  symlinkSync(join(root, "node_modules"), join(clone, "node_modules"), "junction");
  await shell(clone, VERSION);
  // CONTRIBUTING.md has a release close the peer ranges that a major change leaves open.
  for (const file of folders.map((folder) => join(folder, "package.json"))) {
    writeFileSync(
      file,
      read(file).replace(/">=(\d+)\.0\.0"/g, (_, major) => `">=${major}.0.0 <${Number(major) + 1}"`),
    );
  }
  await shell(clone, `git add --all; ${COMMIT} --allow-empty`);
});

/** Changes a package and releases it. Gives the packages with a new version, and the files that the release wrote. */
async function release(name: string, bump: string) {
  await shell(clone, "git reset --quiet --hard; git clean --quiet --force");
  const before = folders.map(packageAt);
  appendFileSync(join(before.find((pkg) => pkg.name === name).folder, "src/index.ts"), "// A change.\n");
  await shell(clone, "git add --all");
  writeFileSync(join(clone, ".changeset/change.md"), `---\n"${name}": ${bump}\n---\n\nA change.\n`);

  const written = await shell(clone, `${VERSION} >&2; git ls-files --modified --others --exclude-standard`);
  const bumped = before.filter(({ folder, manifest }) => packageAt(folder).manifest.version !== manifest.version);
  return { bumped: bumped.map((pkg) => pkg.name), written: written.trim().split("\n").sort() };
}

test.each([
  ["patch", "gc"],
  ["minor", "gc"],
  ["major", "gc"],
  ["minor", "fields"],
  ["minor", "cache"],
  ["minor", "snapshot"],
  ["patch", "pool"],
  ["minor", "pool"],
])("a %s change to %s releases that package alone", async (bump, name) => {
  expect(await release(`@offheap/${name}`, bump)).toEqual({
    bumped: [`@offheap/${name}`],
    written: [`packages/${name}/CHANGELOG.md`, `packages/${name}/package.json`],
  });
});

test("a breaking change to pool also releases each package that has it as a peer", async () => {
  const affected = packages.filter(({ name, manifest }) => name === POOL || manifest.peerDependencies?.[POOL]);
  expect((await release(POOL, "major")).bumped).toEqual(affected.map(({ name }) => name));
});
