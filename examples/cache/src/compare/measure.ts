import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Records } from "../records.js";
import type { Message } from "./child.js";
import type { ContenderName } from "./contenders.js";
import type { Outcome } from "./workload.js";

const CHILD = fileURLToPath(new URL("child.js", import.meta.url));
/** Room for lru-cache at the largest size allowed. It is a limit, not an allocation, and every contender gets it. */
const HEAP_FLAG = "--max-old-space-size=16384";

/** Runs the workload on one contender, in a process of its own. */
export async function measure(
  name: ContenderName,
  records: Records,
  entries: number,
  onProgress?: (percent: number) => void,
): Promise<Outcome> {
  const child = spawn(process.execPath, [
    HEAP_FLAG,
    ...process.execArgv,
    CHILD,
    name,
    String(entries),
    String(records.text.length),
  ]);
  const last: Message = {};
  let stderr = "";
  createInterface(child.stdout).on("line", (line) => {
    // Flags such as --trace-gc print here too.
    if (!line.startsWith("{")) return;
    const message: Message = JSON.parse(line);
    if (message.percent !== undefined) onProgress?.(message.percent);
    Object.assign(last, message);
  });
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  // A child that dies early breaks the pipe. Its exit, below, is the better report.
  child.stdin.on("error", () => {}).end(records.text);

  const [code, signal] = await once(child, "close");
  if (code === 0 && last.outcome) return last.outcome;
  const ending = signal ? `was killed by ${signal}` : `exited with code ${code}`;
  const cause = last.error ?? stderr.match(/^.*error:.*$/im)?.[0];
  const advice = signal === "SIGKILL" ? ". If the machine ran out of memory, lower --entries" : "";
  throw new Error(`The process for "${name}" ${ending}${cause ? `: ${cause}` : advice}`);
}
