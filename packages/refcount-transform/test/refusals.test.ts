import { beforeAll, describe, expect, test } from "vitest";
import { HEADER, moduleOf, outcomesOf, sampleProject } from "./samples.js";

interface Kind {
  code: number;
  /** Each `»` stands just before a place that is refused. */
  refused: Record<string, string>;
  /** Whole files, for what cannot be written in a function. */
  files?: Record<string, string>;
  /** Code that does as the message says, and what it then says; `~1` is the destructor of node 1. */
  wayOut: [body: string, says: string];
}

const IMPORTS = HEADER.split("autoRefcount(")[0];

const KINDS: Record<string, Kind> = {
  "a marker": {
    code: 1001,
    refused: { "in a function": "»autoRefcount(counter);" },
    files: {
      twice: `${HEADER}»autoRefcount(counter);`,
      "for plain numbers": `${IMPORTS}»autoRefcount<number>({ retain() {}, release() {} });`,
      "for any": `${IMPORTS}»autoRefcount<any>({ retain() {}, release() {} });`,
    },
    wayOut: ["make();", "~1"],
  },
  "an unresolved type": {
    code: 1002,
    refused: {},
    files: {
      "of an import": `// @ts-nocheck\nimport { build } from »"./missing.js";\n${HEADER}build();`,
      "of the marker": `// @ts-nocheck\nimport { autoRefcount } from "./missing.js";\n»autoRefcount(counter);`,
    },
    wayOut: ["say(idOf(make()));", "1 ~1"],
  },
  "a reference before the marker": {
    code: 1003,
    refused: {},
    files: { "at the top level": `${IMPORTS}const early = »make();\nautoRefcount(counter);` },
    wayOut: ["const late = make(); say(idOf(late));", "1 ~1"],
  },
  "a reference in a container": {
    code: 1004,
    refused: {
      "an array": "const all = [»make()];",
      "an object": "const node = make(); const box = { »node };",
      "a property": "const box: { node: L } = { node: NULL }; box.node = »make();",
      "a key": "const seen: boolean[] = []; seen[»make()] = true;",
      "a class field": "class Box { node = »make(); }",
      "a parameter property": "class Box { constructor(»readonly node: N) {} }",
      "a rest parameter": "const all: N[] = []; all.push(»make());",
      "a spread": "const all: N[] = []; const copy = [...»all];",
      arguments: "function keep(node: N) { return »arguments; }",
      "an init literal that is kept": "const init = { next: »make() }; nodes.alloc(init);",
      "an init literal for another function":
        "function keep(init: Parameters<typeof nodes.alloc>[0]) {} keep({ next: »make() });",
      "an array of a custom type": "const all = [»new Texture()];",
    },
    wayOut: [
      "const all: Held<N>[] = []; all.push(counter.hold(make())); say(idOf(all[0].value)); all[0][Symbol.dispose]();",
      "1 ~1",
    ],
  },
  "a reference through a generic type": {
    code: 1005,
    refused: {
      "an argument": "new Set<N>().has(»make());",
      "a result": "const all: N[] = []; »all.pop();",
      "a function": "const same = <T>(value: T): T => value; »same(»make());",
      "a part of an intersection": "function keep<T>(value: T & {}) {} keep(»make());",
      "a handle's kind":
        'function same<K>(handle: Handle<"Node", K>) { return handle; } const node = make(); »same(»node);',
      "a result that holds some": "function* none(): Generator<N> {} »none();",
    },
    wayOut: ["const same = <T extends L>(value: T): T => value; say(idOf(same(make())));", "1 ~1"],
  },
  "a widened reference": {
    code: 1006,
    refused: {
      "a variable": "const address: number = »make();",
      "an assignment": "let address = 0; address = »make();",
      "an argument": "Math.abs(»make());",
      "a result": "function address(): unknown { return »make(); }",
      "a cast": "const address = »make() as number;",
      arithmetic: "const address = »make() + 8;",
      "a sign": "const address = +»make();",
      valueOf: "const address = »make().valueOf();",
      "a union": "let »either: N | string;",
      "a number field": "nodes.view(make()).id = »make();",
      "a number field of an init literal": "nodes.alloc({ id: »make() });",
      "a number array": "nodes.view(make()).numbers.set(0, »make());",
      "an array's type": "const all: N[] = []; const addresses: number[] = »all;",
      "a property's type": "function f(box: { node: N }) { const loose: { node: number } = »box; }",
      "a method's result": "const maker = { make }; const loose: { make(): number } = »maker;",
      "an index signature": "const makers = { make }; const loose: Record<string, () => void> = »makers;",
      "an allocator as any": "(»nodes as any).alloc();",
      "an interface that is named like a library's":
        "interface Memory { keep(address: number): void } function f(own: Memory) { own.keep(»make()); }",
      "a base type": "const loose: object = »new Texture();",
    },
    wayOut: ["const node = make(); const key: number = counter.weak(node); say(key > 0);", "true ~1"],
  },
  "a value of unknown ownership": {
    code: 1007,
    refused: {
      "any in a variable": 'const node: N = »JSON.parse("8");',
      "any as an argument": 'idOf(»JSON.parse("8"));',
      "any in a field": 'nodes.view(make()).next = »JSON.parse("8");',
      "a cast result": "const address = (): number => 8; const node = »address() as N;",
      "a tagged template": "const tag = (_: TemplateStringsArray): N => make(); »tag``;",
      "a literal of a custom type": "const fake: Texture = »{ id: 1, users: 1, retain() {}, release() {} };",
    },
    wayOut: [
      `/** @refcount manual */ function adopt(): N { const loose: any = make(); return loose; }
       say(idOf(adopt()));`,
      "1 ~1",
    ],
  },
  "an escaping closure": {
    code: 1008,
    refused: {
      "a timer": "const node = make(); setTimeout(() => idOf(»node));",
      "a result": "function later(node: N) { return () => idOf(»node); }",
      "an arrow's whole body": "const later = (node: N) => () => idOf(»node);",
      "a default": "function later(node: N, read = () => idOf(»node)) { return read; }",
      "a loop's header": "for (let node: L = make(), read = () => idOf(»node); node; node = NULL) read();",
      "a var": "{ const node = make(); var read = () => idOf(»node); } read();",
      "an async function": "const node = make(); (async () => idOf(»node))();",
      "a method": "const node = make(); const reader = { read() { return idOf(»node); } };",
      "a class field": "const node = make(); class Reader { id = idOf(»node); }",
      "by way of another": "const node = make(); const read = () => idOf(»node); setTimeout(() => read());",
      "a callee that keeps it":
        "function keep(f: () => void) { setTimeout(f); } const node = make(); keep(() => idOf(»node));",
      "a callee in another file": "const node = make(); once(() => idOf(»node));",
      "reduce's first value": "const node = make(); const read = [1].reduce((f) => f, () => idOf(»node));",
      "a view": "const node = make(); const view = nodes.view(node); setTimeout(() => »view.id);",
      this: "class Lazy extends Texture { read = () => »this.id; }",
      "a manual function": "const node = make();\n/** @refcount manual */ const f = () => idOf(»node); setTimeout(f);",
    },
    wayOut: [
      `function later(node: N) { const held = counter.hold(node); return () => { using mine = held; say(idOf(mine.value)); }; }
       const read = later(make()); say("made"); read();`,
      "made 1 ~1",
    ],
  },
  "a view that may outlive its reference": {
    code: 1009,
    refused: {
      "of a temporary": "const view = »nodes.view(make());",
      "of a variable that is reassigned": "let node = make(); const view = »nodes.view(node); node = make(); view.id;",
      "in a loop that reassigns it":
        "let node = make(); const view = »nodes.view(node); for (;;) { view.id; node = make(); }",
      "of a field":
        "function f(view: View<typeof Node, 'counted'>) { const next = »nodes.view(view.next as N); make(); }",
      "of a field, given to an allocation":
        "function f(node: N) { const v = »nodes.view(nodes.view(node).next as N); return nodes.alloc({ at: v.at }); }",
      "of a field, read after an allocation":
        "function f(node: N) { const v = »nodes.view(nodes.view(node).next as N); return nodes.tryAlloc() || v.next; }",
      "spread into a block, before an allocation":
        "const node = make(); nodes.alloc({ kids: [...»nodes.view(node).kids], next: nodes.alloc() });",
      "of a tagged field":
        "const node = make(); const { slot } = nodes.view(node); const v = »nodes.view(slot as N); make();",
      "of a nested struct": "let node = make(); const { at } = »nodes.view(node); node = make(); at.x;",
      "of a local, returned": "function f() { const node = make(); return »nodes.view(node); }",
      "through a function": "const at = (node: N) => nodes.view(node); const view = »at(make());",
      "in a var": "{ const node = make(); var view = »nodes.view(node); }",
      "in an array": "const node = make(); const all = [»nodes.view(node)];",
      cast: "const node = make(); const loose = »nodes.view(node) as any;",
      thrown: "const node = make(); throw »nodes.view(node);",
      "kept by a callee":
        "let kept: object; function keep(value: object) { kept = value; } const node = make(); keep(»nodes.view(node));",
      "re-aimed": "const node = make(); const view = nodes.view(node); nodes.view(make(), »view);",
      "in an async function": "async function f(view: View<typeof Node, 'counted'>) { await 0; »view.id; }",
      "under a pattern's type": "const node = make(); const [kid]: Iterable<number> = »nodes.view(node).kids;",
      "a detached method": "const get = »nodes.view(make()).numbers.get;",
      "a DataView that is returned":
        "function f(block: Rc) { const bytes = memory.bytes(block, 8); return »new DataView(bytes.buffer); }",
      "a buffer in a pattern": "const block = counter.alloc(8); const { buffer } = »memory.bytes(block, 8);",
      "as an iterator": "const numbers = »nodes.view(make()).numbers[Symbol.iterator]();",
      "spread into references": "const node = make(); const kids = [...»nodes.view(node).kids];",
      "bytes of a temporary": "const bytes = »memory.bytes(counter.alloc(8), 8);",
      "bytes that are returned": "function f(block: Rc) { return »memory.bytes(block + 4, 4).subarray(1); }",
      "bytes that are stored":
        "const all: Uint8Array[] = []; const block = counter.alloc(8); all.push(»memory.bytes(block, 8));",
      "bytes after realloc":
        "let block = counter.alloc(8); const bytes = »memory.bytes(block, 8); block = counter.alloc(9); bytes[0];",
    },
    wayOut: ["const node = make(); const view = nodes.view(node); make(2); say(view.id);", "~2 1 ~1"],
  },
  "a promise of a reference": {
    code: 1010,
    refused: {
      "that is dropped": "const load = async () => make(); »load();",
      "that is returned": "const load = async () => make(); const again = async () => »load();",
      "that is awaited later": "async function f(promise: Promise<N>) { »await promise; }",
    },
    wayOut: [
      "const load = async () => make(); const again = async () => await load(); say(idOf(await again()));",
      "1 ~1",
    ],
  },
  "a reference in a generator": {
    code: 1011,
    refused: { "that is stepped by hand": "function* ids(node: N) { yield idOf(node); } »ids(make()).next();" },
    wayOut: ["function* ids(node: N) { yield idOf(node); } say(...ids(make()));", "1 ~1"],
  },
  "a declaration": {
    code: 1012,
    refused: { "with var": "var »node = make();" },
    wayOut: ["let node = make(); say(idOf(node));", "1 ~1"],
  },
  "a pattern": {
    code: 1013,
    refused: {
      "that is part of an expression": "function f(box: { node: N }, node: N) { return ({ »node } = box); }",
      "with a default": "function f({ node = »make() }: { node?: N }) {}",
      "before a default that allocates":
        "const node = make(); const { »next, id = idOf(nodes.alloc()) } = nodes.view(node);",
      "before a parameter that allocates":
        "function f({ »next }: View<typeof Node, 'counted'>, id = counter.sizeOf(counter.alloc(8))) {}",
      "in a loop's header": "function f(all: N[], node: N) { for (»node of all); }",
    },
    wayOut: ["let a = make(1), b = make(2); const old = a; a = b; b = old; say(idOf(a), idOf(b));", "2 1 ~1 ~2"],
  },
  "a computed default": {
    code: 1014,
    refused: { "after a counted one": "function f(»node = make(), id = Math.random()) {}" },
    wayOut: ["function f(node = make(), id?: number) { say(id ?? idOf(node)); } f();", "1 ~1"],
  },
  "a borrowed result": {
    code: 1015,
    refused: {
      "that is new": "/** @refcount borrowed */ function f(): N { return »make(); }",
      "of a getter": "const box = { get node(): N { return »make(); } };",
    },
    wayOut: ["function f(): N { return make(); } say(idOf(f()));", "1 ~1"],
  },
  "a function under another convention": {
    code: 1016,
    refused: {
      "a result that is dropped": "[1].forEach(»(id) => make(id));",
      "a result as a number": "const address: () => number = »make;",
      "a generic function": "const same = <T>(value: T): T => value; const f: (node: N) => N = »same;",
      "a result of any": 'const parse = () => JSON.parse("8"); const f: () => N = »parse;',
      "a parameter as a number": "const f: (node: N) => void = »(address: number) => {};",
      "a rest parameter": "const f: (node: N) => void = »(...all: N[]) => {};",
      "a lost tag": "const f: (node: N) => void = »counter.release;",
      "a choice of two": "const keep = (node: Rc | Null): void => {}; const all = [»keep, counter.release];",
      call: "const f = »make.bind(null);",
      "a generic wrapper": "function once<F extends () => unknown>(f: F): F { f(); return f; } once(»make);",
      "a method of a literal": "const maker: { make(): void } = { »make() { return make(); } };",
      "a view as a generic result": "function run<T>(f: (node: N) => T): void {} run(»(node) => nodes.view(node));",
    },
    wayOut: [
      "[1].forEach((id) => { make(id); }); const f: (node: N) => void = (node) => counter.release(node); f(make(2));",
      "~1 ~2",
    ],
  },
  "an argument after a consumed one": {
    code: 1017,
    refused: {
      "that calls": "/** @refcount consumes node */ function f(node: N, id: number) {} f(»make(), Math.random());",
      "that reads a Held": `/** @refcount consumes node */ function f(node: N, other: L) {}
        function g(held: Held<N>) { f(»make(), held.value); }`,
      "that reads a view which is not counted": `/** @refcount consumes node */ function f(node: N, id: number) {}
        function g(view: View<typeof Node>) { f(»make(), view.id); }`,
      "that increments a field": `/** @refcount consumes node */ function f(node: N, id: number) {}
        function g(view: View<typeof Node, "counted">) { f(»make(), view.id++); }`,
    },
    wayOut: [
      "/** @refcount consumes node */ function f(node: N, id: number) {} const id = Math.random(); f(make(), id); say(0);",
      "~1 0",
    ],
  },
  realloc: {
    code: 1018,
    refused: {
      "of a block that is used again":
        "const block = counter.alloc(8); counter.realloc(»block, 9); counter.sizeOf(block);",
      "under a view":
        "const block = counter.alloc(8); const bytes = memory.bytes(block, 8); counter.realloc(»block, 9); bytes[0];",
    },
    wayOut: ["let block = counter.alloc(8); block = counter.realloc(block, 9); say(counter.sizeOf(block));", "9"],
  },
  "any other use": {
    code: 1019,
    refused: { "a throw": "throw »make();" },
    files: { "a default export": `${HEADER}export default »make();` },
    wayOut: ["const node = make(); try { throw idOf(node); } catch (id) { say(Number(id)); }", "1 ~1"],
  },
  "a namespace": {
    code: 1020,
    refused: {},
    files: { "that owns a reference": `${HEADER}namespace Shared { export const »node = make(); }` },
    wayOut: ["const node = make(); say(idOf(node));", "1 ~1"],
  },
  "a return in a finally block": {
    code: 1021,
    refused: {
      "from a try statement":
        "function f(): N { try { return make(1); } finally { try { return »make(2); } finally { say(0); } } }",
    },
    wayOut: [
      "function f(): N { try { return make(1); } finally { let node: N; try { node = make(2); } finally { say(0); } return node; } } f();",
      "0 ~1 ~2",
    ],
  },
  "a tag": {
    code: 1022,
    refused: {
      "after code on its line": "make(); /** @refcount manual */ »function f() {}",
      "in a line comment": "// @refcount manual\n»function f() {}",
      "on something else": "/** @refcount manual */\n»class Box {}",
      misspelt: "/** @refcount borowed */ function »f() {}",
      "with no such parameter": "/** @refcount consumes other */ function »f(node: N) {}",
    },
    wayOut: ["/** @refcount consumes node */ function f(node: N) {} f(make()); say(0);", "~1 0"],
  },
  "a signature": {
    code: 1023,
    refused: {
      "of an overload's result":
        "»function f(): void;\nfunction f(id: number): N;\nfunction f(id?: number): L { return make(id); }",
      "of an overload's parameter": "»function f(node: N): void;\nfunction f(node: unknown): void {}",
      "of an override": "class A { get(): number { return 0; } } class B extends A { »get(): N { return make(); } }",
      "of an override's tag":
        "class A { take(node: N) {} } class B extends A {\n/** @refcount consumes node */ »take(node: N) {} }",
    },
    wayOut: [
      "function f(): Null; function f(id: number): N; function f(id?: number): L { return id ? make(id) : NULL; } f(); f(1);",
      "~1",
    ],
  },
  "a manual function": {
    code: 1024,
    refused: {
      "that assigns outside itself": "let node = make();\n/** @refcount manual */ function f() { »node = make(); }",
    },
    wayOut: [
      "let node = make();\n/** @refcount manual */ function f() { return make(2); } node = f(); say(0);",
      "~1 0 ~2",
    ],
  },
  "a release hook": {
    code: 1025,
    refused: { "that is called by hand": "const texture = new Texture(); »texture.release();" },
    wayOut: ["{ const texture = new Texture(); } say(0);", "~texture1 0"],
  },
  eval: {
    code: 1026,
    refused: { "that is direct": 'const node = make(); »eval("node");' },
    wayOut: ['const node = make(); say(new Function("return 2")());', "2 ~1"],
  },
};

