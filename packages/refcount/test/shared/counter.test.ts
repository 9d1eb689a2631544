import {
  array,
  attachPool,
  createMemory,
  createPool,
  createSharedPool,
  NULL,
  ref,
  struct,
  tagged,
  u32,
} from "@offheap/pool";
import { attachRefCounter, createSharedRefCounter } from "@offheap/refcount";
import { describe, expect, test } from "vitest";
import {
  BAD_SIZES,
  codeOf,
  exhaust,
  Job,
  MiB,
  NOT_NUMBERS,
  setup,
  sharedMemory,
  thrown,
  times,
  unchain,
} from "./support.js";

describe("counting", () => {
  test("each block has a count of its own, with no destructor too", () => {
    const counter = createSharedRefCounter(sharedMemory(), Job, { capacity: 100 });
    const blocks = exhaust(counter.tryAlloc);
    for (const [index, block] of blocks.entries()) times(index, () => counter.retain(block));
    expect(blocks.map(counter.count)).toEqual(times(100, (index) => index + 1));
    expect(codeOf(counter.alloc)).toBe("ERR_OUT_OF_MEMORY");
    blocks.forEach(counter.release);
    expect(counter.stats().live).toBe(99);
  });

  test("hold releases at the end of its block", () => {
    const { counter, log } = setup();
    {
      using job = counter.hold(counter.alloc({ stamp: 1 }));
      expect(counter.count(job.value)).toBe(1);
    }
    expect(log).toEqual([["creator", 1]]);
  });

  test("NULL is ignored, and what is no block of the counter is refused", () => {
    const { counter, memory } = setup({ capacity: 1 });
    const block = counter.alloc();
    const { retain, release, count, weak, upgrade } = counter;
    expect([retain(NULL), release(NULL), count(NULL), weak(NULL), upgrade(NULL)]).toEqual([
      NULL,
      undefined,
      0,
      NULL,
      NULL,
    ]);
    for (const use of [retain, release, count, weak]) {
      for (const bad of [block + 8, block + Job.size, createPool(memory, Job).alloc(), ...BAD_SIZES]) {
        expect(codeOf(() => use(bad))).toBe("ERR_INVALID_HANDLE");
      }
      for (const bad of [...NOT_NUMBERS, String(block)]) expect(() => use(bad)).toThrow(TypeError);
    }
    expect(count(block)).toBe(1);
  });
});

describe("destructors", () => {
  test("a dying block can be read, but not revived", () => {
    const seen = [];
    const { counter } = setup({
      onDestroy(_, handle) {
        seen.push(counter.count(handle), counter.weak(handle), counter.upgrade(weak));
        seen.push(...[counter.retain, counter.release].map((use) => codeOf(() => use(handle))));
      },
    });
    const block = counter.alloc();
    const weak = counter.weak(block);
    counter.release(block);
    expect(seen).toEqual([0, NULL, NULL, "ERR_USE_AFTER_FREE", "ERR_DOUBLE_FREE"]);
  });

  function chain(length, onDestroy = undefined) {
    const made = setup({
      capacity: length,
      memory: sharedMemory(4 * MiB),
      onDestroy(view) {
        made.counter.release(view.seal);
        onDestroy?.(view);
      },
    });
    let head = NULL;
    for (let stamp = length; stamp > 0; stamp--) head = made.counter.alloc({ stamp, seal: head });
    return { ...made, head };
  }

  test("those that release the next block do not recurse, however long the chain", () => {
    const { counter, head, log } = chain(50_000);
    counter.release(head);
    expect([log.length, counter.stats().live]).toEqual([50_000, 0]);
  });

  test("those that throw still free their blocks, and their errors are chained", () => {
    const { counter, head } = chain(3, ({ stamp }) => {
      throw stamp;
    });
    expect(unchain(thrown(() => counter.release(head)))).toEqual([1, 2, 3]);
    expect(exhaust(counter.tryAlloc)).toHaveLength(3);
  });

  test.each(["counter", "memory"])("disposing the %s runs each once, and they may release each other", (which) => {
    const made = chain(3);
    made[which].dispose();
    made[which].dispose();
    expect(made.log.map(([, stamp]) => stamp).sort()).toEqual([1, 2, 3]);
    expect(made.memory.stats().usedBytes).toBe(0);
  });

  test("another allocator's can release a block while the Memory is disposed", () => {
    const memory = sharedMemory();
    const holders = createPool(memory, Job, { destroy: ({ seal }) => counter.release(seal) });
    const { counter, log } = setup({ memory });
    holders.alloc({ seal: counter.alloc({ stamp: 1 }) });
    memory.dispose();
    expect(log).toEqual([["creator", 1]]);
  });

  test.each(["creator", "other"])("one cannot dispose the counter that runs it, in the %s", (thread) => {
    const { counter, open } = setup({ onDestroy: () => here.dispose() });
    const here = thread === "creator" ? counter : open();
    expect(codeOf(() => here.release(here.alloc()))).toBe("ERR_SCOPE");
    expect(exhaust(here.tryAlloc)).toHaveLength(8);
  });
});

