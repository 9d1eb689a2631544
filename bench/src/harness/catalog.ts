import { readdirSync } from "node:fs";
import type { Benchmark } from "./benchmark.js";

const WORKLOADS = new URL("../workloads/", import.meta.url);

export interface Listing {
  /** The module of workloads/ that exports it. */
  file: string;
  benchmark: Benchmark;
}

export async function loadWorkload(file: string): Promise<Benchmark[]> {
  return (await import(new URL(file, WORKLOADS).href)).benchmarks;
}

/** Every module directly in workloads/ exports `benchmarks`. Its folders hold their parts. */
export async function allBenchmarks(): Promise<Listing[]> {
  const files = readdirSync(WORKLOADS).filter((file) => file.endsWith(".js"));
  const listings: Listing[] = [];
  for (const file of files.sort()) {
    for (const benchmark of await loadWorkload(file)) listings.push({ file, benchmark });
  }
  return listings;
}
