import { randomUUID } from "node:crypto";
import {
  closeSync,
  fsyncSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { snapshotError } from "./format.js";

const UNFINISHED = /^\.[0-9a-f-]{36}\.unfinished$/;
/** A save that is still running has written to its file more lately than this. */
const ABANDONED_MS = 600_000;

/** A process that is killed leaves its file, which may be as large as the snapshot. */
function removeAbandoned(folder: string, name: string): void {
  for (const other of readdirSync(folder)) {
    if (!other.startsWith(name) || !UNFINISHED.test(other.slice(name.length))) continue;
    const changed = statSync(join(folder, other), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - changed > ABANDONED_MS) rmSync(join(folder, other), { force: true });
  }
}

function withFile<T>(file: number, use: (file: number) => T): T {
  try {
    const result = use(file);
    fsyncSync(file);
    return result;
  } finally {
    closeSync(file);
  }
}

/** Follows links, even to a file that is not there yet. */
function targetOf(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found && !found.isFile()) throw snapshotError(path, "this is not a regular file, so it is not replaced");
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Has `write` fill a new private file, which takes the place of `path` only once it is on disk. A link is followed. */
export function replaceFile<T>(path: string, write: (file: number) => T): T {
  const target = targetOf(path);
  const folder = dirname(target);
  const unfinished = `${target}.${randomUUID()}.unfinished`;
  try {
    const result = withFile(openSync(unfinished, "wx", 0o600), (file) => {
      removeAbandoned(folder, basename(target));
      return write(file);
    });
    renameSync(unfinished, target);
    // The new name is on disk once its folder is. Windows cannot sync a folder.
    if (process.platform !== "win32") withFile(openSync(folder, "r"), () => {});
    return result;
  } finally {
    rmSync(unfinished, { force: true });
  }
}
