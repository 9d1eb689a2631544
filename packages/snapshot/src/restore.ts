import { closeSync, openSync } from "node:fs";
import { checkStackRoom, type Savable, savableOf } from "@offheap/pool";
import type { Parts, RestoreOptions } from "./api.js";
import { checkArguments } from "./arguments.js";
import { PART_END } from "./file/format.js";
import { Reader } from "./file/reader.js";
import { isManifest, type Manifest, match } from "./manifest.js";
import { PartList } from "./parts.js";

function fill(reader: Reader, manifest: Manifest, parts: Savable[], weaks: Savable[]): void {
  const inEach = (read: (part: Savable) => void): void =>
    parts.forEach((part, index) => {
      reader.version = manifest.parts[index].version;
      reader.part = manifest.parts[index].name;
      read(part);
      reader.check(reader.word() === PART_END);
      reader.part = undefined;
    });
  inEach((part) => part.restoreBlocks?.(reader));
  for (const references of weaks) references.restoreEntries?.(reader);
  inEach((part) => part.restoreEntries?.(reader));
  reader.finish();
}

/**
 * Fills empty parts from a file that `save` wrote, and returns its `data`. Every handle, map entry and weak reference then
 * means what it did. If it throws, the parts are still empty, and usable.
 */
export function restore<Data = unknown>(path: string | URL, parts: Parts, options: RestoreOptions = {}): Data {
  const file = checkArguments(path, options, ["onProgress"]);
  const list = new PartList(file, parts);
  const report = list.guard(options.onProgress);
  const descriptor = openSync(file, "r");
  try {
    const reader = new Reader(file, descriptor, report);
    const manifest = reader.json() as Manifest;
    reader.check(isManifest(manifest));
    const matched = match(file, manifest, list);
    const savables = matched.parts.map(({ savable }) => savable);
    const weaks = matched.memories.map((memory) => savableOf(memory) as Savable);

    checkStackRoom();
    try {
      for (const part of [...savables, ...weaks]) part.release();
      fill(reader, manifest, savables, weaks);
      for (const part of savables) part.resume?.();
      options.onProgress?.(reader.size, reader.size);
    } catch (error) {
      for (const part of savables) part.release();
      for (const part of savables) part.resume?.();
      throw error;
    }
    return manifest.data as Data;
  } finally {
    closeSync(descriptor);
  }
}
