import { track, verify } from "@offheap/diagnostics";
import { createMap } from "@offheap/map";
import { createHeap, createPool, struct, u32 } from "@offheap/pool";
import * as hooks from "@offheap/pool/debug";
import { describe, expect, test } from "vitest";
import { debug, lineOf, thrown } from "../../../test/support/index.js";
import { pageOwner, smallMemory, times } from "../../pool/test/support.js";

const Cell = struct("Cell", { value: u32 });

/** Checks that the stacks in a report start at these marked lines, in this order. */
function expectLines({ message }, ...marks) {
  const lines = Array.from(message.matchAll(/ at:\n.*reports\.test\.ts:(\d+)/g), ([, line]) => Number(line));
  expect(lines, message).toEqual(marks.map((mark) => lineOf(import.meta.url, mark)));
}

describe.runIf(debug).each([
  ["a pool", (memory) => createPool(memory, Cell)],
  ["a heap", (memory) => createHeap(memory).of(Cell)],
])("in %s, the sanitizer names the lines that allocated and freed", (_, create) => {
  function freedCell(beforeFree = (_memory, _cell) => {}) {
    const memory = smallMemory();
    const cells = create(memory);
    track(memory, { sanitize: true });
    const cell = cells.alloc(); // allocates
    const view = cells.view(cell);
    beforeFree(memory, cell);
    cells.free(cell); // frees
    times(10, () => cells.alloc());
    return { memory, cells, cell, view };
  }

  test("a block that is written after its free", () => {
    const { memory, cell } = freedCell();
    memory.bytes(cell, 1).fill(1);
    expectLines(verify(memory)[0], "allocates", "frees");
  });

  test("a block that is written past its end", () => {
    const error = thrown(() => freedCell((memory, cell) => memory.bytes(cell, Cell.size + 1).fill(1)));
    expectLines(error, "allocates", "frees");
  });

  test("the block of a stale handle or view, whose slot would have been reused", () => {
    const { cells, cell, view } = freedCell();
    const errors = [() => cells.view(cell), () => view.value, () => cells.free(cell)].map(thrown);
    expect(errors.map(({ code }) => code)).toEqual(["ERR_USE_AFTER_FREE", "ERR_USE_AFTER_FREE", "ERR_DOUBLE_FREE"]);
    for (const error of errors) expectLines(error, "allocates", "frees");
  });
});

test.runIf(debug)("the sanitizer names the lines that added and deleted a map's entry", () => {
  const memory = smallMemory();
  const map = createMap(memory);
  track(memory, { sanitize: true });
  const entry = map.set("key", 1).entryOf("key"); // adds
  map.delete("key"); // deletes
  memory.bytes(entry, 1).fill(1);
  expectLines(verify(memory)[0], "adds", "deletes");
});

describe.runIf(debug)("an allocator from elsewhere", () => {
  /** Hands out words from one page, each holding its own address. */
  function createWords(memory) {
    const owner = pageOwner("words");
    const start = memory.allocPages(owner, 1);
    let next = start;
    hooks.addChecks(owner, {
      verify(report) {
        for (let at = start; at < next; at += 4) if (memory.raw().u32[at >>> 2] !== at) report(at, "lost its address");
      },
    });
    return {
      alloc: hooks.traced(() => {
        memory.raw().u32[next >>> 2] = next;
        hooks.noteAlloc(memory, next, 4, "word");
        next += 4;
        return next - 4;
      }),
      rewind: hooks.traced((to) => {
        hooks.noteFree(memory, to, next);
        next = to;
      }),
      dispose: () => memory.removeOwner(owner),
    };
  }

  test("shows in track and verify", () => {
    const memory = smallMemory();
    const words = createWords(memory);
    const tracker = track(memory);
    const blocks = times(5, () => words.alloc()); // takes words
    words.rewind(blocks[3]);
    const line = lineOf(import.meta.url, "takes words");
    expect(tracker.leaks()).toMatchObject([{ line, name: "word", count: 3, bytes: 12 }]);

    expect(verify(memory)).toEqual([]);
    memory.bytes(blocks[1], 4).fill(0);
    expect(verify(memory)).toMatchObject([{ allocator: "words", address: blocks[1] }]);
    expectLines(verify(memory)[0], "takes words");
    words.dispose();
    expect([tracker.leaks(), verify(memory)]).toEqual([[], []]);
  });

  test("is reported when its own check throws", () => {
    const memory = smallMemory();
    const owner = pageOwner("faulty");
    memory.addOwner(owner);
    hooks.addChecks(owner, { verify: () => JSON.parse("{") });
    expect(verify(memory)).toMatchObject([{ allocator: "faulty", message: expect.stringContaining("SyntaxError") }]);
  });
});
