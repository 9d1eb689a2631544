import { buildSync } from "esbuild";
import { compile } from "./folder.js";

// What a generated file imports: counted by the real thing, by custom hooks, or not at all.

/** The debug build, whichever build the test project has asked for. */
const [bundle] = buildSync({
  stdin: {
    contents: `export * from "@offheap/pool"; export * from "@offheap/refcount"; export { observe } from "@offheap/pool/debug";`,
    resolveDir: import.meta.dirname,
  },
  conditions: ["offheap-debug"],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const { array, createMemory, createRefCounter, observe, owning, ref, struct, u32 } = compile(bundle.text)({});

/** What a world calls as its values are made and destroyed. */
export interface Watcher {
  made(id: number): void;
  destroyed(id: number): void;
  fault(what: string): void;
  /** Whether the allocation of `id` is to collect cycles first. */
  collectsBefore(id: number): boolean;
  /** Clears the variables of the program's module. */
  dropVariables(): void;
}

export interface World {
  readonly NONE: 0 | null;
  readonly nodes: unknown;
  readonly hooks: unknown;
  /** What makes containers. */
  readonly owned: unknown;
  /** Frees cycles, and gives the number of values that are still alive. */
  sweep(): number;
}

/** A `tryAlloc` that collects still finds no room, so that its fallback runs after the destructor. */
function withTryAlloc(watcher: Watcher, alloc, collect) {
  const tryAlloc = (init) => {
    if (!watcher.collectsBefore(init.id)) return alloc(init);
    collect(init);
    return 0;
  };
  return { alloc, tryAlloc };
}

function plainCounted(watcher: Watcher): World {
  const all = [];
  const collect = () => {
    watcher.dropVariables();
    for (const node of all) {
      node.next = 0;
      node.kids.fill(0);
    }
  };
  const alloc = ({ id, next = 0, kids: given = [0, 0] }) => {
    if (watcher.collectsBefore(id)) collect();
    const kids = Object.assign([...given], {
      get: (index) => kids[index],
      set: (index, value) => void kids.splice(index, 1, value),
    });
    const node = { id, next, kids };
    all.push(node);
    return node;
  };
  const sweep = () => {
    all.length = 0;
    return 0;
  };
  const nodes = { ...withTryAlloc(watcher, alloc, collect), view: (node) => node };
  return { NONE: 0, nodes, hooks: {}, owned: owning({ retain() {}, release() {} }), sweep };
}

function realCounted(watcher: Watcher): World {
  const memory = createMemory({ maxBytes: 1 << 24 });
  // The sanitizer keeps freed blocks out of use, so a stale handle never finds a new block.
  observe(memory, { sanitize: true, onAlloc() {}, onFree() {}, history: () => "" });
  const counter = createRefCounter(memory);
  const Node = struct("Node", { id: u32, next: ref("Node"), kids: array(ref("Node"), 2) });
  const nodes = counter.of(Node, { destroy: (view) => watcher.destroyed(view.id) });
  const all = [];
  const cycles = counter.of(struct("Cycle", { self: ref("Cycle") }), {
    destroy() {
      watcher.dropVariables();
      for (const weak of all) {
        const node = counter.upgrade(weak);
        if (node) Object.assign(nodes.view(node), { next: 0, kids: [0, 0] });
        counter.release(node);
      }
    },
  });

  /** Imitates a counter that is out of room: holds the references among `init`, collects cycles, and tries again. */
  const collect = ({ next = 0, kids }, retry = () => 0) => {
    const held = [next, ...(Array.isArray(kids) ? kids : [])].map(counter.retain);
    const cycle = cycles.alloc();
    cycles.view(cycle).self = cycle;
    counter.release(cycle);
    counter.collectCycles();
    const node = retry();
    for (const each of held) counter.release(each);
    return node;
  };
  const alloc = (init) => {
    const node = watcher.collectsBefore(init.id) ? collect(init, () => nodes.alloc(init)) : nodes.alloc(init);
    all.push(counter.weak(node));
    watcher.made(init.id);
    return node;
  };
  const sweep = () => {
    all.length = 0;
    counter.collectCycles();
    return counter.stats().live;
  };
  return {
    NONE: 0,
    nodes: { ...withTryAlloc(watcher, alloc, collect), view: nodes.view },
    hooks: counter,
    owned: counter,
    sweep,
  };
}

/** Objects that link only to older ones, and so make no cycles. With no watcher, nothing is counted. */
function boxes(watcher?: Watcher): World {
  let live = 0;
  const alive = (box) => {
    if (box.count <= 0) watcher?.fault(`${box.serial} was used after its destructor`);
    return box;
  };
  const retain = (box) => {
    if (box && watcher) alive(box).count++;
    return box;
  };
  const release = (box) => {
    if (!box || !watcher || --alive(box).count !== 0) return;
    live--;
    try {
      watcher.destroyed(box.serial);
    } finally {
      release(box.child);
    }
  };

  class Box {
    count = 1;
    constructor(next, id) {
      this.serial = id;
      this.child = retain(next);
      live++;
      watcher?.made(id);
    }
    get id() {
      return alive(this).serial;
    }
    get next() {
      return alive(this).child;
    }
    peek() {
      return this.next;
    }
    link(next) {
      const old = this.next;
      this.child = next && next.id < this.id ? retain(next) : null;
      release(old);
      alive(this);
    }
  }
  const hooks = { retain, release };
  return { NONE: null, nodes: Box, hooks, owned: owning(hooks), sweep: () => (watcher ? live : 0) };
}

export const WORLDS = {
  counted: { plain: plainCounted, real: realCounted },
  hooks: { plain: () => boxes(), real: boxes },
};
