// Compiles the program in the current folder file by file, so that it can start its own modules as
// processes. Imports stay imports: the conditions that Node is run with choose the packages' build.
import { readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

// Only a program that depends on the transform is sure to be built after it.
const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const isCounted = "@offheap/refcount-transform" in { ...dependencies, ...devDependencies };
const plugins = isCounted ? [(await import("@offheap/refcount-transform/esbuild")).default()] : [];

rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: ["src/**/*.ts"],
  outdir: "dist",
  outbase: "src",
  format: "esm",
  platform: "node",
  target: "es2022",
  sourcemap: true,
  plugins,
  logLevel: "warning",
});
