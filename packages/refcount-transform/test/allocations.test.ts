import * as pool from "@offheap/pool";
import * as refcount from "@offheap/refcount";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile, Folder } from "./fuzz/folder.js";

const WORLD = `
import { type Allocator, array, type Null, type Pool, ref, struct, utf8 } from "@offheap/pool";
import type { Rc, RefCounter } from "@offheap/refcount";
const Node = struct("Node", { name: utf8(8), next: ref("Node"), kids: array(ref("Node"), 2) });
export type Ref = Rc<"Node">;
export type Maybe = Ref | Null;
export declare const counter: RefCounter;
export declare const nodes: Allocator<typeof Node, "counted">;
export declare const plain: Pool<typeof Node>;
export declare function say(word: string): void;
export declare function onNextAllocation(destructor: () => void, outcome?: "has room" | "is full"): void;
`;

/**
 * The values of `WORLD`. A node logs `~name` when it is destroyed. After `onNextAllocation`, the next allocation
 * imitates a counter that is out of room: it holds the references that it was given, collects a cycle, and tries again.
 */
function createWorld() {
  const { array, createMemory, ref, struct, utf8 } = pool;
  const counter = refcount.createRefCounter(createMemory({ maxBytes: 1 << 20 }));
  const log: string[] = [];
  const say = (word: string): void => void log.push(word);
  const Node = struct("Node", { name: utf8(8), next: ref("Node"), kids: array(ref("Node"), 2) });
  const nodes = counter.of(Node, { destroy: ({ name }) => say(`~${name}`) });
  let pending: string | undefined;

  function onNextAllocation(destroy: () => void, outcome = "has room"): void {
    const cycles = counter.of(struct("Cycle", { self: ref("Cycle") }), { destroy });
    const cycle = cycles.alloc();
    cycles.view(cycle).self = cycle;
    counter.release(cycle);
    pending = outcome;
  }

  function collecting<T>(given: (refcount.Rc | 0)[], retry: () => T, fail: () => T): T {
    const outcome = pending;
    if (outcome === undefined) return retry();
    pending = undefined;
    for (const handle of given) counter.retain(handle);
    try {
      counter.collectCycles();
      if (outcome === "has room") return retry();
    } finally {
      for (const handle of given) counter.release(handle);
    }
    return fail();
  }

  const referencesIn = ({ next = 0, kids = [] } = {}) => [next, ...(Array.isArray(kids) ? kids : [])];
  const outOfMemory = (): never => {
    throw new Error("full");
  };
  return {
    log,
    say,
    onNextAllocation,
    nodes: {
      view: nodes.view,
      alloc: (init) => collecting(referencesIn(init), () => nodes.alloc(init), outOfMemory),
      tryAlloc: (init) =>
        collecting(
          referencesIn(init),
          () => nodes.tryAlloc(init),
          () => 0,
        ),
    },
    counter: {
      ...counter,
      alloc: (bytes) => collecting([], () => counter.alloc(bytes), outOfMemory),
      tryAlloc: (bytes) =>
        collecting(
          [],
          () => counter.tryAlloc(bytes),
          () => 0,
        ),
      realloc(block, bytes) {
        collecting([block], () => 0, outOfMemory);
        return counter.realloc(block, bytes);
      },
    },
  };
}

const HEADER = `
import { NULL, type Null } from "@offheap/pool";
import { autoRefcount, type Rc } from "@offheap/refcount";
import { counter, type Maybe, nodes, onNextAllocation, plain, type Ref, say } from "./world.js";
autoRefcount(counter);
let root: Maybe = NULL;
let block: Rc<"bytes"> | Null = NULL;
`;

/** `child()` borrows the node "b", whose only reference is in a field that `cut` clears. */
const HELPERS = `
/** @refcount borrowed */
function child(): Ref { return nodes.view(root as Ref).next as Ref; }
function cut(): void { say("cut"); nodes.view(root as Ref).next = NULL; }
function show(node: Maybe): void { say(node ? nodes.view(node).name : "null"); }
export function start(): void {
  root = nodes.alloc({ name: "a", next: nodes.alloc({ name: "b", kids: [nodes.alloc({ name: "c" }), NULL] }) });
}
export function stop(): void { root = NULL; block = NULL; }
`;

