import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

/** A built checkout of the workspace. */
export interface Build {
  /** What the report calls it. */
  name: string;
  folder: string;
}

function git(folder: string, ...args: string[]): SpawnSyncReturns<string> {
  return spawnSync("git", args, { cwd: folder, encoding: "utf8" });
}

/** Builds a commit of the repository at `root`, unless an earlier run has. */
function buildCommit(root: string, commit: string): Build {
  const name = commit.slice(0, 7);
  const folder = join(root, ".tmp", "against", commit);
  // The marker is written last, so a build that failed or was interrupted starts again.
  const marker = join(folder, ".built");
  if (existsSync(marker)) return { name, folder };

  const log = `${folder}.log`;
  function check({ status, stdout, stderr, error }: SpawnSyncReturns<string>): void {
    if (status === 0) return;
    writeFileSync(log, error?.message ?? stdout + stderr);
    throw new Error(`--against: commit ${name} did not build. See ${log}`);
  }

  if (process.stderr.isTTY) console.error(`Building ${name}...`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  check(git(root, "clone", "--quiet", "--shared", "--no-checkout", ".", folder));
  check(git(folder, "checkout", "--quiet", "--detach", commit));
  // Without the prefix, npm would build the working tree for a commit that has no package.json.
  check(spawnSync("npm --prefix . run build", { cwd: folder, shell: true, encoding: "utf8" }));
  writeFileSync(marker, "");
  return { name, folder };
}

/** The build that `--against` names: a folder that holds a checkout, which is only read, or else a commit. */
export function findBuild(root: string, wanted: string): Build {
  // npm runs a script at the root, and INIT_CWD is where the command was typed.
  const folder = resolve(process.env.INIT_CWD ?? ".", wanted);
  if (wanted !== "" && existsSync(join(folder, "packages"))) {
    if (existsSync(join(folder, "packages", "pool", "dist"))) return { name: basename(folder), folder };
    throw new Error(`--against: ${folder} is not built. Run npm run build there.`);
  }
  const { status, stdout } = git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", `${wanted}^{commit}`);
  if (status !== 0) throw new Error(`--against: ${JSON.stringify(wanted)} is neither a commit nor a checkout's folder`);
  return buildCommit(root, stdout.trim());
}
