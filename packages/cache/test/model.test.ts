import { createCache } from "@offheap/cache";
import fc from "fast-check";
import { expect, test } from "vitest";
import { carriedOver } from "../../../test/support/snapshot.js";
import { expectCacheSound, fakeClock, KiB, MiB, MODES, pattern, range, same } from "./support.js";

const key = fc.nat(40).map((n) => (n % 4 === 0 ? n : n === 39 ? "k".repeat(3000) : `key ${n}`));
const length = fc.oneof({ weight: 4, arbitrary: fc.nat(300) }, fc.integer({ min: 2000, max: 2100 }), fc.nat(120 * KiB));
const ttl = fc.option(fc.integer({ min: 1, max: 20 }), { nil: undefined, freq: 2 });

/** What the cache must hold, less what `onRemove` has reported. Each entry is reported once, and for a true reason. */
class Model {
  entries = new Map();
  /** Entries that a set has replaced, and whose report is still due. */
  replaced = [];
  faults = [];
  serial = 0;
  /** What `onRemove` does next. */
  reactions = [];
  allowed = new Set();

  constructor(options) {
    this.options = options;
    this.cache = this.create();
  }

  create() {
    return createCache({ ...this.options, maxBytes: MiB, onRemove: (key, reason) => this.onRemove(key, reason) });
  }

  onRemove(key, reason) {
    const index = this.replaced.findIndex((old) => old.key === key);
    const entry = index >= 0 ? this.replaced.splice(index, 1)[0] : this.entries.get(key);
    if (index < 0) this.entries.delete(key);
    const isExpired = entry?.expires <= Date.now();
    const isTrue = isExpired ? reason === "expired" : this.allowed.has(reason) && (reason !== "replaced" || index >= 0);
    if (entry === undefined || !isTrue) this.faults.push(`${key} was ${reason}`);
    this.reactions.pop()?.();
  }

  set(key, length, ttl, isText) {
    const value = isText ? `é${this.serial++}`.padEnd(length, "x") : pattern(length, this.serial++);
    if (this.entries.has(key)) this.replaced.push(this.entries.get(key));
    this.entries.set(key, { key, value, expires: Date.now() + (ttl ?? Number.POSITIVE_INFINITY) });
    this.allowed.add("evicted").add("replaced");
    this.cache.set(key, value, ttl);
  }

  valueAt(key) {
    const entry = this.entries.get(key);
    return entry?.expires > Date.now() ? entry.value : undefined;
  }
}

function command(name, arbitraries, run) {
  return fc.tuple(...arbitraries).map((values) => ({
    check: () => true,
    toString: () => `${name}(${values.map((value) => String(value).slice(0, 10))})`,
    run({ model, pass }) {
      const { cache } = model;
      model.allowed.clear();
      try {
        run({ model, cache, pass }, ...values);
      } catch (error) {
        if (error.name !== "SuppressedError" && error.message !== "from onRemove") throw error;
      }
      const { entries, usedBytes } = model.cache.stats();
      expect([model.faults, model.replaced, entries]).toEqual([[], [], model.entries.size]);
      expect([entries <= model.options.maxEntries, usedBytes < MiB]).toEqual([true, true]);
    },
  }));
}

const set = command("set", [key, length, ttl, fc.boolean()], ({ model }, ...values) => model.set(...values));
const commands = [
  set,
  set,
  set,
  command("flood", [fc.nat(3), fc.constantFrom(0, 700, 9000), ttl], ({ model }, batch, length, ttl) => {
    for (const n of range(length === 9000 ? 60 : 600)) model.set(`flood ${batch} ${n}`, length, ttl, false);
  }),
  command("read", [key, fc.constantFrom("get", "peek")], ({ model, cache }, key, how) => {
    const expected = model.valueAt(key);
    expect([same(cache[how](key), expected), cache.has(key)]).toEqual([true, expected !== undefined]);
  }),
  command("delete", [key], ({ model, cache }, key) => {
    const expected = model.valueAt(key) !== undefined;
    model.allowed.add("deleted");
    expect([cache.delete(key), model.entries.has(key)]).toEqual([expected, false]);
  }),
  command("pass", [fc.nat(10)], ({ pass }, milliseconds) => pass(milliseconds)),
  command("purge", [], ({ model, cache }) => {
    model.reactions.length = 0;
    const expired = [...model.entries.keys()].filter((key) => model.valueAt(key) === undefined);
    expect([cache.purge(), expired.filter((key) => model.entries.has(key))]).toEqual([expired.length, []]);
  }),
  command("clear", [fc.nat(3)], ({ model, cache }, chance) => {
    model.allowed.add("cleared");
    if (chance === 0) cache.clear();
  }),
  command("restart", [], ({ model, cache }) => {
    const wasRoomy = cache.stats().usedBytes < 0.9 * MiB;
    model.cache = carriedOver({ cache }, () => ({ cache: model.create() })).cache;
    cache.dispose();
    expectCacheSound(model.cache);
    for (const key of model.entries.keys()) {
      const found = model.cache.peek(key);
      if (found !== undefined || wasRoomy) expect(same(found, model.valueAt(key))).toBe(true);
      if (found === undefined) model.entries.delete(key);
    }
  }),
  command("onRemove throws", [], ({ model }) =>
    model.reactions.push(() => {
      throw new Error("from onRemove");
    }),
  ),
  command("onRemove sets", [length], ({ model }, length) =>
    model.reactions.push(() => model.set(`new ${model.serial}`, length)),
  ),
  command("iterate and change", [key, key, length], ({ model, cache }, deleted, stored, length) => {
    model.reactions.length = 0;
    const before = new Map(model.entries);
    const visited = new Set();
    for (const [key, value] of cache) {
      if (visited.has(key) || !same(value, model.valueAt(key))) expect.unreachable(`${key} was visited wrongly`);
      if (visited.add(key).size !== 2) continue;
      model.allowed.add("deleted");
      cache.delete(deleted);
      model.set(stored, length);
    }
    const lasting = [...before].filter(
      ([key, entry]) => model.entries.get(key) === entry && model.valueAt(key) !== undefined,
    );
    expect(lasting.filter(([key]) => !visited.has(key))).toEqual([]);
  }),
];

test.each(MODES)("any commands agree with a plain model (shared: $shared)", (mode) => {
  const pass = fakeClock();
  const sequences = fc.commands(commands, { maxCommands: 120, size: "max" });
  fc.assert(
    fc.property(fc.constantFrom(1, 7, 600, 10 ** 6), sequences, (maxEntries, sequence) => {
      const model = new Model({ ...mode, maxEntries });
      fc.modelRun(() => ({ model: { model, pass }, real: {} }), sequence);
      expectCacheSound(model.cache);
      model.cache.dispose();
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns * 0.6) },
  );
});
