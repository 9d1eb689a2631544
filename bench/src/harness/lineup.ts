import { fileURLToPath } from "node:url";
import type { Benchmark, Contender, Target } from "./benchmark.js";
import type { Listing } from "./catalog.js";
import type { Assignment } from "./protocol.js";
import type { Stage } from "./stage.js";

/** A contender on one build. */
export interface Entrant {
  label: string;
  command: string[];
  /** Entrants that have the same `work` must agree on the checksum. */
  work: string;
}

export interface Lineup {
  entrants: Entrant[];
  /** The reasons, by label. */
  skipped: Record<string, string>;
  targets: Target[];
}

export interface LineupOptions {
  scale: number;
  /** Only the contenders whose name holds one of these; all, when empty. */
  only: string[];
  against: Stage | undefined;
}

const WORKER = fileURLToPath(new URL("worker.js", import.meta.url));

function commandOf(contender: Contender, worker: string, assignment: Assignment): string[] {
  if ("command" in contender) return contender.command(assignment.scale);
  const { execPath = process.execPath, nodeFlags = [] } = contender;
  return [execPath, ...nodeFlags, worker, JSON.stringify(assignment)];
}

/** The labels of the contenders that the options leave in the race. */
export function chosenLabels(
  { contenders, ours = ["offheap"] }: Benchmark,
  only: string[],
  isAgainst: boolean,
): string[] {
  const labels = isAgainst ? ours : Object.keys(contenders);
  return labels.filter((label) => only.length === 0 || only.some((part) => label.includes(part)));
}

/** Who runs, and what is compared: offheap with its peers or, given `against`, with itself on the other build. */
export function lineUp({ file, benchmark }: Listing, { scale, only, against }: LineupOptions): Lineup {
  const { name, time, contenders, againstAtMost } = benchmark;
  const lineup: Lineup = { entrants: [], skipped: {}, targets: against ? [] : benchmark.targets };
  for (const label of chosenLabels(benchmark, only, against !== undefined)) {
    const contender = contenders[label];
    const reason = contender.unavailable?.();
    if (reason !== undefined) {
      lineup.skipped[label] = reason;
      continue;
    }

    const work = contender.ownChecksum ? label : "";
    const assignment = { file, name, label, scale, isOtherBuild: false };
    lineup.entrants.push({ label, work, command: commandOf(contender, WORKER, assignment) });
    if (against) {
      const baseline = `${label} at ${against.name}`;
      const command = commandOf(contender, against.worker, { ...assignment, isOtherBuild: true });
      lineup.entrants.push({ label: baseline, work, command });
      lineup.targets.push({ metric: time, ours: label, baseline, atMost: againstAtMost });
    }
  }
  return lineup;
}
