import { existsSync, statSync } from "node:fs";
import { createCache } from "@offheap/cache";
import { nullable, string, vector } from "@offheap/fields";
import { createCollector } from "@offheap/gc";
import { createMap, createSortedMap, createSortedMultimap } from "@offheap/map";
import {
  createHeap,
  createMemory,
  createPool,
  createSharedPool,
  f32,
  ptr,
  struct,
  u32,
  wrapMemory,
} from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import { createScopeStack } from "@offheap/scope-stack";
import { restore, save } from "@offheap/snapshot";
import { describe, expect, test } from "vitest";
import { codeOf, expectSound, thrown } from "../../../test/support/index.js";
import { carriedOver, snapshotPath } from "../../../test/support/snapshot.js";

const small = (options?) => createMemory({ maxBytes: 1 << 22, ...options });
const Point = struct("Point", { x: u32, y: u32 });
const FIELDS = { name: string(), at: vector(Point), size: u32, next: ptr("Row") };
const Row = struct("Row", FIELDS);
const row = { name: "A name that takes a block", at: [{ x: 1 }], size: 2 };

function saved(create, fill = ({ rows }) => rows.alloc(row)) {
  const path = snapshotPath();
  const parts = create(small());
  save(path, parts, { data: fill(parts) });
  return path;
}
const withRows =
  (Type = Row, options = {}) =>
  (memory) => ({ rows: createPool(memory, Type, options) });
const changed = (fields) => withRows(struct("Row", { ...FIELDS, ...fields }));

describe("restore names", () => {
  test.each([
    ["a part that is missing", () => ({}), '"rows" is missing'],
    ["an extra part", (memory) => ({ ...withRows()(memory), more: createMap(memory) }), '"more" is not in the file'],
    ["another kind", (memory) => ({ rows: createHeap(memory) }), "is a heap, but was saved as a pool"],
    ["another struct", withRows(Point), '"Row" in the file, and "Point" here'],
    ["a field's type", changed({ size: f32 }), 'Row.size: "u32" in the file, and "f32" here'],
    ["a field that is now nullable", changed({ name: nullable(string()) }), "Row.name"],
    ["a link's target", changed({ next: ptr("Point") }), "Row.next"],
    ["a new field", changed({ added: u32 }), "next, added"],
    [
      "the order of a nested struct's fields",
      changed({ at: vector(struct("Point", { y: u32, x: u32 })) }),
      "the fields of Point",
    ],
    ["a capacity", withRows(Row, { capacity: 9 }), "the capacity"],
    ["a part that is not empty", withRows(), "is not empty", ({ rows }) => rows.alloc()],
    [
      "another allocator with live blocks",
      withRows(),
      'heap "other" has live blocks',
      (_, memory) => createHeap(memory, { name: "other" }).alloc(1),
    ],
    [
      "another allocator that is in the way",
      withRows(),
      'map "other" holds it',
      (_, memory) => createMap(memory, { name: "other" }),
    ],
  ])("%s", (_, create, text, prepare?) => {
    const path = saved(withRows());
    const memory = small();
    const parts = create(memory);
    prepare?.(parts, memory);
    const { live } = memory.stats();
    expect(thrown(() => restore(path, parts))).toMatchObject({
      code: "ERR_SNAPSHOT",
      message: expect.stringContaining(text),
    });
    expect(memory.stats().live).toBe(live);
  });

  test.each([
    [
      "a key type",
      (memory) => ({ it: createSortedMap(memory) }),
      (memory) => ({ it: createSortedMap(memory, { keyType: "bigint" }) }),
      "keyType",
    ],
    [
      "a multimap",
      (memory) => ({ it: createSortedMultimap(memory) }),
      (memory) => ({ it: createSortedMap(memory) }),
      "sorted multimap",
    ],
    [
      "a codec",
      () => ({ it: createCache({ maxBytes: 1 << 20 }) }),
      () => ({ it: createCache({ maxBytes: 1 << 20, codec: { encode: String, decode: Number } }) }),
      "codec",
    ],
    [
      "parts that no longer share a Memory",
      (memory) => ({ a: createMap(memory), b: createMap(memory) }),
      (memory) => ({ a: createMap(memory), b: createMap(small()) }),
      "share its Memory",
    ],
  ])("%s", (_, before, after, text) => {
    const path = saved(before, () => 0);
    expect(thrown(() => restore(path, after(small())))).toMatchObject({
      code: "ERR_SNAPSHOT",
      message: expect.stringContaining(text),
    });
  });
});

