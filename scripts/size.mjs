// Reports what each package's release build adds to a bundle, and the size of the smallest real app.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "./pnpm.mjs";

const APP = `import { createMemory, createPool, f32, struct } from "@offheap/pool";
const points = createPool(createMemory(), struct("Point", { x: f32, y: f32 }));
const point = points.alloc({ x: 1 });
console.log(points.view(point).x);
points.free(point);`;

/**
 * @param {string} contents
 * @param {string[]} external
 */
async function sizeOf(contents, external) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(root) },
    external: [...external, "node:*"],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const code = outputFiles[0].contents;
  return { minified: code.length / 1024, gzipped: gzipSync(code, { level: 9 }).length / 1024 };
}

/** @param {string[]} cells */
const printRow = ([name, ...sizes]) => console.log(name.padEnd(30) + sizes.map((size) => size.padStart(10)).join(""));

/**
 * @param {string} name
 * @param {{ minified: number, gzipped: number }} size
 */
const printSize = (name, { minified, gzipped }) => printRow([name, minified.toFixed(1), gzipped.toFixed(1)]);

printRow(["KiB, without dependencies", "minified", "gzipped"]);
for (const folder of readdirSync(new URL("packages", root))) {
  const manifest = readFileSync(new URL(`packages/${folder}/package.json`, root), "utf8");
  const { name, dependencies, peerDependencies } = JSON.parse(manifest);
  printSize(name, await sizeOf(`export * from "${name}";`, Object.keys({ ...dependencies, ...peerDependencies })));
}

printSize("An app: a pool and a struct", await sizeOf(APP, []));
