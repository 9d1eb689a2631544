import { array, NULL, struct, tagged, tail, u32 } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ascending, codeOf, expectSound, MiB, sanitizerSwitch, smallMemory, times } from "./support.js";

const TYPES = [
  struct("Fixed", { id: u32, edges: array(tagged(), 2) }),
  struct("Tailed", { id: u32, edges: tail(tagged()) }),
  struct("Leaf", { id: u32 }),
  struct("Silent", { id: u32, edges: array(tagged(), 2) }),
];
const EDGES = [2, 3, 0, 2];
/** The type that has no destructor. */
const SILENT = 3;

/** A counter beside a graph of plain objects, in which an edge is an object or a number that owns nothing. */
class World {
  memory = smallMemory(MiB);
  counter = createRefCounter(this.memory);
  sanitizer = sanitizerSwitch(this.memory);
  destroyed = [];
  allocators = TYPES.map((type, index) =>
    this.counter.of(type, index === SILENT ? {} : { destroy: ({ id }) => this.destroyed.push(id) }),
  );
  made = 0;
  objects = [];
  roots = [];
  weaks = [];
  views = [];

  view = ({ type, handle }) => this.allocators[type].view(handle);
  countOf = (object) =>
    [...this.roots, ...this.objects.flatMap(({ edges }) => edges)].filter((e) => e === object).length;

  reachable() {
    const reached = new Set(this.roots);
    for (const object of reached) for (const edge of object.edges ?? []) reached.add(edge);
    return this.objects.filter((object) => reached.has(object));
  }

  /** Keeps only these objects, and returns the rest. */
  keep(survivors) {
    const gone = this.objects.filter((object) => !survivors.includes(object));
    this.objects = survivors;
    return gone;
  }

  check(gone = []) {
    for (let more = true; more; ) {
      more = gone.length < gone.push(...this.keep(this.objects.filter((object) => this.countOf(object) > 0)));
    }
    expect(ascending(this.destroyed.splice(0))).toEqual(
      ascending(gone.filter(({ type }) => type !== SILENT).map(({ id }) => id)),
    );
    expect(this.counter.stats().live).toBe(this.objects.length);
    expect(
      this.objects.map((o) => [this.counter.count(o.handle), this.view(o).id, ...(this.view(o).edges ?? [])]),
    ).toEqual(this.objects.map((o) => [this.countOf(o), o.id, ...o.edges.map(wordOf)]));
    for (const { object, view } of this.views) {
      if (this.objects.includes(object)) expect(view.id).toBe(object.id);
      else expect(codeOf(() => view.id)).toBe("ERR_USE_AFTER_FREE");
    }
    expectSound(this.memory);
  }
}

const wordOf = (edge) => edge.handle ?? edge;
const pick = (list, n) => list[n % list.length];
const edgeTo = (world, n) => (n % 5 === 0 ? pick([NULL, 7, -1], n) : (pick(world.objects, n >> 3) ?? NULL));

/** Each may return the objects that it has collected. */
const ACTIONS = {
  alloc(world, a, b) {
    const type = pick([0, 1, 2, SILENT, SILENT], a);
    const edges = times(EDGES[type], (index) => edgeTo(world, b >> index));
    const id = world.made++;
    const handle = world.allocators[type].alloc({ id, edges: edges.map(wordOf) }, type === 1 ? 3 : 0);
    const object = { id, type, handle, edges };
    world.objects.push(object);
    world.roots.push(object);
  },
  retain(world, a) {
    const object = pick(world.objects, a);
    if (!object) return;
    world.counter.retain(object.handle);
    world.roots.push(object);
  },
  release(world, a) {
    for (const { handle } of world.roots.splice(a % world.roots.length, 1)) world.counter.release(handle);
  },
  store(world, a, b) {
    const object = pick(world.objects, a);
    if (!object?.edges.length) return;
    const index = (a >> 8) % object.edges.length;
    object.edges[index] = edgeTo(world, b);
    world.view(object).edges.set(index, wordOf(object.edges[index]));
  },
  rotate(world, a) {
    const object = pick(world.objects, a);
    if (!object?.edges.length) return;
    object.edges.push(object.edges.shift());
    world.view(object).edges = object.edges.map(wordOf);
  },
  weak(world, a) {
    const object = pick(world.objects, a);
    if (object) world.weaks.push({ object, weak: world.counter.weak(object.handle) });
  },
  upgrade(world, a) {
    const { object, weak = NULL } = pick(world.weaks, a) ?? {};
    const live = world.objects.includes(object);
    expect(world.counter.upgrade(weak)).toBe(live ? object.handle : NULL);
    if (live) world.roots.push(object);
  },
  collect(world) {
    const gone = world.keep(world.reachable());
    expect(world.counter.collectCycles()).toBe(gone.length);
    return gone;
  },
  /** An allocation that cannot fit collects the cycles first. */
  exhaust(world) {
    const gone = world.keep(world.reachable());
    expect(world.counter.tryAlloc(MiB)).toBe(NULL);
    return gone;
  },
  keepView(world, a) {
    const object = pick(world.objects, a);
    if (object) world.views.push({ object, view: world.view(object) });
  },
  storeUnfit(world, a, b) {
    const object = pick(world.objects, a);
    const id = pick([-1, 2 ** 32, 0.5], b);
    expect(() => world.allocators[0].alloc({ edges: [object?.handle], id })).toThrow(RangeError);
    if (object) expect(() => Object.assign(world.view(object), { id })).toThrow(RangeError);
  },
  sanitize: (world) => world.sanitizer.toggle(),
};

const OFTEN = ["alloc", "alloc", "store", "store", "store", "release", "release", "release"];
const number = fc.noBias(fc.nat(0xffff));
const command = fc
  .tuple(fc.noBias(fc.constantFrom(...OFTEN, ...Object.keys(ACTIONS))), number, number)
  .map(([name, a, b]) => ({
    check: () => true,
    run: (world) => world.check(ACTIONS[name](world, a, b)),
    toString: () => `${name}(${a}, ${b})`,
  }));

test("a counter agrees with a graph of plain objects", () => {
  fc.assert(
    fc.property(fc.commands([command], { maxCommands: 100, size: "max" }), (commands) => {
      const world = new World();
      using _ = world.sanitizer;
      fc.modelRun(() => ({ model: world, real: world }), commands);
      while (world.roots.length > 0) world.check(ACTIONS.release(world, 0));
      world.check(ACTIONS.collect(world));
      expect(world.memory.stats().live).toBe(0);
    }),
  );
});
