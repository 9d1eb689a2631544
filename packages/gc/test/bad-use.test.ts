import { createCollector } from "@offheap/gc";
import { createPool, NULL, ref, struct, tail, u32 } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import {
  atEveryStep,
  BAD_SIZES,
  codeOf,
  expectSound,
  finishCycle,
  KiB,
  NOT_NUMBERS,
  Node,
  setup,
  thrown,
  times,
} from "./support.js";

/** A world with one rooted node, and a check that it has come to no harm. */
function guarded(options = {}) {
  const world = setup({ name: "scene", ...options });
  const { memory, gc, node, ring, collected, live } = world;
  const holder = gc.retain(node(9));
  function expectUnharmed() {
    expectSound(memory);
    collected();
    ring(2);
    expect([collected(), live(), gc.is(holder, Node)]).toEqual([[1, 2], 1, true]);
  }
  return { ...world, holder, expectUnharmed };
}

const ALLOCATIONS = {
  "a struct's alloc": ({ nodes }) => nodes.alloc(),
  "a struct's tryAlloc": ({ nodes }) => nodes.tryAlloc(),
  alloc: ({ gc }) => gc.alloc(8),
  tryAlloc: ({ gc }) => gc.tryAlloc(100 * KiB),
};

/** What would make an object reachable. */
const HOLDS = {
  retain: ({ gc }, handle) => gc.retain(handle),
  protect: ({ gc }, handle) => gc.scope(() => gc.protect(handle)),
  keep: ({ gc }, handle) => gc.scope(() => gc.scope(() => gc.keep(handle))),
  root: ({ gc }, handle) => gc.root(handle),
  "a cell": ({ gc }, value) => Object.assign(gc.root(), { value }),
  "a store": ({ nodes, holder }, next) => Object.assign(nodes.view(holder), { next }),
};

test.each(
  Object.entries({
    ...ALLOCATIONS,
    mark: ({ gc, holder }) => gc.mark(holder),
    protect: ({ gc, holder }) => gc.protect(holder),
    keep: ({ gc, holder }) => gc.keep(holder),
    "keep in the outermost scope": ({ gc, holder }) => gc.scope(() => gc.keep(holder)),
    "an async scope": ({ gc, nodes }) => gc.scope(async () => nodes.alloc()),
    "a scope that returns a promise": ({ gc }) => gc.scope(() => Promise.resolve()),
  }),
)("out of place, %s is ERR_SCOPE", (_, misuse) => {
  const world = guarded();
  expect(thrown(() => misuse(world))).toMatchObject({ code: "ERR_SCOPE", message: expect.stringContaining("scene") });
  expect(codeOf(world.nodes.alloc)).toBe("ERR_SCOPE");
  world.expectUnharmed();
});

test("mark is refused between the steps of a cycle, and in a finalizer", () => {
  const codes = [];
  const { gc, chain, node } = setup({ onFinalize: () => codes.push(codeOf(() => gc.mark(head.value))) });
  const head = chain(3);
  gc.addRoots(() => gc.mark(head.value));
  node();
  while (!gc.step(0)) expect(codeOf(() => gc.mark(head.value))).toBe("ERR_SCOPE");
  expect(codes).toEqual(["ERR_SCOPE"]);
});

test("a release too many is ERR_DOUBLE_FREE, and takes away no other kind of root", () => {
  const { gc, node, collected, expectUnharmed } = guarded();
  gc.scope(() => {
    using cell = gc.root(node(1));
    gc.release(gc.retain(cell.value));
    for (const handle of [cell.value, gc.protect(node(2))]) {
      const { code, message } = thrown(() => gc.release(handle));
      expect([code, message]).toEqual(["ERR_DOUBLE_FREE", expect.stringMatching(`scene.*${handle}`)]);
    }
    expect(collected()).toEqual([]);
  });
  expectUnharmed();
});

describe.each(
  Object.entries({
    ...HOLDS,
    init: ({ node }, next) => node(0, { next }),
    weak: ({ gc }, handle) => gc.weak(handle),
    setMarker: ({ gc }, handle) => gc.setMarker(handle, () => {}),
    setFinalizer: ({ gc }, handle) => gc.setFinalizer(handle, () => {}),
    mark({ gc }, handle) {
      using _ = { [Symbol.dispose]: gc.addRoots(() => gc.mark(handle)) };
      gc.collect();
    },
  }),
)("%s", (_, use) => {
  test("refuses a foreign or interior handle", () => {
    const world = guarded();
    const { memory, gc, holder } = world;
    const large = gc.root(gc.scope(() => gc.alloc(100 * KiB)));
    const foreign = [createPool(memory, Node).alloc(), setup({ memory }).node(), 8, 2 ** 31 - 8];
    for (const handle of [...foreign, holder + 2, holder + 4, holder + 8, large.value + 8, large.value + 64 * KiB]) {
      expect(thrown(() => use(world, handle))).toMatchObject({
        code: "ERR_INVALID_HANDLE",
        message: expect.stringMatching(`scene.*${handle}`),
      });
    }
    large.dispose();
    world.expectUnharmed();
  });

  test("refuses a dead handle", () => {
    const world = guarded();
    const dead = times(2, world.node)[1];
    world.gc.collect();
    expect(thrown(() => use(world, dead))).toMatchObject({
      code: "ERR_USE_AFTER_FREE",
      message: expect.stringMatching(`scene.*${dead}`),
    });
    world.expectUnharmed();
  });
});

