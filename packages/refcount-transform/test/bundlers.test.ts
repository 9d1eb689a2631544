import { writeFileSync } from "node:fs";
import { join } from "node:path";
import forEsbuild from "@offheap/refcount-transform/esbuild";
import forRollup from "@offheap/refcount-transform/rollup";
import forVite from "@offheap/refcount-transform/vite";
import forWebpack from "@offheap/refcount-transform/webpack";
import * as esbuild from "esbuild";
import * as oldestEsbuild from "esbuild-0.19";
import * as rollup from "rollup";
import * as oldestRollup from "rollup-3";
import * as vite from "vite";
import * as oldestVite from "vite-5";
import { describe, expect, test, vi } from "vitest";
import webpack from "webpack";
import oldestWebpack from "webpack-5.80";
import { node, project, root } from "../../../test/support/workspace.js";

const slot = (type) => `import type { Rc } from "@offheap/refcount";\nexport type Slot = ${type};`;
const first = (mode) => `import type { Rc } from "@offheap/refcount";
import { counter, nodes } from "./heap.ts";
export const mode = "${mode}";
export const kept = nodes.alloc();
${mode === "borrowed" ? "/** @refcount borrowed */" : ""}
export function first(): Rc<"Node"> { return ${mode === "borrowed" ? "kept" : "counter.retain(kept)"}; }`;

const MAIN = `import { autoRefcount } from "@offheap/refcount";
import { counter, first, kept, mode, nodes, type Slot } from "./barrel.ts";
autoRefcount(counter);
function work(): string {
  const slot: Slot = nodes.alloc({ next: first() }), place = new Error().stack;
  return slot && place ? place.split("\\n")[1] : "";
}
const before = counter.stats().live;
const place = work();
export const report = \`\${mode}: count \${counter.count(kept)}, leaked \${counter.stats().live - before},\${place}\`;
if (process.argv[2] === "print") console.log(report);
`;

const FILES = {
  "tsconfig.json": { compilerOptions: { strict: true, module: "preserve", lib: ["es2023", "esnext.disposable"] } },
  "heap.ts": `import { createMemory, ref, struct } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
export const counter = createRefCounter(createMemory());
export const nodes = counter.of(struct("Node", { next: ref("Node") }));`,
  "first.ts": first("owned"),
  "slot.ts": slot('Rc<"Node">'),
  "barrel.ts": 'export * from "./heap.ts";\nexport * from "./first.ts";\nexport type { Slot } from "./slot.ts";',
  "main.ts": MAIN,
  "loader.cjs": `module.exports = function (source, map) {
  const inline = map ? "\\n//# sourceMappingURL=data:application/json;base64," + Buffer.from(JSON.stringify(map)).toString("base64") : "";
  const result = require("esbuild").transformSync(source + inline, { loader: "ts", sourcemap: true, sourcefile: this.resourcePath });
  this.callback(null, result.code, JSON.parse(result.map));
};`,
};

/** The transform puts text in front of this, so the column is right only through its source map. */
const PLACE = `main.ts:5:${MAIN.split("\n")[4].indexOf("new Error") + 1}`;
const REFUSAL = /main\.ts\(5,\d+\): error RC\d+: /;
const external = /^@offheap\//;

const stripTypes = (code, id) => esbuild.transform(code, { loader: "ts", sourcemap: true, sourcefile: id });

function follow(watcher, built) {
  watcher.on("event", (event) => {
    if (event.code === "BUNDLE_END") built();
    if (event.code === "ERROR") built(event.error.message);
  });
  return () => watcher.close();
}

/** Each watches a folder, writes out/main.cjs, and calls `built` with any error. It returns how to stop. */
const WATCHERS = {
  async esbuild(esbuild, folder, built) {
    const report = { name: "report", setup: ({ onEnd }) => onEnd(({ errors }) => built(errors[0]?.text)) };
    const context = await esbuild.context({
      entryPoints: [join(folder, "main.ts")],
      outfile: join(folder, "out/main.cjs"),
      bundle: true,
      platform: "node",
      packages: "external",
      sourcemap: true,
      logLevel: "silent",
      plugins: [forEsbuild(), report],
    });
    await context.watch();
    return () => context.dispose();
  },

  Rollup(rollup, folder, built) {
    const output = { file: join(folder, "out/main.cjs"), format: "cjs", sourcemap: true };
    // The plugin goes first, wherever it is listed.
    const plugins = [{ name: "strip", transform: stripTypes }, forRollup()];
    return follow(rollup.watch({ input: join(folder, "main.ts"), external, plugins, output }), built);
  },

  async Vite(vite, folder, built) {
    const lib = { entry: "main.ts", formats: ["cjs"], fileName: () => "main.cjs" };
    const build = { lib, outDir: "out", sourcemap: true, minify: false, watch: {}, rollupOptions: { external } };
    const plugins = [forVite()];
    return follow(await vite.build({ root: folder, configFile: false, logLevel: "silent", plugins, build }), built);
  },

  webpack(webpack, folder, built) {
    const watching = webpack({
      context: folder,
      entry: "./main.ts",
      mode: "development",
      target: "node",
      devtool: "source-map",
      output: { path: join(folder, "out"), filename: "main.cjs" },
      externals: [external],
      externalsType: "commonjs",
      module: { rules: [{ test: /\.ts$/, loader: join(folder, "loader.cjs") }] },
      plugins: [forWebpack()],
    }).watch({}, (error, stats) => built((error ?? stats.compilation.errors[0])?.message));
    return () => new Promise((done) => watching.close(done));
  },
};

