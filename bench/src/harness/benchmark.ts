/** What one process measured. Less is better in every metric. */
export interface Sample {
  /** All contenders of a benchmark must agree on it. */
  checksum: number | string;
  /** By unit, such as `ns/op`. The harness adds `peak MiB`, the process's peak resident size. */
  metrics: Record<string, number>;
}

/** Work that can be repeated for any length of time. The harness times it in slices, in nanoseconds an operation. */
export interface Loop {
  /** The operations in one batch. */
  operations: number;
  batch(): void;
  /** Is called after the last batch, and must not depend on how many there were. */
  checksum(): Sample["checksum"];
  /** Adds the metric `collections`: the JS collections for this many operations. */
  collectionsPer?: number;
}

interface ContenderBase {
  /** Why it cannot run on this machine, if it cannot. */
  unavailable?(): string | undefined;
  /** Set when it does other work than the rest, so that its checksum only has to agree between its own runs. */
  ownChecksum?: boolean;
}

export interface NodeContender extends ContenderBase {
  /**
   * Runs in a process of its own, and either sets up a loop or measures one whole run.
   * `scale` is 1, or a small fraction in a quick run.
   */
  run(scale: number): Loop | Sample | Promise<Loop | Sample>;
  nodeFlags?: string[];
  /** The Node to run it with, when that is not this one. */
  execPath?: string;
}

export interface NativeContender extends ContenderBase {
  /** A program that follows protocol.ts, and its arguments. */
  command(scale: number): string[];
}

export type Contender = NodeContender | NativeContender;

/** `peer`'s figure divided by `ours`, which should be `atLeast` that. Without `atLeast` it is only reported. */
export interface Ratio {
  metric: string;
  ours: string;
  peer: string;
  atLeast?: number;
}

/** The figure of `ours` divided by `baseline`'s, which should be `atMost` that. Without `atMost` it is only reported. */
export interface Cost {
  metric: string;
  ours: string;
  baseline: string;
  atMost?: number;
}

/** A figure of one contender that should stay below a limit. */
export interface Limit {
  metric: string;
  ours: string;
  below: number;
}

export type Target = Ratio | Cost | Limit;

export interface Benchmark {
  name: string;
  title: string;
  /** The metric that is its time. Loops report under this name, and the race goes on until its ratios are precise. */
  time: string;
  contenders: Record<string, Contender>;
  /** The contenders that `--against` races. The default is the one named `offheap`. */
  ours?: string[];
  targets: Target[];
  /** With `--against`, the most that the time should be, as a multiple of the other build's. */
  againstAtMost?: number;
  /**
   * The length of a slice. The default is 50. A median passes over a cost that most slices miss, so a slice should be
   * longer than the gap between a contender's full collections.
   */
  sliceMs?: number;
  /** The sets of processes that run whatever the time cap. The default is 5. */
  runs?: number;
}

export const PEAK = "peak MiB";
export const COLLECTIONS = "collections";
