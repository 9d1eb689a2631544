import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { HEADER, moduleOf, outcomesOf, sampleProject } from "./samples.js";

/** Code that users write, and what it says; `~1` is the destructor of node 1. */
const BODIES: Record<string, [body: string, says: string]> = {
  "a list that is built, reversed and summed": [
    `function reverse(list: L): L {
       let done: L = NULL;
       while (list) { const view = nodes.view(list); const rest = view.next; view.next = done; done = list; list = rest; }
       return done;
     }
     let list: L = NULL;
     for (let id = 1; id <= 3; id++) list = make(id, list);
     list = reverse(list);
     for (let node = list; node; node = nodes.view(node).next) say(nodes.view(node).id);`,
    "1 2 3 ~1 ~2 ~3",
  ],
  "a descent that reassigns in each branch": [
    `let node: L = nodes.alloc({ id: 1, kids: [make(2), NULL] });
     while (node) {
       const view = nodes.view(node);
       say(view.id);
       if (view.id === 9) { node = view.next; continue; }
       if (view.id > 1) node = view.kids.get(1);
       else node = view.kids.get(0);
     }`,
    "1 ~1 2 ~2",
  ],
  "a borrowed field across a valueOf that clears it": [
    `const root = make(1, make(2));
     using held = counter.hold(root);
     const sly = { valueOf() { nodes.view(held.value).next = NULL; return 1; } };
     { const next = nodes.view(root).next; const step = +sly; if (next && step) nodes.view(next).id = 3; }`,
    "~3 ~1",
  ],
  "a custom reference tested beside a boolean": [
    `const texture: Texture | undefined = new Texture(1);
     const flag = (): boolean => false;
     if (flag() || texture) say("set");`,
    "set ~texture1",
  ],
  "a recursive copy with destructuring": [
    `function copy(list: L): L { if (!list) return NULL; const { id, next } = nodes.view(list); return make(id + 2, copy(next)); }
     const twin = copy(make(1, make(2)));
     say(idOf(twin));`,
    "~1 ~2 3 ~3 ~4",
  ],
  "a loop over an array of references": [
    `const root = nodes.alloc({ id: 1, kids: [make(2), make(3)] });
     for (const kid of nodes.view(root).kids) { nodes.view(root).kids.set(0, NULL); say(idOf(kid)); }`,
    "2 ~2 3 ~1 ~3",
  ],
  "a callback of the user's own function": [
    `function each(list: L, visit: (node: N) => void): void { if (list) { visit(list); each(nodes.view(list).next, visit); } }
     const list = make(1, make(2));
     let last: L = NULL;
     each(list, (node) => { last = node; say(node === list); });
     say(idOf(last));`,
    "true false 2 ~1 ~2",
  ],
  "a callback of an array": ["const node = make(); say(...[1, 2].map((n) => n + idOf(node)));", "2 3 ~1"],
  "a function that gives a view of its parameter": [
    "const at = (node: N) => nodes.view(node); const node = make(); const view = at(node); say(view.id, at(make(2)).id);",
    "1 2 ~2 ~1",
  ],
  "a view that is passed on": [
    `const sum = (point: { x: number; y: number }) => point.x + point.y;
     const id = (view: View<typeof Node, "counted">) => view.id;
     const node = nodes.alloc({ id: 1, at: { x: 2, y: 3 } });
     const view = nodes.view(node);
     const { at } = view;
     say(sum(at), id(view), JSON.stringify(at), addressOf(view) === node, ...Array.from(view.numbers), ...view.numbers);`,
    '5 1 {"x":2,"y":3} true 0 0 0 0 ~1',
  ],
  "a view that is copied into a block": [
    "const node = make(1, make(2)); const twin = nodes.alloc(nodes.view(node)); say(counter.count(nodes.view(twin).next));",
    "2 ~1 ~1 ~2",
  ],
  "using and hold": [
    "{ using held = counter.hold(make()); const view = nodes.view(held.value); make(2); say(view.id); } say(0);",
    "~2 1 ~1 0",
  ],
  "reads that cannot throw, after a consumed argument": [
    `/** @refcount consumes node */ function f(node: N, other: N, id: number) { say(idOf(other), id); }
     using held = counter.hold(make(1));
     const view = nodes.view(held.value);
     f(make(2), held.value, view.id);`,
    "1 1 ~2 ~1",
  ],
  "a raw block": [
    `const total = (bytes: Uint8Array) => bytes.reduce((a, b) => a + b, 0);
     let block = counter.alloc(8);
     const bytes = memory.bytes(block, 8);
     bytes.fill(1);
     memory.bytes(block + 2 * 2 + 1, 2).set([2, 3]);
     say(total(bytes), new TextDecoder().decode(bytes.subarray(0, 2)).length);
     block = counter.realloc(block, 16);
     memory.writeString(block + 8, "hi", 8);
     say(memory.readCString(block + 8), block % 8 === 0, memory.copy(block, 1)[0]);`,
    "11 2 hi true 1",
  ],
  "the bytes of a block that is replaced meanwhile": [
    `let block = counter.alloc(8);
     const weak = counter.weak(block);
     function replace() { block = counter.alloc(8); say(counter.upgrade(weak) !== NULL); return 1; }
     memory.bytes(block, 8).fill(replace());`,
    "true",
  ],
  "a DataView on a raw block": [
    `const block = counter.alloc(8);
     const bytes = memory.bytes(block, 8);
     const data = new DataView(bytes.buffer, bytes.byteOffset, 8);
     data.setUint16(0, 258);
     say(bytes[0], bytes[1]);`,
    "1 2",
  ],
  "a pool's views, which are not counted": [
    `const pool = createPool(memory, Node);
     type Plain = View<typeof Node>;
     const all: Plain[] = [];
     const keep = (view: Plain) => all.push(view);
     say(keep(pool.view(pool.alloc())));`,
    "1",
  ],
  "a choice of a reference or an immediate": [
    "const node = make(); for (const id of [2, 3]) nodes.view(node).slot = id === 2 ? make(id) : id; say(0);",
    "~2 0 ~1",
  ],
  "Node's assert": [
    `const node = nodes.tryAlloc({ id: 1 });
     assert(node);
     assert.notStrictEqual(node, make(2));`,
    "~2 ~1",
  ],
  "a view whose reference is released by hand": [
    "let node = make(); node = make(2); const view = nodes.view(node); counter.release(node); say(view.id);",
    "~1 2 ~2",
  ],
  "tagged fields": [
    `const node = nodes.alloc({ id: 1, slot: make(2), slots: [3, NULL] });
     const view = nodes.view(node);
     const word = view.slot;
     if ((word & 1) === 0) { const child = word as N; view.slot = 5; say(idOf(child)); }
     view.slots.set(1, make(3));
     view.slot = make(4);
     view.slot = 7;`,
    "2 ~2 ~4 ~1 ~3",
  ],
  "counts, and text": [
    `const node = make(); const other = make(2, node);
     say(counter.count(node), \`\${node}\` === String(node), "at " + node === "at " + node.toString(10));`,
    "2 true true ~2 ~1",
  ],
  "weak references and ptr fields": [
    `let parent: L = make(1);
     const child = nodes.alloc({ id: 2, parent, back: counter.weak(parent) });
     say(idOf(counter.upgrade(nodes.view(child).back)), idOf(nodes.view(child).parent));
     parent = NULL;
     say(idOf(counter.upgrade(nodes.view(child).back)));`,
    "1 1 ~1 0 ~2",
  ],
  "a destructor that reads its children": [
    `const parents = counter.of(Node, { destroy(view, handle) { say(idOf(view.next), counter.count(handle)); } });
     const { alloc } = parents;
     alloc({ next: make(2) });`,
    "2 0 ~2",
  ],
  "a cycle": ["{ const node = make(); nodes.view(node).next = node; } say(counter.collectCycles());", "~1 1"],
  "a container that manual functions keep": [
    `const cache = new Map<string, N>();
     /** @refcount manual */ function put(key: string, node: N): void { cache.set(key, counter.retain(node)); }
     /** @refcount manual */ const take = (key: string): L => { const node = cache.get(key); cache.delete(key); return node ?? NULL; };
     put("a", make());
     say(cache.size, idOf(take("a")));`,
    "1 1 ~1",
  ],
  "functions as values": [
    `interface Maker { make(id: number): L }
     const maker: Maker = { make: (id) => make(id) };
     const table = new Map<string, (id: number) => N>([["node", make]]);
     const none: () => L = () => NULL;
     class Factory implements Maker { make(id: number): N { return make(id); } }
     const other: Maker = new Factory();
     say(idOf(maker.make(1))); table.get("node")?.(2); none(); other.make(3);`,
    "1 ~1 ~2 ~3",
  ],
  "a subclass of a custom type": [
    `class Tile extends Texture {
       constructor(id: number) { super(id); }
       twice(): number { return this.id * 2; }
       override retain(): void { super.retain(); }
     }
     let texture: Texture | undefined = new Tile(2);
     if (texture instanceof Tile) say(texture.twice());
     texture = undefined;
     say(0);`,
    "4 ~texture2 0",
  ],
  "an object that only looks like a custom type": [
    "const all = [{ id: 1, users: 1, retain() { say(1); }, release() { say(2); } }]; const [first] = all; say(first.users);",
    "1",
  ],
};

