import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { apiReport, REPORT, typesOf } from "./support/api-report.js";
import { type Package, packageAt, packages, project, read } from "./support/workspace.js";

function fixture(index: string, inner = "export {};") {
  const exports = { ".": { types: "./dist/index.d.ts" }, "./extra": { types: "./dist/extra.d.ts" } };
  const files = {
    "package.json": { name: "fixture", type: "module", exports },
    "dist/index.d.ts": index,
    "dist/inner.d.ts": inner,
    "dist/extra.d.ts": "export declare const extra: 1;",
  };
  return packageAt(project(files, []));
}

const maker =
  'import type { Options } from "./inner.js";\n/** Prose. */\nexport declare function make(o: Options): void;';
const options = (size: string) =>
  `type Size = ${size}; export interface Options { size: Size } export type Unused = any; export {};`;
const sound = fixture(maker, options("number"));
const changed = fixture(maker, options("bigint"));
const loose = fixture(maker, options("any[]"));
const unresolved = fixture(maker);

const program = typesOf([...packages, sound, changed, loose, unresolved]);

function write(pkg: Package, from = pkg) {
  writeFileSync(join(pkg.folder, REPORT), apiReport(program, from).text);
}

function expectCurrent(pkg: Package) {
  const file = join(pkg.folder, REPORT);
  const advice = `${file} is missing or stale. If the change is meant, run \`npm run api\``;
  expect(existsSync(file) ? read(file) : "", advice).toBe(apiReport(program, pkg).text);
}

describe.each(packages)("$name", (pkg) => {
  test("has the API that its committed report shows", () => {
    // Not a file snapshot: outside CI, a missing one would be written and pass.
    if (expect.getState().snapshotState.snapshotUpdateState === "all") write(pkg);
    expectCurrent(pkg);
  });

  test("has no `any` in a public type", () => {
    expect(apiReport(program, pkg).problems).toEqual([]);
  });
});

test("a report shows every entry and the types that they reach, and nothing else", () => {
  const { text, problems } = apiReport(program, sound);
  for (const part of ["function make(", "const extra: 1", "interface Options", "type Size"])
    expect(text).toContain(part);
  expect(text).not.toMatch(/Prose|Unused/);
  expect(problems).toEqual([]);
});

test("a missing report fails, and so does one from before a change to an unexported type", () => {
  expect(() => expectCurrent(changed)).toThrow("npm run api");
  write(changed, sound);
  expect(() => expectCurrent(changed)).toThrow("npm run api");
  write(changed);
  expectCurrent(changed);
});

test("`any` is found in an unexported type, and behind an import that does not resolve", () => {
  expect(apiReport(program, loose).problems).toEqual(["Size has `any` in its type"]);
  expect(apiReport(program, unresolved).problems).toEqual([expect.stringContaining("no exported member 'Options'")]);
});
