import { SourceMap } from "node:module";
import * as pool from "@offheap/pool";
import * as refcount from "@offheap/refcount";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile, Folder } from "./fuzz/folder.js";

/** `make("a")` logs `~a` when it is destroyed. A name that ends in `!` then throws, and `meddler` calls `meddle`. */
const WORLD = `
import { array, createMemory, NULL, type Null, ref, struct, utf8 } from "@offheap/pool";
import { autoRefcount, createRefCounter, type Rc } from "@offheap/refcount";
export const counter = createRefCounter(createMemory({ maxBytes: 1 << 20 }));
autoRefcount(counter);
export type Ref = Rc<"Node">;
export type Maybe = Ref | Null;
export const log: string[] = [];
export const on = { meddle() {} };
export const nodes = counter.of(struct("Node", { name: utf8(8), next: ref("Node"), kids: array(ref("Node"), 2) }), {
  destroy({ name }) {
    log.push("~" + name);
    if (name === "meddler") on.meddle();
    if (name.endsWith("!")) throw new Error(name);
  },
});
export function make(name: string, next: Maybe = NULL): Ref { return nodes.alloc({ name, next }); }
export function say(...words: string[]): void { log.push(...words); }
export function nameOf(value: Maybe): string { return value ? nodes.view(value).name : "null"; }
export function show(value: Maybe): boolean { say(nameOf(value)); return !!value; }
export function id(value: Maybe): Maybe { return value; }
export function attempt(action: () => void): void { try { action(); } catch (error) { say("caught"); } }
export let shared: Maybe = NULL;
export function share(value: Maybe): void { shared = value; }
`;

const HEADER = `import { NULL } from "@offheap/pool"; import { autoRefcount, type Rc } from "@offheap/refcount"; import { attempt, counter, id, make, type Maybe, nameOf, nodes, on, type Ref, say, share, shared, show } from "./world.js"; autoRefcount(counter); let global: Maybe = NULL;`;

