import { join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { BOUNDARY } from "./support/boundary.js";
import { filesIn, node, type Package, packageAt, packages, project } from "./support/workspace.js";

const runtime = packages.filter(({ name }) => !BOUNDARY[name]?.tool);
const pool = packages.filter(({ name }) => name === "@offheap/pool");

const PROBE = `
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);
const isClass = (value) => typeof value === "function" && /^class\\b/.test(value);
const found = [];
for (const specifier of process.argv.slice(2)) {
  try {
    const url = import.meta.resolve(specifier);
    const exported = await import(specifier);
    found.push({
      specifier,
      build: url.match(/.*\\/dist\\/(\\w+)\\//)?.[1],
      requireAgrees: require(specifier) === exported,
      classes: Object.keys(exported).filter((key) => isClass(exported[key]) && !(exported[key].prototype instanceof Error)),
    });
  } catch (error) {
    found.push({ specifier, error: error.code ?? error.message });
  }
}
console.log(JSON.stringify(found));`;

const entriesOf = ({ entries }: Package) => entries.map(({ specifier }) => specifier);

/** What a user's process gets when it loads each specifier. */
async function load(installed: Package[], conditions: string[], specifiers = installed.flatMap(entriesOf)) {
  return JSON.parse(await node(project({ "probe.js": PROBE }, installed), conditions, "probe.js", ...specifiers));
}

async function wrongBuilds(installed: Package[], conditions: string[], build: string) {
  return (await load(installed, conditions)).filter((entry) => entry.build !== build || !entry.requireAgrees);
}

async function deepImports(installed: Package[]) {
  const specifiers = installed.flatMap(({ name, folder }) =>
    ["src", "dist"]
      .flatMap((part) => filesIn(join(folder, part), /./))
      .map((file) => [name, ...relative(folder, file).split(sep)].join("/")),
  );
  return (await load(installed, [], specifiers)).filter(({ error }) => error !== "ERR_PACKAGE_PATH_NOT_EXPORTED");
}

async function classesOf(installed: Package[], build: string) {
  return (await load(installed, [`offheap-${build}`])).flatMap(({ classes, error }) => classes ?? error);
}

function fixture(exports, code = "export {};") {
  const manifest = { name: "bad", type: "module", exports };
  return [packageAt(project({ "package.json": manifest, "dist/release/a.js": code, "dist/debug/a.js": code }, []))];
}

test.each([
  [[], "release"],
  [["production"], "release"],
  [["development"], "debug"],
  [["offheap-debug"], "debug"],
  [["offheap-release"], "release"],
  [["development", "offheap-release"], "release"],
  [["offheap-debug", "offheap-release"], "release"],
])("with the conditions %j, import and require() both load the %s build", async (conditions, build) => {
  expect(await wrongBuilds(runtime, conditions, build)).toEqual([]);
});

test("no file of a package can be imported by its path", async () => {
  expect(await deepImports(packages)).toEqual([]);
});

test.each(["release", "debug"])("pool's %s build exports no class but its error", async (build) => {
  expect(pool).toHaveLength(1);
  expect(await classesOf(pool, build)).toEqual([]);
});

test("conditions in the wrong order are caught", async () => {
  const bad = fixture({ ".": { development: "./dist/debug/a.js", "offheap-release": "./dist/release/a.js" } });
  expect(await wrongBuilds(bad, ["development", "offheap-release"], "release")).toMatchObject([{ build: "debug" }]);
});

test("an entry that require() cannot load is caught", async () => {
  const bad = fixture({ ".": { default: "./dist/release/a.js" } }, "await 0;");
  expect(await wrongBuilds(bad, [], "release")).toMatchObject([{ error: "ERR_REQUIRE_ASYNC_MODULE" }]);
});

test("a wildcard export is caught", async () => {
  expect(await deepImports(fixture({ "./*": "./*" }))).toHaveLength(2);
});

test("an exported class is caught", async () => {
  const bad = fixture({ ".": { default: "./dist/release/a.js" } }, "export class Pool {}");
  expect(await classesOf(bad, "release")).toEqual(["Pool"]);
});