const cases = Object.entries(KINDS)
  .flatMap(([kind, { code, refused, files = {} }]) => [
    ...Object.entries(refused).map(([name, body]) => ({ name: `${kind}: ${name}`, code, text: moduleOf(body) })),
    ...Object.entries(files).map(([name, text]) => ({ name: `${kind}: ${name}`, code, text })),
  ])
  .map((each, index) => ({ ...each, file: `refused${index}.ts` }));
const waysOut = Object.entries(KINDS).map(([kind, { wayOut }], index) => ({ kind, wayOut, file: `out${index}.ts` }));

const UNMARKED = {
  "plain.ts": 'import { make } from "./world.js";\r\nexport const all = [make()];\r\n',
  "mention.ts": 'import { make } from "./world.js";\n// No autoRefcount(counter) here.\nexport const all = [make()];\n',
  "namesake.ts":
    'import { make } from "./world.js";\nfunction autoRefcount(id: number) {}\nautoRefcount(1);\nexport const all = [make()];\n',
};

/** The `line,column` of each `»`, once they are all taken out. */
function placesIn(text: string): string[] {
  return text.split("\n").flatMap((line, index) => {
    return [...line.matchAll(/»/g)].map((mark, before) => `${index + 1},${mark.index - before + 1}`);
  });
}

