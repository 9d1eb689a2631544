import {
  array,
  attachPool,
  createMemory,
  createPool,
  createSharedPool,
  f32,
  NULL,
  ptr,
  struct,
  tail,
  u8,
  u32,
  utf8,
  wrapMemory,
} from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { mockModule, wrapped } from "../wrap/module.js";
import {
  attach,
  BAD_SIZES,
  codeOf,
  debug,
  exhaust,
  expectSound,
  heldBack,
  isFilled,
  Job,
  KiB,
  MiB,
  NOT_NUMBERS,
  sharedMemory,
  sharedPool,
  thrown,
  times,
} from "./support.js";

describe("blocks", () => {
  test("a block is zeroed, padding too, unless allocUnsafe hands it out", () => {
    const memory = sharedMemory();
    const pool = createSharedPool(memory, struct("Odd", { bytes: array(u8, 5) }), { capacity: 1, align: 64 });
    const block = pool.alloc();
    memory.bytes(block, 64).fill(7);
    pool.free(block);
    expect(isFilled(memory, pool.allocUnsafe(), 64, 7)).toBe(true);
    pool.free(block);
    expect(isFilled(memory, pool.alloc(), 64, 0)).toBe(true);
  });

  test("a full pool says so, and an init that throws takes no block", () => {
    const pool = sharedPool(1);
    expect(() => pool.alloc({ title: "x".repeat(49) })).toThrow(RangeError);
    pool.alloc();
    expect(pool.tryAlloc()).toBe(NULL);
    expect([pool.alloc, pool.allocUnsafe].map(codeOf)).toEqual(["ERR_OUT_OF_MEMORY", "ERR_OUT_OF_MEMORY"]);
  });

  test("what is no block of the pool is refused, and NULL is ignored", () => {
    const pool = sharedPool(2);
    const [block] = exhaust(pool.tryAlloc);
    const foreign = createPool(pool.memory, Job).alloc();
    for (const bad of [block + 8, block - pool.blockSize, block + 2 * pool.blockSize, foreign, ...BAD_SIZES]) {
      expect([codeOf(() => pool.free(bad)), codeOf(() => pool.weak(bad))]).toEqual(
        times(2, () => "ERR_INVALID_HANDLE"),
      );
      expect(pool.has(bad)).toBe(false);
    }
    for (const bad of [...NOT_NUMBERS, String(block)]) expect(() => pool.free(bad)).toThrow(TypeError);
    pool.free(NULL);
    expect([pool.weak(NULL), pool.upgrade(NULL), pool.stats().live]).toEqual([NULL, NULL, 2]);
  });

  test.each([1, 63, 64, 200, 2048, 5000])(
    "a thread holds back a bounded part of %i blocks, until it flushes",
    (capacity) => {
      const pool = sharedPool(capacity);
      const other = attach(pool);
      let unseen = 0;
      for (const block of exhaust(pool.tryAlloc)) {
        other.free(block);
        unseen += 1 - exhaust(pool.tryAlloc).length;
        if (unseen > 0 && unseen >= heldBack(capacity)) expect.unreachable(`${unseen} are held back`);
      }
      other.flush();
      expect(exhaust(pool.tryAlloc)).toHaveLength(unseen);
    },
  );

  test("a write after free cannot damage the pool", () => {
    const pool = sharedPool(100);
    exhaust(pool.tryAlloc).forEach(pool.free);
    pool.memory.bytes(pool.address, 100 * pool.blockSize).fill(255);
    expect(new Set(exhaust(pool.tryAlloc)).size).toBe(100);
  });

  test("a view is refused once another thread has freed its block, or reused it", () => {
    const pool = sharedPool(1);
    const other = attach(pool);
    const block = pool.alloc();
    const view = pool.view(block);
    other.free(block);
    expect(codeOf(() => pool.view(block))).toBe("ERR_USE_AFTER_FREE");
    other.alloc();
    expect(codeOf(() => view.stamp)).toBe("ERR_USE_AFTER_FREE");
  });

  test.skipIf(debug)("a slot retires after 2^24 lives with a weak reference, so none is handed out twice", () => {
    const pool = sharedPool(128);
    const slot = pool.allocUnsafe();
    const first = pool.weak(slot);
    let last = first;
    let lives = 1;
    for (pool.free(slot); lives <= 2 ** 24 && pool.allocUnsafe() === slot; lives++) {
      last = pool.weak(slot);
      pool.free(slot);
    }
    expect([lives, Number.isSafeInteger(last)]).toEqual([2 ** 24, true]);
    expect(exhaust(pool.tryAlloc)).toHaveLength(126);
    expect([first, last].map(pool.upgrade)).toEqual([NULL, NULL]);
  });

  test("text of any length is read and written through an attachment's Memory", () => {
    const pool = createSharedPool(sharedMemory(), struct("Page", { bytes: array(u8, 4096) }), { capacity: 1 });
    const { memory } = attach(pool, struct("Page", { bytes: array(u8, 4096) }));
    const page = pool.alloc();
    const text = "\uFEFFnaïve 🦀 ".repeat(200);
    expect(pool.memory.readString(page, memory.writeString(page, text, 4096))).toBe(text);
    expect(memory.readCString(page)).toBe(text);
  });
});

