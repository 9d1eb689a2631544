import { beforeAll, describe, expect, test } from "vitest";
import { HEADER, moduleOf, outcomesOf, sampleProject } from "./samples.js";

const PAIR = "function pair(a: number, b: number): [L, L] { return [make(a), make(b)]; }";
const FAIL = 'const fail = (): N => { throw new Error("failed"); };';
const IDS =
  "function* ids(list: L): Generator<number> { for (let at = list; at; at = nodes.view(at).next) yield idOf(at); }";
const EACH = "function* each(list: L): Generator<N> { if (list) { yield list; yield* each(nodes.view(list).next); } }";
const BOX = "class Box { node: L = NULL; [Symbol.dispose]() { say('end', idOf(this.node)); } }";
const TEXTURES =
  "const { array, cell, hold } = owning<Texture>({ retain: (t) => t.retain(), release: (t) => t.release() });";

/** Each is a body and what it says, where `~1` is the destructor of node 1. */
const COUNTED = {
  containers: [
    ["using all = counter.array<N>(); all.push(make(1), make(2)); say(idOf(all.get(0)), all.length);", "1 2 ~1 ~2"],
    ["using all = counter.array<N>(); all.push(make(1)); all.pop(); say(0);", "~1 0"],
    [
      "using all = counter.array<N>(); all.push(make(1)); const first = all.get(0); all.clear(); say(idOf(first));",
      "1 ~1",
    ],
    [
      "using all = counter.array<N>(); all.push(make(1), make(2)); for (const n of all) { all.clear(); say(idOf(n)); }",
      "~2 1 ~1",
    ],
    [
      "using all = counter.array<N>(); all.push(make(1)); const n = make(2); all.forEach((m) => say(idOf(m) + idOf(n)));",
      "3 ~1 ~2",
    ],
    [
      "using map = counter.map<string, N>(); map.set('a', make(1)).set('a', make(2)); say(idOf(map.get('a') ?? NULL));",
      "~1 2 ~2",
    ],
    [
      "using map = counter.map<string, N>(); map.set('a', make(1)); for (const [k, n] of map) { map.delete(k); say(idOf(n)); }",
      "1 ~1",
    ],
    [
      "using map = counter.map<string, N>(); map.set('a', make(1)); for (const n of map.values()) say(idOf(n));",
      "1 ~1",
    ],
    ["using cell = counter.cell(make(1)); cell.value = make(2); say(idOf(cell.value));", "~1 2 ~2"],
    ["using cell = counter.cell<N>(); cell.value ||= make(1); cell.value ||= make(2); say(idOf(cell.value));", "1 ~1"],
    [
      `${TEXTURES} using all = array(); all.push(new Texture(1)); using c = cell(all.get(0)); all.clear(); say(c.value.id);`,
      "1 ~texture1",
    ],
    [`${TEXTURES} using held = hold(new Texture(1)); say(held.value.id);`, "1 ~texture1"],
  ],
  "a container in a const": [
    ["{ const map = counter.map<number, N>(); map.set(1, make(1)).set(2, make(2)); } say(0);", "~1 ~2 0"],
    [
      "const f = () => { const all = counter.array<N>(); all.push(make(1)); return all; }; using all = f(); say(all.length);",
      "1 ~1",
    ],
    [
      "const f = () => { const map = counter.map<number, N>(); return map.set(1, make(1)); }; using map = f(); say(map.size);",
      "1 ~1",
    ],
    [
      "const f = () => { const c = counter.cell(make(1)); return () => c.dispose(); }; const end = f(); say(0); end();",
      "0 ~1",
    ],
  ],
  groups: [
    [`${PAIR} const [a, b] = pair(1, 2); say(idOf(a), idOf(b));`, "1 2 ~2 ~1"],
    [`${PAIR} const [, b] = pair(1, 2); say(idOf(b));`, "~1 2 ~2"],
    [`${PAIR} pair(1, 2); say(idOf(pair(3, 4)[1]));`, "~1 ~2 4 ~3 ~4"],
    [`${PAIR} const again = (): [L, L] => pair(1, 2); const [a] = again(); say(idOf(a));`, "~2 1 ~1"],
    [
      "function f(node: N) { const next = make(2); return { node, next, size: 2 }; } const { next, size } = f(make(1)); say(idOf(next), size);",
      "~1 2 2 ~2",
    ],
    ["const f = () => [make(1), 5] as const; const [a, n] = f(); say(idOf(a), n);", "1 5 ~1"],
    [
      "async function f(): Promise<[N, string]> { await 0; return [make(1), 'x']; } const [a, s] = await f(); say(idOf(a), s);",
      "1 x ~1",
    ],
    [`${FAIL} const f = (): [N, N] => [make(1), fail()]; f();`, "~1 failed"],
    [
      "function f(): [N] { try { return [make(1)]; } finally { return [make(2)]; } } const [a] = f(); say(idOf(a));",
      "~1 2 ~2",
    ],
    [
      "const f = (id: number): { node: N } | undefined => (id ? { node: make(id) } : undefined); f(0); say(idOf(f(1)?.node ?? NULL));",
      "1 ~1",
    ],
    ["const [a, n] = [make(1), 2]; say(idOf(a), n);", "1 2 ~1"],
    [
      `${PAIR} interface Splitter {\n/** @refcount owned */ split(a: number, b: number): [L, L] } const s: Splitter = { split: pair }; const [a] = s.split(1, 2); say(idOf(a));`,
      "~2 1 ~1",
    ],
    ["const box: { node: L } = { node: NULL }; const get = () => box; const kept = get(); say(idOf(kept.node));", "0"],
  ],
  "destructuring assignment": [
    ["let a = make(1), b = make(2); [a, b] = [b, a]; say(idOf(a), idOf(b));", "2 1 ~1 ~2"],
    [`${PAIR} let a: L = make(3), b: L; [a, b] = pair(1, 2); say(idOf(a), idOf(b));`, "~3 1 2 ~2 ~1"],
    ["let at: L = make(1, make(2)), id = 0; while (at) { ({ next: at, id } = nodes.view(at)); say(id); }", "~1 1 ~2 2"],
    [
      "let done: L = NULL, at: L = make(1, make(2)); while (at) { const v: View<typeof Node, 'counted'> = nodes.view(at); [v.next, done, at] = [done, at, v.next]; } say(idOf(done));",
      "2 ~2 ~1",
    ],
    [
      `${PAIR} ${BOX} using x = new Box(), y = new Box(); [x.node, y.node] = pair(1, 2); [x.node, y.node] = [y.node, x.node];`,
      "end 1 ~1 end 2 ~2",
    ],
    [
      "let a = make(1); const n = make(3); try { [a, nodes.view(n).id] = [make(2), -1]; } catch { say(idOf(a)); }",
      "~1 2 ~3 ~2",
    ],
  ],
  generators: [
    [`${IDS} say(...ids(make(1, make(2))));`, "1 2 ~1 ~2"],
    [`${IDS} for (const id of ids(make(1, make(2)))) { say(id); break; } say(0);`, "1 ~1 ~2 0"],
    [`${IDS} let list: L = make(1, make(2)); for (const id of ids(list)) { list = NULL; say(id); }`, "1 2 ~1 ~2"],
    [`${EACH} let last: L = NULL; for (const n of each(make(1, make(2)))) last = n; say(idOf(last));`, "~1 2 ~2"],
    [
      `${FAIL} function* two() { const n = make(1); yield make(2); yield n; } for (const n of two()) fail();`,
      "~2 ~1 failed",
    ],
    [
      "async function* two() { yield make(1); await 0; yield make(2); } for await (const n of two()) say(idOf(n));",
      "1 ~1 2 ~2",
    ],
    [
      "class Two { *[Symbol.iterator]() { yield make(1); yield make(2); } } for (const n of new Two()) { say(idOf(n)); break; }",
      "1 ~1",
    ],
  ],
  fields: [
    [`${BOX} using box = new Box(); box.node = make(1); box.node = make(2); say(0);`, "~1 0 end 2 ~2"],
    [
      `${BOX} const box = new Box(); box.node = make(1); box[Symbol.dispose](); box[Symbol.dispose]();`,
      "end 1 ~1 end 0",
    ],
    [
      `${BOX} using box = new Box(); const get = () => box; get().node ||= make(1); get().node ||= make(2); get().node &&= make(3);`,
      "~1 end 3 ~3",
    ],
    [`${BOX} using box = new Box(); box.node = make(1); box.node = (box.node = make(2), make(3));`, "~1 ~2 end 3 ~3"],
    [
      "class Box { #a = make(1); readonly b = make(2); constructor() { this.#a = make(3); } [Symbol.dispose]() {} } using box = new Box(); say(0);",
      "~1 0 ~3 ~2",
    ],
    [
      "class Box { all = counter.array<N>(); constructor(public node: N) { this.all.push(make(2)); } [Symbol.dispose]() {} } using box = new Box(make(1)); say(0);",
      "0 ~2 ~1",
    ],
    [
      "class Box { constructor(readonly all: OwningArray<N>) {} [Symbol.dispose]() {} } using all = counter.array<N>(); all.push(make(1)); new Box(all)[Symbol.dispose](); say(all.length);",
      "1 ~1",
    ],
    [`${BOX} class More extends Box { other = make(2); } using box = new More(); box.node = make(1);`, "end 1 ~1 ~2"],
    [
      "class Box { node = make(1);\n/** @refcount manual */ [Symbol.dispose]() { counter.release(this.node); } } using box = new Box(); box.node = make(2);",
      "~1 ~2",
    ],
    [
      "class Box { texture: Texture | null = new Texture(); [Symbol.dispose]() {} } const box = new Box(); box[Symbol.dispose](); say(box.texture === null);",
      "~texture1 true",
    ],
  ],
  "more classes": [
    [
      "class Box { constructor(public node: N) { class Inner extends Error { constructor() { super(); } } } [Symbol.dispose]() {} } using box = new Box(make(1)); say(0);",
      "0 ~1",
    ],
    [
      "function mix<B extends new (...all: any[]) => object>(base: B) { return class extends base { node = make(1); [Symbol.dispose]() {} }; } using box = new (mix(class {}))(); say(0);",
      "0 ~1",
    ],
    [
      "const size = 1; class T extends Texture { constructor() { const get = () => size; super(1); const size = 4; say(get()); } } new T();",
      "4 ~texture1",
    ],
    [
      "class A { constructor() { this.init(); } init() {} [Symbol.dispose]() {} } class B extends A { node: L = NULL; override init() { this.node = make(1); } } using b = new B(); say(0);",
      "~1 0",
    ],
    [
      `${BOX} const box = new Box(); box[Symbol.dispose](); box.node = NULL; try { box.node = make(1); } catch (error: any) { say(error.code); }`,
      "end 0 ~1 ERR_DISPOSED",
    ],
    [
      "class Box { node = make(1); [Symbol.dispose]() {} async [Symbol.asyncDispose]() { await 0; say(idOf(this.node)); } } await using box = new Box();",
      "1 ~1",
    ],
    [
      "class Box { all: OwningArray<N> | null = null; map = counter.map<number, N>().set(1, make(1)); [Symbol.dispose]() {} } using box = new Box(); (box.all ??= counter.array<N>()).push(make(2));",
      "~2 ~1",
    ],
    [
      "class Box { all = counter.array<N>(); reset() { this.all.dispose(); this.all = counter.array<N>(); } [Symbol.dispose]() {} } using box = new Box(); box.all.push(make(1)); box.reset(); box.all.push(make(2));",
      "~1 ~2",
    ],
    [
      `${FAIL} class A { node = make(1); close() {} [Symbol.dispose]() { this.close(); } } class B extends A { name = String(idOf(fail())); override close() { this.name.length; } } new B();`,
      "~1 failed",
    ],
    [`${IDS} say(...Array.from(ids(make(1))), new Set(ids(make(2))).size);`, "1 1 ~2 ~1"],
    [
      "const f = () => { const map = counter.map<string, Null>(); map.set('a', 0); return map.keys(); }; say(...f());",
      "a",
    ],
  ],
  "a constructor that throws": [
    [`${FAIL} class Late extends Texture { constructor() { super(1); fail(); } } new Late();`, "~texture1 failed"],
    [
      `${FAIL} class Late extends Texture { constructor() { const n = make(2); super(1); fail(); } } new Late();`,
      "~2 ~texture1 failed",
    ],
    [`${FAIL} class Early extends Texture { constructor() { fail(); super(1); } } new Early();`, "failed"],
    [`${FAIL} class Late extends Texture { size = idOf(fail()); } new Late();`, "~texture1 failed"],
    [`${FAIL} class Box { a = make(1); b = fail(); [Symbol.dispose]() { say("end"); } } new Box();`, "~1 failed"],
    [
      `${FAIL} ${BOX} class More extends Box { b = make(2); constructor() { super(); this.node = make(1); fail(); } } new More();`,
      "~2 end 1 ~1 failed",
    ],
  ],
};

