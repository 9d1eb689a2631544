import { inspect } from "node:util";
import { createMemory, NULL, struct, u32 } from "@offheap/pool";
import { createRefCounter, owning } from "@offheap/refcount";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

function setUp(destroy = (_id) => {}) {
  const counter = createRefCounter(createMemory());
  const nodes = counter.of(struct("Node", { id: u32 }), { destroy: (view) => destroy(view.id) });
  /** Gives the only reference to a new block to `store`. */
  const give = (id, store) => {
    const node = nodes.alloc({ id });
    store(node);
    counter.release(node);
  };
  return { counter, nodes, give };
}

const code = (name) => expect.objectContaining({ code: name });

test("an array and a map count as a plain model says", () => {
  const operations = ["push", "pop", "shift", "set", "insert", "remove", "sort", "put", "delete", "cell", "clear"];
  const step = fc.tuple(fc.constantFrom(...operations, "push", "shift"), fc.nat(40), fc.nat(4));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 150, size: "max" }), (steps) => {
      const { counter, nodes } = setUp();
      const values = [NULL, ...[1, 2, 3, 4].map((id) => nodes.alloc({ id }))];
      const [array, map, cell] = [counter.array(), counter.map(), counter.cell()];
      const model = { array: [], map: new Map(), cell: NULL };
      const take = (from, expected) => {
        expect(from).toBe(expected);
        if (from) counter.release(from);
      };
      for (const [name, index, which] of steps) {
        const value = values[which];
        const ifInside = (limit, action, change) => {
          if (index >= limit) return expect(action).toThrow(RangeError);
          action();
          change();
        };
        const { length } = model.array;
        ({
          push: () => expect(array.push(value, value, value)).toBe(model.array.push(value, value, value)),
          pop: () => take(array.pop(), model.array.pop()),
          shift: () => take(array.shift(), model.array.shift()),
          set: () =>
            ifInside(
              length,
              () => array.set(index, value),
              () => model.array.splice(index, 1, value),
            ),
          insert: () =>
            ifInside(
              length + 1,
              () => array.insert(index, value),
              () => model.array.splice(index, 0, value),
            ),
          remove: () =>
            ifInside(
              length,
              () => array.remove(index),
              () => model.array.splice(index, 1),
            ),
          sort: () => [array, model.array].map((each) => each.sort((a, b) => b - a)),
          put: () => [map, model.map].map((each) => each.set(index % 5, value)),
          delete: () => expect(map.delete(index % 5)).toBe(model.map.delete(index % 5)),
          cell: () => (cell.value = model.cell = value),
          clear: () => [map, model.map].map((each) => each.clear()),
        })[name]();
        expect([[...array], [...map], cell.value]).toEqual([model.array, [...model.map], model.cell]);
        expect([array.at(index - 20), array.indexOf(value)]).toEqual([
          model.array.at(index - 20),
          model.array.indexOf(value),
        ]);
        const held = [...model.array, ...model.map.values(), model.cell];
        for (const each of values.slice(1))
          expect(counter.count(each)).toBe(1 + held.filter((one) => one === each).length);
      }
      for (const container of [array, map, cell]) container.dispose();
      expect(values.map(counter.count)).toEqual([0, 1, 1, 1, 1]);
    }),
    { numRuns: 30 },
  );
});

test("a refused store changes nothing", () => {
  const { counter, nodes } = setUp();
  const [node, freed] = [nodes.alloc(), nodes.alloc()];
  counter.release(freed);
  const [array, map, cell] = [counter.array(), counter.map(), counter.cell(node)];
  for (const store of [() => array.push(node, freed), () => map.set(1, freed), () => (cell.value = freed)])
    expect(store).toThrow(code("ERR_USE_AFTER_FREE"));
  expect([array.length, map.size, cell.value, counter.count(node)]).toEqual([0, 0, node, 2]);
});

test("an index in brackets throws", () => {
  const array = setUp().counter.array();
  expect(() => array[0]).toThrow(/get\(0\)/);
  expect(() => (array[0] = NULL)).toThrow(TypeError);
});

test("a visited element stays alive though the visitor removes it", () => {
  const events = [];
  const { counter, nodes, give } = setUp((id) => events.push(`~${id}`));
  const [array, map] = [counter.array(), counter.map()];
  give(1, (node) => array.push(node));
  give(2, (node) => map.set("a", node));
  for (const container of [array, map]) {
    container.forEach((node) => {
      container.clear();
      events.push(nodes.view(node).id);
    });
  }
  expect(events).toEqual([1, "~1", 2, "~2"]);
});

test("a comparison cannot change the array", () => {
  const { counter, give } = setUp();
  const array = counter.array();
  for (const id of [1, 2]) give(id, (node) => array.push(node));
  for (const change of ["pop", "clear", "dispose"])
    expect(() => array.sort(() => array[change]())).toThrow(code("ERR_SCOPE"));
  expect(array.length).toBe(2);
});

describe("dispose", () => {
  test("releases all, past destructors that throw or store", () => {
    const { counter, give } = setUp((id) => {
      if (id === 1) give(3, (node) => map.set(3, node));
      throw new Error(`from ${id}`);
    });
    const map = counter.map();
    for (const id of [1, 2]) give(id, (node) => map.set(id, node));
    expect(() => map.dispose()).toThrow(expect.objectContaining({ name: "SuppressedError" }));
    expect(counter.stats().live).toBe(0);
  });

  test("can be repeated, and ends every other use", () => {
    const { counter } = setUp();
    const [array, map, cell] = [counter.array(), counter.map(), counter.cell()];
    expect(inspect([array, map, cell])).toMatch(/OwningArray \[\],\s+OwningMap Map\(0\) {},\s+OwningCell { value: 0 }/);
    for (const container of [array, map, cell, array]) container[Symbol.dispose]();
    for (const use of [() => array.push(), () => [...array], () => map.get(1), () => cell.value])
      expect(use).toThrow(code("ERR_DISPOSED"));
    expect(inspect(cell)).toBe("OwningCell <disposed>");
  });
});

describe("owning", () => {
  test("counts with the hooks, and never calls them with an empty value", () => {
    const { array, cell, hold, map } = owning({ retain: (item) => item.users++, release: (item) => item.users-- });
    const item = { users: 1 };
    const containers = [array(), map().set(1, item).set(2, null), cell(item), cell(), hold(item)];
    containers[0].push(item, undefined, 0);
    expect(item.users).toBe(4);
    for (const container of containers) container[Symbol.dispose]();
    expect(item.users).toBe(0);
    expect(() => containers[4].value).toThrow(code("ERR_USE_AFTER_FREE"));
  });

  test("needs both hooks", () => {
    expect(() => owning({ retain() {} })).toThrow(/release must be a function/);
    expect(() => owning(undefined)).toThrow(TypeError);
  });
});
