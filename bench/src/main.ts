import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { caseFiles, loadCase } from "./harness/benchmark.js";
import { chart } from "./harness/chart.js";
import { report } from "./harness/report.js";
import { type Result, runBenchmark } from "./harness/run.js";

const HELP = `Usage: npm run bench -- [NAME...] [options]

Runs the benchmarks whose name holds one of the NAMEs, or all of them.

  --list        list the benchmarks
  --only TEXT   only the contenders whose name holds TEXT; may be repeated
  --runs N      processes for each contender (default 5, or 3 for the long ones)
  --quick       a hundredth of the work, once: shows that they run, not how fast
  --json        also print the results as one last line of JSON
  --chart FILE  also draw the README's chart of them, as SVG`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      list: { type: "boolean" },
      only: { type: "string", multiple: true, default: [] },
      runs: { type: "string" },
      quick: { type: "boolean" },
      json: { type: "boolean" },
      chart: { type: "string" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(HELP);
  if (values.runs !== undefined && !/^[1-9]\d*$/.test(values.runs)) {
    throw new Error(`--runs must be a whole number above 0, got ${JSON.stringify(values.runs)}`);
  }

  const chosen = [];
  for (const file of caseFiles()) {
    for (const benchmark of await loadCase(file)) {
      if (positionals.length === 0 || positionals.some((part) => benchmark.name.includes(part))) {
        chosen.push({ file, benchmark });
      }
    }
  }
  if (chosen.length === 0) throw new Error(`No benchmark's name holds ${positionals.join(" or ")}. Try --list.`);
  if (values.list)
    return console.log(chosen.map(({ benchmark }) => `${benchmark.name}: ${benchmark.title}`).join("\n"));

  const runs = values.runs ? Number(values.runs) : values.quick ? 1 : undefined;
  const machine = `Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}`;
  console.log(`${machine}\n`);
  const results: Result[] = [];
  for (const { file, benchmark } of chosen) {
    const result = runBenchmark(file, benchmark, { scale: values.quick ? 0.01 : 1, runs, only: values.only });
    console.log(report(result));
    results.push(result);
  }
  if (values.chart) writeFileSync(values.chart, chart(results));
  if (values.json) console.log(JSON.stringify({ machine, results }));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