/** Each is the body of an async function, with what it logs. */
const EXAMPLES: [behaviour: string, body: string, log: string][] = [
  [
    "locals end with their block, last first",
    `{ const a = make("a"), b = make("b"); say("in"); } say("out");`,
    "in ~b ~a out",
  ],
  [
    "a second name keeps a value alive",
    `let a: Maybe = make("a"); { const b = a; a = NULL; show(b); } say("out");`,
    "a ~a out",
  ],
  ["a variable may be set after it is declared", `let a: Ref; a = make("a"); show(a);`, "a ~a"],
  [
    "a destructured field is owned",
    `let a: Maybe = make("a", make("b")); const { next } = nodes.view(a); a = NULL; show(next);`,
    "~a b ~b",
  ],
  ["assignment releases the old value after the store", `let a = make("a"); a = make("b"); a = a; show(a);`, "~a b ~b"],
  [
    "a chained assignment gives each variable a reference",
    `let a: Maybe, b: Maybe; a = b = make("a"); a = NULL; show(b);`,
    "a ~a",
  ],
  [
    "logical assignments store only when they should",
    `let a: Maybe | undefined; a ??= make("a"); a ||= make("b"); a &&= make("c"); show(a);`,
    "~a c ~c",
  ],
  [
    "a target may be in parentheses",
    `global = make("a"); const clear = (p: Maybe) => { (global) = NULL; return nameOf(p); }; say(clear(global));`,
    "a ~a",
  ],
  [
    "a field takes its own reference",
    `const a = make("a"); nodes.view(a).next = make("b"); say("set"); nodes.view(a).next = NULL; say("cleared");`,
    "set ~b cleared ~a",
  ],
  [
    "a block outlives a store into it",
    `global = make("a"); (nodes.view(global).next) = (global = NULL, make("b")); say("set");`,
    "~a ~b set",
  ],
  [
    "a shorthand property is kept while the literal is made",
    `let next: Maybe = make("a"); const b = nodes.alloc({ next, name: (next = NULL, "b") }); show(nodes.view(b).next);`,
    "a ~b ~a",
  ],
  [
    "a temporary lives to the end of its statement",
    `say(nameOf(make("a")), nameOf(make("b"))); say("next");`,
    "a b ~b ~a next",
  ],
  ["a declaration's temporaries end with it", `const name = nameOf(make("a")); say(name);`, "~a a"],
  ["a discarded result is released at once", `make("a"); void make("b"); say("next");`, "~a ~b next"],
  [
    "a field is retained across a call that clears it",
    `const a = make("a", make("b")); const use = (p: Maybe) => { nodes.view(a).next = NULL; show(p); }; use(nodes.view(a).next); say("next");`,
    "b ~b next ~a",
  ],
  [
    "a default is owned by the call, and outlives its locals",
    `function f(p = make("a")) { const b = make("b"); show(p); } f(); f(make("c"));`,
    "a ~b ~a c ~b ~c",
  ],
  [
    "a default is released if one of its temporaries throws",
    `function f(p = make(nameOf(make("a!"))[0])) {} attempt(() => f());`,
    "~a! ~a caught",
  ],
  [
    "a reassigned parameter leaves its argument alone",
    `function f(p: Maybe) { p = make("b"); show(p); } const a = make("a"); f(a); show(a);`,
    "b ~b a ~a",
  ],
  [
    "id(id(p)) gives one more reference",
    `const a = make("a"); const b = id(id(a)); say(String(counter.count(b)));`,
    "2 ~a",
  ],
  [
    "p = f(p) keeps p until f returns",
    `let p: Maybe = make("a", make("b")); const f = (q: Ref): Maybe => { show(q); return nodes.view(q).next; }; p = f(p); show(p);`,
    "a ~a b ~b",
  ],
  [
    "one object may be passed twice",
    `function f(p: Maybe, q: Maybe) { p = NULL; global = NULL; show(q); } global = make("a"); f(global, global); say("next");`,
    "a ~a next",
  ],
  [
    "a conditional owns either branch",
    `const a = make("a"); for (const fresh of [true, false]) { const p = fresh ? make("b") : a; show(p); }`,
    "b ~b a ~a",
  ],
  [
    "short circuits release the side that they drop",
    `const p = make("a") && make("b"); const q = id(NULL) || p; show(q);`,
    "~a b ~b",
  ],
  [
    "a loop's body ends each time round",
    `for (const name of ["a", "b"]) { const p = make(name); show(p); }`,
    "a ~a b ~b",
  ],
  [
    "a for loop's variable walks a list that nothing else holds",
    `for (let p: Maybe = make("a", make("b")); p; p = nodes.view(p).next) show(p); say("out");`,
    "a ~a b ~b out",
  ],
  [
    "a loop's test and step end their temporaries each time",
    `for (let n = 0; show(make("t")) && n < 1; n++, make("s")) say("body");`,
    "t ~t body ~s t ~t",
  ],
  [
    "while and do loops do the same",
    `let n = 0; while (make("w") && n++ < 1) say("body"); do say("once"); while (!make("d"));`,
    "~w body ~w once ~d",
  ],
  [
    "for-of keeps the block and the element",
    `for (const kid of nodes.view(nodes.alloc({ name: "a", kids: [make("b"), NULL] })).kids) show(kid); say("out");`,
    "b null ~a ~b out",
  ],
  [
    "a loop's pattern may make temporaries",
    `for (const [name = nameOf(make("a"))] of [[], []]) say(name);`,
    "a ~a a ~a",
  ],
  ["a var may be a loop's whole body", `for (const each of ["a", "b"]) var name = nameOf(make(each));`, "~a ~b"],
  ["for-in keeps its temporaries to the end", `for (const key in [nameOf(make("a"))]) say(key);`, "0 ~a"],
  [
    "a switch's variables end with it",
    `switch (nameOf(make("a"))) { case "a": const b = make("b"); say("one"); default: say("two"); } say("out");`,
    "one two ~a ~b out",
  ],
  [
    "labels stay on their loops",
    `outer: for (let p: Maybe = make("a"); p; p = NULL) inner: while (make("t")) { const b = make("b"); continue outer; } done: { const c = make("c"); break done; }`,
    "~t ~b ~a ~c",
  ],
  [
    "an early return releases the rest",
    `function f(): Ref { const a = make("a"); { const b = make("b"); if (b) return a; } return make("c"); } show(f());`,
    "~b a ~a",
  ],
  [
    "an exception releases on its way",
    `try { const a = make("a"); make(nameOf(make("b")) + JSON.parse("")); } catch { say("caught"); }`,
    "~b ~a caught",
  ],
  [
    "finally may replace a result",
    `function f(): Ref { try { return make("a"); } finally { return make("b"); } } show(f());`,
    "~a b ~b",
  ],
  [
    "finally may throw a result away",
    `function f(): Ref { try { return make("a"); } finally { throw 1; } } attempt(() => { f(); });`,
    "~a caught",
  ],
  [
    "a throwing destructor does not stop the others",
    `attempt(() => { const a = make("a"), b = make("b!"), c = make("c!"); });`,
    "~c! ~b! ~a caught",
  ],
  [
    "nor does it leak the result",
    `function f(): Ref { const a = make("a!"); return make("b"); } attempt(() => { f(); });`,
    "~a! ~b caught",
  ],
  [
    "an assignment's value survives a destructor that stores there too",
    `on.meddle = () => { global = NULL; }; global = make("meddler"); const p = (global = make("a")); show(p);`,
    "~meddler a ~a",
  ],
  [
    "a module's variable owns until it is reassigned",
    `const set = () => { global = make("a"); }; set(); say("set"); global = NULL; say("cleared");`,
    "set ~a cleared",
  ],
  [
    "a narrowing to NULL is not believed",
    `const set = () => { global = make("a"); }; let p: Maybe, q: Maybe; global = NULL; set(); p = q = global; q = global = NULL; show(p);`,
    "a ~a",
  ],
  [
    "nor is it for another file's variable",
    `if (shared === NULL) { share(make("a")); const p: Maybe = shared; share(NULL); show(p); }`,
    "a ~a",
  ],
  [
    "methods follow the convention",
    `class Maker { wrap(p: Ref): Ref { return make("b", p); } } show(new Maker().wrap(make("a")));`,
    "b ~b ~a",
  ],
  [
    "so do indirect calls and aliases of types",
    `type Link = Ref; type Step = (p: Link) => Link; const steps: Step[] = [(p) => p, (p) => make("b", p)]; let p = make("a"); for (const step of steps) p = step(p); show(p);`,
    "b ~b ~a",
  ],
  [
    "an async function keeps its argument",
    `async function f(p: Ref) { await 0; show(p); } const done = f(make("a")); say("called"); await done;`,
    "called a ~a",
  ],
  [
    "an awaited result is owned",
    `async function f(): Promise<Ref> { await 0; return make("a"); } show(await f()); say("next");`,
    "a ~a next",
  ],
  [
    "a borrowed result is retained by who keeps it",
    `\n/** @refcount borrowed */ function next(p: Ref): Maybe { return nodes.view(p).next; } const b = next(make("a", make("b"))); show(b);`,
    "~a b ~b",
  ],
  [
    "a consumed argument is released by the callee",
    `\n/** @refcount consumes p */ function f(p: Maybe) { const q = p && nodes.view(p).next; p = NULL; return nameOf(q); } const pair = () => make("a", make("b")); say(f(pair()));`,
    "~a ~b b",
  ],
  [
    "a variable that is tested later is not moved",
    `let a: Maybe = make("a"); counter.release(a); show((a ||= NULL));`,
    "a ~a",
  ],
  [
    "nor is one that a default leans on",
    `\n/** @refcount consumes p */ function f(p: Ref, q = p) { counter.release(p); show(q); } f(make("a"));`,
    "a ~a",
  ],
  [
    "realloc moves a variable's reference",
    `let bytes = counter.alloc(8); bytes = counter.realloc(bytes, 4096); say(String(counter.sizeOf(bytes)));`,
    "4096",
  ],
  [
    "a manual function is left alone",
    `\n/** @refcount manual */ function f() { const a = make("a"); say("kept"); counter.release(a); say("released"); } f();`,
    "kept ~a released",
  ],
  [
    "semicolons may be left out",
    `let a = make("a")\nmake("b")\na = make(nameOf(make("c")))\nif (!a) make("d")\nelse make("e")`,
    "~b ~a ~c ~e ~c",
  ],
];

