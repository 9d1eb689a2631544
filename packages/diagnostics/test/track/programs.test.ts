import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { debug } from "../../../../test/support/index.js";
import { node, project } from "../../../../test/support/workspace.js";

const app = `import { track } from "@offheap/diagnostics";
import { createMemory, createPool } from "@offheap/pool";

interface Unused {
  shiftsTheLines: true;
}
const memory = createMemory();
const tracker = track(memory);
createPool(memory, 8).alloc();
console.log(JSON.stringify(tracker.leaks()));`;

describe.runIf(debug).concurrent("in a program of its own, a leak's line", () => {
  const source = "my app (é) 100%/app.ts";
  const run = async (folder, ...args) => JSON.parse(await node(folder, ["offheap-debug"], ...args));

  test.each([
    ["a compiled file", {}],
    ["a minified bundle", { bundle: true, minify: true }],
  ])("follows the source map of %s", async (_, options) => {
    const folder = project({ [source]: app });
    const settings = { format: "esm", sourcemap: true, conditions: ["offheap-debug"], ...options };
    await build({ entryPoints: [join(folder, source)], outfile: join(folder, "out.js"), ...settings });
    expect(await run(folder, "--enable-source-maps", "out.js")).toMatchObject([
      { file: join(folder, source), line: 9 },
    ]);
  });

  test("is at a plain path", async () => {
    const script = source.replace(".ts", ".js");
    const folder = project({ [script]: app.replace(/interface[^}]*}/, "") });
    expect(await run(folder, script)).toMatchObject([{ file: join(folder, script), line: 7 }]);
  });

  test("is found in a script whose URL has a bare percent sign", async () => {
    const call = 'runInThisContext("(pool) => pool.alloc()", "file:///100%/my%20job.js")(createPool(memory, 8));';
    const script = app.replace(/interface[^}]*}/, 'import { runInThisContext } from "node:vm";');
    const folder = project({ "app.js": script.replace(/createPool\(.*/, call) });
    expect(await run(folder, "app.js")).toMatchObject([{ file: "/100%/my job.js", line: 1 }]);
  });

  test("is past the frames of an installed allocator", async () => {
    const folder = project({
      "node_modules/arena/index.mjs": `import { noteAlloc } from "@offheap/pool/debug";
const take = (memory) => noteAlloc(memory, memory.pageSize, 8, "arena");
export const alloc = (memory) => take(memory);`,
      "app.js": app
        .replace(/interface[^}]*}/, 'import { alloc } from "arena/index.mjs";')
        .replace(/createPool\(.*/, "alloc(memory);"),
    });
    expect(await run(folder, "app.js")).toMatchObject([{ file: join(folder, "app.js"), line: 7, name: "arena" }]);
  });
});
