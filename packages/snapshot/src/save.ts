import { savableOf } from "@offheap/pool";
import type { Parts, SaveOptions } from "./api.js";
import { checkArguments } from "./arguments.js";
import { PART_END } from "./file/format.js";
import { replaceFile } from "./file/replace.js";
import { Writer } from "./file/writer.js";
import { manifestText } from "./manifest.js";
import { PartList } from "./parts.js";

/**
 * Writes the parts, and `data`, to a file that only its owner can read. The old file stays whole until the new one is on
 * disk.
 */
export function save(path: string | URL, parts: Parts, options: SaveOptions = {}): void {
  const file = checkArguments(path, options, ["data", "onProgress"]);
  const list = new PartList(file, parts);
  const manifest = manifestText(list, options.data);
  const report = list.guard(options.onProgress);
  replaceFile(file, (descriptor) => {
    const writer = new Writer(descriptor, (bytes) => report(bytes, undefined));
    writer.json(manifest);
    const inEach = (step: "saveBlocks" | "saveEntries"): void => {
      for (const { savable } of list.parts) {
        savable[step]?.(writer);
        writer.word(PART_END);
      }
    };
    inEach("saveBlocks");
    for (const memory of list.memories) savableOf(memory)?.saveEntries?.(writer);
    inEach("saveEntries");
    const size = writer.finish();
    report(size, size);
  });
}