let folder: Folder;
let loadWorld: ReturnType<typeof compile>;

beforeAll(() => {
  folder = new Folder();
  loadWorld = compile(folder.transform("world.ts", WORLD).code);
});
afterAll(() => folder.remove());

const transform = (code: string) => folder.transform("example.ts", HEADER + code);

/** Runs a module in a fresh world. */
function start(load) {
  const packages = { "@offheap/pool": pool, "@offheap/refcount": refcount };
  const world = loadWorld(packages);
  return { world, exports: load({ ...packages, "./world.js": world }) };
}

describe("destructors run at a known moment", () => {
  let load: ReturnType<typeof compile>;
  beforeAll(() => {
    const functions = EXAMPLES.map(([, body], index) => `export async function example${index}() { ${body} }`);
    load = compile(transform(functions.join("\n")).code);
  });

  test.each(EXAMPLES.map(([behaviour, , log], index) => [behaviour, log, index]))("%s", async (_, log, index) => {
    const { world, exports } = start(load);
    await exports[`example${index}`]();
    expect(world.log.join(" ")).toBe(log);
    expect(world.counter.stats().live).toBe(0);
  });

  test("outside any function", () => {
    const { code } = transform(`
      export let list = make("a", make("b"));
      export const name = nameOf(make("c"))
      class Labels { static first = nameOf(make("d")); static { const e = make("e"); } }
      { const f = make("f"); }
      for (const each of ["g"]) list = make(each);
      export default nameOf(make("h"));
      declare namespace Elsewhere { const value: Ref; }`);
    const { world, exports } = start(compile(code));
    expect(world.log.join(" ")).toBe("~c ~d ~e ~f ~a ~b ~h");
    expect([world.nameOf(exports.list), exports.name, exports.default]).toEqual(["g", "c", "h"]);
    expect(world.counter.stats().live).toBe(1);
  });

  test("with custom hooks, beside counted references", () => {
    const { code } = transform(`
      class Texture { count = 1; constructor(readonly label: string) {} self(): Texture { return this; } }
      autoRefcount<Texture>({ retain: (t) => t.count++, release: (t) => --t.count || say("~" + t.label) });
      {
        let texture: Texture | undefined = new Texture("x").self();
        const a = make("a");
        say(new Texture("y").label, texture.label);
        texture = undefined;
      }`);
    expect(start(compile(code)).world.log.join(" ")).toBe("y x ~y ~x ~a");
  });
});

