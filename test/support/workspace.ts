import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";

export const root = resolve(import.meta.dirname, "../..");

const IGNORED = new Set([".git", ".tmp", ".turbo", "dist", "node_modules"]);

export const read = (path: string) => readFileSync(path, "utf8");

/** The files below `folder` whose names match, without going into what git ignores. */
export function filesIn(folder: string, pattern: RegExp): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return IGNORED.has(entry.name) ? [] : filesIn(path, pattern);
    return pattern.test(entry.name) ? [path] : [];
  });
}

export function packageAt(folder: string) {
  const manifest = JSON.parse(read(join(folder, "package.json")));
  const name: string = manifest.name;
  const entries = Object.entries<{ types: string }>(manifest.exports ?? {})
    .filter(([subpath]) => subpath !== "./package.json")
    .map(([subpath, { types }]) => ({ specifier: name + subpath.slice(1), types }));
  return { folder, manifest, name, entries };
}

export type Package = ReturnType<typeof packageAt>;

export const packages = readdirSync(join(root, "packages"))
  .map((name) => join(root, "packages", name))
  .filter((folder) => existsSync(join(folder, "package.json")))
  .map(packageAt);

mkdirSync(join(root, ".tmp"), { recursive: true });
const scratch = mkdtempSync(join(root, ".tmp", "workspace-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A new folder of these files, in which `installed` can be imported by name. It lasts as long as the test file. */
export function project(files: Record<string, string | object>, installed = packages): string {
  const folder = mkdtempSync(join(scratch, "project-"));
  const place = (path: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    return join(folder, path);
  };
  for (const [path, content] of Object.entries({ "package.json": { type: "module" }, ...files })) {
    writeFileSync(place(path), typeof content === "string" ? content : JSON.stringify(content));
  }
  for (const pkg of installed) symlinkSync(pkg.folder, place(`node_modules/${pkg.name}`), "junction");
  return folder;
}

/** What a Node process prints. It rejects, with the process's stderr, when that fails. */
export async function node(cwd: string, conditions: string[], ...args: string[]): Promise<string> {
  const flags = conditions.map((condition) => `--conditions=${condition}`);
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, ...args], { cwd, timeout: 60_000 });
  return stdout;
}
