import { createCache } from "@offheap/cache";
import { track } from "@offheap/diagnostics";
import { createMap, createSortedMap } from "@offheap/map";
import { array, createFreeLog, createHeap, createMemory, createPool, struct, u32 } from "@offheap/pool";
import * as tools from "@offheap/pool/debug";
import { createManager, createResource, list, message, text } from "@offheap/reusable";
import { expect, test } from "vitest";
import { debug } from "../support/index.js";
import { ALLOCATORS } from "./table.js";

const Row = struct("Row", { id: u32, cells: array(u32, 2) });

/** These take no argument, or one of `handles`, and change nothing. */
const HARMLESS = /^(stats|raw|owners|keys|values|entries|Symbol\(Symbol\.iterator\))$/;
const BUILT_IN = new Set([Object.prototype, Function.prototype, Array.prototype]);

/** Every object that properties, getters, prototypes and harmless calls lead to, each with its path. */
function reachableFrom(roots) {
  const paths = new Map(Object.entries(roots).map(([name, root]) => [root, name]));
  for (const [object, path] of paths) {
    if (ArrayBuffer.isView(object) || path.split(".").length > 7) continue;
    const add = (value, key) => Object(value) === value && !paths.has(value) && paths.set(value, `${path}.${key}`);
    if (object instanceof Map || object instanceof Set) for (const entry of object.entries()) add(entry, "entry");
    for (let level = object; level !== null && !BUILT_IN.has(level); level = Object.getPrototypeOf(level)) {
      for (const key of Reflect.ownKeys(level).filter((key) => key !== "constructor" && key !== "prototype")) {
        const value = object[key];
        add(typeof value === "function" && HARMLESS.test(String(key)) ? object[key]() : value, String(key));
      }
    }
  }
  return paths;
}

function publicObjects(memory) {
  const map = createMap(memory).set("key", 1);
  const roots = { memory, map, plain: memory.of(Row), mapOwner: memory.ownerOf(map.entryOf("key")) };
  roots.sorted = createSortedMap(memory, { keyType: "string" }).set("key", 1);
  roots.log = createFreeLog(memory, { name: "own", isLive: () => true, badHandle: () => new Error() });
  for (const [name, create] of Object.entries(ALLOCATORS)) {
    const { alloc, view, owner } = create(memory, Row);
    const handle = alloc();
    const made = {
      owner,
      of: owner.of?.(Row),
      view: view(handle),
      ownerOf: memory.ownerOf(handle),
      held: owner.hold?.(handle),
      root: owner.root?.(handle),
      frame: owner.open?.(),
      out: owner.out?.(Row),
      array: owner.array?.(Uint8Array, 1),
    };
    for (const [key, value] of Object.entries(made)) if (value) roots[`${name}'s ${key}`] = value;
  }
  const Note = message("Note", { id: u32, title: text(), rows: list(Row) });
  roots.resource = createResource(memory);
  roots.note = Note.create(roots.resource);
  roots.manager = createManager(memory, Note);
  roots.lease = roots.manager.acquire();
  roots.lease.value.rows.push({ id: 1 });
  roots.element = roots.lease.value.rows.get(0);
  return debug ? { ...roots, survey: tools.survey(memory), tracker: track(memory) } : roots;
}

/** Free lists, bitmaps and the page table are all typed arrays outside the Memory. */
function tablesIn(paths, memory) {
  return [...paths].filter(([value]) => ArrayBuffer.isView(value) && value.buffer !== memory.raw().buffer);
}

test("nothing public leads to a table, or to an owner that may free pages", () => {
  const memory = createMemory({ maxBytes: 1 << 22, shared: true });
  const paths = reachableFrom(publicObjects(memory));
  expect(tablesIn(paths, memory).map(([, path]) => path)).toEqual([]);

  const { usedBytes } = memory.stats();
  for (const object of paths.keys()) {
    memory.removeOwner(object);
    for (let page = 0; page < usedBytes; page += 8 * memory.pageSize)
      expect(() => memory.freePages(object, page)).toThrow();
  }
  expect(memory.stats().usedBytes).toBe(usedBytes);
});

test("the walk does find the tables of an owner that is not sealed", () => {
  const memory = createMemory();
  memory.allocPages({ name: "open", inside: { bits: new Int32Array(1) }, stats: () => ({ live: 0 }), dispose() {} }, 1);
  expect(tablesIn(reachableFrom({ memory }), memory).map(([, path]) => path)).toEqual(["memory.owners.0.inside.bits"]);
});

test("a stand-in names its allocator and counts its blocks, but cannot be an owner", () => {
  const memory = createMemory();
  const block = createPool(memory, Row).alloc();
  const standIn = memory.ownerOf(block);
  expect([standIn.name, standIn.stats().live, memory.owners()]).toEqual(['pool "Row"', 1, [standIn]]);
  for (const use of [
    () => memory.freePages(standIn, block),
    () => memory.allocPages(standIn, 1),
    () => createHeap(memory, { owner: standIn }),
  ]) {
    expect(use).toThrow('Only pool "Row" itself may take or free its pages');
  }
});

test("nothing public leads to a cache's bookkeeping", () => {
  const cache = createCache({ maxBytes: 2 ** 20, shared: true }).set("key", "value");
  const paths = reachableFrom({ cache, walk: cache.keys() });
  expect(tablesIn(paths, cache.memories[0]).map(([, path]) => path)).toEqual([]);
});
