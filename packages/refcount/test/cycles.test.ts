import { NULL } from "@offheap/pool";
import { expect, test } from "vitest";
import { ascending, codeOf, expectSound, MiB, Node, setup, smallMemory, thrown, times, unchain } from "./support.js";

test.each([1, 2, 50])("a ring of %i stays while anything refers to it, and is then collected", (length) => {
  const { memory, counter, nodes, ring, log, live } = setup();
  const next = ring(length);
  const holder = nodes.alloc({ next });
  counter.release(next);
  expect([counter.collectCycles(), counter.count(next)]).toEqual([0, 2]);
  counter.release(holder);
  expect(live()).toBe(length);
  expect([counter.collectCycles(), counter.collectCycles(), live()]).toEqual([length, 0, 0]);
  expect(ascending(log)).toEqual(times(length + 1, (id) => id));
  expectSound(memory);
});

test.each(["release", "its holder's end"])(
  "a ring is collected after %s, when a neighbour is a candidate too",
  (how) => {
    const { counter, nodes, ring } = setup();
    const plain = counter.of(Node);
    const [next, neighbour] = [ring(1), nodes.alloc()];
    const owner = how === "release" ? counter.retain(next) : plain.alloc({ next });
    counter.release(next);
    expect(counter.collectCycles()).toBe(0);
    counter.release(counter.retain(neighbour));
    counter.release(owner);
    expect(counter.collectCycles()).toBe(1);
  },
);

test("what hangs from a cycle goes with it, unless it has another owner", () => {
  const { counter, nodes, ring, chain, live } = setup();
  const [a, b, shared, bytes] = [ring(1), ring(1), chain(2), counter.alloc(8)];
  nodes.view(a).other = shared;
  nodes.view(b).other = bytes;
  for (const block of [a, b, bytes]) counter.release(block);
  expect([counter.collectCycles(), counter.count(shared), live()]).toEqual([3, 1, 2]);
});

test("a cycle's weak references clear, and all its destructors run, before any of it is freed", () => {
  const seen = [];
  const { memory, counter, nodes, ring } = setup({
    onDestroy(view) {
      seen.push(nodes.view(view.next).id);
      expect(weaks.map(counter.upgrade)).toEqual([NULL, NULL]);
      expect(codeOf(() => counter.retain(view.next))).toBe("ERR_USE_AFTER_FREE");
      view.next = NULL;
      expectSound(memory);
    },
  });
  const head = ring(2);
  const weaks = [head, nodes.view(head).next].map(counter.weak);
  counter.release(head);
  expect([counter.collectCycles(), ascending(seen)]).toEqual([2, [1, 2]]);
});

test("a cycle that was upgraded to is in use again", () => {
  const { counter, ring } = setup();
  const head = ring(3);
  const weak = counter.weak(head);
  counter.release(head);
  expect([counter.upgrade(weak), counter.collectCycles()]).toEqual([head, 0]);
  counter.release(head);
  expect(counter.collectCycles()).toBe(3);
});

test("a cycle is freed although its destructors throw", () => {
  const { counter, ring, live } = setup({
    onDestroy({ id }) {
      throw id;
    },
  });
  counter.release(ring(3));
  expect([ascending(unchain(thrown(counter.collectCycles))), live()]).toEqual([[1, 2, 3], 0]);
});

test("a field that points at a freed block stops a collection before it changes a count", () => {
  const { counter, nodes, chain, log } = setup();
  const head = chain(3);
  const second = nodes.view(head).next;
  counter.release(nodes.view(second).next);
  expect(codeOf(counter.collectCycles)).toBe("ERR_CORRUPT");
  expect([counter.count(head), counter.count(second), log]).toEqual([1, 1, [3]]);
});

test("the words that a collection reads follow the candidates, and not the heap", () => {
  function readsBeside(bystanders) {
    const memory = smallMemory(16 * MiB);
    const { counter, ring } = setup({ memory });
    ring(bystanders);
    counter.collectCycles();
    counter.release(ring(10));

    let reads = 0;
    const arrays = memory.raw();
    const counting = (array) =>
      new Proxy(array, {
        get(_, key) {
          reads++;
          return array[key];
        },
      });
    const spies = { ...arrays, i32: counting(arrays.i32), u32: counting(arrays.u32) };
    memory.raw = () => spies;
    expect(counter.collectCycles()).toBe(10);
    return reads;
  }
  const few = readsBeside(100);
  expect(few).toBeGreaterThan(10);
  expect(readsBeside(20_000)).toBeLessThan(1.2 * few);
});