describe("creation", () => {
  test("bad arguments are refused, and no page is kept", () => {
    const memory = sharedMemory();
    const create = (options, type = Job) => thrown(() => createSharedPool(memory, type, options));
    for (const options of [undefined, {}, { capacity: "1" }, { capacity: 1, destroy() {} }]) {
      expect(create(options)).toBeInstanceOf(TypeError);
    }
    for (const options of [{ capacity: 0 }, { capacity: 1.5 }, { capacity: 1, align: 3 }]) {
      expect(create(options)).toBeInstanceOf(RangeError);
    }
    expect(create({ capacity: 1 }, struct("Long", { rest: tail(u8) })).message).toContain("has a tail");
    for (const capacity of [MiB / Job.size, 2 ** 32])
      expect(create({ capacity: Math.ceil(capacity) }).code).toBe("ERR_OUT_OF_MEMORY");
    expect(memory.stats().usedBytes).toBe(0);
    expect(() => createSharedPool(createMemory(), Job, { capacity: 1 })).toThrow("shared: true");
  });

  test("only the creating thread hands out pages", () => {
    const { memory } = attach(sharedPool(1));
    expect(() => createPool(memory, Job).alloc()).toThrow("only the thread that created a Memory");
    expect(() => createSharedPool(memory, Job, { capacity: 1 })).toThrow("only the thread that created a Memory");
  });
});

