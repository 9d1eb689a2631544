import { track, verify } from "@offheap/diagnostics";
import { createCollector } from "@offheap/gc";
import { createMap } from "@offheap/map";
import { array, createHeap, createMemory, createPool, NULL, ptr, ref, struct, tail, u8, u32 } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import { createResource } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { codeOf, debug, expectSound, thrown } from "../support/index.js";
import { runProgram } from "./child.js";
import { ALLOCATORS, MEMORIES, WITH_DESTRUCTORS, WITH_TAILS } from "./table.js";

const File = struct("File", { fd: u32 });
const memoryFor = MEMORIES["its own Memory"];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test.each(["pool", "heap", "shared pool", "stack", "counter", "collector", "map"])(
  "an overflow of the call stack inside a %s leaves the Memory sound",
  async (name) => {
    const result = await runProgram("overflow", [name], ["--stack-size=150"]);
    expect(result).toEqual({ wrong: 0, problems: [], usedBytes: 0, overflowed: true });
  },
);

test.each(["keep", "drain"])("ten times the work of %s takes about ten times the steps", async (job) => {
  const [small, large] = await runProgram("steps", [job]);
  expect(small).toBeGreaterThan(1000);
  expect(large).toBeLessThan(14 * small);
});

test("a collector's and a counter's tables follow their use, not the size of the Memory", async () => {
  expect(await runProgram("creation")).toBeLessThan(1 << 20);
});

test.each(["counter", "collector"])("a %s's blocks survive each growth of its tables", (name) => {
  const memory = createMemory({ maxBytes: 2 ** 29 });
  const filler = { name: "filler", stats: () => ({ live: 0 }), dispose() {} };
  const { owner, alloc, view } = ALLOCATORS[name](memory, struct("Link", { id: u32, next: ref(), rest: tail(u8) }));
  let head = NULL;
  for (const [id, pages] of [1, 300, 2000, 15_000].entries()) {
    memory.allocPages(filler, pages);
    owner.step?.(0);
    const next = head;
    head = alloc({ id, next }, 60_000);
    owner.release(next);
  }
  (owner.collect ?? owner.collectCycles)();
  const ids = [];
  for (let link = head; link !== NULL; link = view(link).next) ids.push(view(link).id);
  expect(ids).toEqual([3, 2, 1, 0]);
  expectSound(memory);
});

describe.each(WITH_DESTRUCTORS)("a %s's destructors", (name) => {
  test("all run once, though one disposes the Memory", () => {
    const memory = memoryFor(name);
    const closed = [];
    const { alloc, end } = ALLOCATORS[name](memory, File, ({ fd }) => closed.push(fd) === 1 && memory.dispose());
    const others = createPool(memory, File, { destroy: ({ fd }) => closed.push(fd) });
    others.alloc({ fd: 3 });
    alloc({ fd: 2 });
    const first = alloc({ fd: 1 });
    if (name === "pool") end(first);
    else expect([codeOf(() => end(first)), others.stats().live]).toEqual(["ERR_SCOPE", 1]);
    memory.dispose();
    expect(closed.sort()).toEqual([1, 2, 3]);
  });

  test("keep 100 errors, and count the rest", () => {
    const { alloc, owner } = ALLOCATORS[name](memoryFor(name), File, () => {
      throw new Error("closed");
    });
    times(900, () => alloc());
    const messages = [];
    let error = thrown(owner.dispose);
    for (; error.suppressed; error = error.suppressed) messages.push(error.error.message);
    expect([messages, error.message]).toEqual([times(100, () => "closed"), "800 more destructors threw."]);
  });
});

test("a chain of destructors through two pools lets each child read its parent", () => {
  const memory = createMemory();
  const Link = struct("Link", { id: u32, parent: ptr(), child: ptr() });
  const parents = [];
  const pools = [0, 1].map((side) =>
    createPool(memory, Link, {
      destroy({ parent, child }) {
        if (parent) parents.push(pools[1 - side].view(parent).id);
        pools[1 - side].free(child);
      },
    }),
  );
  const first = pools[0].alloc();
  for (let id = 1, parent = first; id <= 50_000; id++) {
    const child = pools[id % 2].alloc({ id, parent });
    pools[1 - (id % 2)].view(parent).child = child;
    parent = child;
  }
  pools[0].free(first);
  expect(parents).toEqual(Array.from({ length: 50_000 }, (_, id) => id));
  expect(memory.stats().live).toBe(0);
});