describe("disposal", () => {
  function expectClosed(counter, block, weak) {
    const { alloc, tryAlloc, share, retain, release, count } = counter;
    const calls = [alloc, tryAlloc, share, ...[retain, release, count].map((use) => () => use(block))];
    expect([...new Set(calls.map(codeOf)), counter.upgrade(weak)]).toEqual(["ERR_DISPOSED", NULL]);
  }

  test.each([
    ["its dispose", (counter) => counter[Symbol.dispose]()],
    ["its Memory's", (counter) => counter.memory.dispose()],
  ])("an attachment releases nothing, by %s", (_, dispose) => {
    const { counter, open, log } = setup();
    const other = open();
    const block = other.alloc();
    dispose(other);
    expectClosed(other, block, counter.weak(block));
    expect([counter.count(block), log]).toEqual([1, []]);
  });

  test("the creator ends it for all, and destroys what the others hold", () => {
    const { counter, open, log } = setup({ onDestroy: () => log.push(counter.upgrade(weak), codeOf(counter.alloc)) });
    const other = open();
    const token = counter.share();
    const block = other.alloc({ stamp: 1 });
    const weak = other.weak(block);
    counter.dispose();
    expect(log).toEqual([["creator", 1], NULL, "ERR_DISPOSED"]);
    for (const each of [counter, other]) expectClosed(each, block, weak);
    expect(codeOf(() => attachRefCounter(token, Job))).toBe("ERR_DISPOSED");
  });
});

describe("bad arguments", () => {
  test("owning fields, a private Memory and bad options are refused", () => {
    const memory = sharedMemory();
    for (const field of [ref(), tagged(), array(struct("Inner", { next: ref() }), 2)]) {
      expect(() => createSharedRefCounter(memory, struct("Node", { field }), { capacity: 1 })).toThrow("Use ptr");
    }
    for (const options of [undefined, {}, { capacity: 1, destroy: 1 }, { capacity: 1, size: 1 }]) {
      expect(() => createSharedRefCounter(memory, Job, options)).toThrow(TypeError);
    }
    expect(() => createSharedRefCounter(memory, undefined, { capacity: 1 })).toThrow("a struct");
    expect(() => createSharedRefCounter(createMemory(), Job, { capacity: 1 })).toThrow("shared: true");
    expect(memory.stats().usedBytes).toBe(0);
  });

  test("a token that is damaged, a pool's or another struct's is refused, and attaches nothing", () => {
    const { counter, memory } = setup();
    const token = counter.share();
    const twin = setup({ memory }).counter.share();
    const pool = createSharedPool(memory, Job, { capacity: 8 });
    const block = counter.alloc();
    const damage = [
      { protocol: "" },
      { pool: twin.pool },
      { pool: undefined },
      { words: token.words.slice() },
      { words: undefined },
      { capacity: 9 },
      { capacity: "8" },
    ];
    for (const bad of [undefined, null, pool.share(), ...damage.map((part) => ({ ...token, ...part }))]) {
      expect(() => attachRefCounter(bad, Job)).toThrow(/^token must be/);
    }
    expect(() => attachPool(token, Job)).toThrow(/^token must be/);
    expect(() => attachRefCounter(token, struct("Job", { stamp: u32 }))).toThrow("Declare the struct once");
    counter.dispose();
    expect(memory.ownerOf(block)).toBeUndefined();
  });
});
