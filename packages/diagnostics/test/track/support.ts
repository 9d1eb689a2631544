import { readFileSync } from "node:fs";
import * as hooks from "@offheap/pool/debug";

/** Finds lines by their closing comment, in the text of the file, so that no stack trace is taken on trust. */
export function linesOf(file) {
  const rows = readFileSync(file, "utf8").split("\n");
  return (mark) => {
    const lines = rows.flatMap((row, index) => (row.endsWith(`// ${mark}`) ? [index + 1] : []));
    if (lines.length !== 1) throw new Error(`${lines.length} lines are marked ${mark}`);
    return lines[0];
  };
}

/** A bump allocator on the extension surface, which knows nothing of `traced`. */
export function createBump(memory, pages = 1) {
  let live = 0;
  const owner = { name: "bump", stats: () => ({ live }), dispose: () => memory.removeOwner(owner) };
  const start = memory.allocPages(owner, pages);
  let top = start;
  return {
    alloc(bytes) {
      hooks.noteAlloc(memory, top, bytes, "bumped");
      live++;
      top += bytes;
      return top - bytes;
    },
    rewind(to) {
      hooks.noteFree(memory, to, top);
      top = to;
    },
    release() {
      memory.freePages(owner, start);
    },
  };
}