test("what could not be counted rightly is refused", () => {
  const refused = [
    `namespace Space { export const a = make("a"); }`,
    `export var { name } = nodes.view(make("a"));`,
    `function undone(): Ref { try { return make("a"); } finally { out: try { return make("b"); } finally { break out; } } }`,
    `/** @refcount consumes p */ function leaks(n = JSON.parse(""), p: Ref) {}`,
    `/** @refcount borrowed */ function dangles(p = make("a")): Maybe { return nodes.view(p).next; }`,
    `class Fields { name = nameOf(NULL); constructor(p = make("a")) {} }`,
    `function chain(maker?: { make(): Ref }) { return maker?.make().toFixed(); }`,
  ];
  const lines = refused.map((_, index) => `example\\.ts\\(${index + 2},\\d+\\): error RC`);
  expect(() => transform(`\n${refused.join("\n")}`)).toThrow(new RegExp(lines.join(".*"), "s"));
});

test("the output is sound TypeScript, even after a line with no semicolon", () => {
  const { code } = transform(`
    let a: Maybe, b = (a = make("a"))
    make("b")
    declare function elsewhere(): void
    make("c")`);
  folder.write("output.ts", code);
  expect(folder.typeErrors("output.ts")).toEqual([]);
});

describe("a pair is left out", () => {
  test.each([
    [
      "for a walk that frees nothing",
      `function f(p: Maybe) { let n = 0; for (; p; p = nodes.view(p).next) n++; return n; }`,
    ],
    [
      "for a field passed to such a function",
      `function f(p: Maybe): number { return p ? 1 + f(nodes.view(p).next) : 0; }`,
    ],
    ["for another name of a constant", `function f(p: Ref) { const q = p; show(q); }`],
    ["for a variable that no call can reassign", `function f() { let p = make("a"); show(p); p = make("b", p); }`],
    ["for a variable that is returned", `function f() { const p = make("a"); show(p); return p; }`],
  ])("%s", (_, code) => {
    const { retains } = transform(code);
    expect(retains.written).toBe(0);
    expect(retains.leftOut).toBeGreaterThan(0);
  });

  test("but not once the walk calls unknown code", () => {
    expect(transform(`function f(p: Maybe) { for (; p; p = nodes.view(p).next) show(p); }`).retains.written).toBe(2);
  });
});

describe.each(["\n", "\r\n"])("with lines that end in %j", (end) => {
  test("every word stays on its line, and the source map gives its column", () => {
    const text = EXAMPLES.map(([, body], index) => `\nasync function example${index}() { ${body} }`)
      .join("")
      .replaceAll("; ", ";\n")
      .replaceAll("\n", end);
    const { code, map } = transform(text);
    const sourceMap = new SourceMap({ file: "", sourceRoot: "", sourcesContent: [], ...map });
    const output = code.split("\n");
    const places = (line: string) => [...line.matchAll(/\b(make|say|show)\(/g)].map(({ index }) => index);

    for (const [row, line] of (HEADER + text).split("\n").entries()) {
      const mapped = places(output[row]).map((column) => sourceMap.findEntry(row, column));
      expect(mapped).toMatchObject(places(line).map((originalColumn) => ({ originalLine: row, originalColumn })));
    }
  });
});