describe("tokens", () => {
  test("one that is damaged in any member is refused, and attaches nothing", () => {
    const pool = sharedPool(100);
    const token = pool.share();
    const wrong = (value) => {
      if (typeof value !== "object") return [value + 8, typeof value === "number" ? String(value) : 8];
      return [new ArrayBuffer(value.byteLength), new SharedArrayBuffer(8)];
    };
    const damaged = Object.entries(token)
      .filter(([key]) => key !== "name")
      .flatMap(([key, value]) => [undefined, ...wrong(value)].map((bad) => ({ ...token, [key]: bad })));
    const blank = { ...token, control: new SharedArrayBuffer(token.control.byteLength) };
    for (const bad of [undefined, null, 8, "token", pool, JSON.parse(JSON.stringify(token)), blank, ...damaged]) {
      expect(() => attachPool(bad, Job)).toThrow(TypeError);
    }
    pool.dispose();
    expect(pool.memory.stats().usedBytes).toBe(0);
  });

  test("one for another struct is refused, with both layouts", () => {
    const declare = (changes = {}, name = "Task") =>
      struct(name, { id: u32, at: struct("At", { xy: array(f32, 2) }), label: utf8(8), next: ptr("Task"), ...changes });
    const pool = createSharedPool(sharedMemory(), declare(), { capacity: 1 });
    expect(attach(pool, declare()).blockSize).toBe(pool.blockSize);
    for (const other of [
      declare({}, "Chore"),
      declare({ id: f32 }),
      declare({ at: struct("At", { xy: array(u32, 2) }) }),
      declare({ label: utf8(7) }),
      declare({ next: ptr("Chore") }),
      declare({ more: u8 }),
    ]) {
      expect(() => attach(pool, other)).toThrow(/holds "Task" \{.*, not "/);
    }
  });
});

describe("disposal", () => {
  function expectClosed(pool, block, weak) {
    const calls = [
      pool.alloc,
      pool.tryAlloc,
      pool.allocUnsafe,
      pool.share,
      () => pool.free(block),
      () => pool.weak(block),
    ];
    expect(new Set(calls.map(codeOf))).toEqual(new Set(["ERR_DISPOSED"]));
    expect([pool.has(block), pool.upgrade(weak), pool.stats().live]).toEqual([false, NULL, 0]);
  }

  test.each([
    ["its dispose", (pool) => pool[Symbol.dispose]()],
    ["its Memory's", (pool) => pool.memory.dispose()],
  ])("an attachment only detaches, and gives up what it held back, by %s", (_, dispose) => {
    const pool = sharedPool(2048);
    const [other, bystander] = times(2, () => attach(pool));
    const block = other.alloc({ stamp: 7 });
    dispose(other);
    dispose(other);
    expectClosed(other, block, pool.weak(block));
    expect([pool.view(block).stamp, exhaust(bystander.tryAlloc).length]).toEqual([7, 2047]);
    pool.dispose();
    expect(pool.memory.ownerOf(block)?.name).toBe('shared pool "Job"');
  });

  test("the creator ends it for all, but its pages wait for the last thread, whose views still work", () => {
    const memory = sharedMemory(64 * KiB);
    const pool = createSharedPool(memory, Job, { capacity: 800 });
    const token = pool.share();
    const [first, last] = times(2, () => attach(pool));
    const block = last.alloc();
    const weak = pool.weak(block);
    const others = createPool(memory, Job);

    pool.dispose();
    for (const each of [pool, first, last]) expectClosed(each, block, weak);
    expect(codeOf(() => attachPool(token, Job))).toBe("ERR_DISPOSED");
    first.dispose();
    last.view(block).stamp = 1;
    expect(others.tryAlloc()).toBe(NULL);
    expectSound(memory);

    last.dispose();
    expect(others.tryAlloc()).toBe(pool.address);
    if (debug)
      expect([pool, last].map((each) => codeOf(() => each.view(block)))).toEqual(["ERR_DISPOSED", "ERR_DISPOSED"]);
    expectSound(memory);
  });

  test("disposing the creator's Memory ends it too", () => {
    const pool = sharedPool(1);
    const other = attach(pool);
    const block = other.alloc();
    const weak = other.weak(block);
    pool.memory.dispose();
    expectClosed(other, block, weak);
    expect(pool.memory.stats().usedBytes).toBe(0);
  });
});

describe("in a WebAssembly module's shared memory", () => {
  test.each([false, true])("blocks stay good while it grows (grow: %s)", (grow) => {
    const { module, memory, expectCleanExit } = wrapped({ shared: true, grow });
    const pool = createSharedPool(memory, Job, { capacity: 3000 });
    const other = attach(pool);
    const blocks = exhaust(() => other.tryAlloc({ title: "before" }));
    module.grow(2);
    for (const block of blocks) pool.view(block).title += " and after";
    expect(new Set(blocks.map((block) => other.view(block).title))).toEqual(new Set(["before and after"]));
    other.dispose();
    expectCleanExit();
  });

  test("the module does not get back pages that a thread may still write to", () => {
    const { wasm, malloc, free, expectCanaries } = mockModule({ shared: true });
    const memory = wrapMemory(wasm, { malloc, free });
    const other = attach(createSharedPool(memory, Job, { capacity: 1 }));
    const view = other.view(other.alloc());
    memory.dispose();
    view.stamp = 1;
    expectCanaries();
  });

  test("one that is not shared is refused", () => {
    expect(() => createSharedPool(wrapped().memory, Job, { capacity: 1 })).toThrow("shared: true");
  });
});
