import { assertNoLeaks, track } from "@offheap/diagnostics";
import { bytes, nullable, string, vector } from "@offheap/fields";
import { createMemory, createPool, createSharedPool, ref, struct, toObject, u32, wrapMemory } from "@offheap/pool";
import { createRefCounter, createSharedRefCounter } from "@offheap/refcount";
import { isReusable, message } from "@offheap/reusable";
import { createScopeStack } from "@offheap/scope-stack";
import { describe, expect, test } from "vitest";
import { codeOf, debug, thrown } from "../../../test/support/index.js";
import { expectEmpty, long, OWNING } from "./support.js";

const Item = struct("Item", { label: string() });
const Note = struct("Note", { title: string(), items: vector(Item), data: bytes(), size: nullable(u32) });
const note = { title: long("title"), items: [{ label: long("item") }], data: Uint8Array.of(1, 2), size: 3 };
const small = () => createMemory({ maxBytes: 1 << 20 });

describe.each(OWNING)("in a %s", (name, create) => {
  test("a Memory that holds two records serves any number in turn", () => {
    const memory = small();
    const { alloc, view, end } = create(memory, Note);
    for (let count = 0; count < 50; count++) {
      const handle = alloc({ title: long(count, 100_000), items: [{ label: long("", 100_000) }] });
      view(handle).title = long("again", 100_000);
      view(handle).data.resize(100_000);
      end(handle);
    }
    expectEmpty(memory);
  });

  test("dispose gives every page back, and ends the views", () => {
    const memory = small();
    const { alloc, view, owner } = create(memory, Note);
    const { items } = view(alloc(note));
    const item = items.get(0);
    owner.dispose();
    expect([memory.usedBytes(), memory.owners().length]).toEqual([0, 0]);
    for (const use of [() => item.label, () => items.push({})]) expect(codeOf(use)).toBe("ERR_USE_AFTER_FREE");
    expect(codeOf(() => alloc(note))).toMatch(/ERR_DISPOSED/);
    expect([memory.usedBytes(), memory.owners().length]).toEqual([0, 0]);
  });

  test("the storage is in its reserved bytes, and is no block of its own", () => {
    const memory = small();
    const { alloc, owner } = create(memory, Note);
    alloc({ title: long("", 300_000) });
    expect(owner.stats().reservedBytes).toBe(memory.usedBytes());
    expect([memory.stats().live, memory.owners().length]).toEqual([1, 1]);
  });

  test("without room, alloc throws, tryAlloc gives NULL, and a store leaves the old value", () => {
    const memory = small();
    const { alloc, tryAlloc, view, end } = create(memory, Note);
    const huge = { ...note, items: [...note.items, { label: long("", 1 << 20) }] };
    expect(thrown(() => alloc(huge))).toMatchObject({
      code: "ERR_OUT_OF_MEMORY",
      message: expect.stringContaining(name),
    });
    expect(tryAlloc(huge)).toBe(0);
    expectEmpty(memory);

    const handle = alloc(note);
    const record = view(handle);
    const item = record.items.get(0);
    const stores = [
      () => Object.assign(record, { title: long("", 1 << 20) }),
      () => Object.assign(record, { items: huge.items }),
      () => record.items.assign(huge.items),
      () => record.items.set(0, huge.items[1]),
      () => record.items.insert(0, huge.items[1]),
      () => record.items.resize(200_000),
      () => record.data.resize(2 ** 32 - 1),
    ];
    for (const store of stores) expect(codeOf(store)).toBe("ERR_OUT_OF_MEMORY");
    expect([toObject(record), item.label]).toEqual([note, long("item")]);
    end(handle);
    expectEmpty(memory);
  });

  test("an element's view ends with its record, however much is freed and reused after it", () => {
    const { alloc, view, end } = create(small(), Note);
    const many = { items: Array(2000).fill({ label: "old" }) };
    const handle = alloc(many);
    const kept = [...view(handle).items];
    end(handle);
    alloc(many);
    expect(new Set(kept.map((item) => codeOf(() => item.label)))).toEqual(new Set(["ERR_USE_AFTER_FREE"]));
  });

  test("a value that frees the record while it is read is not stored", () => {
    const memory = small();
    const { alloc, view, end } = create(memory, Note);
    for (const store of [(items, value) => items.push(value), (items, value) => items.assign([value])]) {
      const handle = alloc(note);
      const value = {
        get label() {
          end(handle);
          return long("late");
        },
      };
      expect(codeOf(() => store(view(handle).items, value))).toBe("ERR_USE_AFTER_FREE");
      expectEmpty(memory);
    }
  });

  test("a leak report names the record, not what it owns", () => {
    const memory = small();
    const { alloc } = create(memory, Note);
    const { message } = thrown(() => assertNoLeaks(memory, () => alloc(note)));
    expect(message).toContain("has 1 more live block than before");
    if (!debug) return;
    const tracker = track(memory);
    alloc(note);
    tracker.stop();
    expect(tracker.leaks()).toMatchObject([{ name: "Note", count: 1 }]);
  });

  test.runIf(name !== "heap").each(["end", "dispose"])("a destructor reads and writes them, at %s", (how) => {
    const memory = small();
    const seen = [];
    const { alloc, end, owner } = create(memory, Note, (view) => {
      seen.push(toObject(view));
      view.items.push({ label: long("last words") });
      throw new Error("destructor");
    });
    const handle = alloc(note);
    expect(() => (how === "end" ? end(handle) : owner.dispose())).toThrow("destructor");
    expect(seen).toEqual([note]);
    expectEmpty(memory);
  });
});

