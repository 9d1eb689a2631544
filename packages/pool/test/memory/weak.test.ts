import { NULL } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { codeOf, pageOwner, smallMemory, times } from "../support.js";

function withPages(count) {
  const memory = smallMemory();
  const owner = pageOwner();
  return { memory, owner, pages: times(count, () => memory.allocPages(owner, 1)) };
}

test("weak references follow a plain map, however close their blocks lie", () => {
  const command = fc.tuple(fc.boolean(), fc.nat(40));
  const property = fc.property(fc.array(command, { maxLength: 200, size: "max" }), (commands) => {
    const { memory, pages } = withPages(1);
    const current = new Map();
    const targets = new Map();
    for (const [expire, index] of commands) {
      const address = pages[0] + 4 * index;
      if (expire) {
        memory.expire(address);
        if (current.has(address)) targets.set(current.get(address), NULL);
        current.delete(address);
      } else if (current.has(address)) {
        expect(memory.weak(address)).toBe(current.get(address));
      } else {
        const weak = memory.weak(address);
        expect(targets.has(weak)).toBe(false);
        current.set(address, weak);
        targets.set(weak, address);
      }
    }
    expect([...targets.keys()].map(memory.upgrade)).toEqual([...targets.values()]);
  });
  fc.assert(property);
});

test("giving pages back expires the references into them, and no others", () => {
  const { memory, owner, pages } = withPages(3);
  const addresses = times((3 * memory.pageSize) / 4, (index) => pages[0] + 4 * index);
  const weaks = addresses.map(memory.weak);
  memory.freePages(owner, pages[1]);
  memory.allocPages(owner, 1);
  const kept = addresses.map((address) => (address < pages[1] || address >= pages[2] ? address : NULL));
  expect(weaks.map(memory.upgrade)).toEqual(kept);
  memory.removeOwner(owner);
  expect(new Set(weaks.map(memory.upgrade))).toEqual(new Set([NULL]));
});

test("weak refuses an address that nobody owns, and upgrade what cannot be a weak reference", () => {
  const { memory, pages } = withPages(1);
  expect(memory.upgrade(NULL)).toBe(NULL);
  expect(codeOf(() => memory.weak(pages[0] + memory.pageSize))).toBe("ERR_INVALID_HANDLE");
  memory.weak(pages[0]);
  for (const weak of [NULL, 12345, 2 ** 53 - 1]) expect(memory.upgrade(weak)).toBe(NULL);
  for (const weak of [-1, 1.5, Number.NaN, 2 ** 53]) expect(() => memory.upgrade(weak)).toThrow(RangeError);
  for (const weak of ["1", undefined, 1n]) expect(() => memory.upgrade(weak)).toThrow(TypeError);
});
