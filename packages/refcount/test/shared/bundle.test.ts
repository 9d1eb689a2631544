import { build } from "esbuild";
import { expect, test } from "vitest";
import { debug } from "./support.js";

async function bundle(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    conditions: [debug ? "offheap-debug" : "offheap-release"],
    bundle: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0].text;
}

test("an app that shares nothing bundles none of the code for threads", async () => {
  const alone = await bundle(`export { createMemory, createPool, createHeap } from "@offheap/pool";
    export { createRefCounter } from "@offheap/refcount";`);
  const sharing = await bundle('export { createSharedRefCounter, attachRefCounter } from "@offheap/refcount";');
  for (const mark of ["Atomics", "SharedBlocks", "FreeBlocks", "SharedCounts", "shared 2"]) {
    expect([mark, alone.includes(mark), sharing.includes(mark)]).toEqual([mark, false, true]);
  }
});
