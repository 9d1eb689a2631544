import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import oldest from "typescript-5.7";
import { beforeAll, describe, expect, test } from "vitest";
import { BOUNDARY } from "../support/boundary.js";
import { compile, typeErrors } from "../support/compiler.js";
import { blocksOf } from "../support/markdown.js";
import { emptyProject, scratchClone } from "../support/outside.js";
import { expectCacheRuns, expectShipped, install, installCache, installedIn, withPeers } from "../support/recipes.js";
import { runSample } from "../support/samples.js";
import { shell } from "../support/shell.js";
import { node, packageAt, packages, root } from "../support/workspace.js";

const BUILDS = ["release", "debug"];
const cacheApp = emptyProject();
/** Where the recipe leaves every package's tarball. */
const vendor = join(cacheApp, "vendor");

const clone = await scratchClone();

beforeAll(() => installCache(cacheApp, clone, "run pack", "npm install"), 600_000);

test("packing leaves the clone as it was", async () => {
  expect(await shell(clone, "git status --porcelain")).toBe("");
});

test.each(BUILDS)("the cache example runs on the %s build from tarballs", async (build) => {
  await expectCacheRuns(cacheApp, build);
});

describe("the runtimes page gives the debug build", () => {
  const app = emptyProject();
  const page = join(root, "docs/runtimes.md");
  const check = 'if (!DIAGNOSTICS) throw new Error("release"); createMemory().dispose();';
  const imports = 'import { DIAGNOSTICS } from "@offheap/diagnostics"; import { createMemory } from "@offheap/pool";';
  const requires = imports.replace(/import (\{.*?\}) from (".*?")/g, "const $1 = require($2)");
  const blockWith = (languages, text) => blocksOf(page, languages).find(({ code }) => code.includes(text)).code;
  const write = (file, text) => writeFileSync(join(app, file), text);

  beforeAll(async () => {
    const tools = `jest@30 @babel/preset-env@7 vitest@${packageAt(root).manifest.devDependencies.vitest}`;
    await install(app, `npm install ${vendor}/offheap-pool.tgz ${vendor}/offheap-diagnostics.tgz ${tools}`);
  }, 300_000);

  test("under node --test", async () => {
    write("node.mjs", `import test from "node:test"; ${imports} test("debug", () => { ${check} });`);
    expect(await shell(app, `${blockWith(/^sh$/, "--test").trim()} node.mjs`)).toContain("pass 1");
  });

  test("under Vitest", async () => {
    write("vitest.test.js", `import { test } from "vitest"; ${imports} test("debug", () => { ${check} });`);
    expect(await shell(app, "NO_COLOR=1 NODE_ENV=test npx vitest run vitest.test.js")).toContain("1 passed");
  });

  test.each([
    ["ES modules", "transform: {}", imports, blockWith(/^sh$/, "vm-modules").trim(), "jest.test.js"],
    ["CommonJS", "transformIgnorePatterns", requires, "npx jest", "jest.test.cjs"],
  ])("under Jest, with %s", async (_, mark, head, command, file) => {
    write("jest.config.mjs", blockWith(/^js$/, mark));
    write(file, `${head} test("debug", () => { ${check} });`);
    expect(await shell(app, `NO_COLOR=1 ${command} --testRegex '${file}$' 2>&1`)).toContain("1 passed");
  });
});

/** Has the installed transform rewrite a sample in place, loaded in the way that the sample loads its packages. */
async function transform(app: string, file: string) {
  const load = file.endsWith(".cts") ? "require" : "await import";
  const script = `const { transformFile } = ${load}("@offheap/refcount-transform");
    console.log(transformFile(process.argv[1]).code);`;
  const type = file.endsWith(".cts") ? "commonjs" : "module";
  writeFileSync(file, await node(app, [], `--input-type=${type}`, "--eval", script, file));
}

