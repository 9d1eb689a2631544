import assert from "node:assert/strict";
import { createMap } from "@offheap/map";
import { createMemory, NULL } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectSound, sanitizerSwitch } from "../../../test/support/index.js";
import { carriedOver } from "../../../test/support/snapshot.js";

/** What the model's Map knows a key by. */
function idOf(key) {
  return typeof key === "number" ? key : typeof key === "string" ? `s${key}` : `b${key.join()}`;
}

/** The model is a Map of ids, and one walk in progress: the ids that it still owes, and those that it gave. */
function newModel(map, capacity) {
  return {
    map,
    capacity,
    sanitizer: sanitizerSwitch(map.memory),
    entries: new Map(),
    walk: undefined,
    owed: new Set(),
    given: new Set(),
  };
}

function set(model, map, key, value) {
  const entry = map.set(key, value).entryOf(key);
  assert.equal(entry, model.entries.get(idOf(key))?.entry ?? entry);
  model.entries.set(idOf(key), { value, entry });
}

function forget(model, key) {
  model.owed.delete(idOf(key));
  return model.entries.delete(idOf(key));
}

function step(model, map, count) {
  if (model.walk === undefined) {
    Object.assign(model, { walk: map.entries(), owed: new Set(model.entries.keys()), given: new Set() });
  }
  for (let i = 0; i < count; i++) {
    const { done, value: pair } = model.walk.next();
    if (done) {
      assert.equal(model.owed.size, 0);
      model.walk = undefined;
      return;
    }
    const id = idOf(pair[0]);
    assert.equal(pair[1], model.entries.get(id)?.value);
    assert.ok(!model.given.has(id));
    model.given.add(id);
    model.owed.delete(id);
  }
}

function command(name, parameters, action) {
  return fc.tuple(...parameters).map((values) => ({
    check: () => true,
    toString: () => `${name}(${fc.stringify(values)})`,
    run(model) {
      action(model, model.map, ...values);
      assert.equal(model.map.size, model.entries.size);
    },
  }));
}

const key = fc.oneof(
  fc.nat(6000),
  fc.constantFrom(-0, Number.NaN, 0.5),
  fc.string({ unit: fc.constantFrom("\0", "\xff", "\ud800"), maxLength: 3 }),
  fc.uint8Array({ max: 1, maxLength: 3 }),
);
// Runs long enough to split and merge segments.
const run = [fc.nat(1500), fc.constantFrom(500, 2000, 4500)];

const commands = [
  command("set", [key, fc.nat(2 ** 32 - 1)], set),
  command("get", [key], (model, map, key) => {
    const known = model.entries.get(idOf(key));
    assert.deepEqual([map.get(key), map.has(key), map.entryOf(key)], [known?.value, !!known, known?.entry ?? NULL]);
  }),
  command("delete", [key], (model, map, key) => assert.equal(map.delete(key), forget(model, key))),
  command("setRun", run, (model, map, from, count) => {
    for (let i = from; i < from + count; i++) set(model, map, i, i + count);
  }),
  command("deleteRun", run, (model, map, from, count) => {
    for (let i = from; i < from + count; i++) {
      map.deleteEntry(model.entries.get(i)?.entry ?? NULL);
      forget(model, i);
    }
  }),
  command("toggleSanitizer", [], (model, map) => {
    expectSound(map.memory);
    model.sanitizer.toggle();
  }),
  command("restart", [], (model, map) => {
    const create = () => ({ map: createMap(createMemory({ maxBytes: 1 << 24 }), { capacity: model.capacity }) });
    model.map = carriedOver({ map }, create).map;
    model.sanitizer.turn(false);
    map.dispose();
    Object.assign(model, { sanitizer: sanitizerSwitch(model.map.memory), walk: undefined });
    expectSound(model.map.memory);
  }),
  command("step", [fc.constantFrom(1, 300, 1500)], step),
  command("maybeClear", [fc.nat(3)], (model, map, chance) => {
    if (chance !== 0) return;
    map.clear();
    model.entries.clear();
    model.owed.clear();
  }),
];

test("it behaves as a Map under any commands, with a walk in progress", () => {
  const first = createMemory({ maxBytes: 1 << 24 });
  fc.assert(
    fc.property(
      fc.constantFrom(0, 0, 2000),
      fc.commands(commands, { maxCommands: 40, size: "max" }),
      (capacity, list) => {
        const model = newModel(createMap(first, { capacity }), capacity);
        fc.modelRun(() => ({ model, real: {} }), list);
        using map = model.map;
        using _ = model.sanitizer;
        const { memory } = map;
        step(model, map, Infinity);
        for (const [id, { value, entry }] of model.entries) {
          const key = map.keyOf(entry);
          assert.equal(idOf(key), id);
          assert.equal(map.get(key), value);
        }
        expect(map.stats().reservedBytes).toBe(memory.stats().usedBytes);
        expectSound(memory);
      },
    ),
  );
});
