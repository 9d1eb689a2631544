import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { allBenchmarks } from "./harness/catalog.js";
import { chart } from "./harness/chart.js";
import { chosenLabels, lineUp } from "./harness/lineup.js";
import { HELP, parseOptions } from "./harness/options.js";
import { findBuild } from "./harness/other-build.js";
import { type Result, race } from "./harness/race.js";
import { report } from "./harness/report.js";
import { createStage } from "./harness/stage.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

async function main(): Promise<void> {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) return console.log(HELP);

  const { names, only, against } = options;
  const all = await allBenchmarks();
  const isWhole = (part: string): boolean => all.some(({ benchmark }) => benchmark.name === part);
  const named = all.filter(
    ({ benchmark: { name } }) =>
      names.length === 0 || names.some((part) => (isWhole(part) ? name === part : name.includes(part))),
  );
  if (named.length === 0) throw new Error(`No benchmark's name holds ${names.join(" or ")}. Try --list.`);
  const chosen = named.filter(({ benchmark }) => chosenLabels(benchmark, only, against !== undefined).length > 0);
  if (chosen.length === 0) throw new Error(`--only: no contender in this race has ${only.join(" or ")} in its name`);
  if (options.list) {
    return console.log(chosen.map(({ benchmark }) => `${benchmark.name}: ${benchmark.title}`).join("\n"));
  }

  const build = against === undefined ? undefined : findBuild(ROOT, against);
  using stage = build && createStage(ROOT, build);
  const machine = `Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}`;
  console.log(`${machine}\n`);
  const results: Result[] = [];
  for (const listing of chosen) {
    const result = await race(listing.benchmark, lineUp(listing, { ...options, against: stage }), options);
    console.log(report(result));
    results.push(result);
  }
  if (options.chart) writeFileSync(options.chart, chart(results));
  if (options.json) console.log(JSON.stringify({ machine, against: build, results }));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
