// Runs one contender on the records of standard input. It prints each message as a line of JSON.
import { readFileSync, writeSync } from "node:fs";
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

try {
  const [name, entries] = process.argv.slice(2);
  const records = recordsOf(readFileSync(0));
  send({
    outcome: runWorkload(contenders[name as ContenderName], records, Number(entries), (percent) => send({ percent })),
  });
} catch (error) {
  send({ error: (error as Error).message });
  process.exitCode = 1;
}
