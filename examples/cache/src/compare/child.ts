// Runs one contender on the records of standard input. It prints each message as a line of JSON.
import { readSync, writeSync } from "node:fs";
import { recordsOf } from "../records.js";
import { type ContenderName, contenders } from "./contenders.js";
import { type Outcome, runWorkload } from "./workload.js";

export interface Message {
  percent?: number;
  outcome?: Outcome;
  error?: string;
}

function send(message: Message): void {
  writeSync(1, `${JSON.stringify(message)}\n`);
}

/** `readFileSync` would leave a second copy of a pipe's bytes, which would count in the peak. */
function readInput(length: number): Buffer {
  const text = Buffer.alloc(length);
  for (let done = 0; done < length; ) {
    const bytes = readSync(0, text, done, length - done, null);
    if (bytes === 0) throw new Error("The records ended early");
    done += bytes;
  }
  return text;
}

try {
  const [name, entries, bytes] = process.argv.slice(2);
  const records = recordsOf(readInput(Number(bytes)));
  send({
    outcome: runWorkload(contenders[name as ContenderName], records, Number(entries), (percent) => send({ percent })),
  });
} catch (error) {
  send({ error: (error as Error).message });
  process.exitCode = 1;
}
