import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";
import { compile, lineOf, nodesIn, typeErrors } from "./compiler.js";
import { blocksOf } from "./markdown.js";
import { node, project, root } from "./workspace.js";

const BUILDS = ["release", "debug"];

/** Preloaded, so that each line of output can be traced to the `console.log` that printed it. */
const RECORDER = `
import { format } from "node:util";
globalThis.logAt = (line) => (...values) => console.log("\\0" + JSON.stringify([line, format(...values)]));`;

/** The samples of these docs, in one program. A word after the fence's `ts` names the only build to run in. */
export function samplesOf(docs: string[]) {
  const blocks = docs.flatMap((doc) => blocksOf(doc).map((block) => ({ doc, ...block })));
  // Blank lines in front keep the doc's line numbers.
  const sources = blocks.map(({ line, code }, index) => [`${index}.ts`, "\n".repeat(line) + code]);
  const folder = project(Object.fromEntries(sources));
  const files = sources.map(([name]) => join(folder, name));
  const program = compile(files, { types: ["node"] });

  return blocks.map(({ doc, line, words }, index) => {
    const label = relative(root, doc);
    const unknown = words.filter((word) => !BUILDS.includes(word));
    return {
      doc,
      name: `${label}:${line}`,
      builds: BUILDS.filter((build) => words.length === 0 || words.includes(build)),
      errors: () => [
        ...unknown.map((word) => `${label}:${line}: "${word}" is neither debug nor release`),
        ...typeErrors(program, files[index], label),
      ],
      run: (build: string) => runSample(folder, program.getSourceFile(files[index]) as ts.SourceFile, build),
    };
  });
}

/** Each `console.log(…);` that ends in a comment. */
function statedOutput(source: ts.SourceFile) {
  return nodesIn(source).flatMap((call) => {
    if (!ts.isCallExpression(call) || call.expression.getText(source) !== "console.log") return [];
    const comment = source.text.slice(call.end).match(/^[ );]*\/\/(.*)/);
    return comment ? [{ callee: call.expression, line: lineOf(source, call.end), text: comment[1] }] : [];
  });
}

const squeeze = (text: string) => text.trim().replace(/\s+/g, " ");

/** Where the output differs from the comments. A line that prints several times states them all, with spaces between. */
export async function runSample(folder: string, source: ts.SourceFile, build: string): Promise<string[]> {
  const stated = statedOutput(source);
  const code = stated.reduceRight(
    (text, { callee, line }) => `${text.slice(0, callee.getStart(source))}logAt(${line})${text.slice(callee.end)}`,
    source.text,
  );
  const [extension, module] = source.fileName.endsWith(".cts")
    ? ["cjs", ts.ModuleKind.CommonJS]
    : ["mjs", ts.ModuleKind.ES2022];
  const script = `${source.fileName}.${build}.${extension}`;
  writeFileSync(script, ts.transpile(code, { target: ts.ScriptTarget.ES2022, module }));

  const preload = `--import=data:text/javascript,${encodeURIComponent(RECORDER)}`;
  const output = await node(folder, [`offheap-${build}`], preload, script);
  const records = Array.from(output.matchAll(/\0(.*)/g), ([, json]) => JSON.parse(json));
  return stated.flatMap(({ line, text }) => {
    const printed = squeeze(records.flatMap(([at, words]) => (at === line ? [words] : [])).join(" "));
    return printed === squeeze(text) ? [] : [`line ${line} prints "${printed}", not "${squeeze(text)}"`];
  });
}
