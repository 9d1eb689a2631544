import { verify } from "@offheap/diagnostics";
import { createCollector } from "@offheap/gc";
import { array, f64, NULL, ptr, ref, struct, tagged, tail, u8, u32 } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { debug, MiB, sanitizerSwitch, smallMemory, times } from "./support.js";

const Slot = struct("Slot", { flag: u8, link: ref(), weight: f64, value: tagged() });

// A place is where an edge lies: the object and the key that read and write it.
const field = (view, index) => [view, index ? "right" : "left"];
const inSlot = (slot, index) => [slot, index % 2 ? "value" : "link"];
const element = ({ edges }, index) => [
  Object.defineProperty({}, "at", { get: () => edges.get(index), set: (word) => edges.set(index, word) }),
  "at",
];

const shape = (name, fields, slots, place, more = {}) => ({
  type: struct(name, { id: u32, ...fields }),
  slots,
  place,
  ...more,
});

const PAIR = shape("Pair", { left: ref(), right: tagged() }, 2, field, { init: (left) => ({ left }) });
/** Its children are held in JS, behind a marker of its own. */
const RAW = { slots: 3 };
const SHAPES = [
  PAIR,
  PAIR,
  RAW,
  shape("Leaf", {}, 0),
  shape("Finalized", { left: tagged(), right: ref() }, 2, field, { finalized: true, init: (left) => ({ left }) }),
  shape("Nested", { slot: Slot }, 2, (view, index) => inSlot(view.slot, index), {
    init: (link) => ({ slot: { link } }),
  }),
  shape("Wide", { edges: array(ref(), 600) }, 600, element, { init: (word) => ({ edges: [word] }) }),
  shape("Short", { edges: tail(tagged()) }, 3, element, { tailLength: 3, init: (word) => ({ edges: [word] }) }),
  shape("Long", { rows: tail(Slot) }, 1400, (view, index) => inSlot(view.rows.get(index >> 1), index), {
    tailLength: 700,
    finalized: true,
  }),
  shape("Marked", { left: ref(), right: ptr() }, 2, field, { mark: (gc, view) => gc.mark(view.right) }),
];

const wordOf = (object) => object?.handle ?? NULL;
const pick = (list, n) => list[n % list.length];

/** Cheaper than `expect`, for what is checked for each object after each command. */
function must(holds, fault, { id }) {
  if (!holds) throw new Error(`${fault}: object ${id}`);
}

/** A collector beside a graph of plain objects, each with a Map of its edges. */
class World {
  made = 0;
  /** All that were reachable at the last `collect`, or have been made since. */
  objects = [];
  reachable = [];
  retained = [];
  /** Pairs of a root cell and the object in it. */
  cells = [];
  /** Lists of objects that a root function marks, and their undos. */
  stacks = [];
  scopes = [];
  weaks = [];

  constructor({ commands, options, barrier, verified }) {
    this.commands = [...commands];
    this.options = options;
    this.verified = verified;
    this.memory = smallMemory(4 * MiB);
    if (!barrier) removeBarrier(this.memory);
    this.sanitizer = sanitizerSwitch(this.memory);
    this.gc = createCollector(this.memory, options);
    this.allocators = new Map(
      SHAPES.filter(({ type }) => type).map(({ type, finalized, mark }) => [
        type,
        this.gc.of(type, {
          finalize: finalized && (({ id }) => this.objects.find((object) => object.id === id).finalizations++),
          mark: mark && ((view) => mark(this.gc, view)),
        }),
      ]),
    );
  }

  view = ({ shape, handle }) => this.allocators.get(shape.type).view(handle);

  /** An object that is rooted only if a scope is open. A shape with an `init` is born with its first edge. */
  alloc(shape, child) {
    const { gc, memory } = this;
    const { type, init, tailLength, finalized = false } = shape;
    const object = { id: ++this.made, shape, edges: new Map(), finalized, finalizations: 0 };
    const fields = { id: object.id, ...init?.(wordOf(child)) };
    const alloc = () => (type ? this.allocators.get(type).alloc(fields, tailLength) : gc.alloc(4 + (object.id % 90)));
    object.handle = this.scopes.length > 0 || this.options.manualRoots ? alloc() : gc.scope(alloc);
    if (!type) memory.array(Uint32Array, object.handle, 1)[0] = object.id;
    if (init && child) object.edges.set(0, child);
    this.objects.push(object);
    this.scopes.at(-1)?.push(object);
    if (!type && object.id % 2) this.watch(object);
    return object;
  }

  watch(object) {
    if (object.shape.finalized) return;
    object.finalized = true;
    this.gc.setFinalizer(object.handle, () => object.finalizations++);
  }

