import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { restore, save } from "@offheap/snapshot";
import { onTestFinished } from "vitest";

const newFolder = () => mkdtempSync(join(tmpdir(), "offheap-snapshot-"));

/** A path in a folder of its own, which goes when the test ends. */
export function snapshotPath() {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "state.snapshot");
}

/** Saves `parts`, and restores them into those that `create` then makes, which it returns. */
export function carriedOver(parts, create) {
  const folder = newFolder();
  try {
    save(join(folder, "model"), parts);
    const fresh = create();
    restore(join(folder, "model"), fresh);
    return fresh;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
