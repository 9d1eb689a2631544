import { createCollector } from "@offheap/gc";
import { createHeap, createMemory, createPool, struct, toObject, u32, wrapMemory } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import { createScopeStack } from "@offheap/scope-stack";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeOf, expectSound, sanitizerSwitch } from "../../../test/support/index.js";
import { carriedOver } from "../../../test/support/snapshot.js";
import { anyNode, anyValue, fieldOf, placesIn, present, spoil, zeroOf } from "./schemas.js";
import { expectEmpty, randomFrom, swap } from "./support.js";

const Leaf = struct("Leaf", { id: u32 });
const uncounted = { leaves: [8, 16, 24], tick() {}, checkLeaves() {}, dropLeaves() {} };

/** `end(handles, index)` ends one record, and returns how many it ended from that index on. */
const RIGS = {
  pool(memory, Type) {
    const pool = createPool(memory, Type);
    return { ...uncounted, records: pool, part: pool, end: (handles, at) => pool.free(handles[at]) ?? 1 };
  },
  heap(memory, Type) {
    const part = createHeap(memory);
    const records = part.of(Type);
    return { ...uncounted, records, part, end: (handles, at) => records.free(handles[at]) ?? 1 };
  },
  stack(memory, Type) {
    const stack = createScopeStack(memory);
    return {
      ...uncounted,
      records: stack.of(Type),
      before: (count) => stack.cleanup(count) ?? stack.enter(),
      end: (handles, at) => stack.cleanup(at) ?? handles.length - at,
    };
  },
  counter(memory, Type) {
    const counter = createRefCounter(memory);
    const { alloc } = counter.of(Leaf);
    const leaves = [1, 2, 3].map((id) => alloc({ id }));
    return {
      leaves,
      records: counter.of(Type),
      end: (handles, at) => counter.release(handles[at]) ?? 1,
      tick: counter.collectCycles,
      checkLeaves(held) {
        expect(leaves.map(counter.count)).toEqual(leaves.map((leaf) => 1 + held.filter((h) => h === leaf).length));
      },
      dropLeaves: () => leaves.forEach(counter.release),
    };
  },
  collector(memory, Type) {
    const gc = createCollector(memory, { manualRoots: true });
    const { alloc } = gc.of(Leaf);
    const leaves = [1, 2, 3].map((id) => gc.retain(alloc({ id })));
    return {
      leaves,
      records: gc.of(Type),
      after: gc.retain,
      end: (handles, at) => gc.release(handles[at]) ?? gc.collect() ?? 1,
      // A leaf that only the records hold shows whether they are traced.
      tick(random) {
        const at = random(3);
        const fresh = gc.of(Leaf).tryAlloc();
        if (fresh) gc.release(leaves.splice(at, 1, gc.retain(fresh))[0]);
        for (let steps = random(12); steps > 0; steps--) gc.step(0);
      },
      checkLeaves: (held) => expect(held.filter((leaf) => leaf !== 0 && !gc.is(leaf, Leaf))).toEqual([]),
      dropLeaves: () => leaves.forEach(gc.release) ?? gc.collect(),
    };
  },
};

const MEMORIES = {
  "its own Memory": { bytes: 300, create: () => createMemory({ maxBytes: 1 << 24 }) },
  "a wrapped Memory": { bytes: 9000, create: () => wrapMemory(new WebAssembly.Memory({ initial: 1 }), { grow: true }) },
  "a Memory that fills": { bytes: 60_000, create: () => createMemory({ maxBytes: 3 << 16 }) },
};

const read = (view, key) => (typeof key === "number" ? view.get(key) : view[key]);
const write = (view, key, value) => (typeof key === "number" ? view.set(key, value) : Reflect.set(view, key, value));
const plain = (value) => (typeof value === "object" && value !== null ? toObject(value) : value);

class World {
  handles = [];
  models = [];
  /** Views of values that have blocks of their own, each with its model. */
  kept = [];
  refusals = 0;