  store(object, index, target, empty = NULL) {
    const { gc } = this;
    const { shape, handle, edges } = object;
    const hadEdges = edges.size > 0;
    if (target) edges.set(index, target);
    else edges.delete(index);

    if (shape !== RAW) {
      const [holder, key] = shape.place(this.view(object), index);
      holder[key] = target?.handle ?? (key === "value" ? empty : NULL);
    } else if (edges.size === 0) {
      gc.setMarker(handle, null);
    } else if (!hadEdges) {
      gc.setMarker(handle, () => {
        for (const child of edges.values()) gc.mark(child.handle);
      });
    }
  }

  /** Stores `target` in a reachable object, and tells whether it found one that has a place for it. */
  attach(target, n) {
    const parent = pick(
      this.reachable.filter(({ shape }) => shape.slots > 0),
      n,
    );
    if (parent) this.store(parent, (n >> 4) % parent.shape.slots, target);
    return parent !== undefined;
  }

  /** Cuts an edge, and returns what it led to: for now, only a JS variable may hold that. */
  detach(n) {
    const edges = this.reachable.flatMap((parent) => [...parent.edges].map((edge) => [parent, ...edge]));
    const [parent, index, child] = pick(edges, n) ?? [];
    if (parent) this.store(parent, index, undefined, pick([NULL, -1, child.handle + 1], n >> 8) | 0);
    this.trace();
    return child;
  }

  trace() {
    const reached = new Set([
      ...this.retained,
      ...this.cells.flatMap(({ object }) => object ?? []),
      ...this.stacks.flatMap(({ objects }) => objects),
      ...this.scopes.flat(),
    ]);
    for (const { edges } of reached) for (const child of edges.values()) reached.add(child);
    this.reachable = [...reached];
  }

  check() {
    const { gc, memory } = this;
    if (debug && this.verified) for (const { message } of verify(memory)) throw new Error(`verify: ${message}`);
    this.trace();
    for (const object of this.objects) must(object.finalizations <= 1, "finalized twice", object);
    for (const object of this.reachable) {
      const { id, shape, handle, edges, finalizations } = object;
      const live = finalizations === 0 && (shape === RAW || gc.is(handle, shape.type));
      must(live && memory.array(Uint32Array, handle, 1)[0] === id, "freed while reachable", object);
      for (const [index, child] of shape === RAW ? [] : edges) {
        const [holder, key] = shape.place(this.view(object), index);
        must(holder[key] === child.handle, "an edge changed", object);
      }
    }
  }

  /** Runs the next commands. A scope runs some of them inside itself. */
  run(count) {
    for (let i = 0; i < count && this.commands.length > 0; i++) {
      const [name, a, b] = this.commands.shift();
      ACTIONS[name](this, a, b);
      this.check();
    }
  }
}

/** The ways to make an object reachable. */
const HOLDS = {
  field(world, object, n) {
    if (!world.attach(object, n)) HOLDS.retain(world, object);
  },
  retain(world, object) {
    world.gc.retain(object.handle);
    world.retained.push(object);
  },
  newCell: (world, object) => world.cells.push({ cell: world.gc.root(object.handle), object }),
  oldCell(world, object, n) {
    const entry = pick(world.cells, n);
    if (!entry) return;
    entry.cell.value = wordOf(object);
    entry.object = object;
  },
  stack(world, object, n) {
    if (world.stacks.length <= n % 2) {
      const objects = [];
      const undo = world.gc.addRoots(() => {
        for (const { handle } of objects) world.gc.mark(handle);
      });
      world.stacks.push({ objects, undo });
    }
    pick(world.stacks, n).objects.push(object);
  },
  protect: (world, object) => world.scopes.at(-1)?.push(object) && world.gc.protect(object.handle),
  keep: (world, object) => world.scopes.at(-2)?.push(object) && world.gc.keep(object.handle),
  initValue(world, object, n) {
    // Only with manualRoots are the values in `init` safe during their allocation.
    if (world.options.manualRoots) HOLDS.field(world, world.alloc(PAIR, object), n);
  },
};

const WAYS = [...times(10, () => HOLDS.field), ...Object.values(HOLDS)];
const hold = (world, object, n) => object && pick(WAYS, n)(world, object, n >> 3);
const takeFrom = (list, n) => list.splice(n % list.length, 1);