/** Each `»` stands before a refused place. The pattern is the code and a part of the message. */
const REFUSED: [string, RegExp][] = [
  ["using all = counter.array<N>(); const copy = [...»all];", /RC1004: This copies/],
  ["using all = counter.array<N>(); Array.from(»all, idOf);", /RC1004: This copies/],
  ["using all = counter.array<N>(); const [a, »...rest] = all;", /RC1004: This copies/],
  ["using map = counter.map<string, N>(); for (const »entry of map) say(entry[0]);", /RC1004: This copies/],
  ["using map = counter.map<string, N>(); const all = »map.values();", /RC1004: This copies/],
  ["using map = counter.map<N, N>(); const n = make(); map.set(»n, n);", /RC1005: .*counter\.weak/],
  ["using all = counter.array<N>(); for await (const n of »all) idOf(n);", /RC1010: An element/],
  ["const map = new Map<string, N>(); »map.set('a', »make());", /RC1005: .*counter\.map/],
  ["»[1].map(»(id) => make(id));", /RC1005: .*for…of/],
  [`${PAIR} const both = »pair(1, 2);`, /RC1033/],
  [`${PAIR} »pair(1, 2).slice();`, /RC1005/],
  [`${PAIR} »pair(1, 2)[0] = NULL;`, /RC1033/],
  [`${PAIR} const [a, »...rest] = pair(1, 2);`, /RC1004: This copies/],
  [`${PAIR} let n = 0; [»n] = pair(1, 2);`, /RC1006/],
  [`${PAIR} const f: (a: number, b: number) => [L, L] = »pair;`, /RC1016: .*@refcount owned/],
  ["const f = () => [»make(), NULL];", /RC1004: .*tuple/],
  ["function f(box: { node: N }, id: number) { return id ? { node: make(id) } : »box; }", /RC1004: A returned literal/],
  ["async function f(): Promise<[N]> { return [make()]; } »f();", /RC1010/],
  ["let n = 0; [n] = [»make()];", /RC1006/],
  ["let a = make(); for (;; [»a] = [»a]);", /RC1013/],
  ['let a = make(); [a] = »JSON.parse("[8]");', /RC1007/],
  [`${IDS} const all = »ids(make());`, /RC1011: This generator holds/],
  [`${IDS} function* outer() { yield* ids(make()); } »outer().next();`, /RC1011: This generator holds/],
  [`${EACH} const all = [...»each(make())];`, /RC1004/],
  [`${IDS} const f: (list: L) => Iterable<number> = »ids;`, /RC1016: This generator/],
  ["function* f() { const n = make(); try { yield 1; } finally { »yield 2; } }", /RC1011: .*finally/],
  ["function* f() { yield 1; return »make(); }", /RC1011: .*return a reference/],
  ["class Two { *[Symbol.iterator]() { yield make(); } } const [a] = »new Two();", /RC1011/],
  ["class Box { node: L = NULL; set(n: N) { this.node = »n; } }", /RC1004: .*Symbol\.dispose/],
  ["class Box { static node = »make(); [Symbol.dispose]() {} }", /RC1004: .*static field/],
  [`${BOX} const copy = { ...»new Box() };`, /RC1004: This copies/],
  [`${BOX} const box = new Box(); Object.assign(»box, »new Box());`, /RC1004: This copies/],
  [`${BOX} const box = new Box(); »box["node"] = NULL;`, /RC1004/],
  [`${BOX} const box: Partial<Box> = {}; box.node = »make();`, /RC1004/],
  [`${BOX} class More extends Box { »override node: L = NULL; }`, /RC1034/],
  [`${BOX} class More extends Box { »override [Symbol.dispose]() {} }`, /RC1034/],
  [
    "class Box { all = counter.array<N>(); reset() { »this.all = counter.array<N>(); } [Symbol.dispose]() {} }",
    /RC1035: .*clear/,
  ],
  [
    "const fresh = () => counter.array<N>(); class Box { »all = fresh(); [Symbol.dispose]() {} }",
    /RC1035: It is not clear/,
  ],
  ["abstract class Box { abstract node: L; clear() { »this.node = NULL; } [Symbol.dispose]() {} }", /RC1004/],
  [`${BOX} function clear(box: Pick<Box, "node">) { »box.node = NULL; }`, /RC1004/],
  [`${BOX} function copy(box: Readonly<Box>) { return [{ ...»box }, structuredClone(»box)]; }`, /RC1004: This copies/],
  [
    "class A { a = 1; *ids() { yield idOf(make()); } } class B { b = 1; *ids() { yield 1; } } function f(o: B | A) { »o.ids(); }",
    /RC1016: This may call/,
  ],
  ["let last: L = NULL; [1].forEach(»(id) => (last = make(id)));", /RC1016: .*braces/],
  [`${PAIR} const both = (a: L, b: L) => {}; both(...»pair(1, 2));`, /RC1033/],
  ["class Box { id = idOf(make()); constructor(»public node: N) {} [Symbol.dispose]() {} }", /RC1027/],
];

