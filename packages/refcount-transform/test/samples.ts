import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { transformFile } from "@offheap/refcount-transform";
import { transformSync } from "esbuild";
import ts from "typescript";
import { afterAll } from "vitest";

const CONFIG = {
  compilerOptions: {
    strict: true,
    target: "es2022",
    module: "nodenext",
    lib: ["es2023", "esnext.disposable", "webworker"],
    types: [],
    skipLibCheck: true,
  },
};

/** What the cases share. It has no marker, so it counts by hand. */
const WORLD = `
import { array, createMemory, type Null, ptr, ref, struct, tagged, u32, weakRef } from "@offheap/pool";
import { createRefCounter, type Rc } from "@offheap/refcount";
export const memory = createMemory();
export const counter = createRefCounter(memory);
export const events: unknown[] = [];
export const say = (...values: (number | string | boolean)[]): void => void events.push(...values);
export const Point = struct("Point", { x: u32, y: u32 });
export const Node = struct("Node", {
  id: u32, next: ref("Node"), kids: array(ref("Node"), 2), slot: tagged(), slots: array(tagged(), 2),
  at: Point, numbers: array(u32, 2), parent: ptr("Node"), back: weakRef("Node"),
});
export const nodes = counter.of(Node, { destroy: (view) => say("~" + view.id) });
export type N = Rc<"Node">;
export type L = N | Null;
export const make = (id = 1, next: L = 0): N => nodes.alloc({ id, next });
export const idOf = (node: L): number => (node ? nodes.view(node).id : 0);
export function once(action: () => void): void { action(); }
export class Texture {
  static live = 0;
  users = 1;
  constructor(readonly id = 1) { Texture.live++; }
  retain(): void { this.users++; }
  release(): void { if (--this.users <= 0) { Texture.live--; say("~texture" + this.id); } }
}
`;

export const HEADER = `import { addressOf, type Handle, NULL, type Null, type View } from "@offheap/pool";
import { autoRefcount, type Held, type Rc } from "@offheap/refcount";
import { counter, idOf, type L, make, memory, type N, Node, nodes, once, say, Texture } from "./world.js";
autoRefcount(counter);
autoRefcount<Texture>({ retain: (texture) => texture.retain(), release: (texture) => texture.release() });
`;

/** A folder of sources with one tsconfig.json, so that the compiler starts once for all of them. */
export function sampleProject(files: Record<string, string>) {
  const scratch = fileURLToPath(new URL("../../../.tmp", import.meta.url));
  mkdirSync(scratch, { recursive: true });
  const folder = mkdtempSync(join(scratch, "samples-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const sources = { "world.ts": WORLD, ...files };
  const path = (name: string) => join(folder, name);
  const settings = { "tsconfig.json": JSON.stringify(CONFIG), "package.json": '{"type":"module"}' };
  for (const [name, text] of Object.entries({ ...sources, ...settings })) writeFileSync(path(name), text);

  return {
    path,
    write(name: string, text: string): string {
      writeFileSync(path(name), text);
      return name;
    },
    transform: (name: string) => transformFile(path(name)).code,

    /** The lines of the build error, or none. */
    refusals(name: string): string[] {
      try {
        transformFile(path(name));
        return [];
      } catch (error) {
        return error.message.split("\n");
      }
    },

    typeErrors(names: string[]): string[] {
      const { options } = ts.convertCompilerOptionsFromJson(CONFIG.compilerOptions, folder);
      const program = ts.createProgram(names.map(path), options);
      return names
        .map((name) => program.getSourceFile(path(name)))
        .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
        .map(({ file, start, messageText }) => {
          const line = file.text.split("\n")[file.getLineAndCharacterOfPosition(start).line];
          return `${ts.flattenDiagnosticMessageText(messageText, " ")} in: ${line}`;
        });
    },

    build(name: string): void {
      const { code } = transformSync(transformFile(path(name)).code, { loader: "ts", target: "es2022" });
      writeFileSync(path(name.replace(/ts$/, "js")), code);
    },

    /** What a script in the folder prints. The debug build throws at any use of a freed block. */
    run: (script: string): string =>
      execFileSync(process.execPath, ["--conditions=offheap-debug", "--input-type=module", "--eval", script], {
        cwd: folder,
        encoding: "utf8",
      }),
  };
}

/** A module whose default export has `body`, with the markers before it. */
export const moduleOf = (body: string): string => `${HEADER}export default async function () {\n${body}\n}\n`;

/** Builds and runs modules from `moduleOf`. Gives for each what it said, destructors included, or how it failed. */
export function outcomesOf(project: ReturnType<typeof sampleProject>, names: string[]): string[] {
  project.build("world.ts");
  const failures = names.map((name) => project.refusals(name).join("\n"));
  for (const name of names.filter((_, index) => !failures[index])) project.build(name);
  const script = `
    import { counter, events, Texture } from "./world.js";
    const live = () => counter.stats().live + Texture.live;
    for (const name of ${JSON.stringify(names)}) {
      const before = live();
      await import("./" + name.replace(/ts$/, "js")).then((module) => module.default()).catch((error) => events.push(error.message));
      if (live() !== before) events.push("leaked " + (live() - before));
      console.log(events.splice(0).join(" "));
    }`;
  const lines = project.run(script).split("\n");
  return failures.map((failure, index) => failure || lines[index]);
}