/** The ways to drop a root. Each returns what the root held. */
const DROPS = [
  (world, n) => takeFrom(world.retained, n).find(({ handle }) => !world.gc.release(handle)),
  (world, n) => takeFrom(world.cells, n).find(({ cell }) => !cell.dispose())?.object,
  (world, n) => HOLDS.oldCell(world, undefined, n),
  (world, n) => pick(world.stacks, n)?.objects.pop(),
  (world, n) => takeFrom(world.stacks, n).find(({ undo }) => !undo())?.objects[0],
];

const ACTIONS = {
  alloc: (world, a, b) => hold(world, world.alloc(pick(SHAPES, a), a % 7 ? undefined : pick(world.reachable, b)), b),
  share: (world, a, b) => hold(world, pick(world.reachable, a), b),
  move: (world, a, b) => hold(world, world.detach(a), b),
  cut: (world, a) => world.detach(a),
  drop(world, a, b) {
    const object = pick(DROPS, a)(world, a >> 3);
    world.trace();
    if (b % 4) hold(world, object, b >> 2);
  },
  scope(world, a) {
    world.gc.scope(() => {
      world.scopes.push([]);
      world.run(a % 16);
      world.scopes.pop();
    });
  },
  watch(world, a) {
    const object = pick(world.reachable, a);
    if (object) world.watch(object);
  },
  weak(world, a, b) {
    const object = b % 2 ? world.detach(a) : pick(world.reachable, a);
    if (object) world.weaks.push({ object, weak: world.gc.weak(object.handle) });
  },
  upgrade(world, a, b) {
    const { object, weak } = world.weaks.at(-1 - (a % Math.min(3, world.weaks.length))) ?? {};
    if (!object) return;
    const handle = world.gc.upgrade(weak);
    if (handle === NULL) {
      must(!world.reachable.includes(object), "freed while reachable", object);
      object.gone = true;
    } else {
      must(handle === object.handle && !object.gone && object.finalizations === 0, "upgraded when dead", object);
      hold(world, object, b);
    }
  },
  step: (world) => world.gc.step(0),
  collect(world) {
    world.gc.collect();
    world.check();
    for (const object of world.objects.filter((object) => !world.reachable.includes(object))) {
      must(object.finalizations === Number(object.finalized), "not finalized", object);
      object.gone = true;
    }
    world.objects = world.reachable;
    expect(world.gc.stats().live).toBe(world.objects.length);
  },
  sanitize: (world) => world.sanitizer.toggle(),
};

const WEIGHTS = { step: 30, move: 24, alloc: 10, drop: 6, share: 4, scope: 4, weak: 4, upgrade: 6 };
const number = fc.noBias(fc.nat(0xfffff));
const named = (names) => fc.tuple(fc.noBias(fc.constantFrom(...names)), number, number);
const command = named(Object.keys(ACTIONS).flatMap((name) => times(WEIGHTS[name] ?? 1, () => name)));

/** Stores then reach the memory with no word to the collector. */
function removeBarrier(memory) {
  const of = memory.of.bind(memory);
  vi.spyOn(memory, "of").mockImplementation((type, hooks) => of(type, { ...hooks, retain: undefined }));
}

function agreement({ options = {}, barrier = true, verified = true } = {}) {
  const graph = fc.noBias(fc.array(named(["alloc"]), { maxLength: 30, size: "max" }));
  return fc.property(graph, fc.noBias(fc.array(command, { maxLength: 150, size: "max" })), (first, rest) => {
    const world = new World({ commands: [...first, ...rest], options, barrier, verified });
    using _ = world.sanitizer;
    world.run(Number.POSITIVE_INFINITY);
    ACTIONS.collect(world);
    while (world.retained.length + world.cells.length + world.stacks.length > 0)
      for (const drop of DROPS) drop(world, 0);
    ACTIONS.collect(world);
    expect([world.memory.stats().live, world.gc.dump()]).toEqual([0, ""]);
  });
}

const { numRuns } = fc.readConfigureGlobal();

test.each([
  ["with scopes", {}, 1],
  ["with manualRoots", { manualRoots: true }, 0.5],
  ["under stress", { manualRoots: true, stress: true }, 0.1],
])("a collector %s agrees with a graph of plain objects", (_, options, share) => {
  fc.assert(agreement({ options }), { numRuns: Math.ceil(numRuns * share) });
});

describe("with the barrier removed", () => {
  const failure = (verified) =>
    fc.check(agreement({ barrier: false, verified }), { numRuns: 100, endOnFailure: true }).errorInstance?.message;

  test("the same property fails, by losing a reachable object", () => {
    expect(failure(false)).toMatch(/^freed while reachable/);
  });

  test.runIf(debug)("verify reports the broken colour invariant before anything is lost", () => {
    expect(failure(true)).toMatch(/^verify: .*black.*white/);
  });
});
