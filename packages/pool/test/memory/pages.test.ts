import fc from "fast-check";
import { expect, test } from "vitest";
import {
  BAD_SIZES,
  codeOf,
  expectSound,
  KiB,
  MiB,
  NOT_NUMBERS,
  pageOwner,
  smallMemory,
  thrown,
  times,
} from "../support.js";

test("a page is a power of two of at most 64 KiB", () => {
  const { pageSize } = smallMemory();
  expect(pageSize).toBeLessThanOrEqual(64 * KiB);
  expect(Math.log2(pageSize) % 1).toBe(0);
});

test("pages follow a plain table: a run is refused only when no gap is long enough", () => {
  const command = fc.record({
    op: fc.constantFrom("alloc", "alloc", "alloc", "alloc", "free", "free", "free", "remove"),
    who: fc.nat(2),
    count: fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 140 })),
    pick: fc.nat(),
  });
  const property = fc.property(fc.array(command, { maxLength: 80, size: "max" }), (commands) => {
    const memory = smallMemory(4 * MiB);
    const { pageSize } = memory;
    const owners = ["a", "b", "c"].map((name) => pageOwner(name));
    // A letter for each page: its owner's name, or a dot. Page 0 holds NULL.
    const table = times((4 * MiB) / pageSize, (page) => (page === 0 ? "0" : "."));
    let runs = [];
    let peakBytes = 0;
    const drop = (gone) => {
      for (const { page, count } of gone) table.fill(".", page, page + count);
      runs = runs.filter((run) => !gone.includes(run));
    };

    for (const { op, who, count, pick } of commands) {
      const owner = owners[who];
      if (op === "alloc") {
        const page = memory.tryAllocPages(owner, count) / pageSize;
        const gap = ".".repeat(count);
        expect(page !== 0).toBe(table.join("").includes(gap));
        if (page === 0) continue;
        expect(table.join("").startsWith(gap, page) && Number.isInteger(page)).toBe(true);
        table.fill(owner.name, page, page + count);
        runs.push({ owner, page, count });
      } else if (op === "remove") {
        memory.removeOwner(owner);
        drop(runs.filter((run) => run.owner === owner));
      } else if (runs.length > 0) {
        const run = runs[pick % runs.length];
        memory.freePages(run.owner, run.page * pageSize);
        drop([run]);
      }
      const usedBytes = runs.reduce((sum, run) => sum + run.count * pageSize, 0);
      peakBytes = Math.max(peakBytes, usedBytes);
      expect(memory.stats()).toEqual({ maxBytes: 4 * MiB, usedBytes, peakBytes, live: 0 });
      const seen = table.map((_, page) => memory.ownerOf(page * pageSize + (pick % pageSize))?.name ?? ".");
      expect(seen.join("")).toBe(table.join("").replace("0", "."));
      expectSound(memory);
    }
    for (const owner of owners) memory.removeOwner(owner);
    expect(memory.allocPages(owners[0], table.length - 1)).toBe(pageSize);
  });
  fc.assert(property);
});

test("allocPages names the owner when there is no room", () => {
  const memory = smallMemory();
  const error = thrown(() => memory.allocPages(pageOwner("greedy"), MiB / memory.pageSize));
  expect(error.code).toBe("ERR_OUT_OF_MEMORY");
  expect(error.message).toMatch(/greedy.*maxBytes/);
  expect(memory.stats().usedBytes).toBe(0);
});

test("a bad count or owner is refused", () => {
  const memory = smallMemory();
  for (const count of [0, ...BAD_SIZES]) expect(() => memory.tryAllocPages(pageOwner(), count)).toThrow(RangeError);
  for (const count of NOT_NUMBERS) expect(() => memory.allocPages(pageOwner(), count)).toThrow(TypeError);
  for (const owner of [undefined, "name", { name: "no methods" }]) {
    expect(() => memory.allocPages(owner, 1)).toThrow(TypeError);
    expect(() => memory.addOwner(owner)).toThrow(TypeError);
  }
  expect(memory.stats().usedBytes).toBe(0);
});

test("freePages takes only the start of a run that the owner holds", () => {
  const memory = smallMemory();
  const [mine, theirs] = [pageOwner("mine"), pageOwner("theirs")];
  const run = memory.allocPages(mine, 2);
  const other = memory.allocPages(theirs, 1);
  for (const address of [0, run + 8, run + memory.pageSize, run + 0.5, run + 2 ** 32, other, MiB, -run]) {
    expect(codeOf(() => memory.freePages(mine, address))).toBe("ERR_INVALID_HANDLE");
  }
  memory.freePages(mine, run);
  expect(codeOf(() => memory.freePages(mine, run))).toBe("ERR_DOUBLE_FREE");
  expect(memory.stats().usedBytes).toBe(memory.pageSize);
});

test("a refused freePages does not register its owner", () => {
  const memory = smallMemory();
  const stranger = pageOwner("stranger", { stats: () => ({ live: 5 }) });
  expect(codeOf(() => memory.freePages(stranger, memory.pageSize))).toBe("ERR_INVALID_HANDLE");
  expect(memory.stats().live).toBe(0);
});

test("ownerOf knows no owner for what is not an address", () => {
  const memory = smallMemory();
  const run = memory.allocPages(pageOwner(), 1);
  for (const address of [0, run + 0.5, run + 2 ** 32, MiB, Number.NaN, String(run), undefined]) {
    expect(memory.ownerOf(address)).toBeUndefined();
  }
});