/** Each is the body of a function, with what it logs. */
const EXAMPLES: [behaviour: string, body: string, log: string][] = [
  [
    "a variable is kept for the fallback of a tryAlloc",
    `function f(): Maybe { const b = child(); return nodes.tryAlloc() || b; }
     onNextAllocation(cut, "is full"); show(f());`,
    "cut b ~b ~c",
  ],
  [
    "so is an argument",
    `function f(b: Ref): Rc { return counter.tryAlloc(8) || b; }
     onNextAllocation(cut, "is full"); show(f(child()) as Ref);`,
    "cut b ~b ~c",
  ],
  [
    "so is one whose callee leaves the tryAlloc to another function",
    `function attempt(): Maybe { return nodes.tryAlloc(); }
     function f(b: Ref): Maybe { return attempt() || b; }
     onNextAllocation(cut, "is full"); show(f(child()));`,
    "cut b ~b ~c",
  ],
  [
    "a module's variable is kept when the destructor assigns it",
    `function f(a: Maybe): Maybe { return nodes.tryAlloc() || a; }
     onNextAllocation(() => { root = NULL; }, "is full"); show(f(root));`,
    "a ~a ~b ~c",
  ],
  [
    "a block is kept while an allocation reads its view",
    `function f(b: Ref): Ref { return nodes.alloc(nodes.view(b)); }
     onNextAllocation(cut); const twin = f(child()); show(nodes.view(twin).kids.get(0));`,
    "cut ~b c ~b ~c",
  ],
  [
    "or the view of one of its arrays",
    `function f(): Ref { return nodes.alloc({ name: "d", kids: nodes.view(child()).kids }); }
     onNextAllocation(cut); const d = f(); show(nodes.view(d).kids.get(0));`,
    "cut ~b c ~d ~c",
  ],
  [
    "the left side of a comparison is kept, so that the new block cannot take its address",
    `onNextAllocation(cut); say(String(child() === nodes.alloc({ name: "d" })));`,
    "cut false ~d ~b ~c",
  ],
  [
    "an earlier value is kept while a later one is allocated",
    `function f(): Ref { return nodes.alloc({ name: "d", next: child(), kids: [nodes.alloc({ name: "e" }), NULL] }); }
     onNextAllocation(cut); const d = f(); show(nodes.view(d).next);`,
    "cut b ~d ~b ~c ~e",
  ],
  [
    "the counter keeps the values of a final allocation",
    `function f(b: Ref): Ref { return nodes.alloc({ name: "d", next: b }); }
     onNextAllocation(cut); const d = f(child()); show(nodes.view(d).next);`,
    "cut b ~d ~b ~c",
  ],
  [
    "and the elements that are spread into them",
    `function f(b: Ref): Ref { return nodes.alloc({ name: "d", kids: [...nodes.view(b).kids] }); }
     onNextAllocation(cut); const d = f(child()); show(nodes.view(d).kids.get(0));`,
    "cut ~b c ~d ~c",
  ],
  [
    "realloc keeps its block when the destructor clears the variable",
    `block = counter.alloc(8); onNextAllocation(() => { block = NULL; });
     block = counter.realloc(block, 4096); say(counter.sizeOf(block) + "x" + counter.count(block));`,
    "4096x1",
  ],
  [
    "realloc releases what the destructor has stored in the variable",
    `block = counter.alloc(8); onNextAllocation(() => { block = counter.alloc(16); });
     block = counter.realloc(block, 4096); say(counter.sizeOf(block) + "x" + counter.count(block));`,
    "4096x1",
  ],
  [
    "a realloc that fails leaves the variable its block",
    `block = counter.alloc(8); onNextAllocation(() => {}, "is full");
     try { block = counter.realloc(block, 4096); } catch { say(counter.sizeOf(block) + "x" + counter.count(block)); }`,
    "8x1",
  ],
  [
    "or releases the block, if the destructor has replaced it",
    `block = counter.alloc(8); onNextAllocation(() => { block = counter.alloc(16); }, "is full");
     try { block = counter.realloc(block, 4096); } catch { say(counter.sizeOf(block) + "x" + counter.count(block)); }`,
    "16x1",
  ],
];

let folder: Folder;
beforeAll(() => {
  folder = new Folder();
  folder.write("world.ts", WORLD);
});
afterAll(() => folder.remove());

describe("when an allocation runs a destructor", () => {
  let load: ReturnType<typeof compile>;
  beforeAll(() => {
    const functions = EXAMPLES.map(([, body], index) => `export function example${index}(): void { ${body} }`);
    load = compile(folder.transform("examples.ts", HEADER + HELPERS + functions.join("\n")).code);
  });

  test("the examples are well typed", () => {
    expect(folder.typeErrors("examples.ts")).toEqual([]);
  });

  test.each(EXAMPLES.map(([behaviour, , log], index) => [behaviour, log, index]))("%s", (_, log, index) => {
    const world = createWorld();
    const exports = load({ "@offheap/pool": pool, "@offheap/refcount": refcount, "./world.js": world });
    exports.start();
    exports[`example${index}`]();
    expect(world.log.join(" ")).toBe(log);
    exports.stop();
    expect(world.counter.stats().live).toBe(0);
  });
});

const retainsIn = (code: string) => folder.transform("example.ts", HEADER + code).retains;

describe("a retain is left out", () => {
  test.each([
    ["for an allocation's own values", `function f(a: Ref) { nodes.alloc({ kids: [nodes.view(a).next, root] }); }`],
    [
      "for a variable whose function ends in an allocation",
      `function f(a: Ref): Ref { const b = nodes.view(a).next; return nodes.alloc({ next: b }); }`,
    ],
    [
      "for the arguments of such a function, through any number of final calls",
      `function g(b: Maybe): Ref { return nodes.alloc({ next: b }); }
       function h(b: Maybe, n: number): Ref { return n > 0 ? h(b, n - 1) : g(b); }
       function f(a: Ref) { h(nodes.view(a).next, 3); }`,
    ],
    [
      "for a view that is read before the allocation",
      `function f(a: Ref): Ref { const b = nodes.view(nodes.view(a).next as Ref); return nodes.alloc({ next: b.next }); }`,
    ],
    [
      "across an allocation of a pool",
      `function f(a: Ref): string { const b = nodes.view(a).next; plain.alloc(); return b ? nodes.view(b).name : ""; }`,
    ],
  ])("%s", (_, code) => {
    const { written, leftOut } = retainsIn(code);
    expect(written).toBe(0);
    expect(leftOut).toBeGreaterThan(0);
  });
});

test("a file that counts only its own type retains across a counter's allocation", () => {
  const { retains } = folder.transform(
    "own.ts",
    `import { autoRefcount } from "@offheap/refcount";
     import { counter } from "./world.js";
     class Texture { users = 1; }
     autoRefcount<Texture>({ retain: (texture) => texture.users++, release: (texture) => texture.users-- });
     export function f(holder: Holder): number { const texture = holder.texture; counter.alloc(8); return texture.users; }
     declare class Holder { texture: Texture }`,
  );
  expect(retains).toEqual({ written: 1, leftOut: 0 });
});
