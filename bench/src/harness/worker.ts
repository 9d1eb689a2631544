// Runs one contender once, and prints its sample as a last line of JSON.
import { loadCase, PEAK } from "./benchmark.js";

const [file, name, contender, scale] = process.argv.slice(2);
const benchmark = (await loadCase(file)).find((candidate) => candidate.name === name);
if (benchmark === undefined) throw new Error(`${file} has no benchmark ${name}`);
const sample = await benchmark.contenders[contender].run(Number(scale));
sample.metrics[PEAK] ??= process.resourceUsage().maxRSS / 1024;
console.log(JSON.stringify(sample));
