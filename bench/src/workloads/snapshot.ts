import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Benchmark, Contender } from "../harness/benchmark.js";
import { milliseconds, scaled } from "../harness/measure.js";
import { extraMiB } from "./snapshot/memory.js";
import { SUBJECTS } from "./snapshot/subjects.js";

const COUNT = 3_000_000;
const SAVER = fileURLToPath(new URL("snapshot/saver.js", import.meta.url));
const RESTORE = "restore ms";
const SAVE = "save ms";
const RESTORE_EXTRA = "extra MiB, restore";
const SAVE_EXTRA = "extra MiB, save";
const HEAP = "--max-old-space-size=8192";

/** Another process saves, and this one restores, as after a deploy. The file is in the system's cache for all. */
function restart(name: keyof typeof SUBJECTS, fullCount = COUNT): Contender {
  return {
    nodeFlags: [HEAP],
    ownChecksum: fullCount !== COUNT,
    run(scale) {
      const count = scaled(fullCount, scale);
      const folder = mkdtempSync(join(tmpdir(), "offheap-bench-"));
      const path = join(folder, "saved");
      try {
        const saved = execFileSync(process.execPath, [...process.execArgv, SAVER, name, String(count), path]);
        const [saveMs, saveExtra] = JSON.parse(saved.toString());
        const before = process.memoryUsage.rss();
        const subject = SUBJECTS[name](count);
        const metrics: Record<string, number> = {
          [RESTORE]: milliseconds(() => subject.restore(path)),
          [SAVE]: saveMs,
        };
        if (subject.usedBytes) {
          metrics[RESTORE_EXTRA] = extraMiB(before + subject.usedBytes());
          metrics[SAVE_EXTRA] = saveExtra;
        }
        metrics["file MiB"] = statSync(path).size / 2 ** 20;
        metrics["bare read ms"] = milliseconds(() => readFileSync(path));
        let checksum = 0;
        for (let i = 0; i < count; i += 101) checksum = (Math.imul(checksum, 31) + subject.read(i)) | 0;
        return { checksum, metrics };
      } finally {
        rmSync(folder, { recursive: true });
      }
    },
  };
}

const limits = (ours: string) => [RESTORE_EXTRA, SAVE_EXTRA].map((metric) => ({ metric, ours, below: 64 }));

export const benchmarks: Benchmark[] = [
  {
    name: "snapshot",
    title: "Save 3 million records that have a string, with their map, and restore them in a new process",
    time: RESTORE,
    runs: 3,
    contenders: {
      offheap: restart("pooledUsers"),
      "JSON lines": restart("jsonUsers"),
      "v8.deserialize": restart("v8Users"),
      "a tenth": restart("pooledUsers", COUNT / 10),
    },
    targets: [
      { metric: RESTORE, ours: "offheap", peer: "JSON lines", atLeast: 8 },
      { metric: RESTORE, ours: "offheap", peer: "v8.deserialize" },
      { metric: SAVE, ours: "offheap", peer: "JSON lines", atLeast: 4 },
      ...["offheap", "a tenth"].flatMap(limits),
    ],
  },
  {
    name: "snapshot-cache",
    title: "The same for a cache of 3 million entries of 200 bytes or so",
    time: RESTORE,
    runs: 3,
    contenders: { offheap: restart("offheapCache"), "lru-cache": restart("lruCache") },
    targets: [
      { metric: RESTORE, ours: "offheap", peer: "lru-cache", atLeast: 5 },
      { metric: SAVE, ours: "offheap", peer: "lru-cache" },
      ...limits("offheap"),
    ],
  },
];
