import { expect, test } from "vitest";
import { race } from "../dist/harness/race.js";
import { report } from "../dist/harness/report.js";

/** An entrant that reports made-up times. `sets` holds the slices of each of its processes in turn, and repeats. */
function entrant(label: string, sets: number[][], { checksum = 1, work = "" } = {}) {
  let started = 0;
  return {
    label,
    work,
    get command() {
      const script = `const slices = ${JSON.stringify(sets[started++ % sets.length])};
        const send = (message) => console.log(JSON.stringify(message));
        let round = 0;
        send({ ready: true });
        process.stdin.on("data", () => send({ time: slices[round++ % slices.length] }));
        process.stdin.on("end", () => send({ sample: { checksum: ${checksum}, metrics: {} } }));`;
      return [process.execPath, "-e", script];
    },
  };
}

const ratio = (peer: string, atLeast?: number) => ({ metric: "ns", ours: "ours", peer, atLeast });

function run(entrants: object[], targets: object[], options = {}) {
  const benchmark = { name: "made-up", title: "", time: "ns" };
  return race(benchmark, { entrants, targets, skipped: {} }, { scale: 1, capSeconds: Infinity, ...options });
}

test("a slow spell that hits both sides of a pair cancels, and the race stops at the minimum", async () => {
  const result = await run([entrant("ours", [[10, 50, 20]]), entrant("peer", [[20, 100, 40]])], [ratio("peer", 2)]);
  expect(result).toMatchObject({ sets: 5, stoppedBy: "spread" });
  expect(result.targets).toMatchObject([{ value: 2, low: 2, high: 2, pairs: 40, met: true }]);
});

test("one lucky process prolongs the race for its own ratio, and does not decide it", async () => {
  const lucky = entrant("lucky", [[1], ...Array(9).fill([30])]);
  const result = await run([entrant("ours", [[10]]), entrant("even", [[20]]), lucky], [ratio("even"), ratio("lucky")]);
  expect(result.targets).toMatchObject([
    { value: 2, sets: 5 },
    { value: 3, sets: 8, spread: 0 },
  ]);
});

test("the report says when the time cap stopped a race, and when a target is inside the interval", async () => {
  const entrants = [entrant("ours", [[10]]), entrant("peer", [[10], [40]])];
  const result = await run(entrants, [ratio("peer", 2)], { capSeconds: 0 });
  expect(result).toMatchObject({ sets: 5, stoppedBy: "cap" });
  expect(report(result)).toContain("the time cap stopped it");
  expect(report(result)).toContain(
    "MISSED ns: peer / ours = 1 ±100% [1-4, 40 pairs] (target: 2 or more, inside the interval)",
  );
});

test("a cost is ours divided by the baseline, and misses its target when it is higher", async () => {
  const costs = [1.15, 1.25].map((atMost) => ({ metric: "ns", ours: "ours", baseline: "old", atMost }));
  const result = await run([entrant("ours", [[12]]), entrant("old", [[10]])], costs, { runs: 1 });
  expect(result).toMatchObject({ sets: 1, stoppedBy: "runs" });
  expect(result.targets).toMatchObject([
    { value: 1.2, met: false },
    { value: 1.2, met: true },
  ]);
});

test("checksums must agree, unless the work differs", async () => {
  const beside = (work: string) => [entrant("a", [[1]]), entrant("b", [[1]], { checksum: 2, work })];
  await expect(run(beside(""), [], { runs: 1 })).rejects.toThrow("made-up: b gave the checksum 2, not 1");
  await expect(run(beside("b"), [], { runs: 1 })).resolves.toBeDefined();
});

test("a process that dies fails the race, and is named", async () => {
  const dying = { label: "b", work: "", command: [process.execPath, "-e", "process.exit(3)"] };
  await expect(run([entrant("a", [[1]]), dying], [])).rejects.toThrow("made-up: b ended with exit code 3");
});