test("a chain of resources that dispose each other is disposed whole", () => {
  const memory = createMemory();
  const resources = Array.from({ length: 20_000 }, () => createResource(memory));
  let runs = 0;
  for (const [index, resource] of resources.entries()) resource.defer(() => runs++ + resources[index + 1]?.dispose());
  resources[0].dispose();
  expect([runs, memory.owners()]).toEqual([20_000, []]);
});

test("a counter catches a stale view for 256 frees, also of blocks that take its slower path", () => {
  const counter = createRefCounter(createMemory());
  const files = counter.of(File);
  const nodes = counter.of(struct("Node", { child: ref(), padding: array(u32, 8) }));
  const file = files.alloc({ fd: 1 });
  const stale = files.view(file);
  counter.release(file);
  expect(files.alloc({ fd: 2 })).toBe(file);
  for (let pair = 0; pair < 128; pair++) {
    const child = nodes.alloc();
    counter.weak(child);
    const parent = nodes.alloc({ child });
    counter.release(child);
    counter.release(parent);
  }
  expect(codeOf(() => stale.fd)).toBe("ERR_USE_AFTER_FREE");
});

describe("bytes that were overwritten", () => {
  test.each(WITH_TAILS)("in the length of a %s's tail do not lead a view to the neighbour", (name) => {
    const memory = memoryFor(name);
    const Row = struct("Row", { cells: tail(u32) });
    const { alloc, view } = ALLOCATORS[name](memory, Row);
    const [first, second] = [1, 2].map((cell) => alloc({ cells: [cell] }, 1));
    memory.raw().u32[(first + Row.tail.lengthOffset) >>> 2] = 3;
    expect([codeOf(() => view(first).cells.get(2)), view(second).cells.get(0)]).toEqual(["ERR_CORRUPT", 2]);
  });

  const List = struct("List", { items: tail(ref()) });

  test.each(["release", "collectCycles"])("in a counted tail's length stop %s before the neighbour", (action) => {
    const counter = createRefCounter(createMemory());
    const lists = counter.of(List);
    const leaf = counter.alloc(8);
    const damaged = lists.alloc({}, 1);
    lists.alloc({ items: [leaf] }, 1);
    counter.release(counter.retain(damaged));
    counter.memory.array(Uint32Array, damaged, 1)[0] = 12;
    expect([codeOf(() => counter[action](damaged)), counter.count(leaf)]).toEqual(["ERR_CORRUPT", 2]);
  });

  test("in a collected tail's length stop the cycle", () => {
    const gc = createCollector(createMemory(), { manualRoots: true });
    const damaged = gc.retain(gc.of(List).alloc({}, 1));
    gc.memory.array(Uint32Array, damaged, 1)[0] = 12;
    expect([codeOf(gc.collect), gc.stats().live]).toEqual(["ERR_CORRUPT", 1]);
    gc.release(damaged);
    gc.collect();
    expect(gc.stats().live).toBe(0);
  });

  test("in a map's index end every search", () => {
    const memory = createMemory();
    const map = createMap(memory).set("a", 1);
    const entry = map.entryOf("a");
    memory.bytes(memory.pageSize, memory.pageSize).fill(1);
    const uses = [() => map.get("a"), () => map.set("b", 2), () => map.delete("a"), () => map.deleteEntry(entry)];
    for (const use of [...uses, () => [...map.values()]]) expect(codeOf(use)).toBe("ERR_CORRUPT");
    map.clear();
    expect(map.set("a", 2).get("a")).toBe(2);
  });

  test("in a map entry's length are not read as a key", () => {
    const map = createMap(createMemory()).set("a", 1);
    const entry = map.entryOf("a");
    map.memory.array(Uint32Array, entry, 3)[2] = 4000;
    expect([codeOf(() => map.keyOf(entry)), codeOf(() => [...map])]).toEqual(["ERR_CORRUPT", "ERR_CORRUPT"]);
  });
});