test("a heap needs the structs that have live blocks, in any order, and keeps them apart", () => {
  const Unused = struct("Unused", { x: u32 });
  const Twin = struct("Point", { x: u32, y: u32 });
  const path = saved(
    (memory) => ({ heap: createHeap(memory) }),
    ({ heap }) => [
      heap.free(heap.of(Unused).alloc()) ?? 0,
      heap.of(Point).alloc({ x: 1 }),
      heap.of(Twin).alloc({ x: 2 }),
      heap.of(Row).alloc(row),
    ],
  );
  const heap = createHeap(small());
  const rows = heap.of(Row);
  expect(thrown(() => restore(path, { heap })).message).toContain("lacks of(Point)");
  const [points, twins] = [heap.of(Point), heap.of(Twin)];
  const [, point, twin, first] = restore(path, { heap });
  expect([points.view(point).x, twins.view(twin).x, rows.view(first).name]).toEqual([1, 2, row.name]);
  expect(codeOf(() => points.view(twin))).toBe("ERR_INVALID_HANDLE");
});

test.each([
  ["a counter", (memory) => createRefCounter(memory)],
  ["a counter's allocator", (memory) => createRefCounter(memory).of(Point)],
  ["a collector", (memory) => createCollector(memory)],
  ["a scope stack", (memory) => createScopeStack(memory)],
  ["a shared pool", (memory) => createSharedPool(memory, Point, { capacity: 1 })],
  ["a map that holds its values", (memory) => createMap(memory, { holds: createRefCounter(small()) })],
  ["a sorted map that holds its values", (memory) => createSortedMap(memory, { holds: createCollector(small()) })],
  [
    "a pool in a wrapped Memory",
    () => createPool(wrapMemory(new WebAssembly.Memory({ initial: 1 }), { grow: true }), 8),
  ],
  ["a pool beside a live block of another", (memory) => createHeap(memory).alloc(1) && createPool(memory, 8)],
])("%s is not saved", (_, create) => {
  const path = snapshotPath();
  expect([codeOf(() => save(path, { part: create(small({ shared: true })) })), existsSync(path)]).toEqual([
    "ERR_SNAPSHOT",
    false,
  ]);
});

test.each([
  ["a path that is a number", (_, pool) => save(3, { pool }), "path"],
  ["parts in an array", (path, pool) => save(path, [pool]), "parts"],
  ["a pool for the parts", (path, pool) => save(path, pool), "parts"],
  ["a Memory for a part", (path, { memory }) => save(path, { memory }), '"memory"'],
  ["a handle for a part", (path, pool) => save(path, { pool, head: 16384 }), '"head"'],
  ["a part twice", (path, pool) => save(path, { pool, again: pool }), "the same"],
  ["data in place of options", (path, pool) => save(path, { pool }, { head: 1 }), '"head"'],
  ...[Number.NaN, 1n, new Map(), new Date(0), [undefined], () => {}, new Uint8Array(1)].map((value) => [
    `data with a ${value.constructor.name}`,
    (path, pool) => save(path, { pool }, { data: { value } }),
    "plain JSON",
  ]),
])("%s is a TypeError", (_, misuse, text) => {
  const error = thrown(() => misuse(snapshotPath(), createPool(small(), 8)));
  expect([error instanceof TypeError, error.message]).toEqual([true, expect.stringContaining(text)]);
});

test.each([undefined, null, 0, "", "\ud800", { list: [1, { deep: true }], ["__proto__"]: 1 }])(
  "the data %j comes back",
  (data) => {
    expect(
      restore(
        saved(
          () => ({}),
          () => data,
        ),
        {},
      ),
    ).toEqual(data);
  },
);

test("a disposed part is refused", () => {
  for (const part of [
    createPool(small(), 8),
    createHeap(small()),
    createMap(small()),
    createSortedMap(small()),
    createCache({ maxBytes: 1 << 20 }),
  ]) {
    part.dispose();
    expect(codeOf(() => save(snapshotPath(), { part }))).toBe("ERR_DISPOSED");
  }
});

test("the Memory may be of any size that the addresses fit in", () => {
  const create = (memory) => ({ heap: createHeap(memory), map: createMap(memory) });
  const path = saved(create, ({ heap, map }) => map.set("key", heap.alloc(1 << 20)).get("key"));
  const tooSmall = create(createMemory({ maxBytes: 1 << 20 }));
  expect(thrown(() => restore(path, tooSmall))).toMatchObject({
    code: "ERR_SNAPSHOT",
    message: expect.stringContaining("Raise maxBytes"),
  });
  expect(tooSmall.map.set("new", 1).size).toBe(1);
  for (const maxBytes of [(1 << 20) + (1 << 16), 2 ** 32]) {
    const parts = create(createMemory({ maxBytes }));
    expect(restore(path, parts)).toBe(parts.map.get("key"));
  }
});