describe("the transform", () => {
  const project = sampleProject({
    ...Object.fromEntries(cases.map(({ file, text }) => [file, text.replaceAll("»", "")])),
    ...Object.fromEntries(waysOut.map(({ file, wayOut }) => [file, moduleOf(wayOut[0])])),
    ...UNMARKED,
  });

  test("is given only samples that TypeScript accepts", () => {
    expect(project.typeErrors([...cases, ...waysOut].map(({ file }) => file))).toEqual([]);
  });

  test.each(cases)("refuses $name", ({ file, code, text }) => {
    expect(project.refusals(file).map((line) => line.replace(/(RC\d+): .+/, "$1"))).toEqual(
      placesIn(text).map((place) => `${project.path(file)}(${place}): error RC${code}`),
    );
  });

  test.each(Object.entries(UNMARKED))("leaves %s, which has no marker, as it is", (file, text) => {
    expect(project.transform(file)).toBe(text);
  });

  describe("counts the way out", () => {
    let outcomes: string[];
    beforeAll(() => {
      outcomes = outcomesOf(
        project,
        waysOut.map(({ file }) => file),
      );
    });

    test.each(waysOut)("of $kind", (each) => {
      expect(outcomes[waysOut.indexOf(each)]).toBe(each.wayOut[1]);
    });
  });
});
