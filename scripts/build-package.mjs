// Builds the package in the current folder into dist/release, dist/debug and dist/types.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";
import { bindTypeScript } from "./bind-typescript.mjs";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
/** A build-time tool has only one build. */
const hasDebugBuild = "offheap-debug" in exports["."];
const entries = Object.fromEntries(
  Object.keys(exports)
    .map((subpath) => subpath.slice(2) || "index")
    .filter((name) => name !== "debug")
    .map((name) => [name, `src/${name}.ts`]),
);

/** A package may have a second entry, `/debug`, which is empty in the release build. */
const DEBUG_ENTRY = "src/debug/index.ts";
const hasDebugEntry = existsSync(DEBUG_ENTRY);

/**
 * Once the dead branches are gone, a release file must not even import what they used.
 * @type {import("esbuild").Plugin}
 */
const dropUnusedImports = {
  name: "drop-unused-imports",
  setup: ({ onResolve }) => onResolve({ filter: /^@offheap\// }, () => ({ external: true, sideEffects: false })),
};

/**
 * A package may export the build constant from this file, which stays a file of its own. A user's esbuild inlines
 * only a `const` of a module that imports nothing, and bundling would make it a `var` among imports.
 */
const FLAG = "src/build-flag.ts";

/** @type {import("esbuild").Plugin} */
const keepFlagApart = {
  name: "keep-flag-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/build-flag\.js$/ }, () => ({ path: "./build-flag.js", external: true })),
};

rmSync("dist", { recursive: true, force: true });

for (const debug of hasDebugBuild ? [false, true] : [false]) {
  const outdir = debug ? "dist/debug" : "dist/release";
  const define = { DEBUG: String(debug) };
  if (existsSync(FLAG)) await build({ entryPoints: [FLAG], outdir, define, logLevel: "warning" });
  await build({
    entryPoints: { ...entries, ...(debug && hasDebugEntry && { debug: DEBUG_ENTRY }) },
    outdir,
    define,
    bundle: true,
    // The two entries share their state through a third file.
    splitting: true,
    chunkNames: hasDebugBuild ? "shared" : "shared-[hash]",
    packages: "external",
    plugins: [dropUnusedImports, keepFlagApart, bindTypeScript],
    format: "esm",
    platform: "neutral",
    target: "es2022",
    // Drops dead branches, and inlines the constants that bundling would turn into variables.
    minifySyntax: true,
    logLevel: "warning",
  });
}
if (hasDebugEntry) writeFileSync("dist/release/debug.js", "export {};\n");

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const flags = ["--declaration", "--emitDeclarationOnly", "--rootDir", "src", "--outDir", "dist/types"];
execFileSync(process.execPath, [tsc, "-p", ".", ...flags], { stdio: "inherit" });
