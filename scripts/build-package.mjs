// Builds the package in the current folder into dist/release, dist/debug and dist/types.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { build } from "esbuild";

for (const debug of [false, true]) {
  await build({
    entryPoints: ["src/index.ts"],
    outdir: debug ? "dist/debug" : "dist/release",
    define: { DEBUG: String(debug) },
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "neutral",
    target: "es2022",
    // Drops dead branches, and inlines the constants that bundling would turn into variables.
    minifySyntax: true,
    logLevel: "warning",
  });
}

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const flags = ["--declaration", "--emitDeclarationOnly", "--rootDir", "src", "--outDir", "dist/types"];
execFileSync(process.execPath, [tsc, "-p", ".", ...flags], { stdio: "inherit" });