describe("a full Memory", () => {
  const Block = struct("Block", { bytes: array(u8, 200) });
  const fill = ({ tryAlloc }) => {
    const blocks = [];
    for (let block = tryAlloc(); block !== NULL; block = tryAlloc()) blocks.push(block);
    return blocks;
  };

  test.each(["pool", "heap", "stack", "counter", "collector"])("gets back the pages that a %s has emptied", (name) => {
    const memory = createMemory({ maxBytes: 1 << 18 });
    const allocator = ALLOCATORS[name](memory, Block);
    const heap = createHeap(memory);
    const blocks = fill(allocator);
    expect(() => heap.alloc(150_000)).toThrow("The Memory is full");
    for (const block of blocks.reverse()) allocator.end(block);
    expect(heap.sizeOf(heap.alloc(150_000))).toBe(150_000);
    expectSound(memory);
  });

  test.each([4, 9000])("does not take the padding of blocks of %i bytes for holes", (bytes) => {
    for (const create of [(memory) => createPool(memory, bytes).alloc, (memory) => createHeap(memory).alloc]) {
      const alloc = create(createMemory({ maxBytes: 1 << 17 }));
      expect(() => {
        for (;;) alloc(bytes);
      }).toThrow("The Memory is full");
    }
  });

  test.each(["pool", "heap", "counter", "collector"])("says when the room is in a %s's holes", (name) => {
    const memory = createMemory({ maxBytes: 1 << 18 });
    const allocator = ALLOCATORS[name](memory, Block);
    for (const block of fill(allocator).filter((_, index) => index % 10 !== 0)) allocator.end(block);
    expect(() => createHeap(memory).alloc(20_000)).toThrow(/fragmented: \d{5} of its 245760 bytes are in use/);
  });
});

describe.runIf(debug)("the sanitizer", () => {
  const Buffer20 = struct("Buffer20", { bytes: array(u8, 20) });
  const headlines = (memory) => verify(memory).map(({ message }) => message.split("\n")[0].replace(/ 0x.*/, ""));

  describe.each(["stack", "collector"])("in a %s", (name) => {
    function setUp() {
      const memory = memoryFor(name);
      const tracker = track(memory, { sanitize: true });
      const allocator = ALLOCATORS[name](memory, Buffer20);
      const blocks = times(3, () => allocator.alloc());
      return { ...allocator, memory, blocks, [Symbol.dispose]: tracker.stop };
    }

    test("finds a write past the end, live or freed, and names the line", () => {
      using made = setUp();
      const { memory, blocks, end } = made;
      memory.bytes(blocks[1], 20).fill(9);
      expect(verify(memory)).toEqual([]);
      memory.bytes(blocks[2], 21).fill(9);
      const expected = [`${name}: write past the end, at byte 20 of the 20-byte block`];
      expect(headlines(memory)).toEqual(expected);
      end(blocks[2]);
      expect(headlines(memory)).toEqual(expected);
      expect(verify(memory)[0].message).toMatch(/allocated at:.*table\.ts/s);
    });

    test("finds a write after free, even once the bytes are reused", () => {
      using made = setUp();
      const { memory, blocks, end, alloc } = made;
      end(blocks[2]);
      memory.bytes(blocks[2] + 3, 1).fill(9);
      expect(times(20, () => alloc())).toContain(blocks[2]);
      expect(headlines(memory)).toEqual([`${name}: write after free, at byte 3 of the 20-byte block`]);
    });
  });

  test("guards every block of a full fixed pool, which holds no more for it", () => {
    const memory = createMemory();
    using _ = track(memory, { sanitize: true });
    const pool = createPool(memory, 32, { capacity: 100 });
    const blocks = times(100, () => pool.alloc());
    expect([pool.tryAlloc(), pool.stats().capacity, verify(memory)]).toEqual([NULL, 100, []]);
    for (const block of blocks) memory.bytes(block, 33).fill(9);
    expect(verify(memory)).toHaveLength(100);
  });

  test("says so when a fixed pool that is older than it has no room for guards", () => {
    const memory = createMemory();
    const pool = createPool(memory, 32, { capacity: 100 });
    using _ = track(memory, { sanitize: true });
    times(100, () => pool.alloc());
    expect(verify(memory)[0].message).toMatch(/too full for the sanitizer to guard 100 of its blocks/);
  });
});
