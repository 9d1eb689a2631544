import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { allBenchmarks } from "./harness/catalog.js";
import { chosenLabels, lineUp } from "./harness/lineup.js";
import { HELP, parseOptions } from "./harness/options.js";
import { findBuild } from "./harness/other-build.js";
import { race } from "./harness/race.js";
import { loadResults, saveResults, writeDocs } from "./harness/record.js";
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
  const setting = [machine, options.scale, against, ...only].join();
  const results = loadResults(options.results, setting);
  for (const listing of chosen) {
    if (results.some(({ name }) => name === listing.benchmark.name)) continue;
    const result = await race(listing.benchmark, lineUp(listing, { ...options, against: stage }), options);
    console.log(report(result));
    results.push(result);
    saveResults(options.results, setting, results);
  }
  if (options.docs) writeDocs(ROOT, results, machine);
  if (options.json) console.log(JSON.stringify({ machine, against: build, results }));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
