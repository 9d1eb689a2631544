import { deepStrictEqual } from "node:assert";
import { inspect } from "node:util";
import { createCollector } from "@offheap/gc";
import {
  addressOf,
  array,
  bool,
  createHeap,
  createMemory,
  f32,
  i8,
  NULL,
  ptr,
  struct,
  tail,
  toObject,
  u8,
  u32,
  u64,
  utf8,
} from "@offheap/pool";
import { createScopeStack } from "@offheap/scope-stack";
import { describe, expect, test } from "vitest";
import { codeOf, debug, expectSound, thrown } from "../support/index.js";
import { ALLOCATORS, MEMORIES, WITH_DESTRUCTORS, WITH_TAILS } from "./table.js";

const Point = struct("Point", { x: f32, y: i8 });
const fields = { id: u32, big: u64, on: bool, name: utf8(4), link: ptr(), at: Point, tint: array(u8, 3) };
const User = struct("User", fields);
const ANN = { id: 1, big: 2n, on: true, name: "ann", link: 8, at: { x: 1.5, y: -3 }, tint: [4, 5, 6] };

const UNFIT = [
  [RangeError, { id: Date.now() }, { id: -1 }, { id: 0.5 }, { id: Number.NaN }, { big: -1n }, { name: "bobby" }],
  [RangeError, { link: 2 ** 32 }, { at: { x: 1, y: 128 } }, { at: { x: 1e39 } }, { tint: [0, 256] }],
  [TypeError, { id: "1" }, { id: null }, { id: 1n }, { big: 1 }, { on: 1 }, { name: 5 }, { tint: ["1"] }],
  [TypeError, { at: [1, 2] }, { at: new Date() }, { at: new Map() }, { at: 1 }, { tint: 3 }],
].flatMap(([Type, ...all]) => all.map((values) => [Type, values]));

/** Every way to reach a block through the views that are made now. */
function usesOf(view) {
  const { at, tint } = view;
  return [
    ...Object.keys(fields).flatMap((key) => [() => view[key], () => Object.assign(view, { [key]: ANN[key] })]),
    () => at.x,
    () => Object.assign(at, { y: 9 }),
    () => tint.get(0),
    () => tint.set(0, 9),
    () => tint[0],
    () => [...tint],
    () => toObject(view),
    () => JSON.stringify(view),
    () => addressOf(view),
  ];
}

const codesOf = (uses) => [...new Set(uses.map(codeOf))];