test("parts that have been used and emptied give their pages back first, and their old views stay ended", () => {
  const path = saved(withRows());
  const memory = small();
  const stack = createScopeStack(memory);
  stack.scope(() => void stack.alloc(8));
  const { rows } = withRows()(memory);
  const old = rows.alloc(row);
  const [view, weak] = [rows.view(old), rows.weak(old)];
  const element = view.at.get(0);
  rows.free(old);
  const handle = restore(path, { rows });
  expect([rows.view(handle).at.get(0).x, rows.upgrade(weak)]).toEqual([1, 0]);
  for (const use of [() => view.size, () => element.x]) expect(codeOf(use)).toBe("ERR_USE_AFTER_FREE");
  expectSound(memory);
});

test("a large tree and a large index come back whole", () => {
  const create = () => {
    const memory = createMemory();
    return { map: createMap(memory), tree: createSortedMultimap(memory, { keyType: "string" }) };
  };
  const before = create();
  for (let index = 0; index < 200_000; index++) {
    before.map.set(index, index);
    before.tree.add(`key ${index % 70_001}`, index);
  }
  const { map, tree } = carriedOver(before, create);
  expect(map.memory.usedBytes()).toBeLessThanOrEqual(before.map.memory.usedBytes());
  expectSound(map.memory);
  for (let index = 0; index < 200_000; index++) {
    if (map.get(index) !== index || !tree.delete(`key ${index % 70_001}`, index))
      expect.unreachable(`${index} is lost`);
  }
  expect(tree.stats()).toMatchObject({ live: 0, reservedBytes: 0 });
});

test("onProgress counts up to the file's size, and may not change the parts", () => {
  const path = snapshotPath();
  const create = () => ({ heap: createHeap(createMemory()), cache: createCache({ maxBytes: 1 << 24 }) });
  const parts = create();
  parts.heap.alloc(3 << 19);
  parts.cache.set("key", new Uint8Array(1 << 20));
  const reports = [];
  save(path, parts, { onProgress: (...report) => reports.push(report) });
  restore(path, create(), { onProgress: (...report) => reports.push(report) });
  const { size } = statSync(path);
  const frames = [1, 2].map((count) => 16 + count * (2 ** 20 + 8));
  expect(reports).toEqual([
    ...frames.map((bytes) => [bytes, undefined]),
    [size, size],
    ...[...frames, size].map((bytes) => [bytes, size]),
  ]);
  expect(codeOf(() => save(path, parts, { onProgress: () => parts.heap.alloc(1) }))).toBe("ERR_SNAPSHOT");
  expect(codeOf(() => save(path, parts, { onProgress: () => parts.cache.delete("other") }))).toBe("ERR_BUSY");
  expect([statSync(path).size, parts.cache.has("key")]).toEqual([size, true]);
});

test.runIf(process.env.OFFHEAP_LONG)("addresses above 2 GiB, in a file above 4 GiB", { timeout: 900_000 }, () => {
  const path = snapshotPath();
  const create = () => {
    const [memory, other] = [1, 2].map(() => createMemory({ maxBytes: 2 ** 32 }));
    return {
      heap: createHeap(memory),
      rows: createPool(memory, Row),
      map: createMap(memory),
      tree: createSortedMap(memory, { keyType: "string" }),
      more: createHeap(other),
    };
  };
  const before = create();
  const blocks = [before.heap.alloc(3 * 2 ** 30 + 1), before.more.alloc(2 ** 30 + 2 ** 28)];
  before.heap.memory.raw().u8[blocks[0] + 3 * 2 ** 30] = 7;
  for (let index = 0; index < 100_000; index++) {
    const handle = before.rows.alloc({ ...row, size: index });
    before.map.set(index, handle);
    before.tree.set(`key ${index}`, handle);
  }
  save(path, before, { data: before.rows.weak(before.map.get(99_999)) });
  const after = create();
  const { heap, rows, map, tree } = after;
  const last = rows.upgrade(restore(path, after));
  expect([statSync(path).size > 2 ** 32, last > 2 ** 31, map.get(99_999), tree.get("key 99999")]).toEqual([
    true,
    true,
    last,
    last,
  ]);
  expect([rows.view(last).name, rows.view(last).size, heap.memory.raw().u8[blocks[0] + 3 * 2 ** 30]]).toEqual([
    row.name,
    99_999,
    7,
  ]);
  expectSound(heap.memory);
});
