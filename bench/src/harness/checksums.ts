import type { Sample } from "./benchmark.js";
import type { Entrant } from "./lineup.js";
import type { Runs } from "./process-set.js";

/** Throws unless all runs of the same work gave the same checksum. */
export function checkAgreement(name: string, entrants: readonly Entrant[], sets: readonly Runs[]): void {
  const expected = new Map<string, Sample["checksum"]>();
  for (const { label, work } of entrants) {
    for (const { checksum } of sets.flatMap((runs) => runs.get(label) ?? [])) {
      const first = expected.get(work) ?? checksum;
      if (checksum !== first) throw new Error(`${name}: ${label} gave the checksum ${checksum}, not ${first}`);
      expected.set(work, first);
    }
  }
}
