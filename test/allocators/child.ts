import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Runs a program of this folder in a new process, in the build under test, and returns the JSON that it prints. */
export async function runProgram(name, args = [], flags = []) {
  const file = new URL(`programs/${name}.mjs`, import.meta.url).pathname;
  const options = [`--conditions=offheap-${process.env.OFFHEAP_BUILD}`, ...flags];
  const { stdout } = await promisify(execFile)(process.execPath, [...options, file, ...args], { timeout: 100_000 });
  return JSON.parse(stdout);
}
