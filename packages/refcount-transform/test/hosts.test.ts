import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformFile } from "@offheap/refcount-transform";
import forVite from "@offheap/refcount-transform/vite";
import ts from "typescript";
import { build } from "vite";
import { expect, test } from "vitest";
import { sampleProject } from "./samples.js";

const MARKED = `import { createMemory } from "@offheap/pool";
import { autoRefcount, createRefCounter } from "@offheap/refcount";
const counter = createRefCounter(createMemory());
autoRefcount(counter);
export function size(bytes: number) { const block = counter.alloc(bytes); return counter.sizeOf(block); }
`;

const project = sampleProject({
  "index.html": '<script type="module" src="/main.ts"></script>',
  "main.ts": 'new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });',
  "worker.ts": `${MARKED}size(8); console.log("live", counter.stats().live);`,
  "marked.ts": MARKED,
});
const listsNoTypes = sampleProject({ "main.ts": `import { sep } from "node:path";\n${MARKED}size(sep.length);` });

test("vite build transforms a worker", async () => {
  const options = { root: project.path(""), configFile: false, logLevel: "silent", build: { write: false } };
  const { output } = await build({ ...options, plugins: [forVite()] });
  const worker = output.find(({ fileName }) => fileName.includes("worker"));
  writeFileSync(project.path("built.js"), worker.source ?? worker.code);
  expect(project.run('import "./built.js"')).toBe("live 0\n");
});

test("the output passes noUnusedLocals", () => {
  const file = join(project.path(""), "output.ts");
  writeFileSync(file, project.transform("marked.ts"));
  const options = { strict: true, noUnusedLocals: true, noUnusedParameters: true, types: [], skipLibCheck: true };
  const program = ts.createProgram([file], { ...options, module: ts.ModuleKind.NodeNext });
  expect(program.getSemanticDiagnostics(program.getSourceFile(file)).map(({ messageText }) => messageText)).toEqual([]);
});

test("a tsconfig that lists no types sees Node's, as in TypeScript 5", () => {
  writeFileSync(listsNoTypes.path("tsconfig.json"), '{"compilerOptions":{"strict":true,"module":"nodenext"}}');
  expect(transformFile(listsNoTypes.path("main.ts")).code).toContain("finally");
});
