import { NULL, ref, struct, tagged, tail, u8 } from "@offheap/pool";
import { expect, test } from "vitest";
import { MODULES, wrapped } from "../../pool/test/wrap/module.js";
import { codeOf, exhaust, expectSound, finishCycle, GiB, KiB, memoryFrom, setup, times } from "./support.js";

test.each(MODULES)("in %s, markers, finalizers, getters and the program between steps may grow it", (_, options) => {
  const { module, memory, expectCleanExit } = wrapped(options);
  const { gc, nodes, node, ring, chain, log, live, collected } = setup({
    memory,
    onFinalize(view) {
      module.grow();
      view.other = NULL;
    },
  });
  const head = gc.root(ring(3));
  const weak = gc.weak(head.value);
  const init = {
    id: 4,
    next: head.value,
    get other() {
      module.grow();
      return head.value;
    },
  };
  const holder = gc.scope(() => nodes.alloc(init));
  const far = chain(3, holder);
  const hidden = node(5);
  gc.setMarker(holder, () => {
    module.grow();
    gc.mark(hidden);
  });
  head.dispose();
  node(6);
  for (let steps = 0; !gc.step(0); steps++) if (steps < 20) module.grow();
  expect([log.splice(0), live()]).toEqual([[6], 8]);
  module.grow();
  far.dispose();
  expect([collected(), gc.upgrade(weak), live()]).toEqual([[1, 2, 3, 4, 5], NULL, 0]);

  const texts = gc.of(struct("Text", { bytes: tail(u8) }));
  gc.scope(() => {
    const source = gc.alloc(3);
    memory.bytes(source, 3).set([1, 2, 3]);
    const text = texts.alloc({ bytes: memory.bytes(source, 3) }, 900 * KiB);
    expect([0, 2, 3].map((index) => texts.view(text).bytes.get(index))).toEqual([1, 3, 0]);
  });
  ring(2);
  expectSound(memory);
  expectCleanExit();
  expect(log.length).toBe(2);
});

test("a reused block is zeroed and traced after the memory has grown behind the collector's back", () => {
  const { module, memory } = wrapped();
  const { gc, nodes, node, collected } = setup({ memory });
  const holder = gc.retain(node(1));
  times(50, () => node(2, { next: holder }));
  gc.collect();
  module.grow();
  const fresh = gc.scope(nodes.alloc);
  module.grow();
  nodes.view(holder).next = fresh;
  module.grow();
  expect([collected().includes(0), nodes.view(fresh).toJSON()]).toEqual([false, { id: 0, next: NULL, other: NULL }]);
});

test("when the module's malloc has no more, the collector makes room", () => {
  const { module, memory, expectCleanExit } = wrapped();
  const { gc } = setup({ memory, manualRoots: true });
  gc.alloc(8);
  module.budget = module.given() + 512 * KiB;
  expect(times(1000, () => gc.tryAlloc(4 * KiB))).not.toContain(NULL);
  expectCleanExit();
});

test.each([
  ["across 2^31", 2 * GiB - 64 * KiB],
  ["up to the last byte", 4 * GiB - 128 * KiB],
])("objects are rooted, traced, reused and collected %s", (_, start) => {
  const { memory, gc, live } = setup({ memory: memoryFrom(start), manualRoots: true });
  let finalized = 0;
  const cells = gc.of(struct("Cell", { next: ref("Cell"), value: tagged() }), { finalize: () => finalized++ });
  for (let round = 1; round <= 2; round++) {
    const head = gc.root();
    let count = 0;
    const all = exhaust(() => {
      const cell = count < 16_384 ? cells.tryAlloc(count++ % 2 ? { next: head.value } : { value: head.value }) : NULL;
      head.value = cell || head.value;
      return cell;
    });
    const last = Math.max(...all);
    expect(last).toBeGreaterThan(start + 127 * KiB);
    const weak = gc.weak(last);
    expect(codeOf(() => gc.retain(last | 0))).toBe("ERR_INVALID_HANDLE");
    gc.setFinalizer(last, (handle) => expect(handle).toBe(last));

    const end = head.value;
    head.dispose();
    const undo = gc.addRoots(() => gc.mark(end));
    finishCycle(gc);
    undo();
    gc.scope(() => [gc.protect(end), gc.collect()]);
    gc.retain(end);
    gc.collect();
    expect([live(), gc.upgrade(weak), gc.dump()]).toEqual([all.length, last, expect.stringContaining(`${end}`)]);
    expectSound(memory);
    gc.release(end);
    gc.collect();
    expect([live(), finalized, gc.upgrade(weak)]).toEqual([0, round * all.length, NULL]);
  }
  const large = gc.retain(gc.alloc(128 * KiB));
  gc.collect();
  expect([large, live()]).toEqual([start, 1]);
});

test("two collectors in one Memory keep to their own objects", () => {
  const first = setup();
  const second = setup({ memory: first.memory });
  for (const { gc, ring, node } of [first, second, first, second]) {
    gc.retain(ring(2));
    node(3);
  }
  second.gc.step(0);
  expect([first.collected(), second.live()]).toEqual([[3, 3], 6]);
  first.gc.dispose();
  expect([second.collected(), second.live()]).toEqual([[3, 3], 4]);
});