test.each([undefined, () => {}])("a pool's clear frees them all, and trim gives the pages back", (destroy) => {
  const memory = small();
  const notes = createPool(memory, Note, { destroy });
  const item = notes.view(notes.alloc(note)).items.get(0);
  notes.clear();
  expectEmpty(memory);
  const again = notes.alloc(note);
  expect(codeOf(() => item.label)).toBe("ERR_USE_AFTER_FREE");
  notes.forEachView((view) => expect(toObject(view)).toEqual(note));
  notes.free(again);
  notes.trim();
  expect(memory.usedBytes()).toBe(0);
});

test("every clean-up of a scope can read them, and an outer record keeps what an inner scope stores", () => {
  const memory = small();
  const stack = createScopeStack(memory);
  const notes = stack.of(Note);
  const seen = [];
  stack.scope(() => {
    stack.defer(() => seen.push(outer.title, notes.view(notes.alloc(note)).title));
    const outer = notes.view(notes.alloc());
    stack.scope(() => void Object.assign(outer, { title: notes.view(notes.alloc(note)).title }));
  });
  expect(seen).toEqual([note.title, note.title]);
  expect(codeOf(() => stack.scope(() => notes.view(notes.alloc(note)).items))).toBe("ERR_SCOPE");
  expect(codeOf(() => stack.scope(() => notes.view(notes.alloc(note)).items.get(0)))).toBe("ERR_SCOPE");
  stack.scope(() => {
    const { items } = notes.view(notes.alloc(note));
    expect(stack.scope(() => notes.alloc(note) && items.get(0)).label).toBe(long("item"));
  });
  expectEmpty(memory);
});

test("a module gets back all that it gave", () => {
  const wasm = new WebAssembly.Memory({ initial: 1 });
  const given = new Set();
  function malloc(bytes) {
    const address = wasm.grow(Math.ceil(bytes / 65536)) * 65536;
    given.add(address);
    return address;
  }
  const memory = wrapMemory(wasm, { malloc, free: (address) => given.delete(address) });
  const notes = createPool(memory, Note);
  memory.bytes(0, 3).set([7, 8, 9]);
  const record = notes.view(notes.alloc({ ...note, title: long("", 200_000), data: memory.bytes(0, 3) }));
  expect(record.data.copy()).toEqual(Uint8Array.of(7, 8, 9));
  notes.dispose();
  expect(given.size).toBe(0);
});

describe("a counter", () => {
  const Node = struct("Node", { name: string(), edges: vector(ref("Node")), parent: nullable(ref("Node")) });

  test("frees a cycle that runs through them", () => {
    const memory = small();
    const counter = createRefCounter(memory);
    const seen = [];
    const nodes = counter.of(Node, {
      destroy: ({ edges, parent }) => seen.push(nodes.view(parent ?? edges.get(0)).name),
    });
    const child = nodes.alloc({ name: long("child") });
    const parent = nodes.alloc({ name: long("parent"), edges: [child] });
    nodes.view(child).parent = parent;
    counter.release(parent);
    expect(counter.collectCycles()).toBe(0);
    counter.release(child);
    expect([counter.collectCycles(), seen.sort()]).toEqual([2, [long("child"), long("parent")]]);
    expectEmpty(memory);
  });

  test("frees a long chain with no recursion", () => {
    const memory = createMemory();
    const counter = createRefCounter(memory);
    const nodes = counter.of(Node);
    let head = nodes.alloc();
    for (let count = 0; count < 50_000; count++) {
      const next = nodes.alloc({ edges: [head] });
      counter.release(head);
      head = next;
    }
    counter.release(head);
    expectEmpty(memory);
  });

  test("runs a destructor only once the vector is sound again", () => {
    const counter = createRefCounter(small());
    const lengths = [];
    const nodes = counter.of(Node, { destroy: () => lengths.push(edges.length) && edges.push(0) });
    const { edges } = nodes.view(nodes.alloc({ edges: [nodes.alloc(), nodes.alloc()] }));
    [...edges].forEach(counter.release);
    edges.clear();
    expect([lengths, toObject(edges)]).toEqual([
      [0, 1],
      [0, 0],
    ]);
  });

  test.each(["alloc", "store"])("collects cycles before it refuses an %s", (how) => {
    const counter = createRefCounter(small());
    const nodes = counter.of(Node);
    const kept = nodes.alloc();
    const cycle = nodes.alloc({ name: long("", 600_000) });
    nodes.view(cycle).edges.push(cycle);
    counter.release(cycle);
    const values = { name: long("new", 600_000), edges: [kept].values() };
    const view = how === "alloc" ? nodes.view(nodes.alloc(values)) : Object.assign(nodes.view(kept), values);
    expect([view.name.length, toObject(view.edges), counter.count(kept)]).toEqual([600_000, [kept], 2]);
  });
});

test.each([
  ["a shared pool", (memory) => createSharedPool(memory, Note, { capacity: 1 }), /Note.title .*utf8\(n\)/],
  ["a shared counter", (memory) => createSharedRefCounter(memory, Note, { capacity: 1 }), /Note.title .*utf8\(n\)/],
  ["a message", () => message("Reply", { note: Note }), /Reply.note .*text\(\), blob\(\), list\(\) or optional\(\)/],
  ["allocUnsafe", (memory) => createPool(memory, Note).allocUnsafe(), /Note.title .*Use alloc/],
  ["memory.of", (memory) => memory.of(Note), /Note.title .*a pool, a heap/],
  ["out", (memory) => createScopeStack(memory).scope((stack) => void stack.out(string())), /stack.of/],
])("%s refuses them, and says what to use", (_, use, advice) => {
  const error = thrown(() => use(createMemory({ maxBytes: 1 << 20, shared: true })));
  expect(error).toBeInstanceOf(TypeError);
  expect(error.message).toMatch(advice);
  expect(isReusable(Note)).toBe(false);
});
