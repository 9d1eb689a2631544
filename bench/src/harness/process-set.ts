import type { Benchmark, Sample } from "./benchmark.js";
import { type ContenderProcess, startProcess } from "./contender-process.js";
import type { Entrant } from "./lineup.js";
import type { Message } from "./protocol.js";
import { mean } from "./statistics.js";

const WARM_UP_MS = 500;
const SLICE_MS = 50;
/** It is even, so that each of two entrants goes first equally often. */
const SLICES = 8;

/** What one process did. A loop's time in `metrics` is the mean of its slices, so that every collection counts. */
export interface Run extends Sample {
  /** The time of each slice. A whole run has none. */
  slices: number[];
}

/** The runs of one set of processes, by label. */
export type Runs = ReadonlyMap<string, Run>;

/**
 * Gives each entrant a fresh process. Only one process works at a time: whole runs follow one another, and then the
 * loops take turns, so that the slices of one round meet the same state of the machine.
 */
export async function runSet(
  { name, time, sliceMs = SLICE_MS }: Benchmark,
  entrants: readonly Entrant[],
  scale: number,
): Promise<{ runs: Runs; skipped: Record<string, string> }> {
  const runs = new Map<string, Run>();
  const skipped: Record<string, string> = {};
  const started: ContenderProcess[] = [];
  const loops = new Map<string, { child: ContenderProcess; slices: number[] }>();

  function record(label: string, { sample, lacks }: Message, slices: number[] = []): void {
    if (lacks !== undefined) {
      skipped[label] = lacks;
      loops.delete(label);
    } else if (sample !== undefined) {
      const metrics = slices.length > 0 ? { [time]: mean(slices), ...sample.metrics } : sample.metrics;
      runs.set(label, { checksum: sample.checksum, metrics, slices });
    }
  }

  try {
    for (const { label, command } of entrants) {
      const child = startProcess(`${name}: ${label}`, command);
      started.push(child);
      const message = await child.receive();
      if (message.ready) loops.set(label, { child, slices: [] });
      else record(label, message);
    }
    for (const [label, { child }] of loops) record(label, await child.slice(WARM_UP_MS * scale));
    for (let round = 0; round < SLICES; round++) {
      for (const [label, { child, slices }] of round % 2 === 0 ? [...loops] : [...loops].reverse()) {
        const message = await child.slice(sliceMs * scale);
        if (message.time === undefined) record(label, message);
        else slices.push(message.time);
      }
    }
    for (const [label, { child, slices }] of loops) record(label, await child.finish(), slices);
  } finally {
    for (const child of started) child.kill();
  }
  return { runs, skipped };
}
