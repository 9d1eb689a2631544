import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { describe, expect, test } from "vitest";
import { BOUNDARY } from "./support/boundary.js";
import { filesIn, node, packages, project, read } from "./support/workspace.js";

const runtime = packages.filter(({ name }) => !BOUNDARY[name]?.tool);

/** Strings and property names, which outlast minifying. */
const PROBES = {
  accessors: /is not a free slot/,
  checks: /ends a free list of/,
  observers: /\bonAlloc\b/,
  tracker: /\btoHeapProfile\b/,
  "call stacks": /\bprepareStackTrace\b/,
  sanitizer: /write past the end/,
  quarantine: /\.quarantine\(/,
  "hook on the allocation path": /\.watch\b/,
  inspect: /\bfragmentation\b/,
  "heap map": /<!doctype html>/,
};

const found = (code: string) => Object.keys(PROBES).filter((name) => PROBES[name].test(code));
const ALL = Object.keys(PROBES);

const folder = project({
  // Nothing can be shaken out for being unused.
  "everything.js": `${runtime.map(({ name }, i) => `import * as p${i} from "${name}";`).join("\n")}
globalThis.kept = [${runtime.map((_, i) => `p${i}`)}];`,
  "calls.js": `import { DIAGNOSTICS, verify } from "@offheap/diagnostics";
import { createMemory } from "@offheap/pool";
const memory = createMemory();
if (DIAGNOSTICS) {
  console.log("GUARDED", verify(memory).length);
  console.log("twice");
}
console.log("done");`,
  "block.js": `import { DIAGNOSTICS, verify } from "@offheap/diagnostics";
import { createMemory } from "@offheap/pool";
if (DIAGNOSTICS) {
  const problems = verify(createMemory());
  for (const problem of problems) console.log("GUARDED", problem);
}`,
  "tools.js": `import * as tools from "@offheap/diagnostics";
import { createMemory, createPool } from "@offheap/pool";
const memory = createMemory();
const outcomes = {};
for (const [name, tool] of Object.entries(tools)) {
  if (typeof tool !== "function") continue;
  try {
    tool(...(name.startsWith("free") ? [createPool(memory, 8)] : name === "assertNoLeaks" ? [memory, () => {}] : [memory]));
    outcomes[name] = "ran";
  } catch (error) {
    outcomes[name] = error.code + " " + error.message;
  }
}
console.log(JSON.stringify(outcomes));`,
});

async function byEsbuild(entry: string, conditions: string[]): Promise<string> {
  const entryPoints = [join(folder, entry)];
  const options = { entryPoints, conditions, bundle: true, minify: true, format: "esm", write: false } as const;
  return (await esbuild.build({ ...options, external: ["node:*"] })).outputFiles[0].text;
}

async function byVite(entry: string, conditions: string[]): Promise<string> {
  const { output } = (await vite.build({
    root: folder,
    configFile: false,
    logLevel: "error",
    // Vite's own "development|production" follows NODE_ENV, which Vitest sets.
    resolve: { conditions: ["module", "browser", ...conditions] },
    build: { write: false, rolldownOptions: { input: join(folder, entry) } },
  })) as vite.Rolldown.RolldownOutput;
  return output[0].code;
}

let bundles = 0;
function run(code: string): Promise<string> {
  const file = `bundle-${bundles++}.js`;
  writeFileSync(join(folder, file), code);
  return node(folder, [], file);
}

describe.each([
  ["esbuild", byEsbuild],
  ["Vite", byVite],
])("a bundle by %s", (_, bundle) => {
  test.each([[[]], [["production"]], [["development", "offheap-release"]]])(
    "with the conditions %j holds no debug code",
    async (conditions) => {
      const code = await bundle("everything.js", conditions);
      expect(code).toContain("ERR_DOUBLE_FREE");
      expect(found(code)).toEqual([]);
    },
  );

  test.each([[["development"]], [["offheap-debug"]], [["production", "offheap-debug"]]])(
    "with the conditions %j holds all of it",
    async (conditions) => {
      expect(found(await bundle("everything.js", conditions))).toEqual(ALL);
    },
  );

  test("drops calls under `if (DIAGNOSTICS)` from a release, and runs them in debug", async () => {
    const release = await bundle("calls.js", []);
    expect(release).not.toContain("GUARDED");
    expect(await run(release)).toBe("done\n");
    expect(await run(await bundle("calls.js", ["offheap-debug"]))).toBe("GUARDED 0\ntwice\ndone\n");
  });

  test("has tools that throw ERR_NOT_COMPILED in release, each under its own name", async () => {
    const outcomes = async (conditions) => JSON.parse(await run(await bundle("tools.js", conditions)));
    const [{ assertNoLeaks: _, ...release }, debug] = await Promise.all([outcomes([]), outcomes(["offheap-debug"])]);
    expect(Object.keys(release)).toEqual(
      expect.arrayContaining(["freeList", "verify", "track", "inspect", "renderHeapMap"]),
    );
    for (const [name, outcome] of Object.entries(release)) {
      expect(outcome).toMatch(new RegExp(`^ERR_NOT_COMPILED ${name}\\(\\).*offheap-debug`));
      expect(debug[name]).toBe("ran");
    }
  });
});

test("Vite drops a guarded block that has declarations and loops", async () => {
  expect(await byVite("block.js", ["offheap-debug"])).toContain("GUARDED");
  expect(await byVite("block.js", [])).not.toContain("GUARDED");
});

// esbuild inlines an imported constant after it has dropped dead statements.
test("esbuild leaves such a block under a literal false, which a second pass drops", async () => {
  const again = async (conditions) =>
    (await esbuild.transform(await byEsbuild("block.js", conditions), { minify: true })).code;
  expect(await again(["offheap-debug"])).toContain("GUARDED");
  expect(await again([])).not.toContain("GUARDED");
});

test("no release file, and so no allocation path, tests the build or names a hook", () => {
  const hooks =
    /\b(DEBUG|watch|sanitizer|observers?|noteAlloc|noteFree|traced|addChecks|instrument)\b(?=[.?( ]*[.?(&])/;
  const code = (build: string) =>
    runtime.flatMap(({ folder }) => filesIn(join(folder, "dist", build), /\.js$/)).map(read);
  const release = code("release");
  expect(release.length).toBeGreaterThanOrEqual(runtime.length);
  for (const file of release) {
    expect(file.match(hooks)?.[0]).toBeUndefined();
    expect(file).not.toMatch(/\bDEBUG\b|@offheap\/pool\/debug|if \(![01]\)/);
  }
  expect(code("debug").join("\n")).toMatch(hooks);
});
