import { addressOf, createPool, NULL, ptr, struct } from "@offheap/pool";
import { expect, test } from "vitest";
import {
  ascending,
  atEveryStep,
  codeOf,
  expectSound,
  finishCycle,
  Node,
  setup,
  smallMemory,
  thrown,
  times,
  unchain,
} from "./support.js";

function fail({ id }) {
  throw id;
}

const idsThrown = (action) => ascending(unchain(thrown(action)));

test("a type's finalizer gets the view and the handle, after the object's own, and once", () => {
  const { gc, node, log } = setup({ onFinalize: (view, handle) => log.push(addressOf(view), handle) });
  const handle = node(1);
  gc.setFinalizer(handle, (dying) => log.push("own", dying));
  gc.collect();
  gc.collect();
  gc.dispose();
  expect(log).toEqual(["own", handle, 1, handle, handle]);
});

test("an object's finalizer can be replaced or removed, and does not pass to the next object in its block", () => {
  const { gc, log, collected } = setup();
  const [replaced, removed] = gc.scope(() => times(3, () => gc.alloc(8)));
  for (const block of [replaced, removed]) gc.setFinalizer(block, () => log.push(1));
  gc.setFinalizer(replaced, () => log.push(2));
  gc.setFinalizer(removed, null);
  expect(collected()).toEqual([2]);
  expect(gc.scope(() => times(3000, () => gc.alloc(8)))).toContain(replaced);
  expect(collected()).toEqual([]);
});

test("every weak reference to a cycle's garbage is NULL before its first finalizer runs", () => {
  const seen = [];
  const { gc, nodes, links } = setup({ onFinalize: () => seen.push(...weaks.map(gc.upgrade)) });
  const weaks = gc.scope(() => [nodes.alloc(), nodes.alloc(), links.alloc(), gc.alloc(50_000)].map(gc.weak));
  gc.collect();
  expect(seen).toEqual(times(8, () => NULL));
});

test("a finalizer can read the garbage around it, although the program allocates between the steps", () => {
  const { memory, gc, nodes, links, log } = setup({
    onFinalize({ id, next, other }) {
      if (id === 0) return;
      const bytes = links.view(other).next;
      read.push([nodes.view(next).id, memory.array(Uint32Array, bytes, 1)[0]]);
      expected.push([id - 1, id]);
    },
  });
  const [read, expected] = [[], []];
  gc.scope(() => {
    let next = nodes.alloc();
    for (let id = 1; id < 2000; id++) {
      const bytes = gc.alloc(4);
      memory.array(Uint32Array, bytes, 1)[0] = id;
      next = nodes.alloc({ id, next, other: links.alloc({ next: bytes }) });
    }
  });
  let mostInAStep = 0;
  gc.scope(() => {
    while (log.length < 2000) {
      const before = log.length;
      gc.step(0);
      mostInAStep = Math.max(mostInAStep, log.length - before);
      times(3, () => [nodes.alloc(), links.alloc(), gc.alloc(4)]);
    }
  });
  expect([read.length, read]).toEqual([1999, expected]);
  expect(mostInAStep).toBeLessThan(1000);
});

test("a finalizer may release a root, dispose a cell, and store to a live object", () => {
  const { memory, gc, nodes, node, collected } = setup({
    onFinalize(view) {
      if (view.id !== 1) return;
      gc.release(retained);
      cell.dispose();
      nodes.view(holder).next = holder;
      view.next = NULL;
    },
  });
  const [retained, cell, holder] = [gc.retain(node(2)), gc.root(node(3)), gc.retain(node(4))];
  nodes.view(holder).next = node(5);
  node(1);
  expect([...collected(), ...collected()]).toEqual([1, 2, 3, 5]);
  expectSound(memory);
});

test("when finalizers throw, all still run, the blocks are freed, and collect chains the errors", () => {
  const { memory, gc, ring, live } = setup({ onFinalize: fail });
  gc.setFinalizer(ring(3), () => fail({ id: 0 }));
  expect([idsThrown(gc.collect), live()]).toEqual([[0, 1, 2, 3], 0]);
  gc.collect();
  expectSound(memory);
});

test("a finalizer's error comes out of the allocation or the step that ran it, once", () => {
  const { gc, node, log, live } = setup({ onFinalize: fail, stress: true });
  node(1);
  expect([idsThrown(() => node(2)), live()]).toEqual([[1], 0]);
  node(3);
  expect(idsThrown(() => finishCycle(gc))).toEqual([3]);
  gc.collect();
  expect([log, live()]).toEqual([[1, 3], 0]);
});

