import { addressOf, array, createHeap, createPool, NULL, struct, u32, utf8 } from "@offheap/pool";
import { describe, expect, test } from "vitest";
import { codeOf, smallMemory } from "../support.js";

const Cell = struct("Cell", { value: u32 });
const Box = struct("Box", { id: u32, name: utf8(4), cell: Cell, cells: array(Cell, 2) });

/** Every way to reach a block through views that are made now. */
function usesOf(view) {
  const { cell, cells } = view;
  const element = cells.get(1);
  return [
    () => view.id,
    () => view.name,
    () => view.cell,
    () => Object.assign(view, { id: 9 }),
    () => Object.assign(view, { name: "late" }),
    () => Object.assign(view, { cell: { value: 9 } }),
    () => addressOf(view),
    () => cell.value,
    () => Object.assign(element, { value: 9 }),
    () => cells.length,
    () => cells.get(0),
    () => cells.set(0, { value: 9 }),
    () => [...cells],
  ];
}

const codesOf = (uses) => [...new Set(uses.map(codeOf))];

describe.each([
  ["a pool", (memory) => createPool(memory, Box)],
  ["a heap", (memory) => createHeap(memory).of(Box)],
])("%s", (_, create) => {
  test("refuses to view a block that is free, foreign or interior", () => {
    const memory = smallMemory();
    const boxes = create(memory);
    const [kept, freed] = [boxes.alloc(), boxes.alloc()];
    boxes.free(freed);
    expect(codeOf(() => boxes.view(freed))).toBe("ERR_USE_AFTER_FREE");
    for (const handle of [NULL, kept + 4, kept + 0.5, create(memory).alloc()]) {
      expect(codeOf(() => boxes.view(handle))).toBe("ERR_INVALID_HANDLE");
    }
  });

  test("refuses an old view, and those nested in it, even once the slot is reused", () => {
    const boxes = create(smallMemory());
    const block = boxes.alloc();
    const uses = usesOf(boxes.view(block));
    boxes.free(block);
    expect(codesOf(uses)).toEqual(["ERR_USE_AFTER_FREE"]);
    expect(boxes.alloc({ id: 1 })).toBe(block);
    expect(codesOf(uses)).toEqual(["ERR_USE_AFTER_FREE"]);
    expect(JSON.stringify(boxes.view(block))).toBe(JSON.stringify(boxes.view(boxes.alloc({ id: 1 }))));
  });

  test("lets an old view be re-aimed at a live block", () => {
    const boxes = create(smallMemory());
    const block = boxes.alloc();
    const view = boxes.view(block);
    const { cell } = view;
    boxes.free(block);
    expect(boxes.view(boxes.alloc({ id: 2 }), view).id).toBe(2);
    expect(codeOf(() => cell.value)).toBe("ERR_USE_AFTER_FREE");
  });

  test("refuses a view once the Memory is disposed", () => {
    const boxes = create(smallMemory());
    const uses = usesOf(boxes.view(boxes.alloc()));
    boxes.memory.dispose();
    expect(codesOf(uses)).toEqual(["ERR_USE_AFTER_FREE"]);
  });
});

test("clear outdates views, and so does a chunk that left and came back", () => {
  const pool = createPool(smallMemory(), Box);
  for (const after of [() => {}, pool.trim]) {
    pool.clear();
    const block = pool.alloc();
    const uses = usesOf(pool.view(block));
    pool.clear();
    after();
    expect(pool.alloc()).toBe(block);
    expect(codesOf(uses)).toEqual(["ERR_USE_AFTER_FREE"]);
  }
});

test("an allocator's checkLive guards its views", () => {
  const memory = smallMemory();
  const seen = new Set();
  let life = 0;
  const checkLive = (address) => {
    seen.add(address);
    return life;
  };
  const { cell } = memory.of(Box, { checkLive }).view(64);
  cell.value = 3;
  life++;
  expect([...seen]).toEqual([64]);
  expect(codeOf(() => cell.value)).toBe("ERR_USE_AFTER_FREE");
});
