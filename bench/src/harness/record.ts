import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chart } from "./chart.js";
import { withFigures } from "./pages.js";
import type { Result } from "./race.js";

const PAGES = ["docs/performance.md", "README.md"];

/** `setting` says how the results were measured. A file from another setting is refused. */
export function loadResults(file: string | undefined, setting: string): Result[] {
  if (file === undefined || !existsSync(file)) return [];
  // JSON has no Infinity, which is the spread of a single set and the ratio to a figure of 0.
  const saved = JSON.parse(readFileSync(file, "utf8"), (_, value) => value ?? Number.POSITIVE_INFINITY);
  if (saved.setting === setting) return saved.results;
  throw new Error(
    `--results: ${file} is from another machine, or another --only, --against or --quick. Name a new file`,
  );
}

export function saveResults(file: string | undefined, setting: string, results: readonly Result[]): void {
  if (file !== undefined) writeFileSync(file, JSON.stringify({ setting, results }));
}

/** Writes the tables and the chart of the manual from the results of one run. */
export function writeDocs(root: string, results: readonly Result[], machine: string): void {
  const sizes = execFileSync(process.execPath, [join(root, "scripts/size.mjs")], { encoding: "utf8" });
  const texts = { machine: `The figures are from ${machine}.`, sizes: `\`\`\`text\n${sizes}\`\`\`` };
  const pages = PAGES.map((page) => withFigures(readFileSync(join(root, page), "utf8"), results, texts));
  for (const [index, page] of PAGES.entries()) writeFileSync(join(root, page), pages[index]);
  writeFileSync(join(root, "docs/chart.svg"), chart(results));
  execFileSync(process.execPath, [join(root, "node_modules/@biomejs/biome/bin/biome"), "format", "--write", ...PAGES], {
    cwd: root,
  });
}
