import { dirname, join, relative, sep } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { filesIn, read, root } from "../../test/support/workspace.js";

const SOURCE = join(root, "bench/src");

const nameOf = (path: string) =>
  relative(SOURCE, path)
    .replaceAll(sep, "/")
    .replace(/\.[jt]s$/, "");

/** The modules that each one imports by a relative path, types included. */
const imports = new Map(
  filesIn(SOURCE, /\.ts$/).map((path) => [
    nameOf(path),
    ts
      .preProcessFile(read(path))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }) => nameOf(join(dirname(path), fileName))),
  ]),
);

test("the harness imports only its own modules", () => {
  const imported = [...imports].flatMap(([name, others]) => (name.startsWith("harness/") ? others : []));
  expect(imported).toContain("harness/benchmark");
  expect(imported.filter((name) => !name.startsWith("harness/"))).toEqual([]);
});

test("no module imports itself, directly or through others", () => {
  function visit(name: string, path: string[]): void {
    if (path.includes(name)) expect.fail([...path, name].join(" imports "));
    for (const next of imports.get(name)) visit(next, [...path, name]);
  }
  for (const name of imports.keys()) visit(name, []);
});