  constructor(createRig, memory, root, bytes) {
    Object.assign(this, { createRig, rig: createRig(memory), root, bytes });
  }

  value(node, random) {
    return anyValue(node, { random, bytes: this.bytes, leaf: () => this.rig.leaves[random(3)] });
  }

  places() {
    return this.models.flatMap((model, at) => [...placesIn(this.root, model)].map((place) => ({ ...place, at })));
  }

  /** A random place, with the view of its container. */
  pick(random, accepts = () => true) {
    const places = this.places().filter(accepts);
    const place = places[places.length && random(places.length)];
    return place && { ...place, view: place.path.reduce(read, this.rig.records.view(this.handles[place.at])) };
  }

  /** Whether `action` found room. If it did not, the check that follows shows that nothing has changed. */
  fits(action) {
    try {
      action();
      return true;
    } catch (error) {
      if (error.code !== "ERR_OUT_OF_MEMORY") throw error;
      this.refusals++;
      return false;
    }
  }

  alloc(values) {
    this.rig.before?.(this.handles.length);
    return this.rig.records.alloc(values, this.root.members.at(-1).is === "tail" ? 2 : undefined);
  }

  check() {
    expect(this.handles.map((handle) => toObject(this.rig.records.view(handle)))).toEqual(this.models);
    const values = this.places().map(({ node, container, key }) => [present(node).is, container[key]]);
    this.rig.checkLeaves(values.flatMap(([is, value]) => (is === "ref" && value ? [value] : [])));
    for (const [view, model] of this.kept) {
      if (values.some(([, value]) => value === model)) expect(toObject(view)).toEqual(model);
      else expect(codeOf(() => toObject(view))).toBe("ERR_USE_AFTER_FREE");
    }
  }
}

const VECTOR_CHANGES = [
  (view, model, value) => view.push(value) ?? model.push(value),
  (view, model, value, at) => view.insert(at, value) ?? model.splice(at, 0, value),
  (view, model) => expect(view.pop()).toEqual(model.pop()),
  (view, model, _, at) => at < model.length && (view.remove(at) ?? model.splice(at, 1)),
  (view, model, _, at) => at < model.length && (view.swap(0, at) ?? swap(model, 0, at)),
  (view, model, _, at) => at < model.length && (view.push(view.get(at)) ?? model.push(structuredClone(model[at]))),
  (view, model) =>
    view.assign([...view].reverse()) ?? model.splice(0, model.length, ...structuredClone(model).reverse()),
  (view, model) =>
    view.sort((a, b) => weight(plain(a)) - weight(plain(b))) ?? model.sort((a, b) => weight(a) - weight(b)),
  (view, model) => view.clear() ?? model.splice(0),
  (view, model, _, at, node) => {
    view.resize(3 * at);
    model.splice(3 * at, model.length, ...Array.from({ length: 3 * at - model.length }, () => zeroOf(node)));
  },
];
const weight = (value) => JSON.stringify(value, (_, part) => (typeof part === "bigint" ? `${part}` : part)).length;
const isVector = ({ node, container, key }) => present(node).is === "vector" && container[key] !== null;

