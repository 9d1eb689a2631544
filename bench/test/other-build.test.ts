import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../../test/support/workspace.js";
import { findBuild } from "../dist/harness/other-build.js";

/** A repository of one commit, whose build runs `script`. */
function repository(script: string): string {
  const folder = project({
    "package.json": JSON.stringify({ scripts: { build: "node build.cjs" } }),
    "build.cjs": script,
  });
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  const git = (...args: string[]) =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd: folder, stdio: "pipe" });
  git("init");
  git("add", ".");
  git("commit", "--message", "Start");
  return folder;
}

test("a commit is built once, without the working tree's changes", () => {
  const root = repository('require("node:fs").writeFileSync("output", "committed")');
  writeFileSync(join(root, "build.cjs"), "process.exit(1)");
  const build = findBuild(root, "HEAD");
  const output = join(build.folder, "output");
  expect(readFileSync(output, "utf8")).toBe("committed");

  writeFileSync(output, "kept");
  expect(findBuild(root, build.name)).toEqual(build);
  expect(readFileSync(output, "utf8")).toBe("kept");
});

test("a commit that does not build is a one-line error, and is not cached", () => {
  const root = repository("process.exit(1)");
  for (let attempt = 0; attempt < 2; attempt++) {
    expect(() => findBuild(root, "HEAD")).toThrow(/^--against: commit \w{7} did not build\. See .+\.log$/);
  }
});

test("a checkout that is not built is refused", () => {
  const folder = project({ "packages/pool/package.json": "{}" });
  expect(() => findBuild(folder, folder)).toThrow(`${folder} is not built`);
});
