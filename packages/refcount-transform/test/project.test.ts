import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transformFile } from "@offheap/refcount-transform";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../../../test/support/workspace.js";

const compilerOptions = { strict: true, module: "preserve", lib: ["es2023", "esnext.disposable"] };
const RC = 'import("@offheap/refcount").Rc';
const OWNED = `export function make(): ${RC} { throw 0; }`;
const BORROWED = `/** @refcount borrowed */\n${OWNED}`;

const main = (head = 'import { make } from "./make.js";') => `${head}
import { autoRefcount, type RefCounter } from "@offheap/refcount";
declare const counter: RefCounter;
autoRefcount(counter);

export function run(): ${RC} {
  return make();
}
`;

function open(
  files = {},
  folder = project({ "tsconfig.json": { compilerOptions }, "main.ts": main(), "make.ts": OWNED, ...files }),
) {
  const transform = (file = "main.ts") => transformFile(join(folder, file));
  return {
    folder,
    transform,
    /** `run` retains what `make` gives only if that is borrowed. */
    retains: (file?: string) => transform(file).retains.written,
    save: (file, text) => writeFileSync(join(folder, file), typeof text === "string" ? text : JSON.stringify(text)),
  };
}

test.each([
  ["an import", {}, (text) => text],
  [
    "two re-exports",
    {
      "main.ts": main('import { make } from "./a.js";'),
      "a.ts": 'export * from "./b.js";',
      "b.ts": 'export { make } from "./make.js";',
    },
    (text) => text,
  ],
  ["an import type", { "main.ts": main('declare const make: typeof import("./make.js").make;') }, (text) => text],
  [
    "a global declaration",
    { "main.ts": main("") },
    (text) => `export {};\ndeclare global {\n${text.replace("export ", "").replace(" { throw 0; }", ";")}\n}`,
  ],
])("a change behind %s is picked up", (_, files, form) => {
  const { retains, save } = open({ ...files, "make.ts": form(OWNED) });
  expect(retains()).toBe(0);
  save("make.ts", form(BORROWED));
  expect(retains()).toBe(1);
  save("make.ts", form(OWNED));
  expect(retains()).toBe(0);
});

test("a change to a body is picked up when the result's type is inferred from it", () => {
  const returning = (type) => `export function make() { return 0 as unknown as ${type}; }`;
  const { transform, retains, save } = open({ "make.ts": returning(RC) });
  expect(retains()).toBe(0);
  save("make.ts", returning("any"));
  expect(transform).toThrow(/main\.ts\(7,10\): error RC/);
});

test("an edit of the file itself is picked up, and a caller's change to a result is not kept", () => {
  const { transform, save } = open();
  transform().map.sources.length = 0;
  expect(transform().map.sources).toEqual([expect.stringContaining("main.ts")]);
  save("main.ts", main().replace("return", "/* edited */ return"));
  expect(transform().code).toContain("/* edited */");
});

test.each(["./late.js", "./barrel.js"])("a file behind %s that is missing is an error until it comes", (from) => {
  const { folder, retains, save } = open({
    "main.ts": main(`import { make } from "${from}";`),
    "barrel.ts": 'export { make } from "./late.js";',
  });
  expect(retains).toThrow(/main\.ts\(\d+,\d+\): error RC/);
  save("late.ts", BORROWED);
  expect(retains()).toBe(1);
  rmSync(join(folder, "late.ts"));
  expect(retains).toThrow(/main\.ts\(\d+,\d+\): error RC/);
});

const aliased = main('import { make } from "@app/make";');
const aliasing = (target) => ({ compilerOptions: { ...compilerOptions, paths: { "@app/make": [target] } } });

test("`paths` are followed, and so is a change to a config that is extended", () => {
  const { retains, save } = open({
    "tsconfig.json": { extends: "./base.json" },
    "base.json": aliasing("./make.ts"),
    "main.ts": aliased,
    "lend.ts": BORROWED,
  });
  expect(retains()).toBe(0);
  save("base.json", aliasing("./lend.ts"));
  expect(retains()).toBe(1);
});

test("under a solution-style config, each file gets the referenced config that includes it, a new file too", () => {
  const { retains, save } = open({
    "tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }, { path: "./tsconfig.tools.json" }] },
    "tsconfig.app.json": { ...aliasing("./make.ts"), include: ["app"] },
    "tsconfig.tools.json": { ...aliasing("./lend.ts"), include: ["tools"] },
    "app/main.ts": aliased,
    "tools/main.ts": aliased,
    "lend.ts": BORROWED,
  });
  expect([retains("app/main.ts"), retains("tools/main.ts")]).toEqual([0, 1]);
  save("tools/new.ts", aliased);
  expect(retains("tools/new.ts")).toBe(1);
});

test("a project needs no tsconfig.json", () => {
  const folder = mkdtempSync(join(tmpdir(), "offheap-transform-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(project({ "main.ts": main(), "make.ts": BORROWED }), folder, { recursive: true });
  expect(open({}, folder).retains()).toBe(1);
});

test("a project that is not strict is counted alike", () => {
  const { retains } = open({
    "tsconfig.json": { compilerOptions: { ...compilerOptions, strict: false } },
    "make.ts": BORROWED,
  });
  expect(retains()).toBe(1);
});

test.each([
  ["is not JSON", '{ "compilerOptions": { "strict" true } }', /tsconfig\.json\(1,\d+\): error TS\d+/],
  ["extends a missing file", { extends: "./gone.json" }, /error TS\d+: .*gone\.json/],
  ["refers to a missing project", { files: [], references: [{ path: "./gone" }] }, /error TS\d+: .*gone/],
])("a config that %s is an error that names the cause, until it is mended", (_, config, cause) => {
  const { retains, save } = open({ "tsconfig.json": config });
  expect(retains).toThrow(cause);
  save("tsconfig.json", { compilerOptions: { ...compilerOptions, optionOfTheFuture: true } });
  expect(retains()).toBe(0);
});

test.each([
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
])("files with %s give the same code, and refusals at the same place", (_, saved) => {
  const clean = open({ "make.ts": BORROWED }).transform();
  const { transform, save } = open({
    "tsconfig.json": saved(JSON.stringify({ compilerOptions }, null, 2)),
    "main.ts": saved(main()),
    "make.ts": saved(BORROWED),
  });
  expect(transform().code.replaceAll("\r", "")).toBe(clean.code);
  save("main.ts", saved(main('import { make } from "./gone.js";')));
  expect(transform).toThrow("main.ts(1,22): error RC");
});

test.each(["\uFEFFexport const a: number = 1;\r\n", "\uFEFF// No call of autoRefcount.\nexport {};"])(
  "the unmarked file %j comes back as it is",
  (text) => {
    expect(open({ "main.ts": text }).transform().code).toBe(text);
  },
);

test("a file that is missing, or is not TypeScript, is an error that names it", () => {
  const { transform } = open({ "main.vue": main() });
  expect(() => transform("gone.ts")).toThrow(/ENOENT.*gone\.ts/);
  expect(() => transform("main.vue")).toThrow("main.vue: only a TypeScript file");
});
