// Compiles the program in the current folder file by file, so that it can start its own modules as
// processes. Imports stay imports: the conditions that Node is run with choose the packages' build.
import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: ["src/**/*.ts"],
  outdir: "dist",
  outbase: "src",
  format: "esm",
  platform: "node",
  target: "es2022",
  sourcemap: true,
  logLevel: "warning",
});