/** Changes types behind the re-exports and never main.ts itself. `outcome` is the program's report, or the error. */
async function editTypes(folder, outcome) {
  async function save(file, text, expected) {
    const write = () => writeFileSync(join(folder, file), text);
    // A watcher that has only just started can miss a write.
    const again = setInterval(write, 5000);
    write();
    try {
      await vi.waitFor(async () => expect(await outcome()).toMatch(expected), 30_000);
    } finally {
      clearInterval(again);
    }
  }
  await save("first.ts", first("borrowed"), "borrowed: count 1, leaked 0");
  await save("slot.ts", slot("number"), REFUSAL);
  await save("slot.ts", slot('Rc<"Node">'), "borrowed: count 1, leaked 0");
}

/** The oldest are those that the README names. */
const HOSTS = [
  ["newest", { esbuild, Rollup: rollup, Vite: vite, webpack }],
  ["oldest", { esbuild: oldestEsbuild, Rollup: oldestRollup, Vite: oldestVite, webpack: oldestWebpack }],
];

describe.concurrent.each(HOSTS)("in watch mode, the %s", (_, hosts) => {
  test.each(Object.keys(WATCHERS))("%s counts, maps columns, shows refusals and follows types", async (name) => {
    const folder = project(FILES);
    let latest: Promise<string> | string = "";
    const stop = await WATCHERS[name](hosts[name], folder, (error) => {
      latest = error ?? node(folder, [], "--enable-source-maps", "out/main.cjs", "print").catch(String);
    });
    try {
      await vi.waitUntil(() => latest !== "", 60_000);
      expect(await latest).toContain("owned: count 1, leaked 0");
      expect(await latest).toContain(PLACE);
      await editTypes(folder, () => latest);
    } finally {
      await stop();
      await latest;
    }
  });

  test("Vite's dev server follows types, and leaves a file that is imported as text alone", async () => {
    const folder = project(FILES);
    const server = await hosts.Vite.createServer({
      root: folder,
      configFile: false,
      logLevel: "silent",
      plugins: [forVite()],
      server: { middlewareMode: true, ws: false, hmr: false },
      optimizeDeps: { noDiscovery: true },
    });
    const outcome = () => server.ssrLoadModule("/main.ts").then(({ report }) => report, String);
    try {
      expect((await server.ssrLoadModule("/main.ts?raw")).default).toBe(MAIN);
      expect(await outcome()).toContain("owned: count 1, leaked 0");
      await editTypes(folder, outcome);
    } finally {
      await server.close();
    }
  });
});

test("Vitest runs transformed code, maps columns and shows refusals", async () => {
  const folder = project({
    ...FILES,
    "vitest.config.js": `import refcount from "@offheap/refcount-transform/vite";
export default { plugins: [refcount()], test: { globals: true, pool: "threads" } };`,
    "refused.ts": MAIN.replace("slot: Slot", "slot: number"),
    "thrower.ts": MAIN.replace("  return slot", "  throw place;\n  return slot").replace("Error().stack", "Error()"),
    "main.test.ts": `test("counts", async () => expect((await import("./main.ts")).report).toContain("count 1, leaked 0"));
test("maps", () => import("./thrower.ts"));
test("refuses", () => import("./refused.ts"));`,
  });
  const run = node(
    folder,
    [],
    join(root, "node_modules/vitest/vitest.mjs"),
    "run",
    "--reporter=json",
    "--testTimeout=60000",
  );
  const { testResults } = JSON.parse(await run.catch(({ stdout }) => stdout));
  expect(testResults[0].assertionResults.map(({ failureMessages }) => failureMessages.join())).toEqual([
    "",
    expect.stringContaining(PLACE.replace("main", "thrower")),
    expect.stringMatching(/refused\.ts\(5,\d+\): error RC\d+: /),
  ]);
});

test("a plugin that strips the types while loading is an error, not a wrong count", async () => {
  const folder = project(FILES);
  const strip = { name: "strip", load: (id) => (id.endsWith("main.ts") ? stripTypes(MAIN, id) : null) };
  const bundle = rollup.rollup({ input: join(folder, "main.ts"), external, plugins: [forRollup(), strip] });
  await expect(bundle).rejects.toThrow(/main\.ts: its types were stripped/);
});
