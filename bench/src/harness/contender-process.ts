import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Message } from "./protocol.js";

/** The harness's end of protocol.ts. */
export interface ContenderProcess {
  /** After a last message it also waits for the exit, so that freeing the process's memory slows no other. */
  receive(): Promise<Message>;
  slice(ms: number): Promise<Message>;
  finish(): Promise<Message>;
  kill(): void;
}

export function startProcess(title: string, [program, ...args]: readonly string[]): ContenderProcess {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ending = new Promise<string>((resolve) => {
    child.on("error", ({ message }) => resolve(message));
    child.on("close", (code, signal) => resolve(signal ?? `exit code ${code}`));
  });
  // A process that dies breaks the pipe. Its ending is the better report.
  child.stdin.on("error", () => {});

  async function receive(): Promise<Message> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      // Flags such as --trace-gc print here too.
      if (!line.value.startsWith('{"')) continue;
      const message: Message = JSON.parse(line.value);
      if (message.sample || message.lacks) await ending;
      return message;
    }
    throw new Error(`${title} ended with ${await ending}`);
  }

  return {
    receive,
    slice(ms) {
      child.stdin.write(`${ms}\n`);
      return receive();
    },
    finish() {
      child.stdin.end();
      return receive();
    },
    kill: () => void child.kill(),
  };
}
