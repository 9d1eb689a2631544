import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const LAYERS = 10;
/** A module has this many groups of four functions, some 100 lines in all. */
const GROUPS = 3;

const BASE = `import { createMemory, f64, type Null, ref, struct } from "@offheap/pool";
import { createRefCounter, type Rc } from "@offheap/refcount";
export const counter = createRefCounter(createMemory());
export const cells = counter.of(struct("Cell", { value: f64, next: ref("Cell") }));
export type List = Rc<"Cell"> | Null;
`;

const TSCONFIG = {
  compilerOptions: { strict: true, target: "es2022", module: "nodenext", lib: ["esnext", "dom"], skipLibCheck: true },
};

function group(name: string, callee: string, seed: number): string {
  return `
export function push${name}(list: List, value: number): List {
  return cells.alloc({ value: value + ${seed}, next: list });
}

export function sum${name}(list: List): number {
  let total = 0;
  for (let rest = list; rest; rest = cells.view(rest).next) {
    total += cells.view(rest).value;
  }
  return total;
}

export function grow${name}(list: List, times: number): List {
  let result = list;
  for (let i = 0; i < times; i++) {
    result = i % 2 === 0 ? push${name}(result, i) : push${callee}(push${name}(result, i), i);
    if (sum${callee}(result) > 1000) break;
  }
  return result;
}

export function describe${name}(sizes: readonly number[]): string {
  const rows: { size: number; total: number }[] = [];
  for (const size of sizes) {
    const list = grow${name}(NULL, size);
    rows.push({ size, total: sum${name}(list) });
  }
  return rows.map(({ size, total }) => \`\${size}: \${total.toFixed(1)}\`).join(", ");
}
`;
}

/** Each module has a marker, and imports from three of the layer below. */
function moduleAt(layer: number, column: number, width: number, seed: number): string {
  const id = `${layer}_${column}`;
  const below = (index: number): string => `${layer - 1}_${(column + (index % 3)) % width}`;
  const groups = Array.from({ length: GROUPS }, (_, index) => {
    const name = `${id}_${index}`;
    const callee = layer === 0 ? name : `${below(index)}_${index}`;
    const imports = layer === 0 ? "" : `import { push${callee}, sum${callee} } from "./m${below(index)}.js";\n`;
    return { imports, code: group(name, callee, seed) };
  });
  return `import { NULL } from "@offheap/pool";
import { autoRefcount } from "@offheap/refcount";
import { cells, counter, type List } from "./base.js";
${groups.map(({ imports }) => imports).join("")}
autoRefcount(counter);
${groups.map(({ code }) => code).join("")}`;
}

export interface GeneratedProject extends Disposable {
  readonly folder: string;
  readonly files: string[];
  /** Changes the function bodies of one module in the middle layer. */
  edit(): void;
}

/** 200 modules at full scale, in a folder from which the workspace's packages resolve. */
export function generateProject(scale: number): GeneratedProject {
  const scratch = fileURLToPath(new URL("../../../.tmp", import.meta.url));
  mkdirSync(scratch, { recursive: true });
  const folder = mkdtempSync(join(scratch, "project-"));
  const width = Math.ceil(20 * scale);
  const write = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const writeModule = (layer: number, column: number, seed: number): string =>
    write(`m${layer}_${column}.ts`, moduleAt(layer, column, width, seed));

  write("tsconfig.json", JSON.stringify(TSCONFIG));
  write("base.ts", BASE);
  let edits = 0;
  return {
    folder,
    files: Array.from({ length: LAYERS * width }, (_, i) => writeModule(i % LAYERS, Math.floor(i / LAYERS), 0)),
    edit: () => void writeModule(LAYERS / 2, 0, ++edits),
    [Symbol.dispose]: () => rmSync(folder, { recursive: true }),
  };
}
