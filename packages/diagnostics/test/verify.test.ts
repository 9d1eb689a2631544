import { freeCount, freeList, verify } from "@offheap/diagnostics";
import { createHeap, createMemory, createPool } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeOf, debug } from "../../../test/support/index.js";
import { MiB, smallMemory, times } from "../../pool/test/support.js";

const SIZE = 32;

/** Ten blocks, of which the odd ones are then freed, so the list runs 9, 7, 5, 3, 1. */
function setUp(kind) {
  const memory = smallMemory();
  const allocator = kind === "pool" ? createPool(memory, SIZE, { name: "it" }) : createHeap(memory, { name: "it" });
  const blocks = times(10, () => (kind === "pool" ? allocator.alloc() : allocator.alloc(SIZE)));
  const word = (block) => memory.array(Int32Array, block, 1);

  // What block 5 holds when it ends the list, and when it leads to each other block.
  const links = new Map();
  for (const next of [undefined, 0, 1, 2, 3, 7, 9]) {
    if (next !== undefined) allocator.free(blocks[next]);
    allocator.free(blocks[5]);
    links.set(next, word(blocks[5])[0]);
    times(next === undefined ? 1 : 2, () => (kind === "pool" ? allocator.alloc() : allocator.alloc(SIZE)));
  }
  for (const index of [1, 3, 5, 7, 9]) allocator.free(blocks[index]);
  expect(verify(memory)).toEqual([]);
  const smash = (link) => memory.bytes(blocks[5], 4).set(new Uint8Array(Int32Array.of(link).buffer));
  return { memory, allocator, blocks, links, smash };
}

test.runIf(!debug)("verify is not in the release build", () => {
  expect(codeOf(() => verify(smallMemory()))).toBe("ERR_NOT_COMPILED");
});

describe.runIf(debug).each(["pool", "heap"])("verify, on a %s,", (kind) => {
  test.each([
    ["is out of range", (links) => links.get(3) ^ (1 << 30), /out of range/],
    ["points at a live block", (links) => links.get(2), /live/],
    ["leads back to the head", (links) => links.get(9), /loop/],
    ["leads back to the middle", (links) => links.get(7), /loop/],
    ["cuts the list short", (links) => links.get(undefined), /free list of 3 blocks, where 5/],
    ...(kind === "pool" ? [["is misaligned", (links) => links.get(3) ^ 4, /misaligned/]] : []),
  ])("names the block whose link %s, and changes nothing", (_, linkFrom, words) => {
    const { memory, allocator, blocks, links, smash } = setUp(kind);
    smash(linkFrom(links));
    const before = [Buffer.from(memory.raw().u8).toString("latin1"), allocator.stats()];
    const problems = verify(memory);
    expect(problems).toEqual([
      { allocator: `${kind} "it"`, address: blocks[5], message: expect.stringMatching(words) },
    ]);
    expect(problems[0].message).toContain(`${kind} "it": 0x${blocks[5].toString(16)}`);
    if (kind === "pool") expect(codeOf(() => freeCount(allocator))).toBe("ERR_CORRUPT");
    expect(verify(memory)).toEqual(problems);
    expect([Buffer.from(memory.raw().u8).toString("latin1"), allocator.stats()]).toEqual(before);
  });

  test("notices a link that skips a block", () => {
    const { memory, links, smash } = setUp(kind);
    smash(links.get(1));
    expect(verify(memory)).toMatchObject([{ message: expect.stringMatching(/4 blocks, where 5/) }]);
  });

  test("notices any change to a link", () => {
    const { memory, links, smash } = setUp(kind);
    fc.assert(
      fc.property(fc.oneof(fc.integer({ min: 1, max: 512 }), fc.integer().filter(Boolean)), (flipped) => {
        smash(links.get(3) ^ flipped);
        expect(verify(memory)).toHaveLength(1);
      }),
    );
  });

  test("reads the memory in proportion to the blocks", () => {
    const readsFor = (count) => {
      const memory = createMemory({ maxBytes: 8 * MiB });
      const allocator = kind === "pool" ? createPool(memory, 8) : createHeap(memory);
      const blocks = times(count, () => (kind === "pool" ? allocator.alloc() : allocator.alloc(8)));
      blocks.filter((_, i) => i % 2).forEach(allocator.free);
      const raw = memory.raw();
      const { i32 } = raw;
      let reads = 0;
      raw.i32 = new Proxy(i32, {
        get(_, index) {
          reads++;
          return i32[index];
        },
      });
      expect(verify(memory)).toEqual([]);
      return reads;
    };
    const few = readsFor(2000);
    expect(few).toBeGreaterThanOrEqual(1000);
    expect(readsFor(200_000)).toBeLessThanOrEqual(few * 101);
  });
});

test.runIf(debug)("a walk of a looping free list ends with an error", () => {
  const { allocator, links, smash } = setUp("pool");
  smash(links.get(9));
  expect(codeOf(() => [...freeList(allocator)])).toBe("ERR_CORRUPT");
});

test.runIf(debug)("verify refuses what is not an open Memory", () => {
  expect(() => verify({})).toThrow(TypeError);
  const memory = smallMemory();
  memory.dispose();
  expect(codeOf(() => verify(memory))).toBe("ERR_DISPOSED");
});