test("onError takes the errors instead", () => {
  const errors = [];
  const { gc, ring, node } = setup({ onFinalize: fail, onError: (error) => errors.push(error) });
  ring(2);
  gc.collect();
  node(3);
  gc.dispose();
  expect(ascending(errors)).toEqual([1, 2, 3]);
});

test("an error from onError itself is not lost, and stops no finalizer", () => {
  const { gc, ring, live } = setup({ onFinalize: fail, onError: (id) => fail({ id: id * 10 }) });
  ring(2);
  expect([idsThrown(gc.collect), live()]).toEqual([[10, 20], 0]);
});

test("dispose runs each finalizer still due once, and gives the pages back, at any point in a cycle", () => {
  atEveryStep(
    () => {
      const world = setup();
      const { gc, chain, ring, node, log } = world;
      chain(3, node(0));
      const block = gc.retain(gc.scope(() => gc.alloc(50_000)));
      gc.setFinalizer(block, () => log.push(-1));
      ring(4);
      return { ...world, weak: gc.weak(block) };
    },
    ({ memory, gc, log, weak }) => {
      gc[Symbol.dispose]();
      gc.dispose();
      expect(ascending(log)).toEqual(times(6, (index) => index - 1));
      expect(gc.stats()).toMatchObject({ live: 0, liveBytes: 0, reservedBytes: 0 });
      expect([memory.stats().usedBytes, gc.upgrade(weak)]).toEqual([0, NULL]);
      expectSound(memory);
    },
  );
});

test("in dispose too, weak references clear first and a finalizer can read its neighbours", () => {
  const seen = [];
  const { gc, nodes, ring } = setup({ onFinalize: ({ next }) => seen.push(gc.upgrade(weak), nodes.view(next).id) });
  const weak = gc.weak(gc.retain(ring(2)));
  gc.dispose();
  expect(ascending(seen)).toEqual([NULL, NULL, 1, 2]);
});

test("dispose ends although finalizers throw", () => {
  const { memory, gc, ring } = setup({ onFinalize: fail });
  gc.retain(ring(3));
  expect([idsThrown(gc.dispose), memory.stats().usedBytes]).toEqual([[1, 2, 3], 0]);
});

test("a disposed collector refuses use, but its cells and root functions can still be let go", () => {
  const { gc, nodes, node } = setup({ manualRoots: true });
  const handle = node();
  const [cell, undo] = [gc.root(handle), gc.addRoots(() => {})];
  gc.dispose();
  const uses = [
    ...[gc.retain, gc.release, gc.root, gc.weak, gc.alloc, gc.tryAlloc, gc.step].map((use) => () => use(handle)),
    ...[gc.setMarker, gc.setFinalizer].map((use) => () => use(handle, () => {})),
    ...[gc.scope, gc.addRoots].map((use) => () => use(() => {})),
    ...[nodes.alloc, nodes.tryAlloc, gc.collect, gc.dump, () => gc.of(Node)],
  ];
  expect(uses.map(codeOf)).toEqual(uses.map(() => "ERR_DISPOSED"));
  cell.dispose();
  undo();
  gc.release(gc.retain(0));
  expect(gc.is(handle, Node)).toBe(false);
});

test("a collector may be disposed inside its own scope", () => {
  const { memory, gc, nodes, log } = setup();
  gc.scope(() => {
    nodes.alloc({ id: 1 });
    gc.dispose();
    expect(codeOf(nodes.alloc)).toBe("ERR_DISPOSED");
  });
  expect([log, memory.stats().usedBytes]).toEqual([[1], 0]);
});

test("when the Memory is disposed, finalizers and other allocators' destructors can still use each other's blocks", () => {
  const memory = smallMemory();
  const sprites = createPool(memory, struct("Sprite", { node: ptr() }), {
    destroy({ node }) {
      log.push(`sprite of ${nodes.view(node).id}`);
      gc.release(node);
    },
  });
  const { gc, nodes, node, log } = setup({ memory, onFinalize: () => buffers.free(buffer) });
  const buffers = createPool(memory, 64);
  const buffer = buffers.alloc();
  sprites.alloc({ node: gc.retain(node(1)) });
  buffers.alloc();
  memory.dispose();
  expect([log, codeOf(gc.collect)]).toEqual([[1, "sprite of 1"], "ERR_DISPOSED"]);
});
