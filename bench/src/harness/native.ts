import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Sample } from "./benchmark.js";

export function withoutGcc(): string | undefined {
  return spawnSync("gcc", ["--version"]).status === 0 ? undefined : "gcc is not installed";
}

/** Compiles c/NAME.c and runs it. The program prints its own sample as JSON. */
export function runC(name: string, args: readonly (string | number)[]): Sample {
  const source = fileURLToPath(new URL(`../../c/${name}.c`, import.meta.url));
  const program = fileURLToPath(new URL(`${name}.out`, import.meta.url));
  execFileSync("gcc", ["-O2", "-o", program, source]);
  return JSON.parse(execFileSync(program, args.map(String), { encoding: "utf8" }));
}
