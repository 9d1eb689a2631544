import { createMemory, NULL, ref, struct, tail, toObject, u32 } from "@offheap/pool";
import { attachRefCounter, createRefCounter, createSharedRefCounter } from "@offheap/refcount";
import { expect, test } from "vitest";
import { codeOf, expectSound } from "../../../test/support/index.js";

const Node = struct("Node", { id: u32, next: ref("Node") });
const List = struct("List", { items: tail(ref("Node")) });

/** A counter whose Memory is full of cycles that are garbage. */
function fullOfCycles(destroy?) {
  const counter = createRefCounter(createMemory({ maxBytes: 1 << 16 }));
  const nodes = counter.of(Node, { destroy });
  const raw = counter.alloc(8);
  const loops = [];
  for (let node = nodes.tryAlloc(); node !== NULL; node = nodes.tryAlloc({ id: loops.length })) {
    nodes.view(node).next = node;
    loops.push(node);
  }
  for (const node of loops) counter.release(node);
  return { counter, nodes, raw, loops };
}

test.each([
  ["a struct", ({ nodes }) => nodes.alloc()],
  ["a tail", ({ counter }) => counter.of(List).tryAlloc({}, 100)],
  ["raw bytes", ({ counter }) => counter.alloc(1000)],
  ["a realloc", ({ counter, raw }) => counter.realloc(raw, 1000)],
])("with no room for %s, a counter collects its cycles", (_, allocate) => {
  const made = fullOfCycles();
  expect(made.counter.count(allocate(made))).toBe(1);
  expect(made.counter.stats().live).toBeLessThan(3);
  expectSound(made.counter.memory);
});

test.each(["a literal", "a view", "a copy"])(
  "garbage that %s gives to the new block survives that collection",
  (how) => {
    const { counter, nodes, loops } = fullOfCycles();
    const view = nodes.view(loops[7]);
    const node = nodes.alloc({ "a literal": { next: loops[7] }, "a view": view, "a copy": toObject(view) }[how]);
    expect([nodes.view(nodes.view(node).next).id, counter.count(loops[7]), counter.stats().live]).toEqual([7, 2, 3]);
    expectSound(counter.memory);
  },
);

test("an allocation in a destructor does not collect", () => {
  const codes = new Set();
  const { counter, nodes } = fullOfCycles(() => codes.add(codeOf(() => nodes.alloc())));
  counter.collectCycles();
  expect([...codes]).toEqual(["ERR_OUT_OF_MEMORY"]);
});

test("an attachment must have a destructor if the creator has one", () => {
  const File = struct("File", { fd: u32 });
  const closed = [];
  const destroy = ({ fd }) => closed.push(fd);
  const files = createSharedRefCounter(createMemory({ shared: true }), File, { capacity: 8, destroy });
  expect(() => attachRefCounter(files.share(), File)).toThrow(/has a destructor.*Pass destroy/);
  attachRefCounter(files.share(), File, { destroy }).release(files.alloc({ fd: 3 }));
  expect(closed).toEqual([3]);
});
