import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { shell } from "./shell.js";
import { root } from "./workspace.js";

// Outside the checkout, where nothing can be found in the workspace's node_modules by accident.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "offheap-")));
afterAll(() => rmSync(scratch, { recursive: true }));

export const COMMIT = "git -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message=test";

export function emptyProject(): string {
  const folder = mkdtempSync(join(scratch, "app-"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "app", private: true, type: "module" }));
  return folder;
}

/** A new repository of the checkout as it is now, with the changes that are not yet committed. */
export async function scratchClone(): Promise<string> {
  const folder = mkdtempSync(join(scratch, "clone-"));
  const script = `git init --quiet --initial-branch=main
    git --work-tree="$ROOT" add --all
    ${COMMIT}
    git reset --quiet --hard`;
  await shell(folder, script, { ROOT: root });
  return folder;
}