test.each(Object.entries(HOLDS))("%s cannot revive an object in a finalizer", (_, hold) => {
  const codes = [];
  const world = guarded({
    onFinalize({ id, other }, handle) {
      if (id === 3) codes.push(...[handle, other].map((dying) => codeOf(() => hold(world, dying))));
    },
  });
  world.gc.scope(() => world.nodes.alloc({ id: 3, other: world.links.alloc() }));
  world.expectUnharmed();
  expect(codes).toEqual(["ERR_USE_AFTER_FREE", "ERR_USE_AFTER_FREE"]);
});

test("garbage that is retained at any point in a cycle is either refused or saved whole", () => {
  const outcomes = new Set();
  atEveryStep(
    () => {
      const world = setup();
      world.gc.retain(world.node(0));
      world.chain(3);
      return { ...world, head: world.ring(3) };
    },
    ({ memory, gc, head, collected }) => {
      const alive = gc.is(head, Node);
      outcomes.add(alive);
      if (alive) gc.retain(head);
      else expect(codeOf(() => gc.retain(head))).toBe("ERR_USE_AFTER_FREE");
      expect(collected()).toEqual(alive ? [] : [1, 2, 3]);
      expectSound(memory);
    },
  );
  expect(outcomes.size).toBe(2);
});

/** Each has the next cycle call `callback`, and returns its undo. */
const MARKERS = {
  "an object's marker"({ gc, holder }, callback) {
    gc.setMarker(holder, callback);
    return () => gc.setMarker(holder, null);
  },
  "a type's marker": ({ gc }, mark) => gc.root(gc.scope(gc.of(Node, { mark }).alloc)).dispose,
  "a root function": ({ gc }, callback) => gc.addRoots(callback),
};

test.each(
  Object.entries({
    ...MARKERS,
    "an object's finalizer": ({ gc, node }, callback) => gc.setFinalizer(node(), callback),
    "a type's finalizer": ({ gc }, finalize) => void gc.scope(gc.of(Node, { finalize }).alloc),
  }),
)("%s may not allocate, collect, step or dispose", (_, install) => {
  const world = guarded({ manualRoots: true });
  const { gc } = world;
  const allocations = Object.values(ALLOCATIONS).map((alloc) => () => alloc(world));
  const misuses = [...allocations, () => gc.scope(allocations[0]), gc.collect, () => gc.step(0), gc.dispose];
  let codes = [];
  const undo = install(world, () => {
    codes = misuses.map(codeOf);
  });
  gc.collect();
  expect(codes).toEqual(misuses.map(() => "ERR_SCOPE"));
  undo?.();
  world.expectUnharmed();
});

describe.each(Object.entries(MARKERS))("when %s throws", (_, install) => {
  const failure = new Error("marker");

  test.each([
    ["collect", ({ gc }) => gc.collect(), 1],
    ["collect, at the marker's second run", ({ gc }) => gc.collect(), 2],
    ["step", ({ gc }) => finishCycle(gc), 1],
    ["step, at the marker's second run", ({ gc }) => finishCycle(gc), 2],
    ["an allocation", ({ gc }) => times(1000, () => gc.scope(() => gc.tryAlloc(10 * KiB))), 1],
    ["dump", ({ gc }) => gc.dump(), 1],
  ])("the error comes out of %s, and nothing reachable is freed", (_, run, failingCall) => {
    const world = guarded();
    const { memory, gc, ring, log, collected } = world;
    let [hidden, calls] = [NULL, 0];
    const undo = install(world, () => {
      if (++calls === failingCall) throw failure;
      gc.mark(hidden);
    });
    hidden = ring(3);
    expect(thrown(() => times(2, () => run(world)))).toBe(failure);
    expect([log, codeOf(() => gc.mark(hidden))]).toEqual([[], "ERR_SCOPE"]);
    expectSound(memory);
    finishCycle(gc);
    expect(collected()).toEqual([]);
    undo();
    expect(collected()).toEqual([1, 2, 3]);
    world.expectUnharmed();
  });
});