const IMPORTS = `/// <reference types="node" />
import assert from "node:assert";
import { createPool } from "@offheap/pool";
`;
const cases = Object.entries(BODIES).map(([name, [body, says]], index) => ({
  name,
  body,
  says,
  file: `case${index}.ts`,
}));

const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
const blocks = (language: string) =>
  [...readme.matchAll(new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
const programs = blocks("mts").filter((code) => code.startsWith("import"));
const [before, after] = blocks("mts").filter((code) => !code.startsWith("import"));

/** Code with no layout or parentheses, and with the added names as the README shortens them. */
const plain = (code: string) => code.replace(/\$rc\d+_/g, "$").replace(/[\s;()]/g, "");

describe("the transform", () => {
  const files = {
    ...Object.fromEntries(cases.map(({ file, body }) => [file, IMPORTS + moduleOf(body)])),
    ...Object.fromEntries(programs.map((code, index) => [`readme${index}.ts`, code])),
    "before.ts": HEADER + before,
  };
  const project = sampleProject(files);
  let outcomes: string[];
  beforeAll(() => {
    outcomes = outcomesOf(
      project,
      cases.map(({ file }) => file),
    );
  });

  test("is given only samples that TypeScript accepts", () => {
    expect(project.typeErrors(Object.keys(files))).toEqual([]);
  });

  test.each(cases)("accepts and counts $name", (each) => {
    expect(outcomes[cases.indexOf(each)]).toBe(each.says);
  });

  test.each(programs.map((code, index) => ({ code, index })))("runs the README's program $index", ({ code, index }) => {
    project.build(`readme${index}.ts`);
    const stated = [...code.matchAll(/console\.log\(.* \/\/ (.*)/g)].map(([, output]) => output);
    const printed = project.run(`import "./readme${index}.js";`).trim().split("\n");
    expect(printed.join(" ")).toBe(stated.join(" "));
  });

  test("writes the code that the README shows", () => {
    expect(plain(project.transform("before.ts"))).toContain(plain(after));
  });
});
