import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createCollector } from "@offheap/gc";
import { createMemory, OffheapError } from "@offheap/pool";
import { SchemeError } from "./errors.js";
import { createInterpreter } from "./interpreter.js";

const HELP = `Usage: node examples/lisp/dist/main.js FILE [--memory MIB] [--stress] [--stats]

Runs a Scheme program, with all its data on @offheap/gc.

  FILE           the program, in UTF-8
  --memory MIB   the most memory for its objects, from 1 to 4096 (default: 256)
  --stress       collect in full at every allocation: slow, and a missing root shows at once
  --stats        print the collector's figures to standard error at the end
  -h, --help     print this`;

function readText(file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new Error(`Cannot read ${file} as UTF-8 text: ${(error as Error).message}`);
  }
}

function output(text: string): void {
  process.stdout.write(text);
  // The program never yields to the event loop, so it would not learn that its reader has gone.
  if (process.stdout.errored) throw new Error(`Cannot write the output: ${process.stdout.errored.message}`);
}

function main(): void {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      memory: { type: "string", default: "256" },
      stress: { type: "boolean" },
      stats: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return;
  }
  if (positionals.length !== 1) throw new Error(`Give one FILE, not ${positionals.length}. See --help.`);
  const mib = Number(values.memory);
  if (!Number.isInteger(mib) || mib < 1 || mib > 4096) {
    throw new Error(`--memory must be a whole number of MiB from 1 to 4096, got ${JSON.stringify(values.memory)}`);
  }

  const [file] = positionals;
  const text = readText(file);
  using memory = createMemory({ maxBytes: mib * 2 ** 20 });
  const gc = createCollector(memory, { name: "lisp", manualRoots: true, stress: values.stress });
  try {
    createInterpreter(gc, output).run(text);
  } catch (error) {
    if (error instanceof SchemeError) throw new Error(`${file}:${error.line}: ${error.message}`);
    if (error instanceof OffheapError && error.code === "ERR_OUT_OF_MEMORY") {
      throw new Error(`${file}: out of memory: the program's code does not fit in ${mib} MiB`);
    }
    throw error;
  } finally {
    if (values.stats) {
      const { cycles, longestPauseMs } = gc.stats();
      const peak = Math.ceil(memory.stats().peakBytes / 1024);
      console.error(`collections: ${cycles}, longest pause: ${longestPauseMs.toFixed(2)} ms, peak memory: ${peak} KiB`);
    }
  }
}

// `output` reports it.
process.stdout.on("error", () => {});

try {
  main();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
