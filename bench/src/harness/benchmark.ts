import { readdirSync } from "node:fs";

/** What one process measured. Less is better in every metric. */
export interface Sample {
  /** All contenders of a benchmark must agree on it. */
  checksum: number | string;
  /** By unit, such as `ns/op`. The harness adds `peak MiB`, the process's peak resident size. */
  metrics: Record<string, number>;
}

export interface Contender {
  /** Runs in a process of its own. `scale` is 1, or a small fraction in a quick run. */
  run(scale: number): Sample | Promise<Sample>;
  nodeFlags?: string[];
  /** The Node to run it with, when that is not this one. */
  execPath?: string;
  /** Why it cannot run on this machine, if it cannot. */
  unavailable?(): string | undefined;
  /** Set when it does other work than the rest, so that its checksum only has to agree between its own runs. */
  ownChecksum?: boolean;
}

/** `peer`'s figure divided by `ours`, which should be `atLeast` that. Without `atLeast` it is only reported. */
export interface Ratio {
  metric: string;
  ours: string;
  peer: string;
  atLeast?: number;
}

/** A figure of one contender that should stay below a limit. */
export interface Limit {
  metric: string;
  ours: string;
  below: number;
}

export interface Benchmark {
  name: string;
  title: string;
  contenders: Record<string, Contender>;
  targets: (Ratio | Limit)[];
  /** Processes for each contender. The default is 5. */
  runs?: number;
}

export const PEAK = "peak MiB";

/** The modules of workloads/. Each exports `benchmarks`. */
export function caseFiles(): string[] {
  return readdirSync(new URL("../workloads", import.meta.url))
    .filter((file) => file.endsWith(".js"))
    .sort();
}

export async function loadCase(file: string): Promise<Benchmark[]> {
  return (await import(new URL(`../workloads/${file}`, import.meta.url).href)).benchmarks;
}
