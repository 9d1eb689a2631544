import { array, NULL, ptr, ref, struct, tagged, tail, u32, utf8, weakRef } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { GiB, smallMemory, thrown, unchain } from "../support.js";

const Pair = struct("Pair", { left: ref(), right: ref() });
const Node = struct("Node", {
  next: ref(),
  value: tagged(),
  pair: Pair,
  list: array(ref(), 2),
  name: utf8(4),
  up: ptr(),
  weak: weakRef("Node"),
  rest: tail(Pair),
});

const memory = smallMemory(4 * GiB);
const AT = 3 * GiB;
const [A, B, C, REFUSED] = [8, 16, 2 ** 32 - 8, 24];
const wordAt = (slot) => memory.raw().u32[slot >>> 2];

/** A node whose hooks count references, and log `[hook, target, offset, the word there now]`. */
function counted() {
  const log = [];
  const held = [];
  const { view, init } = memory.of(Node, {
    retain(target, slot) {
      if (target === REFUSED) throw new Error("refused");
      log.push(["retain", target, slot - AT, wordAt(slot)]);
      held.push(target);
    },
    release(target, slot) {
      log.push(["release", target, slot - AT, wordAt(slot)]);
      expect(held).toContain(target);
      held.splice(held.indexOf(target), 1);
    },
  });
  return { log, held, node: view(AT), init: (values, tailLength) => init(AT, values, tailLength) };
}

test("a store retains the new value, stores it, then releases the old one", () => {
  const { log, node, init } = counted();
  init({ next: A, list: [NULL, A] });
  log.length = 0;
  node.next = C;
  node.list.set(1, A);
  node.next = NULL;
  expect(log).toEqual([
    ["retain", C, 0, A],
    ["release", A, 0, C],
    ["retain", A, 20, A],
    ["release", A, 20, A],
    ["release", C, 0, NULL],
  ]);
});

test("NULL, immediates, ptr and weakRef reach no hook, and neither does a read", () => {
  const { log, node, init } = counted();
  init({ next: NULL, value: 7, up: A, weak: A });
  Object.assign(node, { next: NULL, value: -7, up: B, weak: B });
  expect([node.value, log]).toEqual([-7, []]);
  node.value = A;
  expect(node.value).toBe(A);
  node.value = 1;
  expect(log.map(([hook, target]) => [hook, target])).toEqual([
    ["retain", A],
    ["release", A],
  ]);
});

test("init does not release what the block held before", () => {
  const { log, init } = counted();
  memory.bytes(AT, 256).fill(0x10);
  init({ next: A, rest: [{ right: B }] }, 2);
  expect(log).toEqual([
    ["retain", A, 0, 0],
    ["retain", B, Node.offsetOf("rest") + 4, 0],
  ]);
});

test.each([
  ["bad text", { next: A, value: B, pair: { right: C }, list: [A, A], name: "too long" }, 2],
  ["a refused reference in the tail", { next: A, rest: [{ left: B }, { left: C, right: REFUSED }] }, 2],
  ["a refused first reference", { next: REFUSED }, 2],
  ["too many elements", { next: A, rest: [{ left: B }, {}] }, 1],
  ["values that are no object", 5, 2],
  ["a bad tail length", { next: A }, -1],
])("an init that fails on %s leaves nothing retained", (_, values, tailLength) => {
  const { held, init } = counted();
  memory.bytes(AT, 256).fill(0x10);
  expect(() => init(values, tailLength)).toThrow(/refused|Node/);
  expect(held).toEqual([]);
});

test("a failed init of a struct with no tail leaves nothing retained", () => {
  const released = [];
  const Named = struct("Named", { first: ref(), id: u32, name: utf8(1), last: ref() });
  const { init } = memory.of(Named, { release: (target) => released.push(target) });
  memory.bytes(AT, 256).fill(0x10);
  expect(() => init(AT, { first: A, name: "too long", last: B })).toThrow(RangeError);
  expect(released).toEqual([A]);
});

test("fields may trade places in a whole store: every retain comes before any release", () => {
  const { log, node, init } = counted();
  init({ pair: { left: A, right: B } });
  log.length = 0;
  node.pair = { left: node.pair.right, right: node.pair.left };
  expect(log.map(([hook, target]) => `${hook} ${target}`)).toEqual([
    "retain 16",
    "retain 8",
    "release 8",
    "release 16",
  ]);
  expect([node.pair.left, node.pair.right]).toEqual([B, A]);
});

test("a whole store releases every old reference, though each release throws", () => {
  const release = (target) => {
    throw new Error(String(target));
  };
  const { init, view } = memory.of(Node, { release });
  init(AT, { list: [A, B] });
  const error = thrown(() => Object.assign(view(AT), { list: [C] }));
  expect(unchain(error).map(({ message }) => Number(message))).toEqual([A, B]);
  expect([...view(AT).list]).toEqual([C, NULL]);
});

test("after any stores, what is retained is what the block holds, and a refused store changes nothing", () => {
  const target = fc.constantFrom(NULL, A, B, C, REFUSED);
  const pair = fc.record({ left: target, right: target }, { requiredKeys: [] });
  const store = fc.oneof(
    fc.record({ next: target }),
    fc.record({ value: fc.oneof(target, fc.constantFrom(1, -1)) }),
    fc.record({ pair }),
    fc.record({ list: fc.array(target, { maxLength: 2 }) }),
    fc.record({ rest: fc.array(pair, { maxLength: 2 }) }),
  );
  const { held, node, init } = counted();
  const property = fc.property(fc.array(store), (stores) => {
    held.length = 0;
    init({}, 2);
    for (const values of stores) {
      const before = JSON.stringify(node);
      if (new RegExp(`\\b${REFUSED}\\b`).test(JSON.stringify(values))) {
        expect(() => Object.assign(node, values)).toThrow("refused");
        expect(JSON.stringify(node)).toBe(before);
      } else {
        Object.assign(node, values);
      }
      const pairs = [node.pair, ...node.rest].flatMap(({ left, right }) => [left, right]);
      const words = [node.next, node.value, ...node.list, ...pairs];
      expect(held.toSorted()).toEqual(words.filter((word) => word !== 0 && word % 2 === 0).sort());
    }
  });
  fc.assert(property);
});

test("one allocator's hooks are not called for another's stores", () => {
  const { log, init } = counted();
  init();
  memory.of(Node, {}).view(AT).pair.left = A;
  counted().node.pair.right = B;
  expect(log).toEqual([]);
});

test("hooks that are not functions are refused", () => {
  for (const hooks of [null, 1, { retain: 1 }, { release: "a" }, { checkLive: {} }]) {
    expect(() => memory.of(Node, hooks)).toThrow(TypeError);
  }
});
