import { parseArgs } from "node:util";

const CAP_SECONDS = 120;
const QUICK_SCALE = 0.01;

export const HELP = `Usage: npm run bench -- [NAME...] [options]

Runs the benchmark of each NAME, or if there is none, those whose name holds it. With no NAME it runs all of them.
Each goes on, with set after set of fresh processes, until its ratios of times are known to about ±10%.

  --list            list the benchmarks
  --only TEXT       only the contenders whose name holds TEXT; may be repeated
  --against COMMIT  race offheap against its own build at COMMIT, in place of the peers
  --against FOLDER  the same, with a checkout that is already built
  --cap SECONDS     start no set beyond a benchmark's minimum after this time (default ${CAP_SECONDS})
  --budget SECONDS  start no set but the first after this time, even below that minimum
  --runs N          exactly N sets, whatever the spread
  --quick           a hundredth of the work, once: shows that they run, not how fast
  --json            also print the results as one last line of JSON
  --results FILE    keep the results in FILE as they come, and skip the benchmarks that it has
  --docs            write the tables of docs/performance.md, and the README's table and chart`;

export interface Options {
  names: string[];
  help: boolean;
  list: boolean;
  only: string[];
  against: string | undefined;
  capSeconds: number;
  runs: number | undefined;
  scale: number;
  json: boolean;
  budgetSeconds: number | undefined;
  results: string | undefined;
  docs: boolean;
}

function wholeNumber(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${flag} must be a whole number above 0, got ${JSON.stringify(text)}`);
  return Number(text);
}

export function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      list: { type: "boolean", default: false },
      only: { type: "string", multiple: true, default: [] },
      against: { type: "string" },
      cap: { type: "string" },
      runs: { type: "string" },
      quick: { type: "boolean", default: false },
      json: { type: "boolean", default: false },
      budget: { type: "string" },
      results: { type: "string" },
      docs: { type: "boolean", default: false },
      help: { type: "boolean", default: false },
    },
  });
  const { help, list, only, against, quick, json, results, docs } = values;
  if (docs && (against !== undefined || quick || only.length > 0 || positionals.length > 0))
    throw new Error("--docs needs a whole run, with no NAME, --only, --against or --quick");
  const capSeconds = wholeNumber("--cap", values.cap) ?? CAP_SECONDS;
  const runs = wholeNumber("--runs", values.runs) ?? (quick ? 1 : undefined);
  return {
    names: positionals,
    help,
    list,
    only,
    against,
    capSeconds,
    runs,
    scale: quick ? QUICK_SCALE : 1,
    json,
    budgetSeconds: wholeNumber("--budget", values.budget),
    results,
    docs,
  };
}