const COMMANDS = {
  alloc(world, random) {
    const model = random(5) === 0 ? undefined : world.value(world.root, random);
    world.fits(() => {
      const handle = world.alloc(model);
      world.rig.after?.(handle);
      world.handles.push(handle);
      world.models.push(model ?? zeroOf(world.root));
    });
  },
  failedAlloc(world, random) {
    expect(() => world.alloc(spoil(world.root, world.value(world.root, random)))).toThrow(/must be|room/);
  },
  end(world, random) {
    if (world.handles.length === 0) return;
    const at = random(world.handles.length);
    const ended = world.rig.end(world.handles, at);
    for (const list of [world.handles, world.models]) list.splice(at, ended);
  },
  store(world, random) {
    const place = world.pick(random);
    const value = place && world.value(place.node, random);
    if (place && world.fits(() => write(place.view, place.key, value))) place.container[place.key] = value;
  },
  storeItself(world, random) {
    const place = world.pick(random);
    if (!place || !world.fits(() => write(place.view, place.key, read(place.view, place.key)))) return;
    place.container[place.key] = structuredClone(place.container[place.key]);
  },
  failedStore(world, random) {
    const place = world.pick(random);
    if (!place) return;
    const value = spoil(place.node, world.value(place.node, random));
    expect(() => write(place.view, place.key, value)).toThrow(/must be|room/);
  },
  changeVector(world, random) {
    const place = world.pick(random, isVector);
    if (!place) return;
    const { of } = present(place.node);
    const [view, model] = [read(place.view, place.key), place.container[place.key]];
    for (let times = 1 + random(4); times > 0; times--) {
      const change = VECTOR_CHANGES[random(3) === 0 ? 0 : random(VECTOR_CHANGES.length)];
      world.fits(() => change(view, model, world.value(of, random), random(model.length + 1), of));
    }
    expect(() => view.insert(0, spoil(of, world.value(of, random)))).toThrow(/must be|room/);
    expect(toObject(view)).toEqual(model);
  },
  keep(world, random) {
    const hasBlock = ({ node, container, key, isElement }) =>
      (isElement || node.is === "nullable") && typeof container[key] === "object" && container[key] !== null;
    const place = world.pick(random, hasBlock);
    if (place) world.kept.push([read(place.view, place.key), place.container[place.key]]);
  },
  restart(world) {
    const { part } = world.rig;
    if (!part?.memory.fixed) return;
    carriedOver({ part }, () => {
      world.rig = world.createRig(createMemory({ maxBytes: part.memory.maxBytes }));
      return { part: world.rig.part };
    });
    world.kept = [];
    expectSound(world.rig.part.memory);
  },
  tick: (world, random) => world.rig.tick(random),
};

const names = [...Object.keys(COMMANDS), "alloc", "store", "changeVector", "changeVector"];
const commands = fc.commands(
  names.map((name) =>
    fc.integer().map((seed) => ({
      check: () => true,
      run(_, world) {
        COMMANDS[name](world, randomFrom(seed));
        world.check();
      },
      toString: () => `${name}(${seed})`,
    })),
  ),
  { maxCommands: 60, size: "max" },
);

describe.each(Object.keys(RIGS))("a %s agrees with plain objects", (name) => {
  test.each(Object.keys(MEMORIES))("in %s", (where) => {
    let refusals = 0;
    const members = fc.array(anyNode, { minLength: 1, maxLength: 4 });
    const property = fc.property(
      members,
      fc.option(anyNode, { freq: 2 }),
      fc.boolean(),
      commands,
      (fields, last, guarded, all) => {
        const tail = last && name !== "pool" ? [{ is: "tail", of: last, length: 2 }] : [];
        const root = { is: "struct", members: [{ is: "string" }, ...fields, ...tail] };
        const first = MEMORIES[where].create();
        const sanitizer = sanitizerSwitch(first);
        const world = new World((memory) => RIGS[name](memory, fieldOf(root)), first, root, MEMORIES[where].bytes);
        sanitizer.turn(guarded);
        fc.modelRun(() => ({ model: {}, real: world }), all);
        const { memory } = world.rig.records;
        expectSound(memory);

        while (world.handles.length > 0) COMMANDS.end(world, () => 0);
        world.check();
        world.rig.dropLeaves();
        sanitizer.turn(false);
        expectEmpty(memory);
        memory.dispose();
        refusals += world.refusals;
      },
    );
    fc.assert(property, {
      seed: Number(process.env.OFFHEAP_SEED ?? 15),
      numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 4),
    });
    expect(refusals > 0).toBe(where === "a Memory that fills");
  });
});
