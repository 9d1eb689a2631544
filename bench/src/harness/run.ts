import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Benchmark, Limit, Ratio, Sample } from "./benchmark.js";
import { median } from "./measure.js";

export interface Figure {
  median: number;
  min: number;
  max: number;
}

export interface Result {
  name: string;
  title: string;
  /** By contender, then by metric. */
  figures: Record<string, Record<string, Figure>>;
  skipped: Record<string, string>;
  targets: ((Ratio | Limit) & { value: number; met: boolean | undefined })[];
}

export interface RunOptions {
  scale: number;
  runs: number | undefined;
  /** Only the contenders whose name holds one of these; all, when empty. */
  only: string[];
}

const worker = fileURLToPath(new URL("worker.js", import.meta.url));

/** One process for each sample, with the contenders interleaved, so that a slow spell hits them all alike. */
export function runBenchmark(file: string, benchmark: Benchmark, { scale, runs, only }: RunOptions): Result {
  const { name, title, contenders } = benchmark;
  const samples = new Map<string, Sample[]>();
  const skipped: Result["skipped"] = {};
  for (const [label, contender] of Object.entries(contenders)) {
    if (only.length > 0 && !only.some((part) => label.includes(part))) continue;
    const reason = contender.unavailable?.();
    if (reason === undefined) samples.set(label, []);
    else skipped[label] = reason;
  }

  for (let round = 0; round < (runs ?? benchmark.runs ?? 5); round++) {
    for (const [label, list] of samples) {
      const { execPath = process.execPath, nodeFlags = [] } = contenders[label];
      const output = execFileSync(execPath, [...nodeFlags, worker, file, name, label, String(scale)], {
        encoding: "utf8",
        stdio: ["ignore", "pipe", "inherit"],
      });
      list.push(JSON.parse(output.trim().split("\n").at(-1) as string));
    }
  }
  checkAgreement(benchmark, samples);

  const figures = Object.fromEntries([...samples].map(([label, list]) => [label, summarise(list)]));
  return { name, title, figures, skipped, targets: benchmark.targets.flatMap((target) => judge(target, figures)) };
}

export function checkAgreement({ name, contenders }: Benchmark, samples: ReadonlyMap<string, Sample[]>): void {
  let common: Sample | undefined;
  for (const [label, list] of samples) {
    if (!contenders[label].ownChecksum) common ??= list[0];
    const expected = (contenders[label].ownChecksum ? list[0] : common)?.checksum;
    const wrong = list.find(({ checksum }) => checksum !== expected);
    if (wrong) throw new Error(`${name}: ${label} gave the checksum ${wrong.checksum}, not ${expected}`);
  }
}

function summarise(samples: Sample[]): Record<string, Figure> {
  return Object.fromEntries(
    Object.keys(samples[0].metrics).map((metric) => {
      const values = samples.map(({ metrics }) => metrics[metric]);
      return [metric, { median: median(values), min: Math.min(...values), max: Math.max(...values) }];
    }),
  );
}

function judge(target: Ratio | Limit, figures: Result["figures"]): Result["targets"] {
  const ours = figures[target.ours]?.[target.metric].median;
  if (ours === undefined) return [];
  if ("below" in target) return [{ ...target, value: ours, met: ours < target.below }];
  const peer = figures[target.peer]?.[target.metric].median;
  if (peer === undefined) return [];
  const value = peer / ours;
  return [{ ...target, value, met: target.atLeast === undefined ? undefined : value >= target.atLeast }];
}
