import { NULL, ref, struct, tail } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { atEveryStep, codeOf, exhaust, expectSound, finishCycle, KiB, Node, setup, thrown, times } from "./support.js";

test("a handle in a JS variable is no root, and cycles are collected", () => {
  const { ring, collected, live } = setup();
  ring(3);
  expect([live(), collected(), live()]).toEqual([3, [1, 2, 3], 0]);
});

test("retain and release are counted", () => {
  const { gc, ring, collected } = setup();
  const head = ring(2);
  expect(times(70_000, () => gc.retain(head)).at(-1)).toBe(head);
  times(69_999, () => gc.release(head));
  expect(collected()).toEqual([]);
  gc.release(head);
  expect(collected()).toEqual([1, 2]);
});

test("a scope roots what it allocates until it ends, however it ends, and returns its result unrooted", () => {
  const { gc, nodes, collected } = setup();
  const failure = new Error("body");
  const result = gc.scope(() => {
    const outer = nodes.alloc({ id: 1 });
    const inner = () => {
      nodes.tryAlloc({ id: 2 });
      expect(collected()).toEqual([]);
      throw failure;
    };
    expect([thrown(() => gc.scope(inner)), collected()]).toEqual([failure, [2]]);
    return outer;
  });
  expect([gc.is(result, Node), collected()]).toEqual([true, [1]]);
});

test("protect lasts until this scope ends, and keep until the enclosing one does", () => {
  const { gc, nodes, node, collected } = setup();
  gc.scope(() => {
    gc.scope(() => {
      gc.scope(() => {
        const [near, far] = [gc.protect(node(1)), gc.keep(node(2))];
        nodes.alloc({ id: 3 });
        gc.keep(nodes.alloc({ id: 4 }));
        expect([collected(), nodes.view(near).id, nodes.view(far).id]).toEqual([[], 1, 2]);
      });
      expect(collected()).toEqual([1, 3]);
      gc.scope(() => void nodes.alloc({ id: 5 }));
      expect(collected()).toEqual([5]);
    });
    expect(collected()).toEqual([2, 4]);
  });
});

test("what is kept outlasts a scope that throws", () => {
  const { gc, nodes, collected } = setup();
  gc.scope(() => {
    thrown(() =>
      gc.scope(() => {
        throw gc.keep(nodes.alloc({ id: 1 }));
      }),
    );
    expect(collected()).toEqual([]);
  });
  expect(collected()).toEqual([1]);
});

test("scopes may be deep and large", () => {
  const { gc, links, live } = setup();
  const nest = (depth) =>
    gc.scope(() => {
      times(20, () => links.alloc());
      if (depth > 1) return nest(depth - 1);
      gc.collect();
      return live();
    });
  expect(nest(1000)).toBe(20_000);
  gc.collect();
  expect(live()).toBe(0);
});

test("a root cell holds its value until it is given another, or disposed", () => {
  const { gc, node, collected } = setup();
  expect(gc.root().value).toBe(NULL);
  {
    using cell = gc.root(node(1));
    const other = gc.root(cell.value);
    other.dispose();
    other.dispose();
    expect(collected()).toEqual([]);
    cell.value = -7;
    expect([cell.value, collected()]).toEqual([-7, [1]]);
    cell.value = node(2);
    expect(collected()).toEqual([]);
    expect(codeOf(() => Object.assign(other, { value: cell.value }))).toBe("ERR_DISPOSED");
  }
  expect(collected()).toEqual([2]);
});

test("a root function holds what it marks until its undo, once for each time that it was added", () => {
  const { gc, node, collected } = setup();
  const stack = [];
  const markStack = () => stack.forEach(gc.mark);
  const undos = times(2, () => gc.addRoots(markStack));
  stack.push(node(1), NULL, 7);
  stack.push(node(2));
  expect(collected()).toEqual([]);
  stack.pop();
  undos[0]();
  undos[0]();
  expect(collected()).toEqual([2]);
  undos[1]();
  expect(collected()).toEqual([1]);
});

test("NULL and immediates pass through every kind of root", () => {
  const { gc } = setup();
  for (const value of [NULL, 1, -1, 2 ** 31 - 1]) {
    const passed = gc.scope(() => gc.scope(() => [gc.retain, gc.protect, gc.keep].map((root) => root(value))));
    expect([...passed, gc.root(value).value, gc.release(value)]).toEqual([value, value, value, value, undefined]);
  }
  gc.collect();
  expect(gc.dump()).toBe("");
});

test.each(
  Object.entries({
    retain: ({ gc }, handle) => gc.retain(handle),
    protect: ({ gc }, handle) => gc.protect(handle),
    keep: ({ gc }, handle) => gc.scope(() => gc.keep(handle)),
    "a new cell": ({ gc }, handle) => gc.root(handle),
    "an old cell": ({ cell }, handle) => Object.assign(cell, { value: handle }),
    "a new root function": ({ gc }, handle) => gc.addRoots(() => gc.mark(handle)),
    "an old root function": ({ stack }, handle) => stack.push(handle),
    "a first marker": ({ gc, plain }, handle) => gc.setMarker(plain, () => gc.mark(handle)),
    "a replaced marker": ({ gc, marked }, handle) => gc.setMarker(marked, () => gc.mark(handle)),
    "an old marker": ({ children }, handle) => children.push(handle),
    "a new object": ({ links }, next) => links.alloc({ next }),
  }),
)("%s saves an object that leaves the heap at any point in a cycle", (_, save) => {
  atEveryStep(
    () => {
      const world = setup();
      const { gc, node, ring, chain, nodes } = world;
      const [stack, children, parent] = [[], [], node()];
      // The parent is far from the roots, so that they have all been scanned before it is.
      using head = chain(20, parent);
      stack.push(head.value);
      nodes.view(parent).next = ring(2);
      const [plain, marked] = times(2, () => gc.retain(node()));
      gc.setMarker(marked, () => children.forEach(gc.mark));
      gc.addRoots(() => stack.forEach(gc.mark));
      return { ...world, stack, children, plain, marked, parent: nodes.view(parent), cell: gc.root() };
    },
    (world) =>
      world.gc.scope(() => {
        save(world, world.parent.next);
        world.parent.next = NULL;
        finishCycle(world.gc);
        expect(world.collected()).toEqual([]);
      }),
  );
});

