// Contenders import what they run, so that a process holds only its own counter, and no compiler while it is timed.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { type Benchmark, PEAK, type Sample } from "../harness/benchmark.js";
import { milliseconds } from "../harness/measure.js";
import { median } from "../harness/statistics.js";
import { binaryTrees } from "./shared/trees.js";
import { generateProject } from "./transform/generated-project.js";

/** Adds the share of the source's retains, each with its release, that the transform proved needless. */
async function withShare({ checksum, metrics }: Sample, source: string): Promise<Sample> {
  const peak = process.resourceUsage().maxRSS / 1024;
  const { transformFile } = await import("@offheap/refcount-transform");
  const { written, leftOut } = transformFile(fileURLToPath(new URL(source, import.meta.url))).retains;
  return {
    checksum,
    metrics: { ...metrics, [PEAK]: peak, "% of pairs left out": (100 * leftOut) / (written + leftOut) },
  };
}

async function persistent(
  tree: Promise<typeof import("./transform/persistent-by-hand.js")>,
  scale: number,
): Promise<Sample> {
  const { editVersions } = await import("./transform/persistent-work.js");
  return editVersions(await tree, scale);
}

function typeCheck(scale: number): Sample {
  using project = generateProject(scale);
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const printPeak = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
  let peak = 0;
  const ms = milliseconds(() => {
    peak = Number(execFileSync(process.execPath, ["--import", printPeak, tsc, "--noEmit", "-p", project.folder]));
  });
  return { checksum: project.files.length, metrics: { ms, [PEAK]: peak / 1024 } };
}

/** The time of a first build, with the loading of the compiler; or, given `edits`, the median of the rebuilds. */
async function bundle(scale: number, edits: number): Promise<Sample> {
  using project = generateProject(scale);
  let start = performance.now();
  const { context } = await import("esbuild");
  const { default: refcount } = await import("@offheap/refcount-transform/esbuild");
  const build = await context({
    entryPoints: project.files,
    outdir: project.folder,
    write: false,
    plugins: [refcount()],
  });
  const times: number[] = [];
  let checksum = 0;
  for (let round = 0; round <= edits; round++) {
    if (round > 0) {
      project.edit();
      start = performance.now();
    }
    const { outputFiles } = await build.rebuild();
    times.push(performance.now() - start);
    checksum = outputFiles.filter(({ text }) => text.includes(".release(")).length;
  }
  await build.dispose();
  return { checksum, metrics: { ms: edits === 0 ? times[0] : median(times.slice(1)) } };
}

const nearHand = [{ metric: "ms", ours: "transformed", peer: "by hand", atLeast: 1 / 1.1 }];

export const benchmarks: Benchmark[] = [
  {
    name: "transform-trees",
    title: "binary-trees, depth 18, counted by the transform and by hand",
    time: "ms",
    ours: ["transformed", "by hand"],
    runs: 3,
    contenders: {
      transformed: {
        run: async (scale) =>
          withShare(
            binaryTrees(await import("./transform/binary-transformed.js"), scale),
            "../../src/workloads/transform/binary-transformed.ts",
          ),
      },
      "by hand": { run: async (scale) => binaryTrees(await import("./transform/binary-by-hand.js"), scale) },
    },
    targets: nearHand,
  },
  {
    name: "transform-persistent",
    title: "500,000 edits of a persistent tree, with the last 1,024 versions kept",
    time: "ms",
    ours: ["transformed", "by hand"],
    runs: 3,
    contenders: {
      transformed: {
        run: async (scale) =>
          withShare(
            await persistent(import("@offheap/example-persistent-tree/tree"), scale),
            new URL("../src/tree.ts", import.meta.resolve("@offheap/example-persistent-tree/tree")).href,
          ),
      },
      "by hand": { run: (scale) => persistent(import("./transform/persistent-by-hand.js"), scale) },
    },
    targets: nearHand,
  },
  {
    name: "transform-project",
    title: "200 files, each with a marker, through esbuild with the plugin",
    time: "ms",
    ours: ["first build", "one-file edit"],
    runs: 3,
    contenders: {
      "first build": { run: (scale) => bundle(scale, 0) },
      "one-file edit": { run: (scale) => bundle(scale, 3) },
      "tsc --noEmit": { run: typeCheck },
    },
    targets: [
      { metric: "ms", ours: "first build", peer: "tsc --noEmit", atLeast: 1 / 1.5 },
      { metric: "ms", ours: "one-file edit", peer: "tsc --noEmit", atLeast: 10 },
    ],
  },
];