describe("init", () => {
  const Row = struct("Row", { id: u32, first: ref(), rest: tail(ref()) });

  test.each([3, 20_000])("that throws halfway leaves no object, root or finalizer, with a tail of %i", (length) => {
    const { gc, node, log, live, collected, expectUnharmed } = guarded();
    const rows = gc.of(Row, { finalize: () => log.push("row"), mark: () => log.push("mark") });
    gc.scope(() => {
      const first = node(1);
      expect(codeOf(() => rows.alloc({ first, rest: [first, 8] }, length))).toBe("ERR_INVALID_HANDLE");
      const failing = {
        first,
        get rest() {
          throw "getter";
        },
      };
      expect([thrown(() => rows.tryAlloc(failing, length)), live(), collected()]).toEqual(["getter", 2, [1]]);
    });
    expectUnharmed();
  });

  test.each([{}, { stress: true }, { manualRoots: true }])(
    "may have getters that allocate and collect, with %o",
    (options) => {
      const { memory, gc, nodes, node, log, collected } = setup(options);
      const seen = new Set();
      const rows = gc.of(Row, { mark: ({ rest }) => seen.add(rest.get(0)) });
      const init = {
        get first() {
          return node(1);
        },
        get rest() {
          gc.collect();
          expect(gc.tryAlloc(2 ** 30)).toBe(NULL);
          gc.step(0);
          return [nodes.alloc({ id: 2 })];
        },
      };
      const alloc = () => gc.retain(rows.alloc(init, 1));
      const row = rows.view(options.manualRoots ? alloc() : gc.scope(alloc));
      expectSound(memory);
      expect([log, collected(), nodes.view(row.first).id, [...seen]]).toEqual([[], [], 1, [row.rest.get(0)]]);
    },
  );

  test("may throw after a getter has left a cycle at any point", () => {
    for (let steps = 0, ended = false; !ended; steps++) {
      const { gc, nodes, chain, holder, expectUnharmed } = guarded();
      const head = chain(3);
      const init = {
        next: holder,
        get other() {
          ended = times(steps, () => gc.step(0)).includes(true);
          return 8;
        },
      };
      expect(codeOf(() => gc.scope(() => nodes.alloc(init)))).toBe("ERR_INVALID_HANDLE");
      head.dispose();
      expectUnharmed();
    }
  });

  test("whose getter disposes the collector gives ERR_DISPOSED", () => {
    const { memory, gc, nodes } = setup();
    const init = {
      get id() {
        gc.dispose();
        return 1;
      },
    };
    expect([codeOf(() => gc.scope(() => nodes.alloc(init))), memory.stats().usedBytes]).toEqual(["ERR_DISPOSED", 0]);
  });
});

test("a bad argument is a TypeError or a RangeError, and changes nothing", () => {
  const { memory, gc, nodes, holder, live, expectUnharmed } = guarded({ manualRoots: true });
  const rows = gc.of(struct("Row", { items: tail(ref()) }));
  for (const sized of [gc.alloc, gc.tryAlloc, (length) => rows.alloc({}, length)]) {
    for (const size of BAD_SIZES) expect(() => sized(size)).toThrow(RangeError);
    for (const size of NOT_NUMBERS) expect(() => sized(size)).toThrow(TypeError);
  }
  for (const time of [-1, Number.NaN]) expect(() => gc.step(time)).toThrow(RangeError);
  for (const misuse of [
    () => gc.step("1"),
    () => gc.scope(1),
    () => gc.addRoots(),
    () => gc.setMarker(holder, 1),
    () => gc.setFinalizer(holder),
    () => gc.of({}),
    () => gc.of(Node, { mark: 1 }),
    () => gc.of(Node, { finalize: "close" }),
    () => gc.of(Node, { destroy() {} }),
    () => gc.is(holder, "Node"),
    () => nodes.alloc(1),
    () => createCollector({}),
    () => createCollector(memory, { stres: true }),
    () => createCollector(memory, { stress: "yes" }),
    () => createCollector(memory, { onError: 1 }),
  ]) {
    expect(misuse, String(misuse)).toThrow(TypeError);
  }
  expect(live()).toBe(1);
  expectUnharmed();
});

test.each(Object.entries(HOLDS))("%s takes nothing for a handle that only converts to one", (_, hold) => {
  const world = guarded();
  const handle = world.node(1);
  for (const value of [`${handle}`, [handle], BigInt(handle), handle + 0.5, handle + 2 ** 32]) {
    expect(() => hold(world, value), String(value)).toThrow();
  }
  world.expectUnharmed();
});

test("it refuses a view of a dead object, and an old view of a reused block", () => {
  const { gc, nodes, node } = guarded();
  const handle = node(1);
  const view = nodes.view(handle);
  gc.collect();
  expect(codeOf(() => nodes.view(handle))).toBe("ERR_USE_AFTER_FREE");
  expect(times(2000, () => gc.retain(node()))).toContain(handle);
  expect(codeOf(() => view.id)).toBe("ERR_USE_AFTER_FREE");
});