test("under stress, an object that lacks a root dies at the very next allocation", () => {
  const { gc, nodes, node, log } = setup({ stress: true });
  gc.scope(() => {
    nodes.alloc({ id: 1, next: nodes.alloc({ id: 2 }) });
    for (const alloc of [nodes.alloc, nodes.tryAlloc, () => gc.alloc(1), () => gc.tryAlloc(100 * KiB)]) {
      node(3);
      const { cycles } = gc.stats();
      alloc();
      expect([log.splice(0), gc.stats().cycles]).toEqual([[3], cycles + 1]);
    }
  });
});

test("under stress, a handle that lacked a root is refused, and not taken for a newer object", () => {
  const { gc, nodes, node } = setup({ stress: true });
  const lost = node(1);
  for (let round = 0; round < 50; round++) {
    node(2);
    expect(codeOf(() => gc.scope(() => nodes.alloc({ next: nodes.alloc(), other: lost })))).toBe("ERR_USE_AFTER_FREE");
  }
});

test("under stress, freed blocks are still reused", () => {
  const { memory, gc } = setup({ stress: true, manualRoots: true });
  for (let i = 0; i < 1000; i++) {
    const block = gc.alloc(KiB);
    if (i % 10 === 0) gc.retain(block);
  }
  expect(memory.stats().peakBytes).toBeLessThan(200 * KiB);
  expectSound(memory);
});

describe("with manualRoots", () => {
  const Row = struct("Row", { first: ref(), rest: tail(ref()) });

  test("an object made outside a scope lasts until the next allocation, and one made inside until it ends", () => {
    const { gc, nodes, log, collected } = setup({ manualRoots: true, stress: true });
    nodes.alloc({ id: 1 });
    expect(log).toEqual([]);
    gc.scope(() => {
      nodes.alloc({ id: 2 });
      expect([log.splice(0), collected()]).toEqual([[1], []]);
    });
    expect(collected()).toEqual([2]);
  });

  test("the values in init are safe during their allocation, under stress", () => {
    const { gc, nodes, log, collected } = setup({ manualRoots: true, stress: true });
    const row = gc.of(Row).alloc({ rest: [NULL, nodes.alloc({ id: 1, next: nodes.alloc({ id: 2 }) })] }, 2);
    gc.retain(row);
    expect([log, collected()]).toEqual([[], []]);
  });

  test.each([
    ["small", 2],
    ["large", 20_000],
  ])("the values in init are safe in the collection that makes room for a %s object", (_, length) => {
    const { memory, gc, nodes, log, collected } = setup({ manualRoots: true });
    const rows = gc.of(Row);
    const [first, second] = times(2, (id) => gc.retain(nodes.alloc({ id })));
    gc.scope(() => exhaust(() => gc.tryAlloc(4 * KiB)));
    for (const value of [first, second]) gc.release(value);
    const { cycles } = gc.stats();
    const row = gc.retain(rows.alloc({ first, rest: [NULL, second] }, length));
    expect(gc.stats().cycles).toBeGreaterThan(cycles);
    expect([log, collected(), rows.view(row).first, rows.view(row).rest.get(1)]).toEqual([[], [], first, second]);
    expectSound(memory);
  });

  test("a list held by nothing but each allocation's init survives paced collection", () => {
    const { gc, links, live } = setup({ manualRoots: true });
    let next = NULL;
    let length = 0;
    for (; gc.stats().cycles < 3; length++) {
      next = links.alloc({ next });
      using _ = gc.root(next);
      gc.alloc(1000);
    }
    gc.retain(next);
    gc.collect();
    expect(live()).toBe(length);
  });
});

test("the enclosing scope keeps a handle that an inner one rooted and returns, and nothing else", () => {
  const { gc, nodes, node, collected } = setup();
  gc.scope(() => {
    const returned = gc.scope(() => gc.scope(() => nodes.alloc({ id: 1, next: nodes.alloc({ id: 2 }) })));
    gc.scope(() => nodes.alloc({ id: 3 }) + 1);
    const loose = node(4);
    gc.scope(() => loose);
    expect([collected(), nodes.view(returned).id]).toEqual([[3, 4], 1]);
  });
  gc.scope(() => nodes.alloc({ id: 5 }));
  expect(collected()).toEqual([1, 2, 5]);
});

test("a scope may return a view of an object that something else roots", () => {
  const { gc, nodes } = setup();
  gc.scope(() => {
    const outer = nodes.alloc({ id: 1 });
    const rooters = [gc.keep, gc.retain, (handle) => gc.root(handle).value];
    const views = rooters.map((root) => gc.scope(() => nodes.view(root(nodes.alloc({ id: 1 })))));
    views.push(gc.scope(() => nodes.view(gc.protect(outer))));
    gc.collect();
    expect(views.map(({ id }) => id)).toEqual([1, 1, 1, 1]);
  });
});

test("inside a scope, upgrade roots its result", () => {
  const { gc, node, collected } = setup();
  const weak = gc.weak(node(1));
  gc.scope(() => {
    const handle = gc.upgrade(weak);
    expect([collected(), gc.upgrade(weak)]).toEqual([[], handle]);
  });
  expect(collected()).toEqual([1]);
});