const withImports = (body) => moduleOf(body).replace("autoRefcount, ", "autoRefcount, type OwningArray, owning, ");
const runs = Object.entries(COUNTED).flatMap(([kind, list]) => list.map(([body, says]) => ({ kind, body, says })));
const names = runs.map((_, index) => `run${index}.ts`);
const refusedNames = REFUSED.map((_, index) => `refused${index}.ts`);

const project = sampleProject({
  ...Object.fromEntries(runs.map(({ body }, index) => [names[index], withImports(body)])),
  ...Object.fromEntries(REFUSED.map(([body], index) => [refusedNames[index], moduleOf(body.replaceAll("»", ""))])),
  "top.ts": `${HEADER}${PAIR}
    export let [a, b] = pair(1, 2);
    const { next } = nodes.view(make(3, b));
    export default function () { say(idOf(a), idOf(next)); [a, b] = [NULL, NULL]; }`,
});

test("TypeScript accepts the samples", () => {
  expect(project.typeErrors([...names, ...refusedNames])).toEqual([]);
});

test("TypeScript accepts the output, as ts-loader needs", () => {
  const outputs = names.map((name) => project.write(`output-${name}`, project.transform(name)));
  expect(project.typeErrors(outputs)).toEqual([]);
});

describe("counts", () => {
  let outcomes: string[];
  beforeAll(() => {
    outcomes = outcomesOf(project, [...names, "top.ts"]);
  });

  test.each(runs)("$kind: $body", (run) => {
    expect(outcomes[runs.indexOf(run)]).toBe(run.says);
  });

  test("patterns at the top of a module, whose constant keeps its reference", () => {
    expect(outcomes.at(-1)).toBe("~3 1 2 ~1 leaked 1");
  });
});

test.each(REFUSED)("refuses %s", (body, message) => {
  const lines = project.refusals(refusedNames[REFUSED.findIndex(([each]) => each === body)]);
  const columns = [...body.split("\n").at(-1).matchAll(/»/g)].map((mark, before) => mark.index - before + 1);
  expect(lines.map((line) => Number(line.match(/,(\d+)\)/)[1]))).toEqual(columns);
  expect(lines[0]).toMatch(message);
});

test("an edit to a body that makes its result a group is seen by the callers", () => {
  const library = (value) =>
    `${HEADER}declare const box: { node: N };\nexport function get(): { node: N } { return ${value}; }`;
  project.write("library.ts", library("box"));
  project.write("caller.ts", `${HEADER}import { get } from "./library.js";\nexport const kept = get();`);
  expect(project.refusals("caller.ts")).toEqual([]);
  project.write("library.ts", library("{ node: make() }"));
  expect(project.refusals("caller.ts")).toEqual([expect.stringContaining("RC1033")]);
});