/** Each is given an allocator whose only live block is `ann`, which must come through unchanged unless it is ended. */
const MISTAKES = {
  "a view of NULL, of undefined or of what is no address"({ view, ann }) {
    expect(codesOf([NULL, ann + 1, ann + 0.5, -ann, 2 ** 32 + ann].map((bad) => () => view(bad)))).toEqual([
      "ERR_INVALID_HANDLE",
    ]);
    for (const bad of [undefined, null, String(ann), {}]) expect(() => view(bad)).toThrow(TypeError);
  },
  "a view of another allocator's block"({ view, create }) {
    const foreign = create(User).alloc();
    expect(codeOf(() => view(foreign))).toBe("ERR_INVALID_HANDLE");
  },
  "a view of a free block"({ view, alloc, end }) {
    const bob = alloc();
    end(bob);
    expect(codeOf(() => view(bob))).toBe("ERR_USE_AFTER_FREE");
  },
  "a view after dispose, new or kept"({ create }) {
    const { alloc, view, owner } = create(User);
    const bob = alloc();
    const uses = usesOf(view(bob));
    owner.dispose();
    expect([codeOf(() => view(bob)), ...codesOf(uses)]).toEqual(["ERR_DISPOSED", "ERR_USE_AFTER_FREE"]);
  },
  "a view kept past its block's end, and then past the slot's reuse"({ view, alloc, end }) {
    const bob = alloc();
    const kept = view(bob);
    const uses = usesOf(kept);
    end(bob);
    expect(codesOf(uses)).toEqual(["ERR_USE_AFTER_FREE"]);
    const next = Array.from({ length: 40 }, () => alloc({ id: 7 }));
    expect(next).toContain(bob);
    expect([...codesOf(uses), view(bob).id]).toEqual(["ERR_USE_AFTER_FREE", 7]);
    expect(inspect(kept)).toBe("User <ERR_USE_AFTER_FREE>");
  },
  "a stale view whose slot is reused, 255 frees later"({ view, alloc, end }) {
    const bob = alloc();
    const kept = view(bob);
    end(bob);
    while (alloc() !== bob);
    for (let count = 0; count < (debug ? 600 : 255); count++) end(alloc());
    expect(codeOf(() => kept.id)).toBe("ERR_USE_AFTER_FREE");
  },
  "none: a view of a live block outlasts any number of other frees"({ view, alloc, end, ann }) {
    const kept = view(ann);
    const { at } = kept;
    for (let count = 0; count < 600; count++) {
      end(alloc());
      if (count % 7 === 0) expect(kept.id).toBe(1);
    }
    expect(at.y).toBe(-3);
  },
  "a value that does not fit"({ view, alloc, tryAlloc, ann, memory }) {
    for (const [Type, values] of UNFIT) {
      for (const store of [alloc, tryAlloc, (given) => Object.assign(view(ann), given)]) {
        expect(
          thrown(() => store(values)),
          inspect(values),
        ).toBeInstanceOf(Type);
      }
    }
    expect(() => view(ann).tint.set(0, 256)).toThrow(RangeError);
    expect(memory.stats().live).toBe(1);
  },
  "none: an f32 rounds, and a ptr takes a negative address"({ view, alloc }) {
    const bob = view(alloc({ at: { x: 0.1 }, link: -8 }));
    expect([bob.at.x, bob.link]).toEqual([Math.fround(0.1), 2 ** 32 - 8]);
  },
  "a spread or a clone of a view"({ view, alloc, ann }) {
    const user = view(ann);
    for (const use of [
      () => alloc({ ...user, id: 2 }),
      () => alloc({ at: { ...user.at } }),
      () => Object.assign(user, { at: { ...user.at, y: 1 } }),
      () => JSON.stringify({ ...user }),
      () => structuredClone(user),
      () => structuredClone({ ...user }),
    ]) {
      expect(use).toThrow("toObject");
    }
    expect(toObject(view(alloc({ ...toObject(user), id: 2 })))).toEqual({ ...ANN, id: 2 });
  },
  "Object.assign of one view to another"({ view, alloc, ann }) {
    const bob = alloc({ id: 2 });
    const target = view(bob);
    if (debug) expect(() => Object.assign(target, view(ann))).toThrow(TypeError);
    else Object.assign(target, view(ann));
    target.id = 3;
    expect([addressOf(target), view(bob).id]).toEqual([bob, 3]);
  },
  "an index, Buffer.from or a misspelt field"({ view, alloc }) {
    const bob = view(alloc(ANN));
    bob.tint[1] = 9;
    expect([bob.tint[1], [...Buffer.from(bob.tint)]]).toEqual([9, [4, 9, 6]]);
    for (const index of [3, -1, 0.5]) expect(() => bob.tint[index]).toThrow(RangeError);
    expect(() => Object.assign(bob, { idd: 5 })).toThrow('no field "idd"');
  },
  "an object of another kind for a struct"({ view, alloc, ann }) {
    for (const other of [[1], new Date(), new Map(), new Uint8Array(1), view(ann).at, view(ann).tint]) {
      expect(() => alloc(other)).toThrow(TypeError);
    }
    expect(toObject(view(alloc(view(ann))))).toEqual(ANN);
  },
};

describe.each(Object.keys(ALLOCATORS).flatMap((name) => Object.keys(MEMORIES).map((where) => [name, where])))(
  "a %s in %s",
  (name, where) => {
    test.each(Object.keys(MISTAKES))("%s", (mistake) => {
      using memory = MEMORIES[where](name);
      const create = (Type) => ALLOCATORS[name](memory, Type);
      const users = create(User);
      const ann = users.alloc(ANN);
      MISTAKES[mistake]({ ...users, memory, create, ann });
      expect(toObject(users.view(ann))).toEqual(ANN);
      expectSound(memory);
    });

    test.runIf(WITH_DESTRUCTORS.includes(name))("a destructor that would run after its block is freed", () => {
      for (const destroy of [async () => {}, function* () {}]) {
        expect(() => ALLOCATORS[name](MEMORIES[where](name), User, destroy)).toThrow("cannot be async or a generator");
      }
    });

    test.runIf(WITH_TAILS.includes(name))("a tail whose length was overwritten", () => {
      using memory = MEMORIES[where](name);
      const { alloc, view } = ALLOCATORS[name](memory, struct("Row", { cells: tail(u32) }));
      const row = alloc({ cells: [1] }, 1);
      memory.array(Uint32Array, row, 1)[0] = 1000;
      expect(codeOf(() => view(row).cells)).toBe("ERR_CORRUPT");
    });

    test.runIf(["heap", "counter", "collector"].includes(name))("a view of a block of another struct", () => {
      using memory = MEMORIES[where](name);
      const { owner, view, alloc } = ALLOCATORS[name](memory, User);
      const [point, raw] = [owner.of(Point).alloc(), owner.alloc(User.size)];
      expect(() => view(point)).toThrow("was allocated as Point");
      expect(codeOf(() => view(raw))).toBe("ERR_INVALID_HANDLE");
      if (owner.realloc) expect(() => owner.realloc(alloc(), 4)).toThrow("Only raw blocks resize");
    });
  },
);

