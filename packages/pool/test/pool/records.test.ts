import { createPool, f64, i32, struct, u64, utf8 } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, MiB, smallMemory, times } from "../support.js";

const Row = struct("Row", { id: i32, score: f64, big: u64, name: utf8(4) });

/** Every third block of several chunks has been freed. */
function holedPool(count = 6000) {
  const pool = createPool(smallMemory(4 * MiB), Row);
  const handles = times(count, (id) => pool.alloc({ id, score: id / 2, big: BigInt(id) }));
  for (const handle of handles.filter((_, id) => id % 3 === 0)) pool.free(handle);
  return { pool, handles, ids: [...pool].map((handle) => pool.view(handle).id) };
}

test("forEachView visits what forEach does, with views that write through", () => {
  const { pool, ids } = holedPool();
  const seen = [];
  pool.forEachView((view, handle) => seen.push([view.id++, handle]));
  expect(seen).toEqual([...pool].map((handle, index) => [ids[index], handle]));
  expect([...pool].map((handle) => pool.view(handle).id)).toEqual(ids.map((id) => id + 1));
});

test("forEachView skips a block that is freed meanwhile, and its views end with their blocks", () => {
  const { pool, handles } = holedPool(12);
  const views = [];
  const seen = [];
  pool.forEachView((view, handle) => {
    views.push(view);
    seen.push(view.id);
    if (view.id % 3 === 1) pool.free(handles[view.id + 1]);
    if (view.id === 4) pool.free(handle);
  });
  expect(seen).toEqual([1, 4, 7, 10]);
  expect([views[0].id, codeOf(() => views[1].id)]).toEqual([1, "ERR_USE_AFTER_FREE"]);
});

test.each(["clear", "dispose"])("forEachView ends when its callback calls %s", (method) => {
  const { pool } = holedPool();
  let visits = 0;
  pool.forEachView(() => {
    visits++;
    pool[method]();
  });
  expect(visits).toBe(1);
});

test("gather copies one field in the same order, into any array that holds its values", () => {
  const { pool, ids } = holedPool();
  for (const [field, Type, convert] of [
    ["id", Int32Array, Number],
    ["id", Uint16Array, Number],
    ["score", Float32Array, (id) => id / 2],
    ["big", BigInt64Array, BigInt],
  ]) {
    const target = new Type(5000);
    expect(pool.gather(field, target)).toBe(4000);
    expect([...target.subarray(0, 4000)]).toEqual(ids.map((id) => convert(id)));
  }
});

test.each([
  ["id", new Int32Array(3999), RangeError],
  ["id", new Uint8Array(4000), RangeError],
  ["score", new Int32Array(4000), RangeError],
  ["nope", new Int32Array(4000), RangeError],
  ["name", new Int32Array(4000), TypeError],
  ["big", new Float64Array(4000), TypeError],
  ["id", [], TypeError],
])("gather refuses %s into a target that would lose something, and copies nothing", (field, target, Type) => {
  expect(() => holedPool().pool.gather(field, target)).toThrow(Type);
  expect(target.some(Boolean)).toBe(false);
});
