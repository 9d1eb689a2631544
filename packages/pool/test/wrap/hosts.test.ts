import { createHeap, createPool, struct, utf8, wrapMemory } from "@offheap/pool";
import { expect, onTestFinished, test, vi } from "vitest";

test("free is told the size and the alignment that malloc was, as Rust needs", () => {
  const regions = new Map();
  let top = 1024;
  function malloc(bytes, align) {
    regions.set(top, [bytes, align]);
    top += bytes;
    return top - bytes;
  }
  const freed = new Map();
  const memory = wrapMemory(new WebAssembly.Memory({ initial: 64 }), {
    malloc,
    free: (address, ...rest) => freed.set(address, rest),
  });
  const heap = createHeap(memory);
  for (const bytes of [10, 100_000, 500_000]) heap.alloc(bytes);
  memory.dispose();
  expect(regions.get(1024)[1]).toBe(8);
  expect(freed).toEqual(regions);
});

test("text in a resizable buffer never reaches the codecs in place, which browsers refuse", () => {
  const spies = [vi.spyOn(TextDecoder.prototype, "decode"), vi.spyOn(TextEncoder.prototype, "encodeInto")];
  onTestFinished(() => void vi.restoreAllMocks());
  const buffer = new ArrayBuffer(65536, { maxByteLength: 2 ** 24 });
  function grow(pages) {
    buffer.resize(buffer.byteLength + pages * 65536);
    return buffer.byteLength / 65536 - pages;
  }
  const cities = createPool(wrapMemory({ buffer, grow }, { grow: true }), struct("City", { name: utf8(16) }));
  expect(cities.view(cities.alloc({ name: "Zürich" })).name).toBe("Zürich");
  const given = spies.flatMap(({ mock }) => mock.calls.flat());
  expect([given.length > 0, given.some((argument) => argument?.buffer === buffer)]).toEqual([true, false]);
});