describe.each(packages)("$name, installed as its README says", ({ name, folder, manifest, entries }) => {
  const app = emptyProject();
  const isTool = BOUNDARY[name].tool;
  const readme = join(folder, "README.md");
  const samples = { import: join(app, "sample.mts"), require: join(app, "sample.cts") };
  // Only a sample that imports from Node gets its types.
  const hostTypes = () =>
    readFileSync(samples.import, "utf8").includes('"node:')
      ? { types: ["node"], typeRoots: [join(root, "node_modules/@types")] }
      : {};
  const compileSamples = () =>
    compile(Object.values(samples), { skipLibCheck: false, verbatimModuleSyntax: false, ...hostTypes() });
  let builds: string[];
  let program: ReturnType<typeof compile>;

  beforeAll(async () => {
    cpSync(vendor, join(app, "vendor"), { recursive: true });
    const [commands] = blocksOf(readme, /^sh$/);
    const lines = commands.code.match(/^npm install .*/gm).join("\n");
    expect(lines, "Our packages are not on a registry").not.toContain("@offheap/");
    await install(app, lines);

    const [{ code, words }] = blocksOf(readme, /^m?ts$/);
    builds = words.length > 0 ? words : BUILDS;
    for (const file of Object.values(samples)) writeFileSync(file, code);
    if (isTool) {
      writeFileSync(join(app, "tsconfig.json"), '{ "compilerOptions": { "module": "nodenext" } }');
      for (const file of Object.values(samples)) await transform(app, file);
    }
    program = compileSamples();
    // A program is large, and Vitest keeps this closure to the end.
    return () => (program = undefined);
  }, 300_000);

  test("brings no sibling that it does not need", () => {
    const needed = withPeers(isTool ? [name, "@offheap/refcount"] : [name]);
    expect(installedIn(app).sort()).toEqual(needed.sort());
  });

  test("has its README, licence and types, and no sources", () => expectShipped(app, name));

  test("passes publint", async () => {
    const tarball = new Uint8Array(readFileSync(join(vendor, `offheap-${basename(folder)}.tgz`))).buffer;
    const { messages } = await publint({ pack: { tarball }, level: "warning" });
    expect(messages.map((message) => formatMessage(message, manifest))).toEqual([]);
  });

  test("has types that every kind of module resolution finds", async () => {
    const attw = join(root, "node_modules/@arethetypeswrong/cli/dist/index.js");
    // The packages are ES modules, which every supported Node can also require.
    const flags = ["--ignore-rules", "cjs-resolves-to-esm", "--no-definitely-typed", "--format", "ascii"];
    const report = await node(app, [], attw, join(vendor, `offheap-${basename(folder)}.tgz`), ...flags);
    expect(report).toContain("No problems found");
  });

  test("type-checks under the oldest TypeScript, with module set to commonjs", () => {
    const file = join(app, "oldest.ts");
    const imports = entries.map(({ specifier }, index) => `import * as entry${index} from "${specifier}";\n`);
    // A plugin's types import those of its bundler, which the user brings.
    writeFileSync(file, isTool ? imports[0] : imports.join(""));
    const settings = {
      strict: true,
      module: "commonjs",
      target: "es2022",
      lib: ["es2023", "esnext.disposable", "dom"],
    };
    const { options } = oldest.convertCompilerOptionsFromJson({ ...settings, types: [] }, app);
    const checked = oldest.createProgram([file], options);
    const ours = checked
      .getSourceFiles()
      .filter(({ fileName }) => fileName === file || fileName.includes("/@offheap/"));
    const problems = ours.flatMap((source) => checked.getSemanticDiagnostics(source));
    expect(problems.map(({ messageText }) => oldest.flattenDiagnosticMessageText(messageText, " "))).toEqual([]);
  });

  test("loads from each entry point", async () => {
    const script = "for (const specifier of process.argv.slice(1)) console.log(require(specifier) && specifier)";
    const specifiers = entries.map(({ specifier }) => specifier);
    const output = await node(app, [], "--input-type=commonjs", "--eval", script, ...specifiers);
    expect(output.trim().split("\n")).toEqual(specifiers);
  });

  test("has a sample that type-checks by import and by require, with the declarations that it reaches", () => {
    const reached = program.getSourceFiles().filter(({ fileName }) => fileName.includes("/node_modules/@offheap/"));
    const files = [...Object.values(samples), ...reached.map(({ fileName }) => fileName)];
    expect(files.flatMap((file) => typeErrors(program, file))).toEqual([]);
  });

  test.each(Object.keys(samples))("has a sample that prints what it states, by %s", async (way) => {
    for (const build of builds) expect(await runSample(app, program.getSourceFile(samples[way]), build)).toEqual([]);
  });
});
