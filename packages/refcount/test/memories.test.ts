import { NULL, ref, struct, tagged, tail, u8 } from "@offheap/pool";
import { expect, test } from "vitest";
import { MODULES, wrapped } from "../../pool/test/wrap/module.js";
import { codeOf, exhaust, expectSound, GiB, KiB, memoryFrom, setup } from "./support.js";

test.each(MODULES)("in %s, destructors and getters may grow it", (_, options) => {
  const { module, memory, expectCleanExit } = wrapped(options);
  const { counter, nodes, chain, ring, log, live } = setup({
    memory,
    onDestroy(view) {
      module.grow();
      view.other = NULL;
      counter.release(counter.alloc(100 * KiB));
    },
  });
  counter.release(chain(3));
  const head = ring(3);
  const weak = counter.weak(head);
  const holder = nodes.alloc({
    next: head,
    get other() {
      module.grow();
      return head;
    },
  });
  expect([counter.count(holder), counter.count(head)]).toEqual([1, 4]);
  counter.release(head);
  counter.release(holder);
  expect([counter.collectCycles(), counter.upgrade(weak), log.length, live()]).toEqual([6, NULL, 7, 0]);

  const small = counter.alloc(3);
  memory.bytes(small, 3).set([1, 2, 3]);
  const large = counter.realloc(small, 300 * KiB);
  const texts = counter.of(struct("Text", { bytes: tail(u8) }));
  const text = texts.alloc({ bytes: memory.bytes(large, 4) }, 900 * KiB);
  expect([0, 2, 3].map((index) => texts.view(text).bytes.get(index))).toEqual([1, 3, 0]);
  ring(2);
  expectSound(memory);
  expectCleanExit();
  expect(log.length).toBe(9);
});

test("a counter made in a memory that has not grown since keeps its counts when it does", () => {
  const { module, memory } = wrapped();
  const first = setup({ memory });
  first.counter.release(first.counter.alloc(8));
  const { counter, nodes } = setup({ memory });
  const node = counter.retain(nodes.alloc());
  module.grow();
  counter.release(counter.retain(counter.retain(node)));
  expect(counter.count(node)).toBe(3);
});

test.each([
  ["across 2^31", 2 * GiB - 32 * KiB],
  ["up to the last byte", 4 * GiB - 64 * KiB],
])("blocks are counted, reused and collected %s", (_, start) => {
  const { memory, counter, live } = setup({ memory: memoryFrom(start) });
  const cells = counter.of(struct("Cell", { next: ref("Cell"), value: tagged() }));
  for (let round = 0; round < 2; round++) {
    let [next, count] = [NULL, 0];
    const all = exhaust(() => {
      next = count++ < 4096 ? cells.tryAlloc({ next, value: next }) : NULL;
      return next;
    });
    const last = Math.max(...all);
    expect([all.length, last]).toEqual([4096, start + 64 * KiB - 8]);
    const weak = counter.weak(last);
    expect(codeOf(() => counter.retain(last | 0))).toBe("ERR_INVALID_HANDLE");
    if (round === 0) cells.view(all[0]).value = all.at(-1);
    expectSound(memory);
    for (const cell of all) counter.release(cell);
    expect([counter.collectCycles(), live(), counter.upgrade(weak)]).toEqual([round === 0 ? 4096 : 0, 0, NULL]);
    expect(codeOf(() => counter.release(last))).toBe("ERR_DOUBLE_FREE");
  }
  const bytes = counter.realloc(counter.alloc(0), 40 * KiB);
  expect(counter.sizeOf(bytes)).toBe(40 * KiB);
  counter.dispose();
  expect(codeOf(() => counter.retain(bytes))).toBe("ERR_DISPOSED");
});
