import { createMap } from "@offheap/map";
import { array, createMemory, NULL, struct, toObject, u32 } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { codeOf, expectSound } from "../support/index.js";
import { ALLOCATORS } from "./table.js";

// All the allocators share one small Memory. The model of each is a list of its live blocks' ids.

const SIZES = [1, 1, 1, 700, 5000].map((words, index) => struct(`Size${index}`, { id: u32, rest: array(u32, words) }));
const KINDS = [
  ...Object.keys(ALLOCATORS).map((name) => [name, SIZES[0]]),
  ...["pool", "heap", "stack", "counter", "collector"].flatMap((name) => SIZES.slice(3).map((Type) => [name, Type])),
];

/** Takes every page that is free or spare, and returns the function that gives them back. */
function hog(memory) {
  const owner = { name: "hog", stats: () => ({ live: 0 }), dispose() {} };
  while (memory.tryAllocPages(owner, 1) !== NULL);
  return () => memory.removeOwner(owner);
}

class World {
  memory = createMemory({ maxBytes: 9 << 16, shared: true });
  destroyed = [];
  kinds = KINDS.map(([name, Type]) => ({
    ...ALLOCATORS[name](this.memory, Type, ({ id }) => this.destroyed.push(id)),
    name,
    Type,
    blocks: [],
  }));
  map = createMap(this.memory);
  entries = new Map();
  /** Views of blocks that have ended. */
  stale = [];
  due = [];
  made = 0;

  /** Returns what `allocate` does, or `NULL` if there was no room. */
  attempt(allocate) {
    try {
      return allocate();
    } catch (error) {
      expect(error.code).toBe("ERR_OUT_OF_MEMORY");
      return NULL;
    }
  }

  alloc(kind, n) {
    const id = ++this.made;
    const values = { id, rest: new Uint32Array(kind.Type.fields.rest.length).fill(id) };
    const handle = n % 2 ? kind.tryAlloc(values) : this.attempt(() => kind.alloc(values));
    if (handle !== NULL) kind.blocks.push({ id, handle, view: kind.view(handle) });
  }

  free(kind, n) {
    const [block] = kind.blocks.splice(kind.name === "stack" ? -1 : n % kind.blocks.length, 1);
    if (block === undefined) return;
    kind.end(block.handle);
    this.stale.push(block.view);
    if (kind.name !== "heap" && kind.name !== "shared pool") this.due.push(block.id);
  }

  unfit(kind, n) {
    const values = { rest: [1], id: [-1, 0.5, 2 ** 32][n % 3] };
    expect(() => kind.alloc(values)).toThrow(/must be a whole number|no room/);
    for (const { view } of kind.blocks.slice(-1))
      expect(() => Object.assign(view, { id: values.id })).toThrow(RangeError);
  }

  set(_, n) {
    const key = `${n % 8}`.repeat(1 + 900 * (n % 8));
    if (this.attempt(() => this.map.set(key, n))) this.entries.set(key, n);
  }

  check() {
    const ranges = [];
    for (const { blocks, Type } of this.kinds) {
      for (const { id, handle, view } of blocks) {
        const words = this.memory.array(Uint32Array, handle, Type.size / 4);
        expect(view.id === id && words.every((word) => word === id)).toBe(true);
        ranges.push([handle, handle + Type.size]);
      }
    }
    ranges.sort(([a], [b]) => a - b);
    expect(ranges.filter(([, end], index) => end > ranges[index + 1]?.[0])).toEqual([]);
    for (const view of this.stale) expect(codeOf(() => toObject(view))).toBe("ERR_USE_AFTER_FREE");
    expect(new Map(this.map)).toEqual(this.entries);
    expect(this.destroyed).toEqual(this.due);
    expectSound(this.memory);
  }

  /** Runs the steps with no page to be had during the one at `failing`, and then frees everything. */
  run(steps, failing) {
    steps.forEach(([action, kind, n], index) => {
      const release = index === failing ? hog(this.memory) : undefined;
      this[action](this.kinds[kind], n);
      release?.();
      if (failing === undefined || index === failing) this.check();
    });
    this.check();
    for (const kind of this.kinds) while (kind.blocks.length > 0) this.free(kind, 0);
    this.map.clear();
    this.entries.clear();
    this.check();
    expect(this.memory.stats().live).toBe(0);
    this.memory.dispose();
    expect(this.memory.stats().usedBytes).toBe(0);
  }
}

const step = fc.tuple(
  fc.constantFrom("alloc", "alloc", "alloc", "alloc", "free", "free", "unfit", "set"),
  fc.nat(KINDS.length - 1),
  fc.nat(1000),
);
const stepsUpTo = (maxLength) => fc.array(fc.noBias(step), { maxLength, size: "max" });

test("all the allocators in one small Memory follow their models", () => {
  fc.assert(
    fc.property(stepsUpTo(200), (steps) => new World().run(steps, undefined)),
    { numRuns: 12 },
  );
});

test("they do so whichever allocation is the one that finds no page", () => {
  fc.assert(
    fc.property(stepsUpTo(40), (steps) => {
      steps.forEach(([action], index) => void (action !== "free" && new World().run(steps, index)));
    }),
    { numRuns: 8 },
  );
});
