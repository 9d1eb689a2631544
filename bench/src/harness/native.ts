import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export function withoutGcc(): string | undefined {
  return spawnSync("gcc", ["--version"]).status === 0 ? undefined : "gcc is not installed";
}

/** Compiles c/NAME.c, and returns the program's path. */
export function compileC(name: string): string {
  const source = fileURLToPath(new URL(`../../c/${name}.c`, import.meta.url));
  const program = fileURLToPath(new URL(`${name}.out`, import.meta.url));
  execFileSync("gcc", ["-O2", "-o", program, source]);
  return program;
}
