import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { isReport } from "./support/api-report.js";
import { brokenLinks } from "./support/markdown.js";
import { samplesOf } from "./support/samples.js";
import { filesIn, project, root } from "./support/workspace.js";

const fence = (code: string, words = "") => `\`\`\`ts ${words}\n${code}\n\`\`\`\n`;
const debugOnly = `import { DIAGNOSTICS } from "@offheap/diagnostics";
if (DIAGNOSTICS) throw new RangeError();`;

const fixtures = project({
  "types.md": `# Title\r\n\r\n${fence('const n: number = "one";').replaceAll("\n", "\r\n")}`,
  "output.md": fence(`for (const n of [1, 2]) console.log({ n }); // { n: 1 } { n: 2 }
console.log("not stated");
console.log(1 + 1); // 3
if (Math.random() > 1) console.log("never"); // never`),
  "both.md": fence(debugOnly),
  "debug.md": fence("", "debug"),
  "word.md": fence("", "skip"),
  "links.md": `# A \`title\`\n[a](types.md#title) [b](#a-title) [c](https://example.com) \`[d](code.md)\`
[e](gone.md) [f](types.md#gone) ![g](gone.png) [h][ref]\n\n[ref]: ../gone.md`,
});

const docs = filesIn(root, /\.md$/).filter((file) => !isReport(file));
const samples = samplesOf([...docs, ...filesIn(fixtures, /\.md$/)]);
const fixture = (name: string) => samples.find(({ doc }) => doc === join(fixtures, name));

describe.concurrent.each(samples.filter(({ doc }) => docs.includes(doc)))("the sample at $name", (sample) => {
  test("type-checks", () => {
    expect(sample.errors()).toEqual([]);
  });

  test.each(sample.builds)("prints what it states in the %s build", async (build) => {
    expect(await sample.run(build)).toEqual([]);
  });
});

test.each(docs.map((file) => relative(root, file)))("the links in %s resolve", (file) => {
  expect(brokenLinks(join(root, file))).toEqual([]);
});

test("a type error is reported at its line in the doc", () => {
  expect(fixture("types.md").errors()).toEqual([expect.stringContaining("types.md:4: Type 'string'")]);
});

test("stated output that is wrong, or is never printed, is caught", async () => {
  expect(await fixture("output.md").run("release")).toEqual([
    'line 4 prints "2", not "3"',
    'line 5 prints "", not "never"',
  ]);
});

test("a sample that throws in one build is caught", async () => {
  const sample = fixture("both.md");
  expect(sample.builds).toEqual(["release", "debug"]);
  expect(await sample.run("release")).toEqual([]);
  await expect(sample.run("debug")).rejects.toThrow("RangeError");
});

test("a word after the fence picks one build, and no word skips a sample", () => {
  expect(fixture("debug.md").builds).toEqual(["debug"]);
  expect(fixture("word.md").errors()).toEqual([expect.stringContaining('"skip" is neither')]);
});

test("a link to a missing file or heading is caught", () => {
  expect(brokenLinks(join(fixtures, "links.md"))).toEqual(["gone.md", "types.md#gone", "gone.png", "../gone.md"]);
});
