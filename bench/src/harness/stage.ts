import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Build } from "./other-build.js";

/** A copy of the working tree's benchmarks, in which `@offheap/*` is another build's. */
export interface Stage extends Disposable {
  /** The build's name. */
  name: string;
  worker: string;
}

/** What the workloads read as they run. */
const COPIED = [
  "bench/dist",
  "bench/src",
  "bench/protos",
  "bench/package.json",
  "bench/tsconfig.json",
  "tsconfig.base.json",
];

const ENDING_SIGNALS = ["SIGINT", "SIGTERM"] as const;

function manifestIn(folder: string): { name: string; dependencies: Record<string, string> } {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

function workspacePackages(checkout: string): [name: string, folder: string][] {
  return ["packages", "examples"]
    .map((group) => join(checkout, group))
    .flatMap((group) => (existsSync(group) ? readdirSync(group).map((entry) => join(group, entry)) : []))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => [manifestIn(folder).name, folder]);
}

function thirdPartyPackages(root: string): [name: string, folder: string][] {
  return Object.keys(manifestIn(join(root, "bench")).dependencies)
    .filter((name) => !name.startsWith("@offheap/"))
    .map((name) => [name, join(root, "bench", "node_modules", name)]);
}

/**
 * Links choose the build, so they hold in every thread and child process too. The copy is outside the workspace, where
 * a package that the other build lacks cannot resolve to the working tree's.
 */
export function createStage(root: string, build: Build): Stage {
  const packages = [...thirdPartyPackages(root), ...workspacePackages(build.folder)];
  const folder = mkdtempSync(join(tmpdir(), "offheap-bench-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  // A signal skips disposal. Sent again with no listener left, it ends the process as it would have.
  for (const signal of ENDING_SIGNALS) {
    process.once(signal, () => {
      remove();
      process.kill(process.pid, signal);
    });
  }
  for (const path of COPIED) cpSync(join(root, path), join(folder, path), { recursive: true });
  for (const [name, target] of packages) {
    const link = join(folder, "bench", "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link, "junction");
  }
  return {
    name: build.name,
    worker: join(folder, "bench", "dist", "harness", "worker.js"),
    [Symbol.dispose]: remove,
  };
}
