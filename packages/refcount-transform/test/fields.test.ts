import * as fields from "@offheap/fields";
import * as pool from "@offheap/pool";
import * as refcount from "@offheap/refcount";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compile, Folder } from "./fuzz/folder.js";

const HEADER = `
import { nullable, string, vector } from "@offheap/fields";
import { createMemory, ref, struct } from "@offheap/pool";
import { autoRefcount, createRefCounter, type Rc } from "@offheap/refcount";
const Node = struct("Node", { name: string(), kids: vector(ref("Node")), twin: nullable(ref("Node")) });
type Ref = Rc<"Node">;
export const log: string[] = [];
export const counter = createRefCounter(createMemory({ maxBytes: 1 << 20 }));
const nodes = counter.of(Node, { destroy: ({ name }) => log.push("~" + name) });
autoRefcount(counter);
`;

let folder: Folder;
beforeAll(() => {
  folder = new Folder();
  folder.write("world.ts", "export {};");
});
afterAll(() => folder.remove());

test("references that go into and come out of vectors and nullables are counted", () => {
  const { code } = folder.transform(
    "counted.ts",
    `${HEADER}
    export function run(): void {
      const root = nodes.alloc({ name: "root", kids: [nodes.alloc({ name: "a" })] });
      const { kids } = nodes.view(root);
      kids.push(nodes.alloc({ name: "b" }));
      nodes.view(root).twin = nodes.alloc({ name: "twin" });
      const first = kids.get(0) as Ref;
      for (const kid of kids) log.push(nodes.view(kid as Ref).name);
      kids.clear();
      nodes.view(root).twin = null;
      log.push(nodes.view(first).name);
    }`,
  );
  expect(folder.typeErrors("counted.ts")).toEqual([]);
  const program = compile(code)({ "@offheap/pool": pool, "@offheap/refcount": refcount, "@offheap/fields": fields });
  program.run();
  expect([program.log.join(" "), program.counter.stats().live]).toEqual(["a b ~b ~twin a ~a ~root", 0]);
});

test.each([
  ["a store of a string, which may collect cycles", 'nodes.view(a).name = "text"', 1],
  ["a change to a vector", "nodes.view(a).kids.resize(1)", 1],
  ["a read of either", "nodes.view(a).kids.get(nodes.view(a).kids.length)", 0],
])("a borrowed reference is retained only where it must be: %s", (_, statement, written) => {
  const body = `const b = nodes.view(a).kids.get(0); ${statement}; return b ? nodes.view(b).name : "";`;
  expect(folder.transform("quiet.ts", `${HEADER} function f(a: Ref): string { ${body} }`).retains.written).toBe(
    written,
  );
});

test("a vector's view may not outlive the reference that it came from", () => {
  const escapes = `${HEADER} export function f() { const a = nodes.alloc(); return nodes.view(a).kids; }`;
  expect(() => folder.transform("escapes.ts", escapes)).toThrow(/view/);
});

test("what pop has released cannot be used", () => {
  const using = (statement) => () =>
    folder.transform("popped.ts", `${HEADER} export function f(a: Ref) { ${statement} }`);
  expect(using("const b = nodes.view(a).kids.pop();")).toThrow(/pop has released/);
  expect(using("nodes.view(a).twin = nodes.view(a).kids.pop() ?? null;")).toThrow(/pop has released/);
  expect(using("nodes.view(a).kids.pop(); while (nodes.view(a).kids.pop() !== undefined);")).not.toThrow();
});
