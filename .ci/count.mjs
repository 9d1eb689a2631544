// Adds up a folder of results from .ci/run: NAME.status is a step's exit status, and NAME.json its Vitest report.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const [folder] = process.argv.slice(2);
const read = (file) => JSON.parse(readFileSync(join(folder, file), "utf8"));
const isFailed = ({ status }) => status === "failed";

let passed = 0;
let failed = 0;
for (const file of readdirSync(folder).filter((name) => name.endsWith(".status"))) {
  const step = basename(file, ".status");
  const suites = existsSync(join(folder, `${step}.json`)) ? read(`${step}.json`).testResults : [];
  const tests = suites.flatMap(({ assertionResults }) => assertionResults);
  // A file that fails to load, or in a hook, has no failed test. Nor has a step that fails outside its tests.
  const broken = suites.filter((suite) => isFailed(suite) && !suite.assertionResults.some(isFailed));
  const failures = Math.max(tests.filter(isFailed).length + broken.length, read(file) === 0 ? 0 : 1);

  if (failures > 0) console.log(`Failed: ${step}`);
  passed += tests.filter(({ status }) => status === "passed").length;
  failed += failures;
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