describe.each([
  ["stack", (memory) => createScopeStack(memory)],
  ["collector", (memory) => createCollector(memory)],
])("a %s's scope", (name, create) => {
  test.each(Object.keys(MEMORIES))("in %s refuses a result that ends with it", (where) => {
    const memory = MEMORIES[where](name);
    const owner = create(memory);
    const users = owner.of(User);
    const bodies = [
      () => users.view(users.alloc()),
      () => users.view(users.alloc()).at,
      () => users.view(users.alloc()).tint,
      () => memory.bytes(owner.alloc(50_000), 50_000).subarray(40_000),
      async () => {},
      function* () {},
      ...(owner.out
        ? [() => owner.out(u32), () => owner.array(Int8Array, 1), () => owner.array(Int8Array, 1).value]
        : []),
    ];
    expect(codesOf(bodies.map((body) => () => owner.scope(body)))).toEqual(["ERR_SCOPE"]);

    const elsewhere = createHeap(memory).of(User);
    owner.scope(() => {
      const outer = users.alloc(ANN);
      for (const body of [() => users.view(outer), () => elsewhere.view(elsewhere.alloc(ANN))]) {
        expect(toObject(owner.scope(body))).toEqual(ANN);
      }
      expect(owner.scope(() => toObject(users.view(users.alloc(ANN))))).toEqual(ANN);
    });
  });
});

test("an out and a stack array end with their scope", () => {
  const stack = createScopeStack(createMemory());
  const [out, numbers] = stack.scope(() => [stack.out(u32), stack.array(Int32Array, 2)]);
  stack.scope(() => {
    stack.alloc(64);
    const uses = [() => out.value, () => out.address, () => Object.assign(out, { value: 1 })];
    expect(codesOf([...uses, () => numbers.value, () => numbers.address])).toEqual(["ERR_USE_AFTER_FREE"]);
  });
});

test.each(["counter", "shared counter"])("what a %s's hold returns ends when it is disposed", (name) => {
  const { owner, alloc } = ALLOCATORS[name](MEMORIES["its own Memory"](name), User);
  const held = owner.hold(alloc());
  held[Symbol.dispose]();
  alloc();
  expect(codeOf(() => held.value)).toBe("ERR_USE_AFTER_FREE");
});

test("NULL with a length is refused, unless the Memory is wrapped", () => {
  const usesOfNull = (memory, length) => [
    () => memory.bytes(NULL, length),
    () => memory.array(Uint32Array, NULL, length),
    () => memory.copy(NULL, length),
    () => memory.readString(NULL, length),
    () => memory.writeString(NULL, "x".repeat(length), length),
  ];
  expect(codesOf(usesOfNull(createMemory(), 1))).toEqual(["ERR_INVALID_HANDLE"]);
  for (const use of [...usesOfNull(createMemory(), 0), ...usesOfNull(MEMORIES["a wrapped Memory"](""), 1)]) {
    expect(use).not.toThrow();
  }
});

test.each(Object.keys(ALLOCATORS))(
  "a %s prints as its stats, and its records are never deeply equal by mistake",
  (name) => {
    const { alloc, view, owner } = ALLOCATORS[name](MEMORIES["its own Memory"](name), struct("Cell", { id: u32 }));
    const [first, second] = [alloc({ id: 1 }), alloc({ id: 2 })];
    deepStrictEqual(view(first), view(first));
    expect(() => deepStrictEqual(view(first), view(second))).toThrow();
    expect(view(first)).not.toEqual(view(second));
    expect(inspect(owner)).toMatch(new RegExp(`^${name}.* ${inspect(owner.stats())}$`));
  },
);

test("a view of another struct of the same name is refused as values", () => {
  const memory = MEMORIES["its own Memory"]("pool");
  const [xs, ys] = [{ x: u32 }, { y: u32 }].map((fields) => ALLOCATORS.pool(memory, struct("Point", fields)));
  expect(() => xs.alloc(ys.view(ys.alloc({ y: 5 })))).toThrow("got a view of another Point");
});

test("a stack array does not read as an array of holes", () => {
  const { owner: stack } = ALLOCATORS.stack(MEMORIES["its own Memory"]("stack"), struct("Cell", { id: u32 }));
  stack.enter();
  expect(() => Buffer.from(stack.array(Uint8Array, 3))).toThrow("stack.array has no elements");
});

test("gather refuses an integer that a Float32Array would round", () => {
  const { alloc, gather } = ALLOCATORS.pool(MEMORIES["its own Memory"]("pool"), struct("Cell", { id: u32 }));
  alloc({ id: 2 ** 24 + 1 });
  expect(() => gather("id", new Float32Array(1))).toThrow("Cell.id is 16777217, which a Float32Array would round");
});

test.each(["counter", "shared counter"])("what a %s's hold returns ends with the counter", (name) => {
  const { alloc, owner } = ALLOCATORS[name](MEMORIES["its own Memory"](name), struct("Cell", { id: u32 }));
  const held = owner.hold(alloc());
  owner.dispose();
  expect(codeOf(() => held.value)).toBe("ERR_DISPOSED");
});
