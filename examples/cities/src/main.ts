import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { createMemory } from "@offheap/pool";
import { restore, save } from "@offheap/snapshot";
import { type City, realCities, type Store } from "./city.js";
import { createStore } from "./offheap.js";

const USAGE = "Usage: main.js [--snapshot FILE] id ID | prefix TEXT | population FROM TO | export";

function whole(text: string): number {
  if (!/^\d+$/.test(text)) throw new Error(`${JSON.stringify(text)} is not a whole number. ${USAGE}`);
  return Number(text);
}

const asJson = (cities: (City | undefined)[]): string[] => cities.flatMap((city) => JSON.stringify(city) ?? []);

/** It is checked before the cities are loaded. */
function queryOf([command, ...values]: string[]): (store: Store) => Iterable<string> {
  const takes = (name: string, count: number): boolean => command === name && values.length === count;
  if (takes("export", 0)) return (store) => store.export();
  if (takes("prefix", 1)) return (store) => asJson(store.withPrefix(values[0]));
  if (!takes("id", 1) && !takes("population", 2)) throw new Error(USAGE);
  const [first, second] = values.map(whole);
  return (store) => asJson(command === "id" ? [store.get(first)] : store.withPopulation(first, second));
}

function* withLineEnds(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${line}\n`;
}

try {
  const { positionals, values } = parseArgs({ allowPositionals: true, options: { snapshot: { type: "string" } } });
  const query = queryOf(positionals);
  using memory = createMemory();
  const store = createStore(memory);
  if (values.snapshot !== undefined && existsSync(values.snapshot)) {
    restore(values.snapshot, store.parts);
  } else {
    for (const city of realCities()) store.put(city);
    if (values.snapshot !== undefined) save(values.snapshot, store.parts);
  }
  const mib = (memory.usedBytes() / 2 ** 20).toFixed(1);
  console.error(`The cities (GeoNames, CC BY 4.0) and their three indexes take ${mib} MiB.`);
  await pipeline(Readable.from(withLineEnds(query(store))), process.stdout);
} catch (error) {
  // A reader such as `head` may close the pipe early.
  if ((error as { code?: string }).code !== "EPIPE") {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
