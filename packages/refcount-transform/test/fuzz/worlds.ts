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
const { array, createMemory, createRefCounter, observe, ref, struct, u32 } = compile(bundle.text)({});

/** What a world tells of its values. */
export interface Watcher {
  made(id: number): void;
  destroyed(id: number): void;
  fault(what: string): void;
}

export interface World {
  readonly NONE: 0 | null;
  readonly nodes: unknown;
  readonly hooks: unknown;
  /** Frees cycles, and gives the number of values that are still alive. */
  sweep(): number;
}

function plainCounted(): World {
  const alloc = ({ id, next = 0, kids = [0, 0] }) => ({
    id,
    next,
    kids: Object.assign(kids, {
      get: (index) => kids[index],
      set: (index, value) => void kids.splice(index, 1, value),
    }),
  });
  return { NONE: 0, nodes: { alloc, view: (node) => node }, hooks: {}, sweep: () => 0 };
}

function realCounted(watcher: Watcher): World {
  const memory = createMemory({ maxBytes: 1 << 24 });
  // The sanitizer keeps freed blocks out of use, so a stale handle never finds a new block.
  observe(memory, { sanitize: true, onAlloc() {}, onFree() {}, history: () => "" });
  const counter = createRefCounter(memory);
  const Node = struct("Node", { id: u32, next: ref("Node"), kids: array(ref("Node"), 2) });
  const nodes = counter.of(Node, { destroy: (view) => watcher.destroyed(view.id) });
  const alloc = (init) => {
    const node = nodes.alloc(init);
    watcher.made(init.id);
    return node;
  };
  const sweep = () => {
    counter.collectCycles();
    return counter.stats().live;
  };
  return { NONE: 0, nodes: { alloc, view: nodes.view }, hooks: counter, sweep };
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
  return { NONE: null, nodes: Box, hooks: { retain, release }, sweep: () => (watcher ? live : 0) };
}

export const WORLDS = {
  counted: { plain: plainCounted, real: realCounted },
  hooks: { plain: () => boxes(), real: boxes },
};
